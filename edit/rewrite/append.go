package rewrite

import (
	"slices"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/lexers/facts"
)

// AppendToSymbol adds text as the last member of symbol i.
func (d *Document) AppendToSymbol(i int, text string) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	owner := d.Symbol(i)
	if owner.Kind.IsCallable() {
		return nil, refuse("append adds a member to a type or text to a file, and %s is a %s; use op after, or old", owner.Name, owner.Kind)
	}
	if text = trimBlankLines(text); text == "" {
		return nil, fault.New(fault.BadArgument, "append needs text")
	}
	if last, ok := d.lastOuterMember(i, text); ok {
		return d.InsertBeside(last, text, true)
	}
	attempts := d.attemptsInside(i, text)
	// A struct takes fields, and its methods go where another block reopens it.
	for j, other := range slices.Backward(d.Symbols()) {
		if j != i && other.Has(facts.Reopens) && other.Name == owner.Name && len(other.Bases) == 0 {
			attempts = append(attempts, func() (*Change, error) { return firstThatWorks(d.attemptsInside(j, text)...) })
		}
	}
	return firstThatWorks(attempts...)
}

// lastOuterMember finds out whether text declares a member of type i from the
// outside, as a Go method does. If so, it returns the symbol for it to follow.
func (d *Document) lastOuterMember(i int, text string) (int, bool) {
	owner := d.Symbol(i)
	isMember := func(s *facts.Symbol) bool {
		return s.Owner != nil && !s.Has(facts.Reopens) && strings.HasSuffix("."+s.Name, "."+owner.ShortName()+"."+s.ShortName())
	}
	fragment := d.fragmentAtTopLevel(text)
	if declared := fragment.DeclaredIn(fragment.text); len(declared) == 0 || !isMember(fragment.Symbol(declared[0])) {
		return 0, false
	}
	last := i
	for _, j := range d.children(owner.Parent) {
		if isMember(d.Symbol(j)) {
			last = j
		}
	}
	return last, true
}

func (d *Document) attemptsInside(i int, text string) []attempt {
	owner := d.Symbol(i)
	if !hasBody(owner) {
		var attempts []attempt
		if owner.Kind.IsValue() {
			attempts = d.attemptsInLiteral(i, text)
		}
		return append(attempts, func() (*Change, error) { return d.addBody(i, text) })
	}
	a := d.newAddition(text, d.lineEndWithin(owner.Body), i)
	content := span{Start: d.NextText(owner.Body.Start), End: d.textEnd(owner.Body.End)}
	if content.Empty() {
		return d.attemptsInEmptyBody(a, d.IndentAt(owner.Head), owner.Body)
	}
	hasNoCloser := owner.Body.End >= owner.End
	isShort := !d.StartsLine(content.Start) || d.Bytes(content) == d.emptyBlock()
	if hasNoCloser && isShort {
		return d.attemptsInShortBody(a, i, content)
	}
	last := d.lastInBody(i, content)
	attempts := last.attempts(a, true)
	if last.listed {
		return append(attempts, last.attemptsOutsideList(a, true)...)
	}
	// One more constant of an enum goes after the others, above its methods.
	if mayBeConstant := a.needs == "" && !strings.HasSuffix(text, ";"); owner.Kind == facts.Enum && mayBeConstant {
		for _, j := range slices.Backward(d.members(i)) {
			if member := d.layoutOf(j); member.listed {
				return append(member.attempts(d.newAddition(text, member.Start, i), true), attempts...)
			}
		}
	}
	return attempts
}

// lineEndWithin returns the end of a body, or of its last line if no bracket
// closes it there.
func (d *Document) lineEndWithin(body span) int {
	if d.NextCode(body.End) > d.LineEnd(body.End) {
		return d.LineEnd(body.End)
	}
	return body.End
}

// lastInBody returns the element of the last code in the body of symbol i, which
// may be a member or some other statement, or else of the body's comments.
func (d *Document) lastInBody(i int, content span) layout {
	code := span{Start: content.Start, End: d.PrevCode(content.End) + 1}
	listed := d.Symbol(i).Kind.IsValueOrMacro() || d.CodeAt(code.End-1) == ','
	if members := d.members(i); len(members) > 0 {
		member := d.layoutOf(members[len(members)-1])
		listed = member.listed && d.isList(i)
		standsApart := member.beginsLine || listed || !d.StartsLine(content.Start)
		if member.end() >= code.End && standsApart {
			return member
		}
		listed = listed && member.terminator() == ","
		if first := d.Symbol(members[0]); d.StartsLine(first.Start) { // a label may be indented less
			code.Start = first.Start
		}
	}
	if code.Empty() {
		code, listed = content, false
	} else if listed && d.CodeAt(code.End-1) == ',' {
		code.End--
	}
	last := d.layoutAt(code, listed)
	last.parent = i
	return last
}

// isList reports whether commas, not statements, part the members of symbol i.
func (d *Document) isList(i int) bool {
	last := d.layoutOf(slices.Max(d.members(i)))
	endsAsStatement := last.terminator() == ";" || d.CodeAt(last.End-1) == ';'
	return d.Symbol(i).Kind == facts.Enum || !endsAsStatement
}

// attemptsInEmptyBody opens `{}` into lines.
func (d *Document) attemptsInEmptyBody(a addition, outer string, body span) []attempt {
	indent := outer + d.unitFor(a)
	at, closing := body, "\n"+outer
	if end := d.LineEnd(at.Start); d.NextText(at.Start) > end {
		at, closing = span{Start: end, End: end}, ""
	}
	return d.attemptsAt(a, at, indent, func(text string) string { return "\n" + indent + text + closing })
}

// contentEnd returns where the file's text ends, before any epilogue.
func (d *Document) contentEnd() int {
	if epilogue := d.Conventions().Epilogue; epilogue != nil {
		return d.textEnd(epilogue(d.Code()))
	}
	return d.textEnd(len(d.Text))
}

// attemptsInShortBody handles a block without brackets that is on the line of
// its head, or holds only a placeholder, which gives way.
func (d *Document) attemptsInShortBody(a addition, i int, content span) []attempt {
	indent := d.IndentAt(content.Start)
	at, lead := content, ""
	if !d.StartsLine(content.Start) {
		indent += d.unitFor(a)
		at.Start, lead = d.textEnd(content.Start), "\n"+indent
	}
	if d.Bytes(content) != d.emptyBlock() {
		at.End = d.LineEnd(at.End)
		lead += ToLF(d.Text[content.Start:at.End]) + "\n" + indent
	}
	return d.attemptsAt(a, at, indent, func(text string) string { return lead + text })
}

// addBody gives braces to a type that was declared without any.
func (d *Document) addBody(i int, text string) (*Change, error) {
	owner := d.Symbol(i)
	refusal := refuse("%s has no body to append to", owner.Name)
	if !owner.Kind.IsType() || owner.Kind == facts.Type {
		return nil, refusal
	}
	at := span{Start: owner.End, End: owner.End}
	if d.CodeAt(at.Start-1) == ';' {
		at.Start--
	}
	if isTuple := owner.Kind == facts.Struct && !at.Empty() && d.CodeAt(at.Start-1) == ')'; isTuple { // struct A(u8);
		return nil, refusal
	}
	a := d.newAddition(text, d.LineEnd(owner.End), i)
	outer := d.IndentAt(owner.Head)
	indent := outer + d.unitFor(a)
	c, err := firstThatWorks(d.attemptsAt(a, at, indent, func(text string) string { return " {\n" + indent + text + "\n" + outer + "}" })...)
	if err != nil || len(c.After.DeclaredIn(c.Focus)) == 0 {
		return nil, refusal
	}
	return c, nil
}

// attemptsAt tries each reading of an addition, wrapped, in the place of a span.
func (d *Document) attemptsAt(a addition, at span, indent string, wrap func(text string) string) []attempt {
	var attempts []attempt
	for _, text := range a.readings(indent) {
		attempts = append(attempts, func() (*Change, error) {
			s := d.Inserting(at.Start, wrap(text))
			s.End = at.End
			c := d.Apply(s).trimFocus()
			return c, c.checkAddition(a, false)
		})
	}
	return attempts
}

// unitFor returns one step of indentation: the file's, or else the text's.
func (d *Document) unitFor(a addition) string {
	if d.indentStyle().unit == "" {
		return a.indentUnit()
	}
	return d.indentUnit()
}

// AppendToFile adds text at the end of the file, but above its epilogue.
func (d *Document) AppendToFile(text string) (*Change, error) {
	end := d.contentEnd()
	if end == d.LineStart(0) || d.Language == nil || IsBlank(text) {
		return d.appendVerbatim(text), nil
	}
	text = trimBlankLines(text)
	a := d.newAddition(text, d.NextLine(end), -1)
	gap := 1
	if top := d.children(-1); len(top) > 0 {
		last := top[len(top)-1]
		// Markup may follow the code, and a declaration after it would be none.
		inCode := d.fragmentAtTopLevel(text)
		if len(a.DeclaredIn(a.text)) == 0 && len(inCode.DeclaredIn(inCode.text)) > 0 {
			return d.InsertBeside(last, text, true)
		}
		if at := d.layoutOf(last); at.trailingEnd >= end {
			gap = at.usualGap(a)
		}
	}
	if a.block != nil {
		gap = d.blockGap(true, a.block)
	}
	if d.InComment(end-1) && d.PrevCode(end) < d.LineStart(end) { // it must not become a doc comment
		gap = max(gap, 1)
	}
	var attempts []attempt
	for _, reading := range a.readings("") {
		attempts = append(attempts, func() (*Change, error) {
			c := d.Apply(d.Inserting(d.LineEnd(end), strings.Repeat("\n", 1+gap)+reading)).trimFocus()
			if d.Problem() != nil {
				return c, nil
			}
			return c, c.checkAddition(a, false)
		})
	}
	if a.lines[0].indent != "" && a.block == nil { // an indented statement continues the last block
		attempts = slices.Insert(attempts, 0, func() (*Change, error) {
			c := d.Apply(d.Inserting(d.LineEnd(end), "\n"+a.asSent())).trimFocus()
			return c, c.CheckWhole()
		})
	}
	return firstThatWorks(attempts...)
}

// appendVerbatim adds lines after the last one, exactly as they were sent.
func (d *Document) appendVerbatim(text string) *Change {
	end := len(d.Text)
	switch {
	case text == "":
	case end > d.LineStart(0) && !strings.HasSuffix(d.Text, "\n"):
		text = "\n" + strings.TrimSuffix(text, "\n")
	case !strings.HasSuffix(text, "\n"):
		text += "\n"
	}
	return d.Apply(d.Inserting(end, text)).trimFocus()
}
