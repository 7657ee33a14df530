package refactor

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// sortedRefs returns references in the order of their files and offsets.
func sortedRefs(refs map[place]graph.Reference) []graph.Reference {
	return slices.SortedFunc(maps.Values(refs), func(a, b graph.Reference) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.At-b.At)
	})
}

// planCalls rewrites each call, and leaves the other uses that depend on the parameters.
func (s *resigning) planCalls() error {
	for _, ref := range sortedRefs(s.refs) {
		d, err := s.workspace.OpenIndexed(s.snapshot, ref.File)
		if err != nil {
			return err
		}
		if d.Original.Deep().Detail.CallAt(ref.At) != nil && ref.Relation != facts.AsBridge {
			err = s.planCall(d, ref)
		} else if s.needsParameters(d.Original, ref) {
			s.leaveUnlessCompatible(ref, usedAsValue)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isHarmless reports whether a use that is not rewritten works as it did.
func (s *resigning) isHarmless() bool {
	return s.own.isCompatible() && len(s.fills) == 0 && s.doc.Conventions().Types.Unenforced
}

func (s *resigning) leaveUnlessCompatible(ref graph.Reference, reason string) {
	if !ref.Exact {
		reason = string(possible)
	}
	if !s.isHarmless() {
		s.left.leave(s.workspace, reason, ref)
	}
}

// operand is what follows a name that is no function.
var operand = regexp.MustCompile(`^ *([=!]= *["\d]|\+|[<>]=? )`)

// needsParameters reports whether a reference that is no call may lead to one.
func (s *resigning) needsParameters(doc *rewrite.Document, ref graph.Reference) bool {
	isUse := ref.Relation == facts.AsValue || ref.Relation == facts.AsCall || ref.Relation == facts.AsBridge
	isExport := slices.ContainsFunc(doc.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
	isListed := ref.Exact && ref.Flags&facts.Quoted != 0 && ref.From.File != nil && ref.From.Symbol().Kind.IsValue()
	isDeclared := slices.ContainsFunc(doc.Symbols(), func(symbol facts.Symbol) bool { return symbol.NameAt == ref.At })
	isData := !ref.Exact && operand.MatchString(doc.Code()[ref.At+len(ref.Name):])
	return isUse && !isData && !isExport && !isListed && !isDeclared && ref.Flags&facts.Echo == 0
}

// offers reports whether an exported value is the name at an offset, or a record with it.
func offers(x *facts.Expr, at int) bool {
	switch {
	case x == nil:
		return false
	case x.Op == facts.Record:
		return slices.ContainsFunc(x.Args, func(entry *facts.Expr) bool { return entry != nil && offers(entry.X, at) })
	}
	return x.At == at
}

func (s *resigning) planCall(d *workspace.Draft, ref graph.Reference) error {
	doc := d.Current()
	at, kept := d.History.Offset(ref.At)
	if rewrite.HoldsAny(d.CallerText(), at) {
		return nil // the caller has written it anew
	}
	site := doc.Deep().Detail.CallAt(at)
	wasRenamed := site != nil && site.Name() != ref.Name && d.History.Span(facts.Span{Start: ref.At, End: ref.At + 1}).End == at+len(site.Name())
	if site == nil || !kept && !wasRenamed || doc.Conventions().Signature == nil {
		s.leaveUnlessCompatible(ref, misfits)
		return nil
	}
	c := &call{CallSite: site, doc: doc, style: doc.Conventions().Signature, change: cmp.Or(s.members[ref.To], s.own)}
	if s.passesReceiver(d.Original, ref) && len(site.Args) > 0 {
		c.receivers = 1
	}
	reason := c.bind()
	// A possible call that could not have reached the old parameters is another function's.
	isWhole := site.List.Start > 0 && len(site.Args) == len(site.Expr.Args) && !c.mayGiveSeveral()
	if isAnothers := !ref.Exact && reason == misfits && isWhole; isAnothers && !doc.Conventions().Types.Unenforced && c.style.Omitted == "" {
		return nil
	}
	if reason == "" {
		missing := slices.IndexFunc(c.change.new, func(p parameter) bool { return p.was < 0 && p.isRequired() && s.fills[p.name] == "" })
		if missing >= 0 && ref.Exact {
			name := cmp.Or(c.change.new[missing].name, "NAME")
			return refuse("%s:%d calls it, so the new parameter needs a default or a fill: %s=EXPR", ref.File.Path, ref.Line, name)
		}
		reason = c.arrange(s.fillsOf(c.change, doc))
	}
	switch {
	case reason != "" && c.change.isCompatible() && len(s.fills) == 0:
	case reason != "":
		s.leaveUnlessCompatible(ref, reason)
	case c.isUnchanged():
		s.checkTypes(ref, c)
	case !ref.Exact && !s.Possible:
		s.left.leave(s.workspace, string(possible), ref)
	default:
		s.rewrites[d] = append(s.rewrites[d], c.rewrite())
		s.checkTypes(ref, c)
		for _, reason := range c.risks() {
			s.left.leave(s.workspace, reason, ref)
		}
		if !ref.Exact {
			s.left.leave(s.workspace, string(guessed), ref)
		}
	}
	return nil
}

// fillsOf returns the fill of each new parameter, as doc stores text, or "".
func (s *resigning) fillsOf(change *listChange, doc *rewrite.Document) []string {
	fills := make([]string, len(change.new))
	for i := range fills {
		fills[i], _ = doc.Format.Encode(s.fills[s.own.new[i].name]) // without it the call does not fit
	}
	return fills
}

// checkTypes leaves a call that has an argument for a parameter of another type now.
func (s *resigning) checkTypes(ref graph.Reference, c *call) {
	for _, p := range s.own.new {
		if p.was < 0 || !p.takes || len(c.given[p.was]) == 0 {
			continue
		}
		old := s.own.old[p.was]
		isChecked := !s.doc.Conventions().Types.Unenforced || p.variadic != old.variadic
		if old.kind() != p.kind() && isChecked || isPattern(p) && p.name != old.name {
			s.left.leave(s.workspace, "calls whose argument must fit the new "+rewrite.Brief(p.head()), ref)
		}
	}
}

// passesReceiver reports whether a call's first argument is the receiver, as in T.m(x).
func (s *resigning) passesReceiver(doc *rewrite.Document, ref graph.Reference) bool {
	callee := doc.Deep().Detail.CallAt(ref.At).Expr.X
	for callee != nil && callee.Op == facts.Generic {
		callee = callee.X
	}
	if callee == nil {
		return false
	}
	isMember, onType := callee.Op == facts.Member && callee.X != nil, false
	if isMember && (callee.X.Op == facts.Name || callee.X.Op == facts.Member) {
		onType = slices.ContainsFunc(s.graph.References(ref.File, facts.Span{Start: callee.X.At, End: callee.X.At + 1}), func(r graph.Reference) bool {
			return r.To.File != nil && r.To.Symbol().Kind.IsType()
		})
	}
	if s.style.Receiver != "" {
		return len(s.own.old) > 0 && s.own.old[0].isReceiver && (onType || callee.Op == facts.Name)
	}
	return s.style.PassesReceiver != nil && s.style.PassesReceiver(s.graph.Declaration(ref.To), callee, onType)
}

// A call is one call on its way from the old parameters to the new.
type call struct {
	*facts.CallSite
	doc    *rewrite.Document
	style  *convention.Signature
	change *listChange
	// receivers counts the first arguments, which stay as they are.
	receivers int
	// given are the indexes in Args of each old parameter's arguments.
	given map[int][]int
	// next are the new arguments in the parentheses.
	next []argument
}

// An argument is one of a call's new list: an old one, or else text.
type argument struct {
	was  int
	text string
	// label is added to it, and unlabel takes its own off.
	label   string
	unlabel bool
}

// bind finds the parameter of each argument. It returns why it cannot, or "".
func (c *call) bind() string {
	old := c.change.old
	isTrailed := slices.ContainsFunc(c.Args, func(a facts.Arg) bool { return a.Trailing })
	if c.List.Start == 0 && !isTrailed || len(c.Args) < len(c.Expr.Args) {
		return misfits
	}
	c.given = map[int][]int{}
	labelRest := slices.IndexFunc(old, func(p parameter) bool { return p.variadic && p.onlyLabel })
	next := 0
	for i := c.receivers; i < len(c.Args); i++ {
		arg, at := c.Args[i], -1
		switch {
		case arg.Spread && c.style.LabelRest != "" && strings.HasPrefix(c.doc.Bytes(arg.Span), c.style.LabelRest):
			return spreads
		case arg.Trailing:
			at = len(old) - 1
		case arg.Label != "" && c.style.Label != "":
			if at = slices.IndexFunc(old, func(p parameter) bool { return p.takes && !p.onlyPlace && p.name == arg.Label }); at < 0 {
				at = labelRest
			}
			if at == next {
				next++
			}
		default:
			for next < len(old) && !old[next].takes {
				next++
			}
			if next < len(old) && !old[next].onlyLabel {
				at = next
			}
			if at >= 0 && !old[at].variadic {
				next++
			}
		}
		if isRest := at >= 0 && old[at].variadic; arg.Spread && !isRest {
			return spreads
		} else if at < 0 {
			return misfits
		}
		c.given[at] = append(c.given[at], i)
	}
	for i, p := range old {
		if p.isRequired() && c.given[i] == nil && c.style.Omitted == "" {
			return misfits
		}
	}
	return ""
}

// arrange works out the new arguments: by position as far as they were and can be,
// and then by label, in their old order. It returns why it cannot, or "".
func (c *call) arrange(fills []string) string {
	for i := range c.receivers {
		c.next = append(c.next, argument{was: i})
	}
	// An argument that cannot have a label needs all those before it in their places.
	lastPlaced := -1
	for i, p := range c.change.new {
		needsPlace := p.variadic && !p.onlyLabel || p.onlyPlace || c.style.Label == ""
		if needsPlace && (c.given[p.was] != nil || fills[i] != "") {
			lastPlaced = i
		}
	}
	var labelled []argument
	inPlace := true
	for i, p := range c.change.new {
		var args []argument
		for _, was := range c.given[p.was] {
			args = append(args, argument{was: was})
		}
		if args == nil && fills[i] != "" {
			args = []argument{{was: -1, text: fills[i]}}
		}
		wasRequired := p.was >= 0 && c.change.old[p.was].isRequired()
		switch {
		case !p.takes:
			continue
		case args == nil && p.isRequired() && !wasRequired:
			return misfits
		case args == nil && i < lastPlaced && c.style.Omitted == "":
			return misfits
		case args == nil && i < lastPlaced:
			args = []argument{{was: -1, text: c.style.Omitted}}
		case args == nil:
			inPlace = false
		}
		for _, a := range args {
			hasLabel := a.was >= 0 && c.Args[a.was].Label != "" && c.style.Label != ""
			switch {
			case a.was >= 0 && c.Args[a.was].Trailing:
				if i != len(c.change.new)-1 {
					return misfits
				}
			case i <= lastPlaced || inPlace && !hasLabel && !p.onlyLabel && (a.was >= 0 || !p.optional):
				a.unlabel = hasLabel
				c.next = append(c.next, a)
			default:
				if inPlace = false; !hasLabel {
					a.label = p.name
				}
				labelled = append(labelled, a)
			}
		}
	}
	slices.SortStableFunc(labelled, func(a, b argument) int { return cmp.Compare(uint(a.was), uint(b.was)) }) // new ones last
	c.next = append(c.next, labelled...)
	if last := len(c.Args) - 1; last >= 0 && c.Args[last].Trailing && !c.keeps(last) {
		return misfits
	}
	return ""
}

// mayGiveSeveral reports whether a lone argument is a call, whose results may be several.
func (c *call) mayGiveSeveral() bool {
	return len(c.Args) == 1 && len(c.change.old) > 1 && len(c.doc.Deep().Detail.CallsIn(c.List)) > 0
}

// keeps reports whether argument i has a parameter in the new list.
func (c *call) keeps(i int) bool {
	return i < c.receivers || slices.ContainsFunc(c.change.new, func(p parameter) bool { return slices.Contains(c.given[p.was], i) })
}

// listed returns the spans of the arguments in the parentheses.
func (c *call) listed() (spans []facts.Span) {
	for _, arg := range c.Args {
		if !arg.Trailing {
			spans = append(spans, arg.Span)
		}
	}
	return spans
}

func (c *call) isUnchanged() bool {
	for i, a := range c.next {
		if a != (argument{was: i}) {
			return false
		}
	}
	return len(c.next) == len(c.listed())
}

func (c *call) rewrite() listRewrite {
	inside := c.List
	if inside.Start == 0 { // f { … }
		end := c.doc.PrevCode(c.Args[0].Start) + 1
		inside = facts.Span{Start: end, End: end}
	}
	return listRewrite{inside, func(text func(facts.Span) string) string {
		items := make([]rewrite.ListItem, len(c.next))
		for i, a := range c.next {
			switch {
			case a.unlabel:
				a.text = text(facts.Span{Start: c.Args[a.was].ValueAt, End: c.Args[a.was].End})
			case a.was >= 0:
				a.text = text(c.Args[a.was].Span)
			}
			// A generator needs brackets of its own once it is not alone.
			if a.was >= 0 && len(c.Args) == 1 && c.hasBare(c.Args[0].Span, c.style.Comprehension) {
				a.text = "(" + a.text + ")"
			}
			if a.label != "" {
				a.text = a.label + c.style.Label + a.text
			}
			items[i] = rewrite.ListItem{Text: a.text, Was: a.was}
		}
		written := c.doc.Relist(inside, c.listed(), items)
		if c.List.Start == 0 {
			return "(" + written + ")"
		}
		return written
	}}
}

// hasBare reports whether an argument has a word outside of any brackets of its own.
func (c *call) hasBare(arg facts.Span, word string) bool {
	return word != "" && slices.ContainsFunc(rewrite.Occurrences(c.doc.Code()[arg.Start:arg.End], word), func(at int) bool {
		return rewrite.IsWordAt(c.doc.Text, arg.Start+at, word) && c.doc.Deep().Detail.GroupAround(arg.Start+at).Inside == c.List
	})
}

// risks returns what the rewritten call may do differently.
func (c *call) risks() (reasons []string) {
	for i, arg := range c.Args {
		switch {
		case c.keeps(i):
		case c.mayAct(arg):
			reasons = append(reasons, dropsEffect)
		case c.style.UnusedIsError && c.holdsLastUse(arg):
			reasons = append(reasons, leavesUnused)
		}
	}
	for i, a := range c.next {
		for _, later := range c.next[i+1:] {
			if later.was < 0 || later.was > a.was {
				continue
			}
			x, y := c.Args[a.was], c.Args[later.was]
			if c.mayAct(x) && !c.isConstant(y) || c.mayAct(y) && !c.isConstant(x) {
				reasons = append(reasons, reordersCalls)
			}
		}
	}
	return reasons
}

func (c *call) mayAct(arg facts.Arg) bool {
	code := c.doc.Code()[arg.ValueAt:arg.End]
	has := func(sign string) bool {
		return slices.ContainsFunc(rewrite.Occurrences(code, sign), func(at int) bool {
			return !rewrite.IsWordByte(sign[0]) || rewrite.IsWordAt(code, at, sign)
		})
	}
	return len(c.doc.Deep().Detail.CallsIn(arg.Span)) > 0 || c.hasBare(facts.Span{Start: arg.ValueAt, End: arg.End}, " = ") || slices.ContainsFunc(strings.Fields(c.style.Effects), has)
}

func (c *call) isConstant(arg facts.Arg) bool {
	return len(refsIn(c.doc, facts.Span{Start: arg.ValueAt, End: arg.End})) == 0
}

// holdsLastUse reports whether nothing but an argument reads one of its local variables.
func (c *call) holdsLastUse(arg facts.Arg) bool {
	deep := c.doc.Deep()
	return slices.ContainsFunc(refsIn(c.doc, arg.Span), func(ref facts.Ref) bool {
		local, ok := localOf(c.doc, ref)
		if around := deep.Running(ref.At); !ok || arg.Holds(local.At) || around >= 0 && local.At < deep.Symbols[around].HeadEnd {
			return false
		}
		return !slices.ContainsFunc(refsIn(c.doc, local.Scope), func(other facts.Ref) bool {
			same, _ := localOf(c.doc, other)
			next := c.doc.Code()[c.doc.NextCode(other.At+len(other.Name)):]
			isAssigned := strings.HasPrefix(next, "= ") || strings.HasPrefix(next, ":=")
			return other.Name == ref.Name && same.At == local.At && !arg.Holds(other.At) && !isAssigned
		})
	})
}

// refsIn returns the uses of names in a span.
func refsIn(doc *rewrite.Document, s facts.Span) []facts.Ref {
	refs := doc.Deep().Detail.Refs
	from := func(at int) int {
		i, _ := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
		return i
	}
	return refs[from(s.Start):max(from(s.Start), from(s.End))]
}

func isBare(ref facts.Ref) bool {
	return ref.Expr != nil && (ref.Expr.Op == facts.Name || ref.Expr.Form == facts.Unwritten || ref.Expr.Form == facts.OrName)
}

// localOf returns the variable that a use stands for, if it is one.
func localOf(doc *rewrite.Document, ref facts.Ref) (found facts.Local, ok bool) {
	for _, local := range doc.Deep().Detail.Locals {
		if local.Name == ref.Name && !local.Narrows && local.Scope.Holds(ref.At) && local.Scope.Start >= found.Scope.Start {
			found, ok = local, true
		}
	}
	return found, ok && isBare(ref)
}
