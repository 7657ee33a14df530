package sql

import (
	"slices"
	"sort"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A reader finds the names in one statement. A column belongs to the table that
// qualifies it, or else to any of the statement's tables.
type reader struct {
	*scan.Parser
	declared int // the offset of the name that the statement declares
	tables   []*facts.Expr
	aliases  map[string]*facts.Expr
	columns  []use
}

// A use is a name that may be a column's.
type use struct {
	name
	qualifier string
}

func references(p *scan.Parser, statement scan.Cursor, declared int) {
	r := reader{Parser: p, declared: declared, aliases: map[string]*facts.Expr{}}
	r.read(statement, "")
	for _, column := range r.columns {
		if r.declares(column.at) {
			continue
		}
		table := r.aliases[column.qualifier]
		if table == nil {
			table = scan.Either(r.tables...)
		}
		p.Refer(&facts.Expr{Op: facts.Member, X: table, Name: column.text, At: column.at}, facts.AsValue, 0)
	}
}

func (r *reader) declares(at int) bool {
	all := r.Declared()
	i := sort.Search(len(all), func(i int) bool { return all[i].NameAt >= at })
	return i < len(all) && all[i].NameAt == at
}

// read reads a range whose bare columns are those of the table qualifier, if it is named.
func (r *reader) read(c scan.Cursor, qualifier string) {
	c.Each(func(c *scan.Cursor) {
		switch {
		case c.Is("("):
			r.read(c.Group(), qualifier)
		case beginsTable(*c):
			r.table(c)
		case c.IsWord() || c.Is("["):
			column := use{identifier(c), qualifier}
			for c.Accept(".") {
				column = use{identifier(c), column.text}
			}
			if c.Is("(") && !r.declares(column.at) {
				r.ReferTo(column.text, column.at, facts.AsCall)
			} else if column.text != "" {
				r.columns = append(r.columns, column)
			}
		}
	})
}

func beginsTable(c scan.Cursor) bool {
	switch next := c.After(); {
	case is(c, "ON"): // of an index or a trigger, and not of a join
		qualified(&next)
		return !is(c.After(), "CONFLICT") && is(next, "(", "USING", "FOR", "BEGIN", "WHEN")
	case is(c, "UPDATE"):
		return !is(c.Before(), "ON", "DO", "FOR", "KEY") && !is(next, "ON", "OF", "OR")
	}
	return is(c, "FROM", "JOIN", "INTO", "TABLE", "VIEW", "REFERENCES")
}

// table reads the keyword at c, the table after it, and its alias or columns.
func (r *reader) table(c *scan.Cursor) {
	const most = 12 // keeps tables times columns from costing a square
	keyword := c.Take()
	n := qualified(c)
	if n.text == "" {
		return
	}
	x := &facts.Expr{Op: facts.Declared, At: n.at}
	if n.at != r.declared {
		x = r.ReferTo(n.text, n.at, facts.AsType)
	}
	table := facts.Wrap(facts.Instance, x)
	isNew := r.aliases[n.text] == nil
	r.aliases[n.text] = table
	if isNew && !is(keyword, "REFERENCES") && len(r.tables) < most {
		r.tables = slices.Insert(r.tables, 0, table)
	}
	alias := *c
	skip(&alias, "AS")
	r.aliases[identifier(&alias).text] = table
	delete(r.aliases, "")
	if c.Is("(") {
		r.read(c.Group(), n.text)
	}
}
