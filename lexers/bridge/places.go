package bridge

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// A fileIndex arranges a deep scan for the questions that a [Flow] asks.
type fileIndex struct {
	text   string
	locals map[string][]*facts.Local
	// places are the offsets at which each name is used or declared, in order.
	places map[string][]int
	// written is places without those that cannot be assignments, once asked for.
	written    map[string][]int
	parameters map[int]*parameter      // by the offset of the name
	calls      map[int]*facts.CallSite // by where the inside of its list or block begins
	loops      map[int][]*facts.Loop   // around the call at each offset, once asked for
}

func (f *File) index() *fileIndex {
	if f.indexed != nil {
		return f.indexed
	}
	x := &fileIndex{
		text: f.Text, locals: map[string][]*facts.Local{}, places: map[string][]int{}, written: map[string][]int{},
		parameters: map[int]*parameter{}, calls: map[int]*facts.CallSite{},
	}
	f.indexed = x
	detail, symbols := f.Detail(), f.Deep().Symbols
	for i, local := range detail.Locals {
		x.locals[local.Name] = append(x.locals[local.Name], &detail.Locals[i])
		x.places[local.Name] = append(x.places[local.Name], local.At)
	}
	for _, ref := range detail.Refs {
		x.places[ref.Name] = append(x.places[ref.Name], ref.At)
	}
	for i := range symbols {
		if list := detail.ParamsOf(&symbols[i]); list != nil {
			for _, item := range list.Items {
				x.parameters[item.Name.Start] = &parameter{Symbol{f, i}, item}
			}
		}
	}
	for i, call := range detail.Calls {
		x.calls[call.List.Start] = &detail.Calls[i]
		if n := len(call.Args); n > 0 && call.Args[n-1].Trailing {
			if block := detail.GroupOpening(call.Args[n-1].Start); block != nil {
				x.calls[block.Inside.Start] = &detail.Calls[i]
			}
		}
	}
	return x
}

// writes returns, in order, the places where a name may be given a value.
func (x *fileIndex) writes(name string) []int {
	places, known := x.written[name]
	if known {
		return places
	}
	for _, at := range x.places[name] {
		rest := strings.TrimLeft(x.text[min(at+len(name), len(x.text)):], " \t")
		isDeclared := slices.ContainsFunc(x.locals[name], func(l *facts.Local) bool { return l.At == at })
		if isDeclared || strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ":") {
			places = append(places, at)
		}
	}
	slices.Sort(places)
	x.written[name] = slices.Compact(places)
	return x.written[name]
}

func (f *File) parameterAt(at int) *parameter { return f.index().parameters[at] }

// CallAround returns the innermost call that has an offset in its list or its block.
func (f *File) CallAround(at int) (Term, bool) {
	detail := f.Detail()
	for group := detail.GroupAround(at); group != nil; group = detail.Outer(group) {
		if call := f.index().calls[group.Inside.Start]; call != nil {
			return f.Result(call), true
		}
	}
	return Term{}, false
}

// Next returns the call that is made on the result of this one, as b is in a().b().
func (t Term) Next() (Term, bool) {
	end := t.File.Result(t.Call).End
	calls := t.File.Detail().CallsIn(facts.Span{Start: end, End: len(t.File.Text)})
	if len(calls) == 0 {
		return Term{}, false
	}
	next := t.File.Result(&calls[0]).In(t.Frame)
	return next, next.Receiver().Call == t.Call
}

// Annotated returns the symbol that a call is a decorator or an annotation of.
func (t Term) Annotated() (Symbol, bool) {
	i := t.File.Deep().Enclosing(t.At)
	if i < 0 {
		return Symbol{}, false
	}
	s := Symbol{t.File, i}
	return s, slices.Contains(t.File.Detail().Annotations(s.Facts()), t.Call)
}

// Annotations returns the symbol's decorators, annotations and attributes.
func (s Symbol) Annotations() []Term {
	var terms []Term
	for _, call := range s.File.Detail().Annotations(s.Facts()) {
		terms = append(terms, s.File.Result(call))
	}
	return terms
}
