package scan

import (
	"slices"
	"sort"
	"strings"

	"code-mcp/lexers/facts"
)

// written collects a deep scan's calls and parameters with their places. Its
// lists belong to the lexer, so that one file after another uses them.
type written struct {
	calls []notedCall
	// open are the indexes of the calls that may still get arguments, the latest last.
	open   []int32
	args   []notedArg
	params []notedParam
}

type notedCall struct {
	facts.CallSite
	args int
}

type notedArg struct {
	facts.Arg
	call int32
}

type notedParam struct{ item, name Cursor }

func (w *written) reset() {
	clear(w.calls)
	clear(w.args)
	clear(w.params)
	w.calls, w.open, w.args, w.params = w.calls[:0], w.open[:0], w.args[:0], w.params[:0]
}

func (p *Parser) noteCall(call *facts.Expr) {
	if !p.Deep {
		return
	}
	w, at := &p.lexer.written, -1
	if name := Named(call.X); name != nil {
		at = name.At
	} else if call.X != nil && call.X.At > 0 {
		at = call.X.At
	}
	w.open = append(w.open, int32(len(w.calls)))
	w.calls = append(w.calls, notedCall{CallSite: facts.CallSite{At: at, Expr: call}})
}

// noted returns the index of a call whose arguments are being read, or -1. The
// calls that began after it have ended.
func (p *Parser) noted(call *facts.Expr) int32 {
	w := &p.lexer.written
	for i := len(w.open) - 1; call != nil && i >= 0; i-- {
		if n := w.open[i]; w.calls[n].Expr == call {
			w.open = w.open[:i+1]
			return n
		}
		p.spend(0)
	}
	return -1
}

// NoteList notes that the range is the inside of the call's parentheses.
func (c Cursor) NoteList(call *facts.Expr) {
	if n := c.p.noted(call); n >= 0 && c.fillsGroup() {
		noted := &c.p.lexer.written.calls[n]
		if noted.List = c.inside(); noted.At < 0 {
			noted.At = c.Around().Offset()
		}
	}
}

func (c Cursor) fillsGroup() bool {
	return c.group >= 0 && c.at == c.group+1 && c.end == c.p.tokens[c.group].pair
}

// inside returns the bytes between the brackets around c.
func (c Cursor) inside() facts.Span {
	opener := c.p.tokens[c.group]
	return facts.Span{Start: int(opener.End), End: int(c.p.tokens[opener.pair].Start)}
}

// NoteArgument notes that the range is an argument of the call. label is the
// token that follows a name which labels it, or "".
func (c Cursor) NoteArgument(call *facts.Expr, label string) {
	n := c.p.noted(call)
	if n < 0 || c.Done() {
		return
	}
	last := c.End().Before()
	if last.Is(",") {
		c.end--
		last = last.Before()
	}
	if c.Done() {
		return
	}
	arg, value := facts.Arg{Span: c.Span(), Spread: c.role()&spread != 0 || last.Is("...")}, c
	if name, rest, ok := c.label(label); ok {
		arg.Label, arg.Line, value = name, c.p.Line(c.Offset()), rest
	}
	arg.ValueAt = min(value.Offset(), arg.End)
	w := &c.p.lexer.written
	list := w.calls[n].List
	arg.Trailing = !list.Holds(arg.Start) && c.Kind() == Open && c.IsAny("{", "do") && c.After().Done()
	w.calls[n].args++
	w.args = append(w.args, notedArg{arg, n})
}

// label returns the name at c if one of the marks follows it, and what comes next.
// In some languages the colon is part of the name's token.
func (c Cursor) label(marks ...string) (name string, rest Cursor, ok bool) {
	text, next := c.Text(), c.After()
	if c.IsWord() && !next.Done() && next.IsAny(marks...) {
		return text, next.After(), true
	}
	name, ok = strings.CutSuffix(text, ":")
	return name, next, ok && name != "" && IsLetter(name[0]) && !strings.ContainsAny(name, `"'`) // f"a:{b}" has none
}

// Annotate notes an annotation or attribute that the grammar does not read as a
// call: its name at the start of the range, and its arguments if they follow.
func (c Cursor) Annotate() {
	if !c.p.Deep || !c.IsWord() {
		return
	}
	name := &facts.Expr{Name: c.Text(), At: c.Take().Offset()}
	for n := 0; n < longestChain && c.role()&dot != 0 && c.After().IsWord(); n++ {
		c.Next()
		name = &facts.Expr{Op: facts.Member, X: name, Name: c.Text(), At: c.Take().Offset()}
	}
	call := &facts.Expr{Op: facts.Call, X: name}
	c.p.noteCall(call)
	if c.Generics(); !c.Is("(") {
		return
	}
	c.Inside().NoteList(call)
	for argument := range c.Inside().Split(",") {
		argument.NoteArgument(call, "=")
	}
}

// finishCalls returns the calls in order. One that was read twice is kept once.
func (w *written) finishCalls() []facts.CallSite {
	calls, args := make([]facts.CallSite, len(w.calls)), make([]facts.Arg, len(w.args))
	for i := range w.calls {
		n := w.calls[i].args
		calls[i] = w.calls[i].CallSite
		calls[i].Args, args = args[:0:n], args[n:]
	}
	for i := range w.args {
		call := &calls[w.args[i].call]
		call.Args = append(call.Args, w.args[i].Arg)
	}
	calls = slices.DeleteFunc(calls, func(c facts.CallSite) bool { return c.At < 0 })
	slices.SortStableFunc(calls, func(a, b facts.CallSite) int { return a.At - b.At })
	return slices.CompactFunc(calls, func(a, b facts.CallSite) bool { return a.At == b.At })
}

// Takes notes that the range holds the symbol's parameters, and returns it.
func (d *Decl) Takes(list Cursor) Cursor {
	if d != nil {
		d.params = list
	}
	return list
}

// NoteParameter notes that the range is one item of a list of parameters, with
// its name or pattern at name. For an item that has none, name is done.
func (c Cursor) NoteParameter(name Cursor) {
	if c.p.Deep && !c.Done() {
		c.p.lexer.written.params = append(c.p.lexer.written.params, notedParam{c, name})
	}
}

// paramLists gives each symbol the items that were noted in its list.
func (p *Parser) paramLists() []facts.ParamList {
	noted := p.lexer.written.params
	slices.SortStableFunc(noted, func(a, b notedParam) int { return int(a.item.at - b.item.at) })
	noted = slices.CompactFunc(noted, func(a, b notedParam) bool { return a.item.Same(b.item) })
	var lists []facts.ParamList
	items := make([]facts.ParamItem, 0, len(noted))
	for _, d := range p.decls {
		if d == nil || d.params.p == nil {
			continue
		}
		first := sort.Search(len(noted), func(i int) bool { return noted[i].item.at >= d.params.at })
		var own []notedParam
		for i := first; i < len(noted) && noted[i].item.at < d.params.end; i++ {
			isInner := len(own) > 0 && noted[i].item.at < own[len(own)-1].item.end // of a lambda that is a default
			if noted[i].item.group == d.params.group && !isInner {
				own = append(own, noted[i])
			}
		}
		start := len(items)
		items = d.appendParams(items, own)
		list := facts.ParamList{NameAt: d.NameAt, Inside: d.params.Span(), Items: slices.Clip(items[start:])}
		if d.params.fillsGroup() {
			list.Inside = d.params.inside()
		}
		lists = append(lists, list)
	}
	slices.SortStableFunc(lists, func(a, b facts.ParamList) int { return a.NameAt - b.NameAt })
	return lists
}

// appendParams pairs the items with the symbol's Params from the end, since
// those that are left over at the start are receivers.
func (d *Decl) appendParams(items []facts.ParamItem, noted []notedParam) []facts.ParamItem {
	start, index := len(items), len(d.Params)-1
	for _, n := range slices.Backward(noted) {
		item := facts.ParamItem{Span: n.item.Span(), Index: -1}
		isDivider := n.item.Kind() == Punct && n.item.After().Done()
		if !isDivider && !n.name.Done() {
			item.Name = n.name.To(n.name.After()).Span()
		}
		if !isDivider && index >= 0 {
			item.Index = index
			if value := n.name.To(n.item.End()).Find("=").After(); d.Params[index].Optional && !value.Done() {
				item.Default = value.Span()
			}
			index--
		}
		items = append(items, item)
	}
	slices.Reverse(items[start:])
	return items
}
