package golang

import (
	"go/token"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct{ *scan.Parser }

func (g grammar) File(c scan.Cursor) {
	for !c.Done() {
		statement := c.Statement()
		switch start := statement.Take(); start.Text() {
		case "package":
			g.Parser.File.Package = statement.Text()
			g.Ignore(statement)
			g.Preamble(c)
		case "import":
			specs(start, func(_, spec scan.Cursor) { g.importSpec(spec, start) })
		case "const", "var":
			specs(start, func(first, spec scan.Cursor) { g.valueSpec(first, spec, start.Is("const")) })
		case "type":
			specs(start, g.typeSpec)
		case "func":
			g.function(start, statement)
		case "":
		default:
			g.Problem(start, "not a declaration")
		}
	}
}

// specs reads each member of `keyword ( … )`, or the one that follows the
// keyword. first is where the member's span begins.
func specs(keyword scan.Cursor, read func(first, spec scan.Cursor)) {
	rest := keyword.After()
	if !rest.Is("(") {
		read(keyword, rest)
		return
	}
	for group := rest.Inside().AsLines(); !group.Done(); {
		if spec := group.Statement(); !spec.Done() {
			read(spec, spec)
		}
	}
}

func (g grammar) declare(kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := g.Declare(kind, start, name)
	d.Set(facts.Exported, token.IsExported(name.Text()))
	return d
}

func (g grammar) importSpec(spec, statement scan.Cursor) {
	imp, c := facts.Import{}, spec
	if c.Accept(".") {
		imp.Name = facts.All
	} else if c.IsWord() {
		imp.Alias = c.Take().Text()
	}
	if path, ok := c.Unquote(); ok {
		imp.Path = path
		g.Import(imp, spec, statement)
	}
}

// names moves past `a, b, c` and returns where each stands.
func names(c *scan.Cursor) []scan.Cursor {
	var list []scan.Cursor
	for c.IsName() {
		if list = append(list, c.Take()); !c.Accept(",") {
			break
		}
	}
	return list
}

func (g grammar) valueSpec(first, c scan.Cursor, constant bool) {
	kind := facts.Variable
	if constant {
		kind = facts.Constant
	}
	declared := names(&c)
	written := g.typ(&c)
	head := c
	var value *facts.Expr
	if c.Accept("=") && g.Deep {
		value = c.Value()
	}
	for i, name := range declared {
		if name.Is("_") {
			g.Ignore(name.To(name.After()))
			continue
		}
		previous := g.Last()
		d := g.declare(kind, first, name)
		switch {
		case written != nil:
			d.Type = written
		case head.Done() && previous != nil: // a bare constant repeats the one before
			d.Type = previous.Type
		default:
			d.Type = g.Infer(share(value, i, len(declared)))
		}
		d.EndHead(head)
		d.Finish(c.End())
	}
}

// share returns what the ith of n names receives of value.
func share(value *facts.Expr, i, n int) *facts.Expr {
	if n == 1 {
		return value
	}
	if value != nil && value.Op != facts.Call && value.Op != facts.Tuple {
		if i == 0 { // v, ok := m[k]
			return value
		}
		return scan.Scalar
	}
	return facts.Part(facts.Nth, value, i)
}

func (g grammar) typeSpec(first, c scan.Cursor) {
	if !c.IsName() {
		return
	}
	d := g.declare(facts.Type, first, c.Take())
	if isTypeParams(c) {
		d.TypeParams = g.typeParams(c.Group())
	}
	d.Set(facts.Alias, c.Accept("="))
	switch {
	case c.Accept("struct"):
		d.Kind = facts.Struct
		g.fields(d.Block(&c), d)
	case c.Accept("interface"):
		d.Kind = facts.Interface
		g.methods(d.Block(&c), d)
	default:
		d.Type = g.typ(&c)
		d.EndHead(c)
	}
	d.Finish(c.End())
}

// isTypeParams tells [T any] from the length of an array, such as [n * 2].
func isTypeParams(c scan.Cursor) bool {
	inside := c.Inside()
	next := inside.After()
	return c.Is("[") && inside.IsName() && (next.IsWord() || next.IsAny(",", "~", "[") || next.Is("*") && !next.Find(",").Done())
}

func (g grammar) typeParams(c scan.Cursor) []facts.Param {
	var params []facts.Param
	for _, p := range g.parameters(c) {
		g.Ignore(p.name.To(p.name.After()))
		params = append(params, p.Param)
	}
	return params
}

// fields reads the inside of a struct type. With no owner it declares nothing,
// and returns a value of the type.
func (g grammar) fields(c scan.Cursor, owner *scan.Decl) *facts.Expr {
	record := &facts.Expr{Op: facts.Record}
	parts := []*facts.Expr{record}
	for !c.Done() {
		line := c.Statement()
		start, embedded := line, isEmbedded(line)
		var declared []scan.Cursor
		if !embedded {
			declared = names(&line)
			g.Ignore(start.To(line))
		}
		value := g.typ(&line)
		if name := scan.Named(value); embedded && name != nil {
			parts = append(parts, g.Relate(value, facts.Extends))
			record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Form: facts.Unwritten, Name: name.Name, X: value})
			if owner != nil {
				d := g.DeclareAs(facts.Field, start, name.Name, name.At)
				d.Flags, d.Type = facts.Embedded, value
				d.Set(facts.Exported, token.IsExported(name.Name))
				d.Finish(line.End())
			}
		}
		for _, name := range declared {
			if owner == nil {
				record.Args = append(record.Args, &facts.Expr{Op: facts.Entry, Name: name.Text(), X: value})
			} else if !name.Is("_") {
				d := g.declare(facts.Field, start, name)
				d.Type = value
				d.EndHead(line)
				d.Finish(line.End())
			}
		}
	}
	if owner != nil {
		owner.Bases = parts[1:]
	}
	return &facts.Expr{Op: facts.Both, Args: parts}
}

func isEmbedded(line scan.Cursor) bool {
	next := line.After()
	if next.Is("[") { // List[T], but not items [3]T
		next.Next()
	}
	return line.Is("*") || next.Done() || next.Is(".") || next.Kind() == scan.String
}

// methods reads the inside of an interface type. With no owner it declares nothing.
func (g grammar) methods(c scan.Cursor, owner *scan.Decl) {
	for !c.Done() {
		line := c.Statement()
		switch {
		case !line.IsName() || !line.After().Is("("):
			if base := g.constraint(&line); owner != nil && scan.Named(base) != nil {
				owner.Bases = append(owner.Bases, g.Relate(base, facts.Extends))
			}
		case owner == nil:
			line.Skip()
			g.signature(&line)
		default:
			d := g.declare(facts.Method, line, line)
			line.Next()
			d.Flags |= facts.Abstract
			g.signature(&line).describe(d)
			d.EndHead(line)
			d.Finish(line)
		}
	}
}

func (g grammar) function(start, c scan.Cursor) {
	receiver, isMethod := c, c.Is("(")
	if isMethod {
		c.Next()
	}
	if !c.IsName() {
		return
	}
	name := c.Take()
	d := g.declare(facts.Function, start, name)
	g.BeginFunction(start)
	if isMethod {
		g.receiver(d, receiver.Inside())
	} else {
		d.Set(facts.Test, isTest(name.Text()) && strings.Contains(c.Inside().Source(), "testing."))
		d.Set(facts.Implicit, name.IsAny("init", "main", "_") || isTest(name.Text()) || isLinked(g.Src[start.Passed():start.Offset()]))
	}
	if c.Is("[") {
		d.TypeParams = g.typeParams(c.Group())
	}
	s := g.signature(&c)
	s.describe(d)
	g.body(s, d.Block(&c))
	g.End(c)
	d.Finish(c)
}

// isLinked reports whether the comments above a function offer it to the linker by name.
func isLinked(comments string) bool {
	return strings.Contains(comments, "//export ") || strings.Contains(comments, "//go:linkname ") || strings.Contains(comments, "//go:wasmexport ")
}

func isTest(name string) bool {
	return slices.ContainsFunc([]string{"Test", "Benchmark", "Fuzz", "Example"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

func (g grammar) receiver(d *scan.Decl, c scan.Cursor) {
	d.Kind = facts.Method
	for _, p := range g.parameters(c) {
		owner := scan.Named(p.Type)
		if owner == nil {
			continue
		}
		d.Owner = p.Type
		d.OwnedBy(owner.Name)
		g.Hoist(p.name, p.Type)
		g.Ref(owner).Flags |= facts.Echo
		for _, argument := range p.Type.X.Args { // the E of Ring[E] is declared here
			if name := scan.Named(argument); name != nil {
				d.TypeParams = append(d.TypeParams, facts.Param{Name: name.Name})
			}
		}
	}
}
