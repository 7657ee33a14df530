package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// longestName bounds a::b::c…, and so the depth of its expression.
const longestName = 50

// A name is a name with its qualifiers and template arguments: a::B<T>::~B.
type name struct {
	whole scan.Cursor // all of it
	last  scan.Cursor // its last part, without template arguments
}

func (n name) isQualified() bool { return !n.whole.Same(n.last) }

// isSpecial reports whether it is that of an operator or a destructor.
func (n name) isSpecial() bool {
	return n.last.Is("~") || n.last.Is("operator") && !n.last.After().Done()
}

// text returns the last part as its symbol is called.
func (n name) text() string {
	if !n.isSpecial() {
		return n.last.Text()
	}
	var text strings.Builder
	for c := n.last; !c.Done(); {
		if c.IsWord() && c.Before().IsWord() && !c.Same(n.last) {
			text.WriteByte(' ')
		}
		text.WriteString(c.Take().To(c).Source())
	}
	return strings.ReplaceAll(text.String(), ".", "")
}

// owners returns the qualifiers, with dots between them.
func (n name) owners() string {
	var parts []string
	for c := n.whole.To(n.last); !c.Done(); {
		if _, ok := angles(&c); !ok {
			if part := c.Take(); part.IsWord() && !part.Is("template") {
				parts = append(parts, part.Text())
			}
		}
	}
	return strings.Join(parts, ".")
}

// skipName moves past the name at c, if one is there. It makes no references.
func (g *grammar) skipName(c *scan.Cursor) (name, bool) {
	if g.onlyC {
		if !c.IsName() {
			return name{}, false
		}
		word := c.Take().To(*c)
		return name{word, word}, true
	}
	ahead := *c
	qualified := ahead.Accept("::")
	for range longestName {
		if qualified {
			ahead.Accept("template")
		}
		first := ahead
		if !skipPart(&ahead) {
			break
		}
		last := first.To(ahead)
		angles(&ahead)
		if qualified = ahead.Is("::") && !ahead.After().Is("*"); !qualified {
			n := name{c.To(ahead), last}
			*c = ahead
			return n, true
		}
		ahead.Next()
	}
	return name{}, false
}

func skipPart(c *scan.Cursor) bool {
	switch {
	case isName(*c):
		c.Next()
	case c.Is("~") && c.After().IsName():
		*c = c.After().After()
	case c.Accept("operator"):
		const longest = 30
		c.Next()
		for n := 0; n < longest && !c.Done() && !opens(*c, scan.Parens) && !c.Is(";"); n++ {
			c.Next()
		}
	default:
		return false
	}
	return true
}

// path reads all of c, which is a name, and returns the reference that it makes.
func (g *grammar) path(c scan.Cursor) *facts.Expr {
	var x *facts.Expr
	if c.Is("::") {
		x = g.Node(facts.Expr{Op: facts.Root})
	}
	for !c.Done() {
		switch arguments, generic := angles(&c); {
		case generic:
			x = g.specialize(x, arguments)
		case !c.IsWord() || c.Is("template"):
			c.Next()
		case x == nil:
			x = g.Relate(c.Name(), facts.AsType)
		default:
			x = g.Relate(scoped(c.Member(x)), facts.AsType)
		}
	}
	return x
}

// specialize reads the template arguments of x.
func (g *grammar) specialize(x *facts.Expr, arguments scan.Cursor) *facts.Expr {
	defer g.Nest(arguments)()
	generic := g.Node(facts.Expr{Op: facts.Generic, X: x})
	for ; !arguments.Done(); arguments.Next() {
		argument := g.item(&arguments)
		generic.Args = append(generic.Args, g.typ(&argument))
		g.values(argument)
	}
	return generic
}

// declare begins the symbol that n names, in the scope that its qualifiers name.
func (g *grammar) declare(kind facts.Kind, h *head, n name) *scan.Decl {
	text := n.text()
	if n.isQualified() {
		if owners := n.owners(); owners != "" {
			text = owners + "." + text
		}
	}
	d := g.DeclareAs(kind, h.start, text, n.last.Offset())
	d.TypeParams = h.typeParams
	if n.isQualified() {
		if owner := g.path(n.whole.To(n.last)); scan.Named(owner) != nil {
			d.Owner = facts.Wrap(facts.Instance, owner)
		}
	}
	if n.last.Is("~") && g.Deep {
		class := n.last.After()
		g.Ref(g.Relate(class.Name(), facts.AsType)).Flags |= facts.Echo
	} else if !n.isSpecial() {
		g.Ignore(n.last)
	}
	// What is private to a header belongs to every file that includes it.
	hidden := !g.header && (g.in.anonymous || h.traits&isStatic != 0 && g.in.class == "")
	d.Set(facts.FileLocal, hidden && g.in.class == "" && d.Owner == nil)
	d.Set(facts.Static, h.traits&isStatic != 0 && g.in.class != "")
	d.Set(facts.Exported, !g.in.private && !hidden)
	for c := h.start; isAttribute(c); {
		c.Next()
		d.BeginHead(c)
	}
	return d
}
