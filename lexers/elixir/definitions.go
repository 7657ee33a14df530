package elixir

import (
	"maps"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	module  string            // the full name of the one that is being read
	aliases map[string]string // the modules that a short name stands for
}

func file(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	(&grammar{Parser: p, aliases: map[string]string{}}).statements(c)
}

// statement moves past one and returns it. An operator, a comma or a key joins two lines.
func statement(c *scan.Cursor) scan.Cursor {
	start := *c
	for last := c.Take(); !c.Done() && !c.Is(";"); last = c.Take() {
		isSign := last.Kind() == scan.Punct && !last.Is("->")
		dangles := isSign || last.IsAny("when", "and", "or", "in")
		if c.Has(scan.NewLine) && !dangles && !c.IsAny("|>", "|", "when", "do", "::", "=", "++", "<>", "and", "or", "&&", "||") {
			break
		}
	}
	return start.To(*c)
}

var kinds = map[string]facts.Kind{
	"def": facts.Function, "defp": facts.Function, "defdelegate": facts.Function, "defguard": facts.Function,
	"defguardp": facts.Function, "defmacro": facts.Macro, "defmacrop": facts.Macro,
}

func (g *grammar) statements(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		first := pastAttributes(*c)
		if _, defines := kinds[first.Text()]; defines && clauseOf(first).name != "" {
			g.function(c)
			return
		}
		switch line := statement(c); {
		case first.Is("@") && first.After().IsAny("type", "typep", "opaque", "callback", "macrocallback"):
			rest := first
			g.attribute(line, statement(&rest))
			*c = rest
		case line.IsAny("defmodule", "defprotocol", "defimpl") && !line.Find("do").Done():
			g.defineModule(line)
		case line.IsAny("alias", "import", "require", "use") && isModule(line.After()):
			g.directive(line)
		case line.Is("@") && g.Open() != nil && !g.InFunction():
			g.attribute(line, line)
		default:
			g.code(line)
		}
	})
}

// pastAttributes returns the statement after those that describe the next definition.
func pastAttributes(c scan.Cursor) scan.Cursor {
	const most = 32
	for n := 0; n < most && c.Is("@") && c.After().IsAny("doc", "typedoc", "spec", "impl", "deprecated", "since"); n++ {
		statement(&c)
	}
	return c
}

// A clause is what the clauses of one function have in common.
type clause struct {
	keyword, name string
	arity         int
}

func headOf(c scan.Cursor) scan.Cursor {
	if head := c.After(); !head.Is("(") {
		return head
	}
	return c.After().Inside()
}

func clauseOf(c scan.Cursor) clause {
	name := headOf(c)
	if !name.IsName() || name.Is("unquote") {
		return clause{}
	}
	found := clause{keyword: c.Text(), name: name.Text()}
	if name.After().Is("(") {
		for range name.After().Inside().Split(",") {
			found.arity++
		}
	}
	return found
}

// function reads the attributes at c, and every clause that follows directly.
func (g *grammar) function(c *scan.Cursor) {
	first := pastAttributes(*c)
	own, name := clauseOf(first), headOf(first)
	d := g.Declare(kinds[own.keyword], *c, name)
	d.BeginHead(first)
	d.Set(facts.Exported, !strings.HasSuffix(own.keyword, "p"))
	d.Set(facts.Implicit, !c.To(first).Find("impl").Done() || strings.HasPrefix(own.name, "__") || isInImplementation(d))
	for n, next := 0, first; clauseOf(next) == own; n, next = n+1, pastAttributes(*c) {
		g.code(c.To(next))
		*c = next
		line := statement(c)
		if n == 0 {
			describe(d, line, name)
		} else {
			d.Body = facts.Span{}
			again := headOf(line)
			g.Ref(g.Relate(again.Name(), facts.AsCall)).Flags |= facts.Echo
		}
		g.BeginFunction(line)
		if line.After().Is("(") {
			g.code(headOf(line).After())
		}
		g.code(line.After().After())
		g.End(*c)
	}
	d.Finish(*c)
}

// isInImplementation reports whether d stands in a defimpl, whose protocol calls it.
func isInImplementation(d *scan.Decl) bool {
	return d.Outer != nil && d.Outer.Has(facts.Implicit)
}

// describe gives d the signature, parameters and body of its first clause.
func describe(d *scan.Decl, line, name scan.Cursor) {
	if name.After().Is("(") {
		for param := range name.After().Inside().Split(",") {
			d.Params = append(d.Params, facts.Param{Name: param.Text(), Optional: true})
		}
	}
	end := line.Find("do", "do:")
	if end.Is("do") {
		d.Block(&end)
	} else if end.Before().Is(",") {
		d.EndHead(end.Before())
	} else {
		d.EndHead(end)
	}
}

const reserved = `moduledoc doc typedoc spec impl behaviour derive enforce_keys compile dialyzer deprecated since tag
	moduletag describetag before_compile after_compile on_load external_resource optional_callbacks`

// attribute reads a type, a callback or a constant, whose documentation begins at start.
func (g *grammar) attribute(start, line scan.Cursor) {
	kind, name := facts.Constant, line.After()
	switch {
	case name.IsAny("type", "typep", "opaque"):
		kind, name = facts.Type, name.After()
	case name.IsAny("callback", "macrocallback"):
		kind, name = facts.Function, name.After()
	}
	isReserved := kind == facts.Constant && scan.Among(name.Text(), reserved)
	if !name.IsName() || name.After().Done() || isReserved {
		g.code(line)
		return
	}
	d := g.Declare(kind, start, name)
	d.BeginHead(line)
	d.Set(facts.Exported, kind != facts.Constant)
	d.Set(facts.Abstract, kind == facts.Function)
	g.code(name.After())
	d.Finish(line.End())
}

func (g *grammar) defineModule(line scan.Cursor) {
	name := line.After()
	end := name
	written := modulePath(&end)
	if written == "" {
		g.code(line.After())
		return
	}
	full, isImplementation := g.expand(written), line.Is("defimpl")
	switch first, _, _ := strings.Cut(written, "."); {
	case isImplementation:
		g.code(name.To(line.Find("do")))
		target := g.module
		if subject := line.Find("for:").After(); isModule(subject) {
			target = g.expand(modulePath(&subject))
		}
		full = strings.TrimSuffix(full+"."+target, ".")
	case g.module != "" && first != "__MODULE__":
		full = g.module + "." + written
		g.aliases[first] = g.module + "." + first
	}
	d := g.DeclareAs(facts.Module, line, full, end.Before().Offset())
	if d.Name, d.InnerDots = full, nil; isImplementation {
		d.NameAt = line.Offset()
	}
	d.Flags = facts.Exported | d.Flags&facts.Test
	d.Set(facts.Implicit, isImplementation)
	inner := &grammar{g.Parser, full, g.aliases}
	if len(g.aliases) < mostAliases {
		inner.aliases = maps.Clone(g.aliases)
	}
	body := line.Find("do")
	inner.statements(d.Block(&body))
	d.Finish(line.End())
}

// mostAliases keeps aliases times modules from costing a square.
const mostAliases = 200
