package sql

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// is reports whether the token is one of the keywords, in any case.
func is(c scan.Cursor, keywords ...string) bool {
	text := c.Text()
	for _, keyword := range keywords {
		if len(text) == len(keyword) && strings.EqualFold(text, keyword) {
			return true
		}
	}
	return false
}

// skip moves past any run of the keywords.
func skip(c *scan.Cursor, keywords ...string) {
	for is(*c, keywords...) {
		c.Next()
	}
}

// A name is an identifier without its quotes.
type name struct {
	text string
	at   int
}

// identifier moves past a, "a", `a` or [a]. Anywhere else its text is empty.
func identifier(c *scan.Cursor) name {
	switch {
	case c.Is("["):
		inside := c.Group()
		return name{inside.Raw(), inside.Offset()}
	case !c.IsWord():
		return name{}
	}
	word := c.Take()
	if text := word.Text(); text[0] == '"' || text[0] == '`' {
		return name{text[1 : len(text)-1], word.Offset() + 1}
	}
	return name{word.Text(), word.Offset()}
}

// qualified moves past schema.name, and returns the last part.
func qualified(c *scan.Cursor) name {
	skip(c, "IF", "NOT", "EXISTS", "ONLY", "CONCURRENTLY")
	last := identifier(c)
	for c.Accept(".") {
		last = identifier(c)
	}
	return last
}

func declare(p *scan.Parser, kind facts.Kind, start scan.Cursor, n name) *scan.Decl {
	d := p.DeclareTitle(kind, start, n.text, n.at)
	d.Flags |= facts.Exported
	return d
}

func statements(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	c.Each(func(c *scan.Cursor) {
		if is(*c, "DELIMITER") || isBatchEnd(*c) {
			c.Line()
			return
		}
		kind, object := defines(*c)
		whole := statement(c, kind == facts.Function)
		declared := -1
		if rest := object.To(whole.End()).After(); !rest.Done() {
			declared = definition(p, kind, whole, rest)
		}
		if p.Deep {
			references(p, whole, declared)
		}
	})
}

func isBatchEnd(c scan.Cursor) bool {
	next := c.After()
	endsLine := next.Done() || next.Has(scan.NewLine)
	return c.Has(scan.NewLine) && is(c, "GO", "/") && endsLine
}

// defines returns what a statement makes or alters, and the keyword that says so.
// For any other statement that cursor is done.
func defines(c scan.Cursor) (facts.Kind, scan.Cursor) {
	const reach = 16 // past OR REPLACE, DEFINER=a@b and the like
	alters := is(c, "ALTER")
	if !alters && !is(c, "CREATE") {
		return facts.Table, c.End()
	}
	for range reach {
		switch c.Next(); {
		case is(c, "TABLE"):
			return facts.Table, c
		case alters, c.Is(";"), is(c, "ON", "AS", "FOR", "SCHEMA", "SEQUENCE", "DATABASE", "EXTENSION", "USER", "ROLE"):
			return facts.Table, c.End()
		case is(c, "VIEW"):
			return facts.Table, c
		case is(c, "FUNCTION", "PROCEDURE", "PROC", "TRIGGER"):
			return facts.Function, c
		case is(c, "TYPE", "DOMAIN"):
			return facts.Type, c
		case is(c, "INDEX"):
			return facts.Section, c
		}
	}
	return facts.Table, c.End()
}

// statement moves past one, with its semicolon, and returns it. A routine's goes
// on through its BEGIN and END. Some dialects need no semicolon.
func statement(c *scan.Cursor, isRoutine bool) scan.Cursor {
	start, depth := *c, 0
	for last := c.Take(); !c.Done() && !last.Is("$$") && !isBatchEnd(*c); last = c.Take() {
		begins := c.Has(scan.NewLine) && beginsStatement(*c)
		if ends := begins || last.Is(";"); ends && depth <= 0 {
			break
		}
		switch {
		case !isRoutine:
		case is(*c, "BEGIN") && !is(c.After(), "TRAN", "TRANSACTION"), is(*c, "CASE") && !is(last, "END"):
			depth++
		case is(*c, "END") && !is(c.After(), "IF", "LOOP", "WHILE", "REPEAT"):
			depth--
		}
	}
	return start.To(*c)
}

// definition declares what is named at c, and returns the offset of that name,
// or -1 if it is a reference too.
func definition(p *scan.Parser, kind facts.Kind, whole, c scan.Cursor) int {
	isView := is(c.Before(), "VIEW")
	n := qualified(&c)
	if n.text == "" || strings.EqualFold(n.text, "ON") { // an index without a name
		return -1
	}
	d := declare(p, kind, whole, n)
	defer d.Finish(whole.End())
	switch {
	case is(whole, "ALTER"):
		d.Flags |= facts.Reopens
		d.Owner = &facts.Expr{Name: n.text, At: n.at}
		alterations(p, c.Until(";"))
		return -1
	case kind == facts.Table && c.Is("("):
		for item := range d.Block(&c).Split(",") {
			column(p, item)
		}
	case kind == facts.Function && c.Is("("):
		d.EndHead(c.After())
	case isView:
		d.EndHead(c)
	}
	return n.at
}

// column declares the item of a table, unless that is a constraint.
func column(p *scan.Parser, item scan.Cursor) {
	if isConstraint(item) {
		return
	}
	start := item
	if n := identifier(&item); n.text != "" {
		field(p, start, n)
	}
}

func isConstraint(item scan.Cursor) bool {
	if !is(item, "KEY", "INDEX") {
		return is(item, "CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "EXCLUDE", "LIKE", "FULLTEXT", "SPATIAL")
	}
	// KEY name (column) is an index, and key varchar(20) a column.
	next, second := item.After(), item.After().After()
	listsColumns := second.Is("(") && second.Inside().Kind() != scan.Number
	return next.Is("(") || listsColumns || is(second, "USING")
}

func field(p *scan.Parser, item scan.Cursor, n name) {
	d := declare(p, facts.Field, item, n)
	d.Flags |= facts.Listed
	d.EndHead(item.End())
	d.Finish(item.End())
}

// alterations declares the columns that are added, or get a new name.
func alterations(p *scan.Parser, c scan.Cursor) {
	for item := range c.Split(",") {
		rest := item.After()
		isColumn := is(rest, "COLUMN")
		skip(&rest, "COLUMN", "IF", "NOT", "EXISTS")
		switch {
		case is(item, "ADD") && rest.Is("("):
			for inner := range rest.Inside().Split(",") {
				column(p, inner)
			}
			continue
		case !isColumn && is(rest, "TO", "AS", "KEY", "INDEX"), !isColumn && isConstraint(rest):
			continue
		case is(item, "RENAME", "CHANGE"):
			rest.Next()
			skip(&rest, "TO")
		case !is(item, "ADD"):
			continue
		}
		if n := identifier(&rest); n.text != "" {
			field(p, item, n)
		}
	}
}

// beginsStatement reports whether the keyword at c can be part of no other one.
func beginsStatement(c scan.Cursor) bool {
	changesTable := is(c, "ALTER", "DROP") && is(c.After(), "TABLE")
	return changesTable || is(c, "CREATE", "DELIMITER")
}
