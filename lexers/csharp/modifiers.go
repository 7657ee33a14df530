package csharp

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// attributeSuffix ends the name of an attribute's class, and may be left out.
const attributeSuffix = "Attribute"

// skipLead returns a cursor after any attributes and modifiers, without reading them.
func skipLead(c scan.Cursor) scan.Cursor {
	const most = 200
	for n := 0; n < most && (c.Is("[") || isModifier(c)); n++ {
		c.Next()
	}
	return c
}

func isModifier(c scan.Cursor) bool {
	switch c.Text() {
	case "public", "private", "protected", "internal", "static", "readonly", "const", "abstract", "virtual", "override",
		"sealed", "extern", "unsafe", "volatile", "new", "ref", "event", "fixed":
		return true
	case "async", "partial", "required", "file":
		next := c.After()
		return next.IsWord() && !next.After().IsAny("=", ";") || next.Is("(") && next.After().IsName()
	}
	return false
}

// Annotations reads any [attributes] at c, and returns their names.
func (g *grammar) Annotations(c *scan.Cursor) []string {
	var names []string
	for c.Is("[") && c.Inside().IsWord() {
		names = append(names, g.attributes(c.Group())...)
	}
	return names
}

func (g *grammar) attributes(c scan.Cursor) []string {
	if c.After().Is(":") { // what they apply to
		c.Skip()
		c.Next()
	}
	var names []string
	for item := range typed.Items(c) {
		value := g.Element(&item)
		class := scan.Named(value)
		if class == nil {
			continue
		}
		names = append(names, strings.TrimSuffix(class.Name, attributeSuffix))
		if ref := g.Ref(class); !strings.HasSuffix(class.Name, attributeSuffix) {
			class.Name += attributeSuffix
			ref.Name, ref.Flags = class.Name, facts.Quoted
		}
		if arguments := item.Inside(); g.Deep && !typed.Holds(arguments, g.Declares) {
			call := g.NewCall(class)
			arguments.NoteList(call)
			for argument := range typed.Items(arguments) {
				if argument.After().Is("=") {
					argument.NoteArgument(call, "=")
					g.element(argument, value)
				} else {
					argument.Argument(call, argument.ExprAs)
				}
			}
		}
	}
	return names
}

func (g *grammar) declare(kind facts.Kind, l typed.Lead, name scan.Cursor) *scan.Decl {
	return describe(g.Declare(kind, l.Start, name), l)
}

// describe gives d what its lead says of it.
func describe(d *scan.Decl, l typed.Lead) *scan.Decl {
	d.BeginHead(l.Head)
	d.Set(facts.Exported, l.Modifiers.Has("public", "protected") || typed.InInterface(d) && !l.Modifiers.Has("private", "internal"))
	d.Set(facts.Static, l.Modifiers.Has("static", "const"))
	d.Set(facts.Abstract, l.Modifiers.Has("abstract"))
	d.Set(facts.FileLocal, l.Modifiers.Has("file"))
	d.Set(facts.Test, l.Annotations.Has("Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod",
		"TestClass", "TestFixture", "UnityTest"))
	// Any attribute that is not known to be inert may have a framework call it.
	d.Set(facts.Implicit, slices.ContainsFunc(l.Annotations, func(name string) bool {
		return !typed.Words{name}.Has("Obsolete", "MethodImpl", "DebuggerHidden", "DebuggerStepThrough", "SuppressMessage", "Pure")
	}))
	return d
}
