package refactor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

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
	// spreadsLabels is set if the last argument may give any of the others by label: **options.
	spreadsLabels bool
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
	hasNoList := c.List.Start == 0 && !isTrailed
	if hasNoList || len(c.Args) < len(c.Expr.Args) {
		return misfits
	}
	c.given = map[int][]int{}
	labelRest := slices.IndexFunc(old, func(p parameter) bool { return p.variadic && p.onlyLabel })
	next := 0
	for i := c.receivers; i < len(c.Args); i++ {
		arg, at := c.Args[i], -1
		switch {
		case arg.Spread && c.style.LabelRest != "" && strings.HasPrefix(c.doc.Bytes(arg.Span), c.style.LabelRest):
			if c.spreadsLabels = i == len(c.Args)-1; c.spreadsLabels {
				return c.bindLabelSpread()
			}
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

// bindLabelSpread requires that each parameter which the spread may give still takes a label.
func (c *call) bindLabelSpread() string {
	for i, p := range c.change.old {
		mayBeSpread := p.takes && (c.given[i] == nil || p.variadic && p.onlyLabel)
		staysAlike := func(q parameter) bool {
			return q.was == i && q.variadic == p.variadic && q.onlyPlace == p.onlyPlace && (!q.variadic || q.onlyLabel == p.onlyLabel)
		}
		if mayBeSpread && !slices.ContainsFunc(c.change.new, staysAlike) {
			return spreads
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
		isRest := p.variadic && !p.onlyLabel
		needsPlace := isRest || p.onlyPlace || c.style.Label == ""
		isGiven := c.given[p.was] != nil || fills[i] != ""
		if needsPlace && isGiven {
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
			readsWell := a.was >= 0 || !p.optional
			goesByPlace := inPlace && !hasLabel && !p.onlyLabel && readsWell
			switch {
			case a.was >= 0 && c.Args[a.was].Trailing:
				if i != len(c.change.new)-1 {
					return misfits
				}
			case i <= lastPlaced || goesByPlace:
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
	if c.spreadsLabels {
		c.next = append(c.next, argument{was: len(c.Args) - 1})
	}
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
	isSpread := c.spreadsLabels && i == len(c.Args)-1
	return i < c.receivers || isSpread || slices.ContainsFunc(c.change.new, func(p parameter) bool { return slices.Contains(c.given[p.was], i) })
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
	// The rewrite waits for those of every other file, and must not hold its own one's scan.
	detached := *c
	detached.CallSite = &facts.CallSite{At: c.At, List: c.List, Args: slices.Clone(c.Args)}
	c = &detached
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
			overtakes := c.mayAct(x) && !c.isConstant(y)
			isOvertaken := c.mayAct(y) && !c.isConstant(x)
			if overtakes || isOvertaken {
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

// isConstant reports whether no other argument can change what this one gives.
func (c *call) isConstant(arg facts.Arg) bool {
	if c.style.OrdersOnlyActs { // its place does not say when it is read
		return !c.mayAct(arg)
	}
	value := facts.Span{Start: arg.ValueAt, End: arg.End}
	refs := refsIn(c.doc, value)
	isName := len(refs) == 1 && c.doc.Bytes(value) == refs[0].Name
	if c.style.Rebinds != "" && len(refs) > 0 && c.isSteady(value, refs) {
		return true
	}
	return len(refs) == 0 || isName && c.style.ReadsReferences && isNeverReassigned(c.doc, refs[0])
}

// isSteady reports whether a value is a path to a constant, or a local that no call can assign to.
func (c *call) isSteady(value facts.Span, refs []facts.Ref) bool {
	text, last := c.doc.Bytes(value), refs[len(refs)-1]
	if strings.IndexFunc(text, func(r rune) bool { return r != '.' && r < 128 && !rewrite.IsWordByte(byte(r)) }) >= 0 {
		return false
	}
	if local, ok := localOf(c.doc, last); ok {
		scope := c.doc.Code()[local.Scope.Start:local.Scope.End]
		return !strings.Contains(scope, c.style.Rebinds) && !strings.Contains(c.doc.Code()[c.List.Start:c.List.End], ":=")
	}
	return len(last.Name) > 1 && last.Name == strings.ToUpper(last.Name)
}

// isNeverReassigned reports whether a name is a local variable, and nothing after its
// declaration may give it another value.
func isNeverReassigned(doc *rewrite.Document, use facts.Ref) bool {
	local, ok := localOf(doc, use)
	if !ok {
		return false
	}
	return !slices.ContainsFunc(rewrite.Occurrences(doc.Code()[local.Scope.Start:local.Scope.End], use.Name), func(at int) bool {
		at += local.Scope.Start
		if at == local.At || !rewrite.IsWordAt(doc.Text, at, use.Name) {
			return false
		}
		before, after := doc.Code()[doc.LineStart(at):at], doc.Code()[at+len(use.Name):doc.LineEnd(at)]
		return reassignedBefore().MatchString(before) || reassignedAfter().MatchString(after)
	})
}

// What stands around a name that may be given a value, alone or in a pattern.
var (
	reassignedBefore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\+\+|--|\b(nonlocal|global)\b.*)\s*$`) })
	reassignedAfter  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(\+\+|--|([-+*/%|&?^:]+|<<|>>+)?=([^=>]|$)|[,\]}][^(]*[^=!<>]=([^=>]|$))`)
	})
)

// holdsLastUse reports whether nothing but an argument reads one of its local variables.
func (c *call) holdsLastUse(arg facts.Arg) bool {
	deep := c.doc.Deep()
	return slices.ContainsFunc(refsIn(c.doc, arg.Span), func(ref facts.Ref) bool {
		local, ok := localOf(c.doc, ref)
		around := deep.Running(ref.At)
		isParameter := around >= 0 && local.At < deep.Symbols[around].HeadEnd
		if !ok || arg.Holds(local.At) || isParameter {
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
