package kotlin

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// A lead is what comes before a declaration's keyword.
type lead struct {
	start, head            scan.Cursor
	annotations, modifiers typed.Words
	context                []parameter
}

func (g *grammar) lead(c *scan.Cursor) lead {
	l := lead{start: *c}
	l.annotations = g.annotations(c)
	for l.head = *c; isModifier(*c); l.annotations = append(l.annotations, g.annotations(c)...) {
		l.modifiers = append(l.modifiers, c.Text())
		if c.Skip(); c.Is("(") {
			l.context = g.parameters(c.Group())
		}
	}
	return l
}

// skipLead returns a cursor after any annotations and modifiers, without reading them.
func skipLead(c scan.Cursor) scan.Cursor {
	const most = 200
	for range most {
		switch {
		case c.Is("@"):
			skipAnnotation(&c)
		case !isModifier(c):
			return c
		case c.Take().Is("context"):
			c.Next()
		}
	}
	return c
}

func isModifier(c scan.Cursor) bool {
	switch next := c.After(); c.Text() {
	case "public", "private", "protected", "internal", "override", "open", "final", "abstract", "sealed", "data", "enum",
		"annotation", "inner", "value", "companion", "const", "lateinit", "suspend", "inline", "infix", "operator", "tailrec",
		"external", "expect", "actual", "vararg", "noinline", "crossinline", "reified":
		return next.IsWord() || next.Is("@")
	case "fun":
		return next.Is("interface")
	case "context":
		return next.Is("(") && (next.After().IsWord() || next.After().Is("@"))
	}
	return false
}

// skipAnnotation moves past the one at c and returns it from its name on.
func skipAnnotation(c *scan.Cursor) scan.Cursor {
	if c.Next(); c.After().Is(":") && !c.After().Has(scan.Spaced) { // what it applies to
		c.Skip()
		c.Next()
	}
	start := *c
	for c.Next(); c.Is(".") && c.After().IsWord(); {
		*c = c.After().After()
	}
	if c.Generics(); c.Is("(") && !c.Has(scan.Spaced) && !c.After().Is("->") {
		c.Next()
	}
	return start.To(*c)
}

// annotations reads any at c, and returns their names.
func (g *grammar) annotations(c *scan.Cursor) []string {
	var names []string
	for c.Is("@") {
		annotation := skipAnnotation(c)
		if !annotation.IsName() {
			continue
		}
		annotation.Annotate()
		class := annotation.Path()
		names = append(names, class.Name)
		if arguments := annotation.Inside(); g.Deep && !typed.Holds(arguments, declares) {
			arguments.Value()
			typed.Labels(g.Parser, arguments, "=", facts.Wrap(facts.Instance, class))
		}
	}
	return names
}

// plain returns a name without its backquotes.
func plain(name scan.Cursor) string { return strings.Trim(name.Text(), "`") }

func isQuoted(name scan.Cursor) bool { return name.IsWord() && name.Text()[0] == '`' }

// unquoted takes the backquotes from the Name or Member x, and from its reference.
func (g *grammar) unquoted(x *facts.Expr) *facts.Expr {
	if x != nil && x.Name[0] == '`' {
		ref := g.Ref(x)
		x.Name, x.At = strings.Trim(x.Name, "`"), x.At+1
		ref.Name, ref.At = x.Name, x.At
	}
	return x
}

func (g *grammar) declare(kind facts.Kind, l lead, name scan.Cursor) *scan.Decl {
	at := name.Offset()
	if isQuoted(name) {
		at++
	}
	g.Ignore(name.To(name.After()))
	return describe(g.DeclareAs(kind, l.start, strings.ReplaceAll(plain(name), ".", "_"), at), l)
}

// describe gives d what its lead says of it.
func describe(d *scan.Decl, l lead) *scan.Decl {
	d.BeginHead(l.head)
	d.Set(facts.Exported, !l.modifiers.Has("private", "internal") && !d.Has(facts.Nested))
	d.Set(facts.FileLocal, l.modifiers.Has("private"))
	d.Set(facts.Abstract, l.modifiers.Has("abstract"))
	d.Set(facts.Prototype, l.modifiers.Has("expect"))
	d.Set(facts.Implicit, l.modifiers.Has("operator"))
	d.Flags |= java.Annotated(l.annotations)
	return d
}
