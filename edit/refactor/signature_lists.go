package refactor

import (
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// A parameter is one item of a list. Its texts are UTF-8, and in this order make it up.
type parameter struct {
	before, written, after, initial string
	// name is as a label has it, or the pattern that stands for one, or "".
	name string
	// sharesType is set if after is only written for a later parameter.
	sharesType bool
	// takes is unset for a receiver or a divider.
	takes, isReceiver    bool
	optional, variadic   bool
	onlyLabel, onlyPlace bool
	// binds are the variables that it declares.
	binds []string
	// isPlaceholder is set for one that only holds the place of an argument.
	isPlaceholder bool
	// was is its index in the old list, or -1. Only a new list has it.
	was int
	// model is the name of the target's parameter that it follows, or "". Only a new list has it.
	model string
}

func (p parameter) head() string { return p.before + p.written + p.after }

// kind is all that it says but its name and its default.
func (p parameter) kind() string { return strings.Trim(rewrite.Squeeze(p.before+p.after), "?") }

func (p parameter) isRequired() bool { return p.takes && !p.optional && !p.variadic }

// readParameters returns those of symbol i.
func readParameters(doc *rewrite.Document, i int, style *convention.Signature) []parameter {
	symbol, detail := doc.Symbol(i), doc.Deep().Detail
	list := detail.ParamsOf(symbol)
	if list == nil {
		return nil
	}
	text := func(start, end int) string { return doc.Format.Decode(doc.Text[start:end]) }
	params, onlyLabels := make([]parameter, len(list.Items)), false
	for n, item := range list.Items {
		name, end := item.Name, item.End
		if name.Empty() {
			name = facts.Span{Start: item.Start, End: item.Start}
		}
		if !item.Default.Empty() {
			end = doc.PrevCode(doc.PrevCode(item.Default.Start)) + 1
		}
		p := parameter{before: text(item.Start, name.Start), written: text(name.Start, name.End), after: text(name.End, end), initial: text(end, item.End)}
		p.name, p.takes, p.onlyLabel = rewrite.Squeeze(p.written), item.Index >= 0, onlyLabels
		if p.takes {
			declared := symbol.Params[item.Index]
			p.optional, p.variadic = declared.Optional, declared.Variadic
			if declared.Name != "" {
				p.name = doc.Format.Decode(declared.Name)
			}
		}
		if p.isReceiver = n == 0 && !p.takes && p.name != ""; n == 0 && style.Receiver != "" && strings.Contains(p.before, style.Receiver) {
			p.takes, p.isReceiver = false, true
		}
		takesLabels := style.LabelRest != "" && p.before == style.LabelRest
		p.onlyLabel = p.onlyLabel || takesLabels
		onlyLabels = onlyLabels || p.variadic || p.head() == style.LabelsFrom
		for earlier := range n {
			params[earlier].onlyPlace = params[earlier].onlyPlace || p.head() == style.PositionsUntil
		}
		for _, local := range detail.Locals {
			if name.Holds(local.At) {
				p.binds = append(p.binds, local.Name)
			}
		}
		params[n] = p
	}
	for n := len(params) - 2; n >= 0 && style.SharedTypes; n-- {
		if params[n].after == "" {
			params[n].after, params[n].sharesType = params[n+1].after, true
		}
	}
	return params
}

// A listChange leads from one declaration's parameters to its new ones.
type listChange struct{ old, new []parameter }

// removed returns the parameters that the new list lacks.
func (c *listChange) removed() (gone []parameter) {
	for i, p := range c.old {
		if p.takes && !slices.ContainsFunc(c.new, func(q parameter) bool { return q.was == i }) {
			gone = append(gone, p)
		}
	}
	return gone
}

// isCompatible reports whether any call that fits the old list means the same to the new.
func (c *listChange) isCompatible() bool {
	for i, p := range c.new {
		if p.was < 0 {
			isLast := !slices.ContainsFunc(c.new[i:], func(q parameter) bool { return q.was >= 0 && !q.onlyLabel })
			if p.isRequired() || !isLast {
				return false
			}
			continue
		}
		old := c.old[p.was]
		isUnmoved := p.was == i && p.onlyLabel == old.onlyLabel
		hasNoPlace := p.onlyLabel && old.onlyLabel
		keepsPlace := isUnmoved || hasNoPlace
		losesDefault := p.isRequired() && !old.isRequired()
		if !keepsPlace || p.onlyPlace != old.onlyPlace || losesDefault {
			return false
		}
	}
	return len(c.removed()) == 0
}

// items returns the new list as s must write it. An item that stays as it is has no text.
func (c *listChange) items(style *convention.Signature, s convention.Declaration) []rewrite.ListItem {
	items := make([]rewrite.ListItem, len(c.new))
	for i, p := range c.new {
		text := p.head() + p.initial
		switch {
		case p.sharesType && i+1 < len(c.new) && c.new[i+1].after == p.after:
			text = p.written
		case p.initial != "" && style.WithoutDefault != nil && style.WithoutDefault(s, p.written, p.head()) != "":
			text = style.WithoutDefault(s, p.written, p.head())
		}
		if p.was >= 0 && !p.sharesType && !c.old[p.was].sharesType && rewrite.Squeeze(text) == rewrite.Squeeze(c.old[p.was].head()+c.old[p.was].initial) {
			text = ""
		}
		items[i] = rewrite.ListItem{Text: strings.TrimSpace(text), Was: p.was}
	}
	return items
}

// readLists reads the new parameters by scanning them in the place of the old, and
// pairs the two lists.
func (s *resigning) readLists() (err error) {
	c := &listChange{old: readParameters(s.doc, s.Target.Index, s.style)}
	text := strings.TrimSpace(s.Text)
	if c.new, err = s.scanList(text); err != nil {
		return err
	}
	hasReceiver := len(c.old) > 0 && c.old[0].isReceiver
	if isWritten := hasReceiver && len(c.new) > 0 && c.new[0].name == c.old[0].name; hasReceiver && !isWritten {
		if c.new, err = s.scanList(strings.TrimSuffix(c.old[0].head()+", "+s.unwrapped(text), ", ")); err != nil {
			return err
		}
	}
	taken := map[int]bool{}
	pair := func(matches func(old, p parameter) bool) {
		for i, p := range c.new {
			for n, old := range c.old {
				if c.new[i].was < 0 && !taken[n] && matches(old, p) {
					c.new[i].was, taken[n] = n, true
				}
			}
		}
	}
	for i := range c.new {
		c.new[i].was, c.new[i].model = -1, c.new[i].name
	}
	pair(func(old, p parameter) bool { return old.name == p.name && old.kind() == p.kind() })
	pair(func(old, p parameter) bool { return old.name == p.name && p.name != "" })
	pair(func(old, p parameter) bool { return (old.name == "") != (p.name == "") && old.kind() == p.kind() })
	// A pattern that takes other parts of its argument is still that argument's.
	pair(func(old, p parameter) bool { return isPattern(old) && isPattern(p) })
	s.own = c
	if err := s.checkList(c.new); err != nil {
		return err
	}
	return s.readFills()
}

func isPattern(p parameter) bool { return p.name != "" && strings.ContainsAny(p.name[:1], "{[(") }

// unwrapped takes off the parentheses around a whole list, and a name before them.
func (s *resigning) unwrapped(text string) string {
	inside, opens := strings.CutPrefix(strings.TrimPrefix(text, s.from), "(")
	inside, closes := strings.CutSuffix(inside, ")")
	depth := 0
	for _, r := range inside {
		if depth += strings.Count(string(r), "(") - strings.Count(string(r), ")"); depth < 0 {
			return text
		}
	}
	if opens && closes {
		return strings.TrimSpace(inside)
	}
	return text
}

func (s *resigning) scanList(text string) ([]parameter, error) {
	stored, err := s.doc.Format.Encode(s.unwrapped(text))
	if err != nil {
		return nil, refuse("%s: %w", s.doc.Path, err)
	}
	inside := s.doc.Deep().Detail.ParamsOf(s.symbol).Inside
	length := len(stored)
	if s.doc.CodeAt(inside.Start-1) != '(' {
		stored = "(" + stored + ")"
	}
	c := s.doc.Apply(rewrite.Splice{Span: inside, Text: stored})
	if i := c.Successor(s.Target.Index); i >= 0 && c.After.Problem() == nil {
		list := c.After.Deep().Detail.ParamsOf(c.After.Symbol(i))
		if list != nil && list.Inside.End-list.Inside.Start == length && isFilledBy(c.After, list) {
			return readParameters(c.After, i, s.style), nil
		}
	}
	return nil, refuse("%q is not a list of parameters; give only what stands between the parentheses", rewrite.Brief(text))
}

// isFilledBy reports whether the scan found nothing in a list but items and commas.
func isFilledBy(doc *rewrite.Document, list *facts.ParamList) bool {
	at := doc.NextCode(list.Inside.Start)
	for _, item := range list.Items {
		if at != item.Start {
			return false
		}
		if at = doc.NextCode(item.End); doc.CodeAt(at) == ',' {
			at = doc.NextCode(at + 1)
		}
	}
	return at >= list.Inside.End
}

func (s *resigning) checkList(list []parameter) error {
	for i, p := range list {
		for _, earlier := range list[:i] {
			switch {
			case len(p.binds) > 0 && p.name == earlier.name && p.name != "_":
				return refuse("two parameters are named %s", p.name)
			case s.style.DefaultsLast && earlier.optional && p.isRequired() && !p.onlyLabel:
				return refuse("%s has no default, so it cannot follow %s", p.name, earlier.name)
			case s.style.Label == "" && earlier.variadic:
				return refuse("nothing can follow %s, which takes all the rest", earlier.name)
			}
		}
	}
	return nil
}

func (s *resigning) readFills() error {
	s.fills = map[string]string{}
	for _, fill := range s.Fill {
		name, value, _ := strings.Cut(fill, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		i := slices.IndexFunc(s.own.new, func(p parameter) bool { return p.takes && slices.Contains([]string{p.name, p.written}, name) })
		switch {
		case value == "":
			return refuse("a fill is NAME=EXPR, and %q is not", rewrite.Brief(fill))
		case i < 0:
			return refuse("the fill names %s, which is not one of the parameters", rewrite.Brief(name))
		case s.own.new[i].was >= 0 && s.own.old[s.own.new[i].was].isRequired():
			return refuse("%s is not new, and every call has its argument", name)
		}
		s.fills[s.own.new[i].name] = value
	}
	return nil
}

// changeOf carries the target's change over to symbol i, a relative, which keeps its
// own names and ways of writing a type. It returns nil if the list is to stay, and
// false if that may be wrong.
func (s *resigning) changeOf(doc *rewrite.Document, i int) (*listChange, bool) {
	style := doc.Conventions().Signature
	if style == nil || doc.Deep().Detail.ParamsOf(doc.Symbol(i)) == nil {
		return nil, false
	}
	old, model := readParameters(doc, i, style), s.own.old
	if style == s.style && style.Mismatch != "" {
		return s.changeOfStart(old)
	}
	if len(old) != len(model) || style != s.style {
		return nil, false
	}
	for n, p := range old {
		isElsewhere := p.name != model[n].name && slices.ContainsFunc(model, func(q parameter) bool { return q.name == p.name && len(q.binds) > 0 })
		if p.takes != model[n].takes || p.variadic != model[n].variadic || isElsewhere {
			return nil, false
		}
	}
	c := &listChange{old: old}
	isUnnamed := func(list []parameter) bool { return style.SharedTypes && len(list) > 0 && list[0].name == "" }
	for _, p := range s.own.new {
		switch {
		case p.was >= 0:
			p = carried(p, model[p.was], old[p.was])
		case isUnnamed(old):
			p.written, p.sharesType = "", false
		case isUnnamed(s.own.new) && len(old) > 0:
			p.written, p.after = "_", " "+p.after
		case slices.ContainsFunc(old, func(q parameter) bool { return q.name == p.name }):
			return nil, false
		}
		c.new = append(c.new, p)
	}
	return c, true
}

// changeOfStart carries the change over to a list that need only start as the target's does,
// as far as the change reaches. Where nothing compares the two, each may go on as it likes.
func (s *resigning) changeOfStart(old []parameter) (*listChange, bool) {
	model, wanted := s.own.reach()
	// A static method may stand for one with a receiver.
	c, shift := &listChange{old: old}, receiversIn(old)-receiversIn(s.own.old)
	if shift > 0 {
		c.new = []parameter{old[0]}
		c.new[0].was = 0
	}
	for n, p := range model {
		if p.isReceiver {
			continue
		}
		if n+shift >= len(old) {
			return unchangedUpTo(n, old, s.own.new)
		}
		own := old[n+shift]
		isElsewhere := own.name != p.name && (p.onlyLabel && !p.variadic || slices.ContainsFunc(s.own.old, func(q parameter) bool { return q.name == own.name }))
		if own.takes != p.takes || own.variadic != p.variadic || own.onlyLabel != p.onlyLabel || isElsewhere {
			return nil, false
		}
	}
	for _, p := range wanted {
		switch {
		case p.isReceiver && shift < 0:
			continue
		case p.was >= 0:
			p = carried(p, s.own.old[p.was], old[p.was+shift])
			p.was += shift
		case slices.ContainsFunc(old, func(q parameter) bool { return q.name == p.name }):
			return nil, false
		}
		c.new = append(c.new, p)
	}
	for n := max(len(model)+shift, receiversIn(c.new)); n < len(old); n++ {
		c.new = append(c.new, old[n])
		c.new[len(c.new)-1].was = n
	}
	if s.checkList(c.new) != nil || !isInOrder(c.new) {
		return nil, false
	}
	return c, true
}

// unchangedUpTo keeps a list that has only the first n parameters of the target, if they stay as
// they are and the others can be left out.
func unchangedUpTo(n int, old, wanted []parameter) (*listChange, bool) {
	for i, p := range wanted {
		if i < n && p.was != i || i >= n && p.isRequired() {
			return nil, false
		}
	}
	c := &listChange{old: old, new: slices.Clone(old)}
	for i := range c.new {
		c.new[i].was = i
	}
	return c, len(wanted) >= n
}

func receiversIn(list []parameter) int {
	if len(list) > 0 && list[0].isReceiver {
		return 1
	}
	return 0
}

// isInOrder reports whether parameters from two lists mean the same side by side: none that
// goes by position follows one that cannot, and only the last takes the other labels.
func isInOrder(list []parameter) bool {
	for i := 1; i < len(list); i++ {
		before, p := list[i-1], list[i]
		endsPositions := before.onlyLabel || before.variadic || !before.takes && !before.isReceiver && before.head() == "*"
		if endsPositions && !p.onlyLabel || before.variadic && before.onlyLabel || !endsPositions && p.onlyLabel && !p.variadic || p.onlyPlace && !before.onlyPlace {
			return false
		}
	}
	return true
}

// carried returns a relative's parameter own, changed as model is to p.
func carried(p, model, own parameter) parameter {
	p.name, p.written, p.binds = own.name, own.written, own.binds
	if p.sharesType = p.sharesType && own.name != ""; p.kind() == model.kind() && p.optional == model.optional {
		p.before, p.after = own.before, own.after
	}
	if rewrite.Squeeze(p.initial) == rewrite.Squeeze(model.initial) {
		p.initial, p.optional = own.initial, own.optional || p.optional
	}
	return p
}
