package facts

import "sort"

// A CallSite is a call as it is written. Decorators, annotations and attributes
// count as calls, with or without arguments.
type CallSite struct {
	// At is the offset of the callee's name, or of the bracket if it has none.
	At   int
	Expr *Expr // of Op Call; its X is the callee
	// List is the inside of the parentheses. Its Start is 0 when there are none.
	List Span
	// Args are complete unless they are fewer than Expr.Args, as they are for an
	// infix call.
	Args []Arg
}

// An Arg is one argument of a [CallSite].
type Arg struct {
	Span         // with its label, and without its comma
	Label string // the parameter that it names, or ""
	// ValueAt is where it goes on after the label.
	ValueAt  int
	Line     int  // of its label
	Spread   bool // it stands for any number of arguments: ...a, *a, a...
	Trailing bool // a block or lambda after the parentheses
}

// Name returns the last name of the callee, or "".
func (c *CallSite) Name() string {
	x := c.Expr.X
	for x != nil && (x.Op == Generic || x.Op == Instance) {
		x = x.X
	}
	if x == nil {
		return ""
	}
	return x.Name
}

// CallAt returns the call whose callee is named at offset, or nil.
func (d *Detail) CallAt(offset int) *CallSite {
	if calls := d.CallsIn(Span{offset, offset + 1}); len(calls) > 0 {
		return &calls[0]
	}
	return nil
}

// CallsIn returns the calls whose callees are named in the span.
func (d *Detail) CallsIn(span Span) []CallSite {
	first := sort.Search(len(d.Calls), func(i int) bool { return d.Calls[i].At >= span.Start })
	rest := d.Calls[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].At >= span.End })]
}

// Annotations returns the decorators, annotations and attributes of a symbol,
// without the calls in their arguments.
func (d *Detail) Annotations(s *Symbol) []*CallSite {
	var outer []*CallSite
	calls := d.CallsIn(Span{s.Decorators, s.Head})
	for i, end := 0, 0; i < len(calls); i++ {
		if calls[i].At >= end {
			outer, end = append(outer, &calls[i]), calls[i].List.End
		}
	}
	return outer
}

// A ParamList is the parameters of a symbol as they are written.
type ParamList struct {
	NameAt int  // of the symbol
	Inside Span // of the brackets; the parameter itself if it has none: a => b
	Items  []ParamItem
}

// A ParamItem is what stands between two commas of a [ParamList].
type ParamItem struct {
	Span // with its annotations, type and default
	// Index is its place in the symbol's Params, which say whether it is optional
	// or variadic. It is -1 for what takes no argument: a receiver such as self,
	// or a divider such as * or /.
	Index   int
	Name    Span // or the pattern that stands for one; empty if it has neither
	Default Span // empty if it has none
}

// ParamsOf returns a symbol's parameters as they are written, or nil if it has
// no list or its language does not note them.
func (d *Detail) ParamsOf(s *Symbol) *ParamList {
	at := sort.Search(len(d.ParamLists), func(i int) bool { return d.ParamLists[i].NameAt >= s.NameAt })
	if at == len(d.ParamLists) || d.ParamLists[at].NameAt != s.NameAt {
		return nil
	}
	return &d.ParamLists[at]
}

// New is the Name of a [Call] whose callee can only be a type.
const New = "new"
