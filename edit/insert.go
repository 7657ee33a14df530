package edit

import (
	"strings"

	"code-mcp/lexers/facts"
)

// An addition is text to be inserted beside or inside a symbol.
type addition struct {
	*sketch
	// block is the first function or type that it declares, if there is one.
	block *facts.Symbol
	// needs is the name of a function that it would declare on its own, and so
	// must declare wherever it goes.
	needs string
	// parent is the symbol that it must end up in, or -1.
	parent int
}

// newAddition scans text as it would stand at an offset inside parent.
func (p *page) newAddition(text string, at, parent int) addition {
	a := addition{sketch: p.sketchAt(at, text), parent: parent}
	for _, i := range a.declaredIn(a.text) {
		if a.block == nil && isBlock(a.symbol(i)) {
			a.block = a.symbol(i)
		}
	}
	alone := p.sketchAtTopLevel(text)
	if declared := alone.declaredIn(alone.text); len(declared) > 0 {
		if first := alone.symbol(declared[0]); first.Kind.IsCallable() && isBlock(first) && first.Head != first.NameAt && first.Start <= alone.nextCode(alone.text.Start) {
			a.needs = first.ShortName()
			if a.block == nil {
				a.block = first
			}
		}
	}
	return a
}

// sketchAtTopLevel scans text after the last symbol of the file.
func (p *page) sketchAtTopLevel(text string) *sketch {
	at := len(p.Text)
	if top := p.children(-1); len(top) > 0 {
		at = p.slotOf(top[len(top)-1]).statement().last
	}
	return p.sketchAt(at, strings.TrimLeft(text, spaces))
}

// insertBeside puts text above or below symbol i.
func (p *page) insertBeside(i int, text string, below bool) (*change, error) {
	if err := p.checkSound(); err != nil {
		return nil, err
	}
	if text = trimBlankLines(text); text == "" {
		return nil, badArgument("the text is blank; to add blank lines, target a line range")
	}
	at := p.slotOf(i).withLeadingWords()
	a := p.newAddition(text, at.Start, at.parent)
	if !below && a.attaches() {
		return at.attach(a)
	}
	attempts := at.attempts(a, below)
	if inLine := at; !at.opens && at.closes { // the end of the line may be the end of its block
		inLine.closes = false
		attempts = append(attempts, inLine.attempts(a, below)...)
	}
	if whole := at.statement(); whole.span != at.span || at.listed {
		attempts = append(attempts, whole.attemptsOutsideList(a, below)...)
	}
	return firstThatWorks(attempts...)
}

// attaches reports whether the text is only comments or decorators, which
// belong to the symbol below them.
func (a addition) attaches() bool {
	next := a.Deep().Enclosing(a.nextCode(a.text.End))
	return len(a.declaredIn(a.text)) == 0 && (!a.hasCode() || next >= 0 && a.text.Holds(a.symbol(next).Decorators))
}

// attach puts comments above a symbol, and decorators below its comment.
func (s slot) attach(a addition) (*change, error) {
	at := s.Start
	if a.hasCode() {
		at = s.symbol.Decorators
	}
	after := "\n" + s.indent()
	if !s.startsLine(at) {
		after = " "
	}
	c := s.change(s.inserting(at, a.readings(s.indent())[0]+after)).trimFocus()
	if err := c.checkWhole(); err != nil {
		return nil, err
	}
	to, _ := c.follow(s.symbol.NameAt)
	c.subject = c.after.symbolNamedAt(to.Start, s.symbol.Kind)
	return c, nil
}

// attempts returns the ways to put an addition next to the slot, as one more
// member of its list if it is in one.
func (s slot) attempts(a addition, below bool) []attempt {
	var attempts []attempt
	for _, text := range a.readings(s.indent()) {
		attempts = append(attempts, func() (*change, error) {
			c := s.change(s.beside(a.sketch, text, below, s.gapFor(a, below))...).trimFocus()
			return c, c.checkAddition(a, s.listed && a.hasCode())
		})
	}
	return attempts
}

// attemptsOutsideList is attempts for text that is no member of the slot's
// list. Below the list it needs a semicolon, as methods do after enum constants.
func (s slot) attemptsOutsideList(a addition, below bool) []attempt {
	var ending []splice
	if below && s.endsOpenEnum() {
		ending = []splice{insertion(s.End, ";")}
		if s.separator >= 0 {
			ending[0].span = span{Start: s.separator, End: s.separator + 1}
		}
	}
	s.listed = false
	var attempts []attempt
	for _, text := range a.readings(s.indent()) {
		attempts = append(attempts, func() (*change, error) {
			splices := s.beside(a.sketch, text, below, s.gapFor(a, below))
			if len(ending) > 0 && ending[0].Start == splices[0].Start {
				splices[0].text = ";" + strings.TrimPrefix(splices[0].text, ";")
			} else {
				splices = append(splices, ending...)
			}
			c := s.change(splices...).trimFocus()
			return c, c.checkAddition(a, false)
		})
	}
	return attempts
}

// endsOpenEnum reports whether the slot is the last constant of an enum that is
// nothing but bare constants so far.
func (s slot) endsOpenEnum() bool {
	if !s.listed || s.parent < 0 || s.page.symbol(s.parent).Kind != facts.Enum || s.terminator() == ";" {
		return false
	}
	members := s.members(s.parent)
	if len(members) == 0 {
		return false
	}
	first := s.page.symbol(members[0])
	return first.Head == first.NameAt && s.codeAt(s.prevCode(first.Start)) == '{' && isCloser(s.codeAt(s.nextCode(max(s.End, s.separator+1))))
}

// beside returns the splices that put text, a reading of from, next to the slot
// with gap blank lines between. The splice with the text comes first.
func (s slot) beside(from *sketch, text string, below bool, gap int) []splice {
	listed := s.listed && from.hasCode()
	code, comment := from.cutComment(text)
	if listed {
		code = strings.TrimRight(code, ",")
	}
	apart := strings.Repeat("\n", 1+gap) + s.indent()
	switch {
	case !below && s.opens && listed:
		return []splice{s.inserting(s.Start, code+","+comment+apart)}
	case !below && s.opens:
		return []splice{s.inserting(s.Start, text+apart)}
	case !below:
		return []splice{s.inserting(s.Start, code+s.joint(code, listed)+comment+" ")}
	case !s.closes && listed:
		return []splice{s.inserting(s.End, ", "+code+comment)}
	case !s.closes && s.separator >= 0:
		return []splice{s.inserting(s.separator+1, " "+code+s.joint(code, false)+comment)}
	case !s.closes:
		return []splice{s.inserting(s.End, s.joint(s.bytes(s.span), false)+" "+text)}
	case !listed:
		return []splice{s.inserting(s.last, apart+text)}
	}
	added := s.inserting(s.last, apart+strings.TrimSuffix(code, s.terminator())+s.terminator()+comment)
	if s.separator >= 0 {
		return []splice{added, {span{Start: s.separator, End: s.separator + 1}, ","}}
	}
	if s.End == s.last {
		added.text = "," + added.text
		return []splice{added}
	}
	return []splice{added, insertion(s.End, ",")}
}

// joint returns what must follow code for more to come on the same line.
func (s slot) joint(code string, listed bool) string {
	switch {
	case listed:
		return ","
	case strings.HasSuffix(code, ";"), strings.HasSuffix(code, "}") && s.separator < 0:
		return ""
	}
	return ";"
}

// gapFor returns how many blank lines go between the slot and an addition. The
// gap that was there moves to the addition's far side. A block never gets a
// smaller gap than that one, and other text never a larger, which lets a
// deletion tell which of the two to keep.
func (s slot) gapFor(a addition, below bool) int {
	existing, isEdge, direction := s.gapAbove(s.Start).lines, s.isFirst(), -1
	if below {
		existing, isEdge, direction = s.gapBelow(s.last).lines, s.isLast(), +1
	}
	wanted := s.usualGap(a)
	switch {
	case s.prevCode(s.End) < s.Start: // a comment, which must not become the addition's
		return max(wanted, 1)
	case isEdge:
		return wanted
	case isBlock(s.symbol) && isBlock(s.neighbour(direction)):
		return existing
	case a.block != nil:
		return max(existing, wanted)
	}
	return min(existing, wanted)
}

// usualGap returns the gap that the file's style puts between the two.
func (s slot) usualGap(a addition) int {
	switch {
	case a.block != nil:
		return s.blockGap(s.parent < 0, a.block)
	case isBlock(s.symbol):
		return s.blockGap(s.parent < 0, s.symbol)
	}
	if above := s.neighbour(-1); above != nil && !isBlock(above) && s.opens {
		return s.gapAbove(s.Start).lines
	}
	if below := s.neighbour(+1); below != nil && !isBlock(below) && s.closes {
		return s.gapBelow(s.last).lines
	}
	return 0
}

// checkAddition refuses an insertion whose text does not declare, where it was
// put, what it says. listed is whether it was put there with commas.
func (c *change) checkAddition(a addition, listed bool) error {
	if err := c.checkWhole(); err != nil {
		return err
	}
	if err := c.checkDeclarations(); err != nil {
		return err
	}
	declared, met := c.after.declaredIn(c.focus), a.needs == ""
	parent := trail{c}.symbol(a.parent)
	for _, i := range declared {
		symbol := c.after.symbol(i)
		met = met || symbol.ShortName() == a.needs
		if symbol.Parent != parent || listed && !symbol.Has(facts.Listed) {
			return refuse("%s would not be a member of the same block as the target", symbol.Name)
		}
	}
	// Only an object has entries that are no symbols.
	if listed && !c.coveredBy(declared) && (parent < 0 || c.after.symbol(parent).Kind < facts.Constant) {
		return refuse("the text is no member of the list that the target is in")
	}
	if !met {
		return refuse("function %s cannot be declared there", a.needs)
	}
	if len(declared) == 1 {
		c.subject = declared[0]
	}
	return nil
}
