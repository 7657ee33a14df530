package codec

import "code-mcp/lexers/facts"

// An expression beyond these limits is stored as unknown. The second bounds a
// file whose expressions share their parts, which are stored once per use.
const (
	maxExprDepth = 256
	maxFactsSize = 32 << 20
)

// AppendFacts appends all of f but its Detail.
func AppendFacts(to []byte, f *facts.File) []byte {
	e := factsEncoder{Encoder: Encoder{to}}
	e.Text(f.Language)
	e.Text(f.Package)
	e.Bits(f.Problem != nil)
	if f.Problem != nil {
		e.Int(f.Problem.Line)
		e.Text(f.Problem.Message)
	}
	e.Len(len(f.Symbols))
	previous := &facts.Symbol{}
	for i := range f.Symbols {
		e.symbol(&f.Symbols[i], previous)
		previous = &f.Symbols[i]
	}
	e.Len(len(f.Imports))
	for i := range f.Imports {
		e.importOf(&f.Imports[i])
	}
	e.Len(len(f.Exports))
	for _, export := range f.Exports {
		e.Text(export.Name)
		e.expr(export.Value, 0)
	}
	return e.Bytes
}

// DecodeFacts reads what [AppendFacts] wrote.
func DecodeFacts(data string) (*facts.File, error) {
	d := factsDecoder{Decoder: Decoder{rest: data}}
	f := &facts.File{Language: d.Text(), Package: d.Text()}
	if d.Uint() != 0 {
		f.Problem = &facts.Problem{Line: d.Int(), Message: d.Text()}
	}
	f.Symbols = list[facts.Symbol](&d)
	previous := &facts.Symbol{}
	for i := range f.Symbols {
		d.symbol(&f.Symbols[i], previous)
		previous = &f.Symbols[i]
		if previous.Parent < -1 || previous.Parent >= len(f.Symbols) || int(previous.Kind) >= len(facts.KindNames) {
			d.fail()
		}
	}
	f.Imports = list[facts.Import](&d)
	for i := range f.Imports {
		d.importOf(&f.Imports[i])
	}
	f.Exports = list[facts.Export](&d)
	for i := range f.Exports {
		f.Exports[i] = facts.Export{Name: d.Text(), Value: d.expr(0)}
	}
	if err := d.Finish(); err != nil {
		return nil, err
	}
	return f, nil
}

// Offsets are stored as distances from base, the start of the symbol or import
// that they belong to, so that most take one byte.
type factsEncoder struct {
	Encoder
	base int
}

type factsDecoder struct {
	Decoder
	base  int
	spare []facts.Expr // allocated in batches
}

func list[T any](d *factsDecoder) []T {
	if n := d.Len(); n > 0 {
		return make([]T, n)
	}
	return nil
}

// offsets keeps 0, which stands for "none", as short as a near offset.
func (e *factsEncoder) offsets(offsets ...int) {
	for _, offset := range offsets {
		switch {
		case offset == 0:
			e.Int(0)
		case offset >= e.base:
			e.Int(offset - e.base + 1)
		default:
			e.Int(offset - e.base)
		}
	}
}

func (d *factsDecoder) offsets(offsets ...*int) {
	for _, offset := range offsets {
		if distance := d.Int(); distance > 0 {
			*offset = d.base + distance - 1
		} else if distance < 0 {
			*offset = d.base + distance
		}
	}
}

// Most symbols have few of their optional parts, so one number says which follow.
func (e *factsEncoder) symbol(s, previous *facts.Symbol) {
	e.Text(s.Name)
	e.Uint(uint64(s.Kind))
	e.Uint(uint64(s.Flags))
	e.Int(s.Parent)
	e.Int(s.Start - previous.Start)
	e.base = s.Start
	e.offsets(s.End, s.Decorators, s.Head, s.HeadEnd, s.NameAt, s.Body.Start, s.Body.End)
	e.Int(s.Line - previous.Line)
	e.Int(s.Line - s.StartLine)
	e.Int(s.EndLine - s.Line)
	e.expr(s.Type, 0)
	rare := s.Summary != "" || s.Owner != nil || len(s.Bases)+len(s.TypeParams)+len(s.InnerDots) > 0
	e.Bits(len(s.Params) > 0, rare)
	if len(s.Params) > 0 {
		e.params(s.Params)
	}
	if rare {
		e.Text(s.Summary)
		e.expr(s.Owner, 0)
		e.exprs(s.Bases, 0)
		e.params(s.TypeParams)
		e.Len(len(s.InnerDots))
		for _, at := range s.InnerDots {
			e.Int(at)
		}
	}
}

func (d *factsDecoder) symbol(s, previous *facts.Symbol) {
	s.Name = d.Text()
	s.Kind = facts.Kind(d.Uint())
	s.Flags = facts.Flags(d.Uint())
	s.Parent = d.Int()
	s.Start = previous.Start + d.Int()
	d.base = s.Start
	d.offsets(&s.End, &s.Decorators, &s.Head, &s.HeadEnd, &s.NameAt, &s.Body.Start, &s.Body.End)
	s.Line = previous.Line + d.Int()
	s.StartLine = s.Line - d.Int()
	s.EndLine = s.Line + d.Int()
	s.Type = d.expr(0)
	var params, rare bool
	d.Bits(&params, &rare)
	if params {
		s.Params = d.params()
	}
	if rare {
		s.Summary = d.Text()
		s.Owner = d.expr(0)
		s.Bases = d.exprs(0)
		s.TypeParams = d.params()
		s.InnerDots = list[int](d)
		for i := range s.InnerDots {
			s.InnerDots[i] = d.Int()
		}
	}
}

func (e *factsEncoder) params(params []facts.Param) {
	e.Len(len(params))
	for _, p := range params {
		e.Text(p.Name)
		e.expr(p.Type, 0)
		e.Bits(p.Optional, p.Variadic, p.Borrowed)
	}
}

func (d *factsDecoder) params() []facts.Param {
	params := list[facts.Param](d)
	for i := range params {
		p := &params[i]
		p.Name, p.Type = d.Text(), d.expr(0)
		d.Bits(&p.Optional, &p.Variadic, &p.Borrowed)
	}
	return params
}

func (e *factsEncoder) importOf(i *facts.Import) {
	e.Text(i.Path)
	e.Text(i.Name)
	e.Text(i.Alias)
	e.Uint(uint64(i.Flags))
	e.Int(i.Line)
	e.Int(i.Statement.Start)
	e.base = i.Statement.Start
	e.offsets(i.Statement.End, i.NameAt, i.Item.Start, i.Item.End, i.Scope.Start, i.Scope.End)
}

func (d *factsDecoder) importOf(i *facts.Import) {
	i.Path, i.Name, i.Alias = d.Text(), d.Text(), d.Text()
	i.Flags = facts.ImportFlags(d.Uint())
	i.Line, i.Statement.Start = d.Int(), d.Int()
	d.base = i.Statement.Start
	d.offsets(&i.Statement.End, &i.NameAt, &i.Item.Start, &i.Item.End, &i.Scope.Start, &i.Scope.End)
}

func (e *factsEncoder) expr(x *facts.Expr, depth int) {
	if x == nil || depth > maxExprDepth || len(e.Bytes) > maxFactsSize {
		e.Uint(0)
		return
	}
	e.Uint(uint64(x.Op) + 1)
	e.Bits(x.Name != "", x.At != 0, x.N != 0, x.X != nil, len(x.Args) > 0, x.Form != facts.Plain)
	if x.Form != facts.Plain {
		e.Uint(uint64(x.Form))
	}
	if x.Name != "" {
		e.Text(x.Name)
	}
	if x.At != 0 {
		e.offsets(x.At)
	}
	if x.N != 0 {
		e.Int(x.N)
	}
	if x.X != nil {
		e.expr(x.X, depth+1)
	}
	if len(x.Args) > 0 {
		e.exprs(x.Args, depth+1)
	}
}

func (d *factsDecoder) expr(depth int) *facts.Expr {
	op := d.Uint()
	if op == 0 {
		return nil
	}
	if depth > maxExprDepth {
		d.fail()
		return nil
	}
	if len(d.spare) == 0 {
		d.spare = make([]facts.Expr, min(64, len(d.rest)/8+1))
	}
	x := &d.spare[0]
	d.spare = d.spare[1:]
	x.Op = facts.Op(op - 1)
	var name, at, n, inner, args, form bool
	d.Bits(&name, &at, &n, &inner, &args, &form)
	if form {
		x.Form = facts.Form(d.Uint())
	}
	if name {
		x.Name = d.Text()
	}
	if at {
		d.offsets(&x.At)
	}
	if n {
		x.N = d.Int()
	}
	if inner {
		x.X = d.expr(depth + 1)
	}
	if args {
		x.Args = d.exprs(depth + 1)
	}
	return x
}

func (e *factsEncoder) exprs(exprs []*facts.Expr, depth int) {
	e.Len(len(exprs))
	for _, x := range exprs {
		e.expr(x, depth)
	}
}

func (d *factsDecoder) exprs(depth int) []*facts.Expr {
	exprs := list[*facts.Expr](d)
	for i := range exprs {
		exprs[i] = d.expr(depth)
	}
	return exprs
}
