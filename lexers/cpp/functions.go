package cpp

import (
	"strings"
	"unicode"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// function reads what follows the parameters of the function d.
func (g *grammar) function(c *scan.Cursor, h *head, d declarator) {
	oldStyle := oldParameters(c, d.group)
	isConstMethod := c.Is("const")
	result := g.trailer(c)
	if h.traits&isFriend != 0 && !opens(pastDirectives(*c), scan.Braces) { // it is declared elsewhere
		g.values(d.whole)
		g.signature(d.group)
		c.Statement()
		return
	}
	if g.isWrapper(d) {
		d.name = name{d.group.To(d.group.After()), d.group.To(d.group.After())}
		d.group = d.group.After().After()
	}
	f := g.declare(g.functionKind(h, d.name), h, d.name)
	if h.traits&isFriend != 0 {
		f.Name = join(g.in.namespace, d.text())
	}
	constrain(f, h.start.To(*c))
	f.Set(facts.Const, isConstMethod)
	f.Set(facts.Explicit, h.traits&isExplicit != 0)
	f.Set(facts.Implicit, d.isSpecial() || f.Outer == nil && isEntryPoint(f.Name))
	if f.Type = g.valueOf(h, &d); result != nil {
		f.Type = result
	}
	g.BeginFunction(d.group)
	if oldStyle.Done() {
		f.Params = g.parameters(d.group)
	} else {
		f.Params = g.oldNames(d.group, oldStyle)
	}
	g.definition(c, f)
	if returned := g.End(*c); f.Type == nil && h.base.form == builtinBase {
		f.Type = returned
	}
	f.Finish(*c)
	if c.Accept(",") {
		g.afterPrototype(c, h)
		f.End = c.Passed()
	}
}

// constrain gives the type parameters of f a bound of which nothing is known, if its
// head may turn some types down.
func constrain(f *scan.Decl, head scan.Cursor) {
	if len(f.TypeParams) == 0 {
		return
	}
	text := head.Source()
	if strings.Contains(text, "able_if") || strings.Contains(text, "requires") || strings.Contains(text, "decltype") || strings.Contains(text, "= 0>") {
		for i := range f.TypeParams {
			f.TypeParams[i].Type = unknown
		}
	}
}

// afterPrototype reads the rest of `int f(), g();`.
func (g *grammar) afterPrototype(c *scan.Cursor, h *head) {
	defer g.Nest(*c)()
	next := g.declarator(c, &head{base: base{form: builtinBase}})
	if next.hasGroup {
		g.function(c, h, next)
		return
	}
	list := g.declarators(c, next)
	g.variables(h, list, *c)
}

// isWrapper reports whether the name is a macro that takes the function's real
// name and then its parameters: int BPF_PROG(name, int a).
func (g *grammar) isWrapper(d declarator) bool {
	return d.last.IsAny("BPF_PROG", "BPF_KPROBE", "BPF_KRETPROBE", "BPF_STRUCT_OPS") && d.group.IsName()
}

func isEntryPoint(name string) bool {
	switch name {
	case "main", "wmain", "WinMain", "wWinMain", "DllMain", "app_main", "LLVMFuzzerTestOneInput":
		return true
	}
	return false
}

func (g *grammar) functionKind(h *head, n name) facts.Kind {
	switch {
	case h.traits&isFriend != 0, g.in.class == "" && !n.isQualified():
		return facts.Function
	case g.isConstructor(n):
		return facts.Constructor
	}
	return facts.Method
}

// definition reads a function's initialisers and body, or what it has in their place.
func (g *grammar) definition(c *scan.Cursor, f *scan.Decl) {
	headEnd := *c
	if next := pastDirectives(*c); opens(next, scan.Braces) || next.IsAny(";", ":", "=", "try") {
		*c = next
	}
	c.Accept("try")
	g.memberInitializers(c)
	if opens(*c, scan.Braces) {
		g.body(f.Block(c))
		for c.Is("catch") && opens(c.After(), scan.Parens) {
			end := c.After().After().After()
			g.body(c.To(end))
			*c = end
		}
		f.EndHead(headEnd)
		return
	}
	f.Set(facts.Prototype, !c.Is("="))
	if c.Accept("=") {
		f.Set(facts.Abstract, c.Is("0"))
		if c.Next(); opens(*c, scan.Parens) {
			c.Next()
		}
	}
	f.EndHead(*c)
	c.Accept(";")
}

// trailer moves past the qualifiers and macros after a list of parameters, and
// returns a value of the type after its arrow, if it has one.
func (g *grammar) trailer(c *scan.Cursor) (result *facts.Expr) {
	for !c.Done() {
		ahead := pastDirectives(*c)
		switch {
		case ahead.Is("try"), ahead.Has(scan.NewLine) && beginsDeclaration(ahead):
			return result
		case g.skipAttribute(&ahead), ahead.AcceptAny("&", "&&"):
		case ahead.Accept("->"):
			result = g.typ(&ahead)
		case ahead.Is("requires") && !isName(ahead):
			g.requires(&ahead)
		case ahead.IsAny("override", "final"):
			ahead.Skip()
		case ahead.IsWord():
			start := ahead.Take()
			if opens(ahead, scan.Parens) {
				ahead.Next()
			}
			g.values(start.To(ahead))
		default:
			return result
		}
		*c = ahead
	}
	return result
}

// oldParameters moves past the declarations between the names of a K&R
// definition and its body, and returns them.
func oldParameters(c *scan.Cursor, names scan.Cursor) scan.Cursor {
	const reach = 200
	none, count := c.To(*c), 0
	if !c.IsWord() {
		return none
	}
	for ; !names.Done(); count++ {
		if !names.Take().IsName() || !names.Done() && !names.Accept(",") {
			return none
		}
	}
	ahead := *c
	for n := 0; n < reach && count > 0 && !ahead.Done() && !opens(ahead, scan.Braces); n++ {
		if !ahead.Take().Is(";") {
			continue
		}
		if count--; opens(ahead, scan.Braces) {
			declarations := c.To(ahead)
			*c = ahead
			return declarations
		}
	}
	return none
}

func (g *grammar) oldNames(names, declarations scan.Cursor) []facts.Param {
	var list []facts.Param
	for name := range names.Split(",") {
		g.Hoist(name, scan.Scalar)
		list = append(list, facts.Param{Name: name.Text()})
	}
	if g.Deep {
		outer := g.in
		g.in.code = true
		declarations.Each(g.statement)
		g.in = outer
	}
	return list
}

// memberInitializers reads a constructor's `: a(1), b{2}`, if that is at c.
func (g *grammar) memberInitializers(c *scan.Cursor) {
	if !c.Is(":") {
		return
	}
	for c.AcceptAny(":", ",") || c.IsName() {
		skipDirectives(c)
		n, ok := g.skipName(c)
		if !ok {
			return
		}
		if c.Kind() == scan.Open && !isDirective(*c) {
			g.memberInitializer(n, c.Group())
		}
		c.Accept("...")
		skipDirectives(c)
	}
}

func (g *grammar) memberInitializer(n name, arguments scan.Cursor) {
	if !g.Deep {
		return
	}
	word := n.whole
	switch text := n.text(); {
	case !word.After().Done() || unicode.IsUpper(rune(text[0])) && !g.IsLocal(text) || text == g.Open().ShortName():
		g.arguments(g.NewCall(g.path(word)), arguments)
	case g.IsLocal(text): // a(a)
		g.braced(arguments, word.Member(g.Node(facts.Expr{Op: facts.Self, At: word.Offset()})))
	default:
		g.braced(arguments, word.Name())
	}
}
