package swift

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/typed"
)

// A lead is what comes before a declaration's keyword.
type lead struct {
	start, head           scan.Cursor
	attributes, modifiers typed.Words
	// supplied is the value that a property's wrapper gives it, if that is known.
	supplied *facts.Expr
}

func (g *grammar) lead(c *scan.Cursor) lead {
	l := lead{start: *c, head: *c}
	for {
		if c.Has(scan.Marked) { // a span must not begin inside an #if that it leaves
			l.start, l.head = *c, *c
		}
		switch {
		case c.Is("@") && c.After().IsWord():
			a := g.attribute(c)
			if l.attributes = append(l.attributes, a.name); a.supplied != nil {
				l.supplied = a.supplied
			}
			if l.modifiers == nil {
				l.head = *c
			}
		case isModifier(*c):
			word := c.Text()
			if c.Skip(); c.Is("(") { // private(set) leaves reading as it is
				word += "()"
				c.Skip()
			}
			l.modifiers = append(l.modifiers, word)
		default:
			return l
		}
	}
}

// isModifier tells a modifier from a name of the same spelling by what follows it.
func isModifier(c scan.Cursor) bool {
	if !isModifierWord(c.Text()) {
		return false
	}
	word := c.Take()
	if c.Is("(") && c.Inside().IsAny("set", "safe", "unsafe", "nonsending") {
		c.Next()
	}
	if word.Is("class") {
		return c.IsAny("func", "var", "let", "subscript", "override", "final", "public", "private", "internal", "fileprivate", "open", "dynamic", "nonisolated")
	}
	return (!word.IsName() || !c.Has(scan.NewLine)) && (c.Is("@") || isModifierWord(c.Text()) || beginsDeclaration(c))
}

func isModifierWord(word string) bool {
	switch word {
	case "public", "private", "fileprivate", "internal", "open", "package", "static", "class", "final", "override", "required",
		"convenience", "mutating", "nonmutating", "lazy", "weak", "unowned", "dynamic", "optional", "indirect", "nonisolated",
		"isolated", "distributed", "prefix", "postfix", "infix", "borrowing", "consuming", "__consuming", "async":
		return true
	}
	return false
}

func beginsDeclaration(c scan.Cursor) bool {
	switch c.Text() {
	case "let", "var", "case", "init", "deinit", "subscript", "import", "extension", "associatedtype", "operator", "precedencegroup":
		return true
	case "macro":
		return c.After().IsName() && c.After().After().IsAny("(", "<")
	}
	return declaresLocally(c)
}

// declaresLocally reports whether c is the keyword of a declaration that is a
// symbol even inside a function.
func declaresLocally(c scan.Cursor) bool {
	switch c.Text() {
	case "func", "class", "struct", "enum", "protocol", "typealias":
		return true
	case "actor":
		return c.After().IsName() && !c.After().Has(scan.NewLine)
	}
	return false
}

type attribute struct {
	name     string
	supplied *facts.Expr
}

// attribute reads @name(arguments). By custom, one that begins with a capital is
// a type or a macro, and the others are the compiler's own.
func (g *grammar) attribute(c *scan.Cursor) attribute {
	if c.Next(); !c.IsWord() {
		return attribute{}
	}
	a := attribute{name: c.Text()}
	if !scan.IsCapitalised(a.name) {
		if c.Skip(); isAttached(*c, "(") && !c.After().IsAny("->", "async", "throws") {
			c.Skip()
		}
		return a
	}
	wrapper := g.namedType(c).X
	if !isAttached(*c, "(") || c.After().IsAny("->", "async", "throws") {
		return a
	}
	if arguments := c.Inside(); !g.Deep || typed.Holds(arguments, declaresLocally) {
		c.Next()
	} else if a.name == "Environment" {
		a.supplied = g.environment(c.Group())
	} else {
		c.Group().Arguments(g.NewCall(wrapper))
	}
	return a
}

// environment reads the argument of SwiftUI's @Environment, which is all that
// gives such a property its type: \.key or Model.self.
func (g *grammar) environment(c scan.Cursor) *facts.Expr {
	if c.Is(`\`) {
		return g.keyPath(&c, libraryType(c, "EnvironmentValues")).X
	}
	return facts.Wrap(facts.Instance, c.Value())
}

// declare begins the symbol whose name is at c, and moves past that name.
func (g *grammar) declare(kind facts.Kind, l lead, c *scan.Cursor) *scan.Decl {
	name, at := spelling(*c)
	c.Skip()
	return g.declareAs(kind, l, name, at)
}

func (g *grammar) declareAs(kind facts.Kind, l lead, name string, at int) *scan.Decl {
	d := g.DeclareAs(kind, l.start, name, at)
	d.BeginHead(l.head)
	private := l.modifiers.Has("private", "fileprivate") ||
		d.Outer != nil && d.Outer.Has(facts.Reopens) && !d.Outer.Has(facts.Exported) && !l.modifiers.Has("public", "internal")
	d.Set(facts.Exported, !private && !d.Has(facts.Nested))
	d.Set(facts.FileLocal, private)
	d.Set(facts.Static, l.modifiers.Has("static", "class"))
	d.Set(facts.Abstract, d.Outer != nil && d.Outer.Kind == facts.Interface && !kind.IsType())
	d.Set(facts.Test, l.attributes.Has("Test", "Suite"))
	d.Set(facts.Implicit, l.attributes.Has("main", "objc", "IBAction", "IBOutlet", "IBInspectable", "IBSegueAction", "NSManaged",
		"UIApplicationMain", "NSApplicationMain", "UIApplicationDelegateAdaptor", "NSApplicationDelegateAdaptor", "_cdecl",
		"Test", "Suite") || d.Outer != nil && name == "main" && d.Has(facts.Static))
	return d
}
