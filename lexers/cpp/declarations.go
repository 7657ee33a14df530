package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	onlyC  bool        // the file cannot be C++
	sawCPP bool        // it has shown that it is
	objC   bool        // it is Objective-C, or has shown that it is
	class  *facts.Expr // in Objective-C: a value of the class whose methods are being read
	header bool        // it has an include guard
	module string
	in     place

	read     map[int]int        // the start and end of what nestedDeclarations has read
	scopes   map[int]facts.Span // of imports, by their index
	fixtures map[string]bool    // the classes so far, in a deep scan
}

// A place is the namespace or the type whose declarations are being read.
type place struct {
	class     string // the short name of the type; "" in a namespace
	namespace string
	private   bool
	code      bool // among statements, where nothing is a symbol
	anonymous bool // in a namespace without a name
}

func (g *grammar) File(c scan.Cursor) {
	g.directives(c)
	c.Each(g.declaration)
	for i, scope := range g.scopes {
		g.Parser.File.Imports[i].Scope = scope
	}
}

// within reads the declarations in c, which is the place in.
func (g *grammar) within(in place, c scan.Cursor) {
	outer := g.in
	g.in = in
	c.Each(g.declaration)
	g.in = outer
}

func (g *grammar) declaration(c *scan.Cursor) {
	switch {
	case c.IsWord(), isAttribute(*c), c.IsAny("~", "::"):
	case opens(*c, scan.Braces):
		g.values(c.Take().To(*c))
		return
	case c.Is(".") && c.Has(scan.NewLine):
		skipAssembler(c)
		return
	case c.Is("@"):
		g.objectiveC(c)
		return
	default:
		return
	}
	if g.accessLabel(c) || g.loneMacro(c) || g.namedEnum(c) {
		return
	}
	if g.linkage(c) {
		return
	}
	h := head{start: *c}
	if !g.onlyC && g.cppDeclaration(c, &h) {
		return
	}
	if c.IsAny("static_assert", "_Static_assert", "asm", "__asm__") {
		g.values(c.Statement())
		return
	}
	switch d := g.declarator(c, &h); {
	case h.tag != nil:
		g.typeDefinition(c, &h, d)
	case d.hasGroup && h.base.form == noBase && !d.isSpecial() && !g.isConstructor(d.name):
		g.invocation(c, &h, d)
	case d.hasGroup && h.traits&isTypedef == 0 && (g.onlyC || g.in.class != "" || g.shapeOf(d.group) != arguments || !c.IsAny(";", ",")):
		g.function(c, &h, d)
	default:
		list := g.declarators(c, d)
		g.variables(&h, list, *c)
	}
}

// linkage reads an extern "C" block, which a C file may have for C++ compilers.
func (g *grammar) linkage(c *scan.Cursor) bool {
	block := c.After().After()
	if !c.Is("extern") || c.After().Kind() != scan.String || !opens(block, scan.Braces) {
		return false
	}
	*c = block
	c.Group().Each(g.declaration)
	return true
}

// skipAssembler moves past a line, or a macro, of the assembler that a header
// may hold for files of that language.
func skipAssembler(c *scan.Cursor) {
	if c.After().Is("macro") {
		c.Until("endm")
	}
	c.Line()
}

// accessLabel reads `public:` or Qt's `private slots:`.
func (g *grammar) accessLabel(c *scan.Cursor) bool {
	if g.in.class == "" || !c.IsAny("public", "protected", "private", "signals", "Q_SIGNALS") {
		return false
	}
	colon := c.After()
	if colon.IsWord() {
		colon.Next()
	}
	if !colon.Is(":") {
		return false
	}
	g.in.private = c.Is("private")
	g.Ignore(c.To(colon))
	*c = colon.After()
	return true
}

// cppDeclaration reads what only C++ has, and reports whether that was the whole
// declaration.
func (g *grammar) cppDeclaration(c *scan.Cursor, h *head) bool {
	if c.Is("export") && !isName(*c) {
		c.Next()
	}
	if g.linkage(c) {
		return true
	}
	if c.Is("extern") && c.After().Is("template") || c.Is("template") && c.After().IsWord() { // an instantiation
		g.values(c.Statement())
		return true
	}
	h.typeParams = g.templates(c)
	switch {
	case opens(*c, scan.Braces):
		c.Group().Each(g.declaration)
	case c.IsAny("module", "import"):
		return g.in.class == "" && g.moduleDeclaration(c, h)
	case c.Is("inline") && c.After().Is("namespace"), c.Is("namespace") && !isName(*c):
		g.namespace(c, h)
	case c.Is("using") && !isName(*c):
		g.using(c, h)
	case c.Is("concept") && !isName(*c):
		rest := c.Statement().After()
		if n, ok := g.skipName(&rest); ok {
			d := g.declare(facts.Type, h, n)
			d.EndHead(rest)
			g.values(rest)
			d.Finish(*c)
		}
	default:
		return false
	}
	return true
}

// An initialized is a declarator and what follows it.
type initialized struct {
	declarator
	rest scan.Cursor // from the end of the declarator to the comma
}

// declarators moves past the rest of a declaration whose first declarator is d.
func (g *grammar) declarators(c *scan.Cursor, d declarator) []initialized {
	var list []initialized
	for {
		if d.hasGroup {
			g.trailer(c)
		}
		rest := c.To(*c)
		if c.IsAny("=", ":") {
			rest = g.item(c)
		} else if opens(*c, scan.Braces) {
			rest = c.Take().To(*c)
		}
		if list = append(list, initialized{d, rest}); !c.Accept(",") {
			c.Accept(";")
			return list
		}
		next := head{base: base{form: builtinBase}}
		d = g.declarator(c, &next)
	}
}

// variables declares the variables, fields or type names of a declaration that
// ends before end.
func (g *grammar) variables(h *head, list []initialized, end scan.Cursor) {
	for i := range list {
		v := &list[i]
		if !v.named || h.base.form == noBase || h.traits&isFriend != 0 || !end.Before().Is(";") {
			if g.Deep {
				g.valueOf(h, &v.declarator)
				g.values(v.rest)
			}
			continue
		}
		g.variable(h, v).Finish(end)
	}
}

func (g *grammar) variable(h *head, v *initialized) *scan.Decl {
	d := g.declare(g.kindOf(h, v), h, v.name)
	if d.EndHead(v.rest); h.tag != nil {
		d.Summary = g.summary(h, v.name)
	}
	if h.traits&isTypedef != 0 {
		g.alias(d, h, v)
		return d
	}
	d.Set(facts.Prototype, v.rest.Done() && (h.traits&isExtern != 0 || d.Has(facts.Static)))
	if d.Type = g.valueOf(h, &v.declarator); g.Deep {
		if value := g.initialize(h, v, d.Type); d.Type == nil {
			d.Type = value
		}
	} else if d.Type == nil {
		d.Type = g.Infer(nil)
	}
	return d
}

func (g *grammar) kindOf(h *head, v *initialized) facts.Kind {
	switch isMember := g.in.class != ""; {
	case h.traits&isTypedef != 0:
		return facts.Type
	case h.traits&isConst != 0 && !v.pointer && (!isMember || h.traits&isStatic != 0):
		return facts.Constant
	case isMember || v.isQualified():
		return facts.Field
	}
	return facts.Variable
}

func (g *grammar) alias(d *scan.Decl, h *head, v *initialized) {
	if v.hasGroup {
		v.callback = true
		g.signature(v.group)
	}
	d.Set(facts.Exported, !g.in.private)
	if g.onlyC {
		d.Flags &^= facts.Exported
	}
	value := g.valueOf(h, &v.declarator)
	if h.base.form == taggedBase && v.levels == 0 && h.base.at.Is(v.last.Text()) {
		d.Flags |= facts.Prototype // typedef struct a a; only announces the struct
		g.Ref(value).Flags |= facts.Echo
		return
	}
	d.Type = value
	d.Flags |= facts.Alias
}

func join(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }
