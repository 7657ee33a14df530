package bridge

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// A turn is one run of a loop's body, with the item that its variables stand for.
type turn struct {
	file *File
	loop *facts.Loop
	item Term
}

// Turns returns a call once for each item of the lists that it is repeated for,
// as far as those are written out. Outside such a loop that is the call alone.
func (w *Flow) Turns(call Term) []Term {
	const most = 1000
	all := []Term{call}
	for _, loop := range call.File.loopsAround(call.At) {
		var next []Term
		for _, outer := range all {
			var items []Term
			if w.Begin(); !outer.Frame.isIn(loop) {
				items = w.listed(outer.With(loop.List), 0)
			}
			if len(items) == 0 || len(all)*len(items) > most {
				next = append(next, outer)
				continue
			}
			for _, item := range items {
				next = append(next, outer.In(&Frame{turn: turn{call.File, loop, item}, outer: outer.Frame}))
			}
		}
		all = next
	}
	return all
}

// loopsAround returns the loops that repeat an offset, the outermost first.
func (f *File) loopsAround(at int) []*facts.Loop {
	x := f.index()
	if x.loops == nil {
		x.loops = map[int][]*facts.Loop{}
		for _, loop := range f.Values().Loops() {
			for _, call := range f.Detail().CallsIn(loop.Body) {
				x.loops[call.At] = append(x.loops[call.At], &loop)
			}
		}
	}
	return x.loops[at]
}

func (f *Frame) isIn(loop *facts.Loop) bool {
	return f != nil && (f.loop == loop || f.outer.isIn(loop))
}

// listed returns the items of a list or a map, or nil if it may have others.
func (w *Flow) listed(list Term, depth int) []Term {
	const deepest = 6
	switch {
	case depth > deepest, list.Shape == facts.Path && isAddedTo(list):
		return nil
	case list.Shape == facts.Collection:
		return list.Items()
	case list.Shape == facts.Literal: // %w[a b]
		var words []Term
		for word := range strings.FieldsSeq(list.Text) {
			list.Text = word
			words = append(words, list)
		}
		return words
	case list.Shape == facts.Result && (list.Text == "items" || list.Text == "entries"):
		return w.listed(append(list.Args(), list.Receiver())[0], depth+1)
	}
	if sources := w.Sources(list); len(sources) == 1 && !sources[0].Callback {
		return w.listed(sources[0], depth+1)
	}
	return nil
}

func isAddedTo(list Term) bool {
	ways := []string{".append(", ".extend(", ".push(", ".add(", " <<", " +=", "[] ="}
	return slices.ContainsFunc(ways, func(way string) bool { return list.File.Has(list.Text + way) })
}

// inTurn returns what a loop's variable, or a member of it, is in the term's frames.
func (w *Flow) inTurn(t Term) (Term, bool) {
	if receiver := t.Receiver(); receiver.Shape == facts.Path {
		if item, ok := w.inTurn(receiver); ok {
			return partOf(item, t.Text, w.fieldPosition(t))
		}
		return Term{}, false
	}
	for f := t.Frame; f != nil; f = f.outer {
		if f.file != t.File || !f.loop.Body.Holds(t.At) {
			continue
		}
		item, position := f.item.In(t.Frame), slices.Index(f.loop.Parts, t.Text)
		switch hasKey := item.Key != ""; {
		case hasKey && (t.Text == f.loop.Key || position == 0):
			return item.With(facts.Value{Span: item.Span, Shape: facts.Literal, Text: item.Key}), true
		case t.Text == f.loop.Item, hasKey && position == 1:
			return item, true
		case position >= 0:
			return partOf(item, t.Text, position)
		}
	}
	return Term{}, false
}

// partOf returns what an item has under a name, or else, if it has no keys, at a position.
func partOf(item Term, name string, position int) (Term, bool) {
	if item.Shape != facts.Collection {
		return Term{}, false
	}
	for i, part := range item.Items() {
		if part.Key == name || part.Key == "" && i == position {
			return part, true
		}
	}
	return Term{}, false
}

// fieldPosition returns where the field that a Path names stands in its type, or -1.
func (w *Flow) fieldPosition(t Term) int {
	for _, field := range w.Targets(t.File, t.At) {
		if parent := field.Facts().Parent; parent >= 0 {
			return field.Index - parent - 1
		}
	}
	return -1
}
