package csharp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

// Razor is markup with C# after each @. Its code sees the members of the class
// behind the page, and its Model.
var Razor = &scan.Language{
	Name:       "razor",
	Extensions: []string{".razor", ".cshtml"},
	Standing:   scan.Auxiliary,
	Rules:      razorRules,
	Start:      inMarkup,
	Syntax:     Language.Syntax,
	Grammar: func(p *scan.Parser) scan.Grammar {
		g := &razorGrammar{grammar: newGrammar(p).(*grammar), named: map[string]bool{}, isUntyped: !strings.Contains(p.Src, "@model ")}
		g.Dialect = g
		return g
	},
	Semantics:   semantics,
	Conventions: conventions,
}

const (
	inMarkup = "markup"
	// ownClass is the import path that leads from a page to the class behind it.
	ownClass = "<own class>"
)

// razorRules marks each stretch of markup, which is a string, and the byte that
// comes before each expression. What else there is, is statements.
func razorRules() scan.Rules {
	var rest []island
	table := rules()
	table[inMarkup] = []scan.Rule{{Action: func(l *scan.Lexer) {
		if len(l.Tokens) == 0 {
			rest = findIslands(l.Src)
		}
		next := island{Span: facts.Span{Start: len(l.Src), End: len(l.Src)}}
		for len(rest) > 0 && next.Empty() {
			if rest[0].Start >= l.Pos {
				next = rest[0]
			}
			rest = rest[1:]
		}
		l.SetGap(scan.Marked | scan.Spaced)
		switch l.Literal(l.Pos, next.Start); next.kind {
		case remark:
			l.Start = next.Start
			l.Comment(next.End)
		case expression:
			l.SetGap(scan.Marked)
			l.Emit(scan.Punct, next.Start, next.Start+1)
			l.Embed(next.End)
		case statements:
			l.Embed(next.End)
		}
	}}}
	return table
}

type razorGrammar struct {
	*grammar
	named     map[string]bool // the views that it has imported
	model     *facts.Expr
	isUntyped bool
}

func (g *razorGrammar) File(c scan.Cursor) {
	g.Begin(c)
	g.Implicit(facts.Receiver, facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Imported, Name: ownClass}))
	c.Each(g.Step)
	if g.model != nil { // its directive may stand in a block
		g.Implicit("Model", g.model)
	}
	g.End(c.End())
	g.views()
}

// Statement reads markup, and the expressions and directives in it.
func (g *razorGrammar) Statement(c *scan.Cursor) bool {
	if !c.Has(scan.Marked) {
		return g.grammar.Statement(c)
	}
	opener := c.Take()
	if opener.Kind() == scan.String {
		return true
	}
	start := *c
	for !c.Done() && !c.Has(scan.Marked) {
		c.Next()
	}
	switch code := start.To(*c); {
	case code.IsAny("code", "functions") && code.After().Is("{"):
		code.Skip()
		g.members(code.Group())
	case opener.Is("@") && code.After().IsWord() && scan.Among(code.Text(), directives):
		g.directive(opener, code)
	case strings.HasSuffix(g.Src[:opener.Offset()], "-for="): // asp-for="Address.City"
		for x := (&facts.Expr{Name: "Model", At: code.Offset()}); code.IsName(); code.Accept(".") {
			x = code.Member(x)
		}
	default:
		code.Value()
	}
	return true
}

// Operand keeps the members of a Model that has no type from being taken for an outsider's.
func (g *razorGrammar) Operand(c *scan.Cursor) (*facts.Expr, bool) {
	if c.Is("Model") && g.isUntyped {
		c.Name()
		return nil, true
	}
	return g.grammar.Operand(c)
}

// members reads a block of them. They belong to a class that is named after
// the file, which only the page itself can be sure to mean.
func (g *razorGrammar) members(c scan.Cursor) {
	first := len(g.Declared())
	c.Each(g.member)
	for _, d := range g.Declared()[first:] {
		d.Set(facts.FileLocal, d.Outer == nil && !d.Kind.IsType())
	}
}

func (g *razorGrammar) directive(opener, c scan.Cursor) {
	keyword := c
	switch c.Skip(); keyword.Text() {
	case "using":
		c.Accept("static")
		g.Import(facts.Import{Name: facts.All, Path: c.Source()}, c, opener.To(c.End()))
	case "namespace":
		g.Ignore(c)
		g.Parser.File.Package = c.Source()
	case "model":
		g.model = g.Type(&c)
	case "inherits":
		g.Implicit(facts.Receiver, scan.Either(g.Type(&c), facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Imported, Name: ownClass})))
	case "inject":
		written := g.Type(&c)
		g.Hoist(c, written)
	case "layout":
		g.view(c.Source(), c.Span())
		g.Ignore(c)
	case "implements":
		g.Type(&c)
	default:
		g.Ignore(c)
	}
}

// views notes the components, partial views and layouts that the page names, each once.
func (g *razorGrammar) views() {
	for at := 0; at < len(g.Src); at++ {
		rest := g.Src[at:]
		if rest[0] == '<' && len(rest) > 1 && scan.IsCapital(rest[1]) {
			end := wordEnd(g.Src, at+1)
			g.view(g.Src[at+1:end], facts.Span{Start: at, End: end})
		}
		if !strings.ContainsRune("<LP", rune(rest[0])) {
			continue
		}
		for _, opener := range []string{`<partial name="`, `Layout = "`, `Partial("`, `PartialAsync("`} {
			if name, ok := strings.CutPrefix(rest[:min(len(rest), 200)], opener); ok {
				name, _, _ = strings.Cut(name, `"`)
				g.view(name, facts.Span{Start: at, End: at + len(opener) + len(name)})
			}
		}
	}
}

func (g *razorGrammar) view(name string, span facts.Span) {
	if name != "" && !g.named[name] {
		g.named[name] = true
		g.Parser.File.Imports = append(g.Parser.File.Imports, template.Import(name, span, g.Line(span.Start)))
	}
}

// Resolve knows what only a page imports: other pages, and the class behind it.
func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	switch {
	case imp.Flags&facts.Template != 0:
		if components := r.tree.Named(imp.Path + ".razor"); len(components) == 1 {
			return binding.Module{Files: components}
		}
		return template.Resolve(r.tree, from, imp.Path)
	case imp.Path != ownClass:
		return r.ByName.Resolve(from, imp)
	case path.Ext(from) == ".razor" && r.tree.Has(from+".cs"):
		return binding.Module{Files: []string{from + ".cs"}, Inside: template.Stem(from)}
	}
	return binding.Module{Missing: true} // what it inherits is not known
}

func isPage(file string) bool { return scan.Among(path.Ext(file), ".razor .cshtml") }

// inherited returns the facts of the files that give a page its directives, the nearest first.
func (r *resolver) inherited(page string) (all []*facts.File) {
	for dir := range binding.Above(page) {
		for _, name := range []string{"_Imports.razor", "_ViewImports.cshtml"} {
			if stored := r.tree.Facts(path.Join(dir, name)); stored != nil && path.Ext(name) == path.Ext(page) {
				all = append(all, stored)
			}
		}
	}
	return all
}

// Namespace puts a page that declares none into that of the class behind it.
func (r *resolver) Namespace(file, declared string) string {
	if declared != "" || !isPage(file) {
		return declared
	}
	declared = r.tree.Package(file + ".cs")
	for _, stored := range r.inherited(file) {
		declared = cmp.Or(declared, stored.Package)
	}
	return declared
}

// Global finds a type that a page sees by an inherited @using, in the file that has its name.
func (r *resolver) Global(from, name string) (facts.Import, bool) {
	if !isPage(from) {
		return facts.Import{}, false
	}
	for _, file := range r.tree.Named(name + ".cs") {
		for _, stored := range r.inherited(from) {
			if at := slices.IndexFunc(stored.Imports, func(imp facts.Import) bool { return imp.Path == r.tree.Package(file) }); at >= 0 {
				return facts.Import{Path: stored.Imports[at].Path, Name: name, Alias: name}, true
			}
		}
	}
	return facts.Import{}, false
}
