package bridge

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Term is a value in its file, with the calls through which it was reached.
type Term struct {
	facts.Value
	File  *File
	Frame *Frame
	// Callback marks a call that stands for a parameter of the lambda it is given.
	Callback bool
}

// A Frame says which call gave a function its arguments, or which turn a loop
// is in. Frames form a list.
type Frame struct {
	function Symbol
	call     Term
	turn
	outer *Frame
}

// Enter returns the frames in which a function runs when the term calls it.
func (t Term) Enter(function Symbol) *Frame {
	return &Frame{function: function, call: t, outer: t.Frame}
}

// Result returns a call of the file as a term.
func (f *File) Result(call *facts.CallSite) Term {
	span := facts.Span{Start: call.At, End: max(call.At, min(call.List.End+1, len(f.Text)))}
	for call.List.Start == 0 && span.End < len(f.Text) && scan.IsLetter(f.Text[span.End]) {
		span.End++
	}
	if n := len(call.Args); n > 0 {
		span.End = max(span.End, call.Args[n-1].End)
	}
	return Term{File: f, Value: facts.Value{Span: span, Shape: facts.Result, Text: call.Name(), At: call.At, Call: call}}
}

// With returns another value of the same file and frames.
func (t Term) With(v facts.Value) Term { return Term{Value: v, File: t.File, Frame: t.Frame} }

// In returns the term as seen through other frames.
func (t Term) In(frame *Frame) Term {
	t.Frame = frame
	return t
}

// Source returns the term as it is written.
func (t Term) Source() string { return t.File.Text[t.Start:t.End] }

// Receiver returns what a Path or a Result is a member of.
func (t Term) Receiver() Term { return t.With(t.File.Values().Receiver(t.At)) }

// Items returns the items of a collection, or else the term itself if there is one.
func (t Term) Items() []Term {
	if t.Shape == facts.Absent {
		return nil
	}
	if t.Shape != facts.Collection {
		return []Term{t}
	}
	var items []Term
	for _, item := range t.File.Values().Items(t.Value) {
		items = append(items, t.With(item))
	}
	return items
}

// Args returns the arguments of a Result. A block after them is a Lambda.
func (t Term) Args() []Term {
	if t.Call == nil {
		return nil
	}
	args := make([]Term, len(t.Call.Args))
	for i, arg := range t.Call.Args {
		if args[i] = t.With(facts.Value{Span: arg.Span, Shape: facts.Lambda}); !arg.Trailing {
			args[i].Value = t.File.Values().In(arg.Span)
		}
	}
	return args
}

// A Flow follows values back to where they come from: through variables,
// fields, returns and parameters. It ignores the order of a program's steps
// beyond one function, and gives up after a bounded amount of work.
type Flow struct {
	Tree
	// Callers lets a parameter that no frame explains come from each call of its function.
	Callers bool
	// Branch is the side of each Choice that a text takes, and HasChosen is set when it has.
	Branch    int
	HasChosen bool

	fuel  int
	calls map[Symbol][]Term
}

// Begin starts one question, with all the work that one may take.
func (w *Flow) Begin() { w.fuel = 2000 }

// Spend reports whether the question may take another step.
func (w *Flow) Spend() bool {
	w.fuel--
	return w.fuel > 0
}

// Sources returns what a Path may have been set to, or what a Result may return.
func (w *Flow) Sources(t Term) []Term {
	switch {
	case !w.Spend():
		return nil
	case t.Shape == facts.Result:
		return w.returned(t)
	case t.Shape == facts.Computed:
		return w.imported(t)
	case t.Shape != facts.Path:
		return nil
	}
	if t.Frame != nil {
		if item, ok := w.inTurn(t); ok {
			return []Term{item}
		}
	}
	if local := t.local(); local != nil {
		assigned, complete := t.assignments(local)
		if complete {
			return assigned
		}
		return append(assigned, w.passed(t, local)...)
	}
	targets := w.Targets(t.File, t.At)
	if len(targets) == 0 && t.Receiver().Shape != facts.Absent {
		return w.member(t)
	}
	if len(targets) == 0 {
		return w.imported(t)
	}
	var sources []Term
	for _, s := range targets {
		if !s.Facts().Kind.IsValueOrMacro() {
			continue
		}
		if s.Facts().Name == facts.Default {
			sources = append(sources, s.File.exported(t.Frame)...)
		} else if v := s.File.Values().Assigned(s.Facts().NameAt); v.Shape != facts.Absent {
			sources = append(sources, Term{Value: v, File: s.File, Frame: t.Frame})
		} else if sources = append(sources, t.stored(s.File)...); s.File != t.File {
			sources = append(sources, t.stored(t.File)...)
		}
	}
	return sources
}

// member returns the value of a member that is no symbol: the item of that key,
// if its receiver is an object, or else what its file stores under its name.
func (w *Flow) member(t Term) []Term {
	var items []Term
	for _, object := range w.Sources(t.Receiver()) {
		if object.Shape == facts.Collection {
			items = append(items, slices.DeleteFunc(object.Items(), func(item Term) bool { return item.Key != t.Text })...)
		}
	}
	if len(items) > 0 {
		return items
	}
	return t.stored(t.File)
}

// Callee returns the function of the project that a Result calls or a Path names.
func (w *Flow) Callee(t Term) (Symbol, bool) {
	if t.Shape != facts.Result && t.Shape != facts.Path {
		return Symbol{}, false
	}
	targets := w.Targets(t.File, t.At)
	at := slices.IndexFunc(targets, func(s Symbol) bool { return s.Facts().Kind.IsCallable() && !s.Facts().Has(facts.Prototype) })
	if at < 0 {
		return Symbol{}, false
	}
	return targets[at], true
}

// held is Callee, or else the function that the called field or variable was set to.
func (w *Flow) held(call Term) (Symbol, bool) {
	function, ok := w.Callee(call)
	if ok || len(w.Targets(call.File, call.At)) == 0 {
		return function, ok
	}
	call.Shape = facts.Path
	if sources := w.Sources(call); len(sources) == 1 && sources[0].Shape == facts.Path {
		return w.Callee(sources[0])
	}
	return Symbol{}, false
}

func (w *Flow) returned(call Term) []Term {
	function, ok := w.held(call)
	if !ok {
		return w.imported(call)
	}
	var results []Term
	for _, v := range function.File.Values().Returned(function.Facts()) {
		results = append(results, Term{Value: v, File: function.File, Frame: call.Enter(function)})
	}
	return results
}

// imported returns the value of the module that a term loads, or is the alias of.
func (w *Flow) imported(t Term) []Term {
	var values []Term
	for _, imp := range t.File.Deep().Imports {
		isAlias := t.Shape == facts.Path && imp.Alias == t.Text
		isLoaded := t.Shape != facts.Path && t.Holds(imp.Item.End-1)
		isWhole, isMeant := imp.Name == "" || imp.Name == facts.Default, isAlias || isLoaded
		if isWhole && isMeant {
			for _, module := range w.Loaded(t.File, imp) {
				values = append(values, module.exported(t.Frame)...)
			}
		}
	}
	return values
}

// exported returns the value that stands for the file as a module.
func (f *File) exported(frame *Frame) []Term {
	for _, s := range f.Deep().Symbols {
		if s.Name == facts.Default && s.Kind.IsValue() {
			return []Term{{File: f, Frame: frame, Value: f.Values().In(facts.Span{Start: s.NameAt + len(s.Name), End: s.End})}}
		}
	}
	var values []Term
	for _, export := range f.Deep().Exports {
		if isWhole := export.Name == facts.Default || export.Name == facts.Whole; !isWhole || export.Value == nil {
			continue
		}
		at := export.Value.Offset()
		if call := f.Detail().CallAt(at); call != nil {
			values = append(values, f.Result(call).In(frame))
		} else if at > 0 {
			values = append(values, Term{File: f, Frame: frame, Value: f.Values().In(facts.Span{Start: at, End: at + len(export.Value.Name)})})
		}
	}
	return values
}

// local returns the variable or parameter that a Path is, or nil.
func (t Term) local() *facts.Local {
	var found *facts.Local
	for _, local := range t.File.index().locals[t.Text] {
		hides := found == nil || local.Scope.Start >= found.Scope.Start
		if local.Scope.Holds(t.At) && !local.Narrows && hides {
			found = local
		}
	}
	if found == nil || t.Receiver().Shape != facts.Absent {
		return nil
	}
	return found
}

// assignments returns what was last put in a local before the term reads it.
// They are complete if one of them happens on every way to the term.
func (t Term) assignments(local *facts.Local) (values []Term, complete bool) {
	for _, at := range slices.Backward(t.File.index().writes(t.Text)) {
		isEarlier := at <= t.At && local.Scope.Holds(at)
		if at != local.At && !isEarlier {
			continue
		}
		v := t.File.Values().Assigned(at)
		isDefault := at == local.At && t.File.parameterAt(at) != nil
		if v.Shape == facts.Absent || v.Holds(t.At) || isDefault || t.File.Values().Receiver(at).Shape != facts.Absent {
			continue
		}
		values = append(values, t.With(v))
		if group := t.File.Detail().GroupAround(at); group == nil || group.Holds(t.At) || at == local.At {
			return values, true
		}
	}
	return values, false
}

// stored returns what a file puts in any member of the term's name.
func (t Term) stored(f *File) []Term {
	var values []Term
	for _, at := range f.index().writes(t.Text) {
		isLocal := slices.ContainsFunc(f.index().locals[t.Text], func(l *facts.Local) bool { return l.At == at })
		if v := f.Values().Assigned(at); v.Shape != facts.Absent && !isLocal {
			values = append(values, Term{Value: v, File: f, Frame: t.Frame})
		}
	}
	return values
}

// Fields returns what is put in the members of a local, as in a.b = c.
func (t Term) Fields() []Term {
	local := t.local()
	if local == nil {
		return nil
	}
	var values []Term
	for _, at := range t.File.index().places[t.Text] {
		if local.Scope.Holds(at) && strings.HasPrefix(t.File.Text[at+len(t.Text):], ".") {
			values = append(values, t.With(t.File.Values().Assigned(at)))
		}
	}
	return values
}

// Parameter returns the function that a Path is a parameter of.
func (t Term) Parameter() (Symbol, bool) {
	if local := t.local(); local != nil && t.File.parameterAt(local.At) != nil {
		return t.File.parameterAt(local.At).function, true
	}
	return Symbol{}, false
}

// passed returns the arguments that a local receives, if it is a parameter.
func (w *Flow) passed(t Term, local *facts.Local) []Term {
	p := t.File.parameterAt(local.At)
	if p == nil {
		call, ok := t.File.CallAround(local.At)
		if call.Callback, call.Frame = true, t.Frame; !ok {
			return nil
		}
		return []Term{call}
	}
	for frame := t.Frame; frame != nil; frame = frame.outer {
		if frame.function == p.function {
			return p.argument(frame.call.In(t.Frame))
		}
	}
	var args []Term
	for _, call := range w.Calls(p.function) {
		call.Frame = t.Frame
		args = append(args, p.argument(call.In(call.Enter(p.function)))...)
	}
	return args
}

// Calls returns the calls of a function, if the flow may look for callers.
func (w *Flow) Calls(function Symbol) []Term {
	if !w.Callers {
		return nil
	}
	calls, known := w.calls[function]
	if known {
		return calls
	}
	for _, user := range w.Users(function) {
		if call := user.File.Detail().CallAt(user.At); call != nil && !user.File.Test {
			calls = append(calls, user.File.Result(call))
		}
	}
	if w.calls == nil {
		w.calls = map[Symbol][]Term{}
	}
	w.calls[function] = calls
	return calls
}

// A parameter is one of a function's, by its place in the written list.
type parameter struct {
	function Symbol
	facts.ParamItem
}

// argument returns what a call passes for the parameter, or else its default.
func (p *parameter) argument(call Term) []Term {
	if p.Index < 0 {
		return call.Receiver().Items()
	}
	name, args := p.function.Facts().Params[p.Index].Name, call.Args()
	if at := slices.IndexFunc(args, func(arg Term) bool { return arg.Key == name }); at >= 0 && name != "" {
		return args[at : at+1]
	}
	if p.Index < len(args) && args[p.Index].Key == "" {
		return args[p.Index : p.Index+1]
	}
	if p.Default.Empty() {
		return nil
	}
	return []Term{{Value: p.function.File.Values().In(p.Default), File: p.function.File, Frame: call.Frame}}
}
