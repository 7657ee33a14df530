package rewrite

import (
	"cmp"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/lexers/facts"
)

// An addition is text to be inserted beside or inside a symbol.
type addition struct {
	*fragment
	// block is the first function or type that it declares, if there is one.
	block *facts.Symbol
	// needs is the name of a function that it would declare on its own, and so
	// must declare wherever it goes.
	needs string
	// parent is the symbol that it must end up in, or -1.
	parent int
}

// newAddition scans text as it would stand at an offset inside parent.
func (d *Document) newAddition(text string, at, parent int) addition {
	a := addition{fragment: d.fragmentAt(at, text), parent: parent}
	for _, i := range a.DeclaredIn(a.text) {
		if a.block == nil && isBlock(a.Symbol(i)) {
			a.block = a.Symbol(i)
		}
	}
	if function := d.fragmentAtTopLevel(text).leadingFunction(); function != nil {
		a.needs, a.block = function.ShortName(), cmp.Or(a.block, function)
	}
	return a
}

// leadingFunction returns the function that the text starts by defining, or nil.
func (f *fragment) leadingFunction() *facts.Symbol {
	declared := f.DeclaredIn(f.text)
	if len(declared) == 0 {
		return nil
	}
	first := f.Symbol(declared[0])
	isDefinition := first.Kind.IsCallable() && isBlock(first) && hasPrefix(first)
	if isDefinition && first.Start <= f.NextCode(f.text.Start) {
		return first
	}
	return nil
}

// fragmentAtTopLevel scans text after the last symbol of the file.
func (d *Document) fragmentAtTopLevel(text string) *fragment {
	at := len(d.Text)
	if top := d.children(-1); len(top) > 0 {
		at = d.layoutOf(top[len(top)-1]).statement().trailingEnd
	}
	return d.fragmentAt(at, strings.TrimLeft(text, spaces))
}

// InsertBeside puts text above or below symbol i.
func (d *Document) InsertBeside(i int, text string, below bool) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	if text = trimBlankLines(text); text == "" {
		return nil, fault.New(fault.BadArgument, "the text is blank; to add blank lines, target a line range")
	}
	at := d.layoutOf(i).withLeadingWords().belowFileDirectives()
	a := d.newAddition(text, at.Start, at.parent)
	if !below && a.attaches() {
		return at.attach(a)
	}
	attempts := at.attempts(a, below)
	if inLine := at; !at.beginsLine && at.endsLine { // the end of the line may be the end of its block
		inLine.endsLine = false
		attempts = append(attempts, inLine.attempts(a, below)...)
	}
	if whole := at.statement(); whole.span != at.span || at.listed {
		attempts = append(attempts, whole.attemptsOutsideList(a, below)...)
	}
	c, err := firstThatWorks(attempts...)
	if err == nil && c.Subject >= 0 && c.After.layoutOf(c.Subject).countsOn() {
		c.Notes = append(c.Notes, renumberedNote)
	}
	return c, err
}

// attaches reports whether the text is only comments or decorators, which
// belong to the symbol below them.
func (a addition) attaches() bool {
	if len(a.DeclaredIn(a.text)) > 0 {
		return false
	}
	next := a.Deep().Enclosing(a.NextCode(a.text.End))
	decoratesNext := next >= 0 && a.text.Holds(a.Symbol(next).Decorators)
	return !a.hasCode() || decoratesNext
}

// attach puts comments above a symbol, and decorators below its comment.
func (l layout) attach(a addition) (*Change, error) {
	at := l.Start
	if a.hasCode() {
		at = l.symbol.Decorators
	}
	after := "\n" + l.indent()
	if !l.StartsLine(at) {
		after = " "
	}
	c := l.Apply(l.Inserting(at, a.readings(l.indent())[0]+after)).trimFocus()
	if err := c.CheckWhole(); err != nil {
		return nil, err
	}
	to, _ := c.follow(l.symbol.NameAt)
	c.Subject = c.After.symbolNamedAt(to.Start, l.symbol.Kind)
	return c, nil
}

// attempts returns the ways to put an addition next to the element, as one more
// member of its list if it is in one.
func (l layout) attempts(a addition, below bool) []attempt {
	var attempts []attempt
	for _, text := range a.readings(l.indent()) {
		attempts = append(attempts, func() (*Change, error) {
			c := l.Apply(l.beside(a.fragment, text, below, l.gapFor(a, below))...).trimFocus()
			return c, c.checkAddition(a, l.listed && a.hasCode())
		})
	}
	return attempts
}

// attemptsOutsideList is attempts for text that is no member of the element's
// list. Below the list it needs a semicolon, as methods do after enum constants.
func (l layout) attemptsOutsideList(a addition, below bool) []attempt {
	var ending []Splice
	if below && l.endsOpenEnum() {
		ending = []Splice{Insertion(l.End, ";")}
		if l.separator >= 0 {
			ending[0].Span = span{Start: l.separator, End: l.separator + 1}
		}
	}
	l.listed = false
	var attempts []attempt
	for _, text := range a.readings(l.indent()) {
		attempts = append(attempts, func() (*Change, error) {
			splices := l.beside(a.fragment, text, below, l.gapFor(a, below))
			if len(ending) > 0 && ending[0].Start == splices[0].Start {
				splices[0].Text = ";" + strings.TrimPrefix(splices[0].Text, ";")
			} else {
				splices = append(splices, ending...)
			}
			c := l.Apply(splices...).trimFocus()
			return c, c.checkAddition(a, false)
		})
	}
	return attempts
}

// endsOpenEnum reports whether the element is the last constant of an enum that is
// nothing but bare constants so far.
func (l layout) endsOpenEnum() bool {
	if !l.listed || l.parent < 0 || l.Symbol(l.parent).Kind != facts.Enum || l.terminator() == ";" {
		return false
	}
	members := l.members(l.parent)
	if len(members) == 0 {
		return false
	}
	first := l.Symbol(members[0])
	return !hasPrefix(first) && l.CodeAt(l.PrevCode(first.Start)) == '{' && l.isCloser(l.NextCode(l.end()))
}

// beside returns the splices that put text, a reading of from, next to the element
// with gap blank lines between. The splice with the text comes first.
func (l layout) beside(from *fragment, text string, below bool, gap int) []Splice {
	listed := l.listed && from.hasCode()
	code, comment := from.cutComment(text)
	if listed {
		code = strings.TrimRight(code, ",")
	}
	endsInValue := from.endsInValue(from.lastDeclared())
	apart := strings.Repeat("\n", 1+gap) + l.indent()
	switch {
	case l.isMarkup() && below && !l.endsLine:
		return []Splice{l.Inserting(l.End, text)}
	case l.isMarkup() && !below && !l.beginsLine:
		return []Splice{l.Inserting(l.Start, text)}
	case !below && l.beginsLine && listed:
		return []Splice{l.Inserting(l.Start, code+","+comment+apart)}
	case !below && l.beginsLine:
		return []Splice{l.Inserting(l.Start, text+apart)}
	case !below:
		return []Splice{l.Inserting(l.Start, code+l.separatorAfter(code, listed, endsInValue)+comment+" ")}
	case !l.endsLine && listed:
		return []Splice{l.Inserting(l.End, ", "+code+comment)}
	case !l.endsLine && l.separator >= 0:
		return []Splice{l.Inserting(l.separator+1, " "+code+l.separatorAfter(code, false, endsInValue)+comment)}
	case !l.endsLine:
		return []Splice{l.Inserting(l.End, l.separatorAfter(l.Bytes(l.span), false, l.endsInValue(l.symbol))+" "+text)}
	case !listed:
		return []Splice{l.Inserting(l.trailingEnd, apart+text)}
	}
	added := l.Inserting(l.trailingEnd, apart+strings.TrimSuffix(code, l.terminator())+l.terminator()+comment)
	if l.separator >= 0 {
		return []Splice{added, {span{Start: l.separator, End: l.separator + 1}, ","}}
	}
	if l.End == l.trailingEnd {
		added.Text = "," + added.Text
		return []Splice{added}
	}
	return []Splice{added, Insertion(l.End, ",")}
}

// isMarkup reports whether the element is a template's section. A separator, or
// even a space, beside one would show on the page.
func (l layout) isMarkup() bool { return l.symbol != nil && l.symbol.Kind == facts.Section }

// separatorAfter returns what must follow code for more to come on the same line.
// The brace that ends a block needs nothing; one that ends a value does.
func (l layout) separatorAfter(code string, listed, endsInValue bool) string {
	endsBlock := strings.HasSuffix(code, "}") && !endsInValue && l.separator < 0
	switch {
	case listed:
		return ","
	case strings.HasSuffix(code, ";"), endsBlock:
		return ""
	}
	return ";"
}

// endsInValue reports whether a symbol, which may be nil, ends with its value or its
// type, as `a = {}` and `a: {}` do, and not with a body.
func (d *Document) endsInValue(symbol *facts.Symbol) bool {
	switch {
	case symbol == nil:
		return false
	case symbol.Kind.IsType():
		return symbol.Kind == facts.Type
	case symbol.Kind.IsCallable() && !hasBody(symbol):
		return true
	}
	afterName := strings.TrimLeft(d.Code()[min(symbol.NameAt+len(symbol.ShortName()), symbol.End):symbol.End], spaces+"?")
	last := d.Deep().Detail.GroupClosing(symbol.End - 1)
	if last == nil || !strings.HasPrefix(afterName, ":") {
		return strings.HasPrefix(afterName, "=")
	}
	// In `a: T { … }` the braces are a body all the same.
	lead := d.Code()[:d.PrevCode(last.Start)+1]
	return strings.ContainsAny(lead[len(lead)-1:], ":=|&") || strings.HasSuffix(lead, "=>")
}

// lastDeclared returns the last symbol of the text, or nil.
func (f *fragment) lastDeclared() *facts.Symbol {
	if declared := f.DeclaredIn(f.text); len(declared) > 0 {
		return f.Symbol(declared[len(declared)-1])
	}
	return nil
}

// gapFor returns how many blank lines go between the element and an addition. The
// gap that was there moves to the addition's far side. A block never gets a
// smaller gap than that one, and other text never a larger, which lets a
// deletion tell which of the two to keep.
func (l layout) gapFor(a addition, below bool) int {
	existing, isEdge, direction := l.gapAbove(l.Start).lines, l.isFirst(), -1
	if below {
		existing, isEdge, direction = l.gapBelow(l.trailingEnd).lines, l.isLast(), +1
	}
	wanted := l.usualGap(a)
	switch {
	case l.PrevCode(l.End) < l.Start: // a comment, which must not become the addition's
		return max(wanted, 1)
	case isEdge:
		return wanted
	case isBlock(l.symbol) && isBlock(l.neighbour(direction)):
		return existing
	case a.block != nil:
		return max(existing, wanted)
	}
	return min(existing, wanted)
}

// usualGap returns the gap that the file's style puts between the two.
func (l layout) usualGap(a addition) int {
	switch {
	case a.block != nil:
		return l.blockGap(l.parent < 0, a.block)
	case isBlock(l.symbol):
		return l.blockGap(l.parent < 0, l.symbol)
	}
	if above := l.neighbour(-1); above != nil && !isBlock(above) && l.beginsLine {
		return l.gapAbove(l.Start).lines
	}
	if below := l.neighbour(+1); below != nil && !isBlock(below) && l.endsLine {
		return l.gapBelow(l.trailingEnd).lines
	}
	return 0
}

// checkAddition refuses an insertion whose text does not declare, where it was
// put, what it says. listed is whether it was put there with commas.
func (c *Change) checkAddition(a addition, listed bool) error {
	if err := c.CheckWhole(); err != nil {
		return err
	}
	if err := c.checkDeclarations(); err != nil {
		return err
	}
	declared, met := c.After.DeclaredIn(c.Focus), a.needs == ""
	parent := History{c}.Symbol(a.parent)
	for _, i := range declared {
		symbol := c.After.Symbol(i)
		met = met || symbol.ShortName() == a.needs
		leavesList := listed && !symbol.Has(facts.Listed)
		if symbol.Parent != parent || leavesList {
			return refuse("%s would not be a member of the same block as the target", symbol.Name)
		}
	}
	// Only an object has entries that are no symbols.
	inObject := parent >= 0 && c.After.Symbol(parent).Kind.IsValueOrMacro()
	if listed && !inObject && !c.coveredBy(declared) {
		return refuse("the text is no member of the list that the target is in")
	}
	if !met {
		return refuse("function %s cannot be declared there", a.needs)
	}
	if len(declared) == 1 {
		c.Subject = declared[0]
	}
	return nil
}
