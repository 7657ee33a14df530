package edit

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// appendToSymbol adds text as the last member of symbol i.
func (p *page) appendToSymbol(i int, text string) (*change, error) {
	if err := p.checkSound(); err != nil {
		return nil, err
	}
	owner := p.symbol(i)
	if owner.Kind.IsCallable() {
		return nil, refuse("append adds a member to a type or text to a file, and %s is a %s; use op after, or old", owner.Name, owner.Kind)
	}
	if text = trimBlankLines(text); text == "" {
		return nil, badArgument("append needs text")
	}
	if last, ok := p.lastOuterMember(i, text); ok {
		return p.insertBeside(last, text, true)
	}
	attempts := p.attemptsInside(i, text)
	// A struct takes fields, and its methods go where another block reopens it.
	for j, other := range slices.Backward(p.symbols()) {
		if j != i && other.Has(facts.Reopens) && other.Name == owner.Name && len(other.Bases) == 0 {
			attempts = append(attempts, func() (*change, error) { return firstThatWorks(p.attemptsInside(j, text)...) })
		}
	}
	return firstThatWorks(attempts...)
}

// lastOuterMember finds out whether text declares a member of type i from the
// outside, as a Go method does. If so, it returns the symbol for it to follow.
func (p *page) lastOuterMember(i int, text string) (int, bool) {
	owner := p.symbol(i)
	isMember := func(s *facts.Symbol) bool {
		return s.Owner != nil && !s.Has(facts.Reopens) && strings.HasSuffix("."+s.Name, "."+owner.ShortName()+"."+s.ShortName())
	}
	sketch := p.sketchAtTopLevel(text)
	if declared := sketch.declaredIn(sketch.text); len(declared) == 0 || !isMember(sketch.symbol(declared[0])) {
		return 0, false
	}
	last := i
	for _, j := range p.children(owner.Parent) {
		if isMember(p.symbol(j)) {
			last = j
		}
	}
	return last, true
}

func (p *page) attemptsInside(i int, text string) []attempt {
	owner := p.symbol(i)
	if owner.Body.Start == 0 {
		return []attempt{func() (*change, error) { return p.addBody(i, text) }}
	}
	a := p.newAddition(text, p.lineEndWithin(owner.Body), i)
	content := span{Start: p.nextText(owner.Body.Start), End: p.textEnd(owner.Body.End)}
	switch {
	case content.Empty():
		return p.attemptsInEmptyBody(a, i)
	case owner.Body.End >= owner.End && (!p.startsLine(content.Start) || p.bytes(content) == p.emptyBlock()):
		return p.attemptsInShortBody(a, i, content)
	}
	last := p.lastInBody(i, content)
	attempts := last.attempts(a, true)
	if last.listed {
		attempts = append(attempts, last.attemptsOutsideList(a, true)...)
	}
	// One more constant of an enum goes after the others, above its methods.
	for _, j := range slices.Backward(p.members(i)) {
		if member := p.slotOf(j); owner.Kind == facts.Enum && member.listed && !last.listed && a.needs == "" && !strings.HasSuffix(text, ";") {
			return append(member.attempts(p.newAddition(text, member.Start, i), true), attempts...)
		}
	}
	return attempts
}

// lineEndWithin returns the end of a body, or of its last line if no bracket
// closes it there.
func (p *page) lineEndWithin(body span) int {
	if p.nextCode(body.End) > p.lineEnd(body.End) {
		return p.lineEnd(body.End)
	}
	return body.End
}

// lastInBody returns the slot of the last code in the body of symbol i, which
// may be a member or some other statement, or else of the body's comments.
func (p *page) lastInBody(i int, content span) slot {
	code := span{Start: content.Start, End: p.prevCode(content.End) + 1}
	listed := p.symbol(i).Kind >= facts.Constant || p.codeAt(code.End-1) == ','
	if members := p.members(i); len(members) > 0 {
		member := p.slotOf(members[len(members)-1])
		listed = member.listed && p.isList(i)
		if max(member.End, member.separator+1) >= code.End && (member.opens || listed || !p.startsLine(content.Start)) {
			return member
		}
		listed = listed && member.terminator() == ","
		if first := p.symbol(members[0]); p.startsLine(first.Start) { // a label may be indented less
			code.Start = first.Start
		}
	}
	if code.Empty() {
		code, listed = content, false
	} else if listed && p.codeAt(code.End-1) == ',' {
		code.End--
	}
	last := p.slotAt(code, listed)
	last.parent = i
	return last
}

// isList reports whether commas, not statements, part the members of symbol i.
func (p *page) isList(i int) bool {
	last := p.slotOf(slices.Max(p.members(i)))
	return p.symbol(i).Kind == facts.Enum || last.terminator() != ";" && p.codeAt(last.End-1) != ';'
}

// attemptsInEmptyBody opens `{}` into lines.
func (p *page) attemptsInEmptyBody(a addition, i int) []attempt {
	owner := p.symbol(i)
	outer := p.indentAt(owner.Head)
	indent := outer + p.unitFor(a)
	at, closing := owner.Body, "\n"+outer
	if end := p.lineEnd(at.Start); p.nextText(at.Start) > end {
		at, closing = span{Start: end, End: end}, ""
	}
	return p.attemptsAt(a, at, indent, func(text string) string { return "\n" + indent + text + closing })
}

// attemptsInShortBody handles a block without brackets that is on the line of
// its head, or holds only a placeholder, which gives way.
func (p *page) attemptsInShortBody(a addition, i int, content span) []attempt {
	indent := p.indentAt(content.Start)
	at, lead := content, ""
	if !p.startsLine(content.Start) {
		indent += p.unitFor(a)
		at.Start, lead = p.textEnd(content.Start), "\n"+indent
	}
	if p.bytes(content) != p.emptyBlock() {
		at.End = p.lineEnd(at.End)
		lead += toLF(p.Text[content.Start:at.End]) + "\n" + indent
	}
	return p.attemptsAt(a, at, indent, func(text string) string { return lead + text })
}

// addBody gives braces to a type that was declared without any.
func (p *page) addBody(i int, text string) (*change, error) {
	owner := p.symbol(i)
	refusal := refuse("%s has no body to append to", owner.Name)
	if !owner.Kind.IsType() || owner.Kind == facts.Type {
		return nil, refusal
	}
	at := span{Start: owner.End, End: owner.End}
	if p.codeAt(at.Start-1) == ';' {
		at.Start--
	}
	a := p.newAddition(text, p.lineEnd(owner.End), i)
	outer := p.indentAt(owner.Head)
	indent := outer + p.unitFor(a)
	c, err := firstThatWorks(p.attemptsAt(a, at, indent, func(text string) string { return " {\n" + indent + text + "\n" + outer + "}" })...)
	if err != nil || len(c.after.declaredIn(c.focus)) == 0 || p.codeAt(at.Start-1) == ')' && !at.Empty() && owner.Kind == facts.Struct {
		return nil, refusal
	}
	return c, nil
}

// attemptsAt tries each reading of an addition, wrapped, in the place of a span.
func (p *page) attemptsAt(a addition, at span, indent string, wrap func(text string) string) []attempt {
	var attempts []attempt
	for _, text := range a.readings(indent) {
		attempts = append(attempts, func() (*change, error) {
			s := p.inserting(at.Start, wrap(text))
			s.End = at.End
			c := p.change(s).trimFocus()
			return c, c.checkAddition(a, false)
		})
	}
	return attempts
}

// unitFor returns one step of indentation: the file's, or else the text's.
func (p *page) unitFor(a addition) string {
	if p.indentStyle().unit == "" {
		return a.indentUnit()
	}
	return p.indentUnit()
}

// appendToFile adds text at the end of the file.
func (p *page) appendToFile(text string) (*change, error) {
	end := p.textEnd(len(p.Text))
	if end == p.lineStart(0) || p.Language == nil || isBlank(text) {
		return p.appendVerbatim(text), nil
	}
	text = trimBlankLines(text)
	a := p.newAddition(text, len(p.Text), -1)
	gap := 1
	if top := p.children(-1); len(top) > 0 {
		last := top[len(top)-1]
		// Markup may follow the code, and a declaration after it would be none.
		inCode := p.sketchAtTopLevel(text)
		if len(a.declaredIn(a.text)) == 0 && len(inCode.declaredIn(inCode.text)) > 0 {
			return p.insertBeside(last, text, true)
		}
		if at := p.slotOf(last); at.last >= end {
			gap = at.usualGap(a)
		}
	}
	if a.block != nil {
		gap = p.blockGap(true, a.block)
	}
	if p.inComment(end-1) && p.prevCode(end) < p.lineStart(end) { // it must not become a doc comment
		gap = max(gap, 1)
	}
	var attempts []attempt
	for _, reading := range a.readings("") {
		attempts = append(attempts, func() (*change, error) {
			c := p.change(p.inserting(p.lineEnd(end), strings.Repeat("\n", 1+gap)+reading)).trimFocus()
			if p.problem() != nil {
				return c, nil
			}
			return c, c.checkAddition(a, false)
		})
	}
	if a.lines[0].indent != "" && a.block == nil { // an indented statement continues the last block
		attempts = slices.Insert(attempts, 0, func() (*change, error) {
			c := p.change(p.inserting(p.lineEnd(end), "\n"+a.asSent())).trimFocus()
			return c, c.checkWhole()
		})
	}
	return firstThatWorks(attempts...)
}

// appendVerbatim adds lines after the last one, exactly as they were sent.
func (p *page) appendVerbatim(text string) *change {
	end := len(p.Text)
	switch {
	case text == "":
	case end > p.lineStart(0) && !strings.HasSuffix(p.Text, "\n"):
		text = "\n" + strings.TrimSuffix(text, "\n")
	case !strings.HasSuffix(text, "\n"):
		text += "\n"
	}
	return p.change(p.inserting(end, text)).trimFocus()
}
