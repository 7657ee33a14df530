package scan

import (
	"slices"

	"code-mcp/lexers/facts"
)

// A scope is a block or a function, while it is being read.
type scope struct {
	parent     *scope
	function   *scope // the function around it, maybe itself; nil outside of any
	start, end int
	loop       int // where the body of the outermost loop around it begins, or 0

	// Of a function only:
	returns []*facts.Expr
	known   map[string]bool // the names that are its locals
	imports []int
}

// A local is visible from an offset to the end of a scope, which is not yet known.
type local struct {
	facts.Local
	scope *scope
}

// Begin opens a block's scope at c. [Parser.End] closes it.
func (p *Parser) Begin(c Cursor) {
	p.scope = &scope{parent: p.scope, function: p.scope.function, start: c.Passed(), loop: p.scope.loop}
}

// BeginFunction opens a function's scope at c. [Parser.End] closes it.
func (p *Parser) BeginFunction(c Cursor) {
	p.Begin(c)
	p.scope.function, p.scope.loop = p.scope, 0
}

// Loop notes that the rest of the innermost scope, from c on, runs repeatedly.
func (p *Parser) Loop(c Cursor) {
	if p.scope.loop == 0 {
		p.scope.loop = c.Passed()
	}
}

// End closes the innermost scope before c. For a function it returns what the
// function was seen to return.
func (p *Parser) End(c Cursor) *facts.Expr {
	s := p.scope
	s.end, p.scope = c.Passed(), s.parent
	for _, i := range s.imports {
		p.File.Imports[i].Scope = facts.Span{Start: s.start, End: s.end}
	}
	if s.function != s {
		return nil
	}
	return p.Infer(Either(s.returns...))
}

// InFunction reports whether a function's scope is open.
func (p *Parser) InFunction() bool { return p.scope.function != nil }

// InScope reports whether any scope is open.
func (p *Parser) InScope() bool { return p.scope.parent != nil }

// Returns notes a value that the function around it returns.
func (p *Parser) Returns(value *facts.Expr) {
	if f := p.scope.function; f != nil && p.Deep {
		f.returns = append(f.returns, value)
	}
}

// Local declares a name that is visible from the cursor from to the end of the
// innermost scope.
func (p *Parser) Local(name Cursor, value *facts.Expr, from Cursor) {
	p.declareLocal(name, value, from.Passed(), p.scope)
}

// Hoist declares a name that is visible in all of the innermost scope.
func (p *Parser) Hoist(name Cursor, value *facts.Expr) {
	p.declareLocal(name, value, p.scope.start, p.scope)
}

// HoistToFunction declares a name that is visible in all of the function.
func (p *Parser) HoistToFunction(name Cursor, value *facts.Expr) {
	s := p.outermostOfFunction()
	p.declareLocal(name, value, s.start, s)
}

func (p *Parser) outermostOfFunction() *scope {
	s := p.scope
	for s != s.function && s.parent != nil {
		s = s.parent
	}
	return s
}

// Assign is for languages whose variables belong to the whole function and take
// their type from what is assigned. The value is certain from the cursor from
// to the end of the block; after it, the name may also still hold the one before.
func (p *Parser) Assign(name Cursor, value *facts.Expr, from Cursor) {
	if !p.Deep {
		return
	}
	function := p.outermostOfFunction()
	if !function.known[name.Text()] {
		p.declareLocal(name, value, function.start, function)
		return
	}
	if p.scope != function {
		before := &facts.Expr{Op: facts.Name, Name: name.Text(), At: name.Offset()}
		p.declareLocal(name, Either(value, before), from.Passed(), function)
	}
	// The next round of a loop sees it too.
	if loop := p.scope.loop; loop > 0 && isMade(value) {
		before := &facts.Expr{Op: facts.Name, Name: name.Text(), At: loop - 1}
		p.declareLocal(name, Either(value, before), loop, &scope{end: name.Offset()})
	}
	p.Local(name, value, from)
}

// isMade reports whether a value comes from a type or a plain call, and so cannot
// lead back to the name that holds it, as a = a.next does.
func isMade(x *facts.Expr) bool {
	return x != nil && (x.Op == facts.Instance || x.Op == facts.Call && x.X != nil && x.X.Op == facts.Name)
}

// IsLocal reports whether the innermost function has declared the name so far.
// Only a deep scan knows.
func (p *Parser) IsLocal(name string) bool { return p.outermostOfFunction().known[name] }

// Implicit declares a name that is not written, such as Kotlin's `it`, in all
// of the innermost scope. The name [facts.Receiver] gives self a new value.
func (p *Parser) Implicit(name string, value *facts.Expr) {
	p.addLocal(facts.Local{Name: name, At: p.scope.start, Value: value}, p.scope.start, p.scope)
}

// LocalType declares a type that is no symbol, in all of the innermost scope.
// value is a value of that type.
func (p *Parser) LocalType(name Cursor, value *facts.Expr) {
	if p.Deep && name.IsWord() {
		p.Hoist(name, value)
		p.locals[len(p.locals)-1].IsType = true
	}
}

// Spare hides the locals that were declared from the cursor since on from the
// group at c, as the else of Swift's guard does not see what its conditions bind.
func (p *Parser) Spare(since, c Cursor) {
	for i := len(p.locals) - 1; i >= 0 && p.locals[i].At >= since.Offset(); i-- {
		if l := p.locals[i]; l.scope == p.scope {
			p.locals[i].Scope.Start = c.After().Passed()
			p.locals = append(p.locals, local{l.Local, &scope{end: c.Offset()}})
		}
	}
}

// Narrow notes that the name holds value from the cursor from to the end of the
// innermost scope, as it does after a test of its type.
func (p *Parser) Narrow(name Cursor, value *facts.Expr, from Cursor) {
	p.addLocal(facts.Local{Name: name.Text(), At: name.Offset(), Value: value, Narrows: true}, from.Passed(), p.scope)
}

// Tested returns what the name at c holds once a test has passed, or failed: that
// it is of one of the types, or else that its member has one of these tags.
func (c Cursor) Tested(member string, passed bool, types ...*facts.Expr) *facts.Expr {
	x := &facts.Expr{Op: facts.Failed, Name: member, X: &facts.Expr{Name: c.Text(), At: c.Offset()}, Args: types}
	if passed {
		x.Op = facts.Passed
	}
	return x
}

func (p *Parser) declareLocal(name Cursor, value *facts.Expr, from int, s *scope) {
	if !p.Deep || !name.IsWord() {
		return
	}
	p.Introduce(name)
	function := p.outermostOfFunction()
	if function.known == nil {
		function.known = map[string]bool{}
	}
	function.known[name.Text()] = true
	p.addLocal(facts.Local{Name: name.Text(), At: name.Offset(), Value: value}, from, s)
}

func (p *Parser) addLocal(l facts.Local, from int, s *scope) {
	if p.Deep {
		l.Scope.Start = from
		p.locals = append(p.locals, local{l, s})
	}
}

func (p *Parser) finishLocals() []facts.Local {
	locals := make([]facts.Local, len(p.locals))
	for i, l := range p.locals {
		l.Scope.End = max(l.scope.end, l.Scope.Start)
		locals[i] = l.Local
	}
	slices.SortStableFunc(locals, func(a, b facts.Local) int { return a.Scope.Start - b.Scope.Start })
	return locals
}

// NarrowName is [Parser.Narrow] for a name that is not a token, such as one that
// a comment gives a type.
func (p *Parser) NarrowName(name string, value *facts.Expr, from Cursor) {
	p.addLocal(facts.Local{Name: name, At: from.Offset(), Value: value, Narrows: true}, from.Passed(), p.scope)
}
