package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// keys edits the entries of a data file. Text is a whole entry, as a slice shows
// one, with or without its indentation and its comma; a replacement may also be
// the value alone. keys_check.go decides which reading is right.
type keys struct {
	*Document
	*convention.Content
}

// valueNote tells the caller that text was not taken as a whole entry.
const valueNote = "took the text as the value"

func (d keys) ReplaceSymbol(i int, text string) (*Change, error) {
	old := d.Symbol(i)
	if text = d.withoutLineAround(old, trimBlankLines(text)); d.readsAs(old.Span, strings.TrimLeft(text, spaces)) {
		return d.Unchanged(old.Span, i), nil
	}
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	if text == "" {
		return nil, refuse("the text is empty; to remove %s, use op delete", old.Name)
	}
	var attempts []attempt
	for _, entry := range d.entryReadings(old, text) {
		attempts = append(attempts, func() (*Change, error) {
			c := d.Apply(d.overwriting(old, old.Head, entry))
			if bringsComment := c.After.InComment(c.Focus.Start); bringsComment {
				c = d.Apply(d.overwriting(old, old.Start, entry))
			}
			return d.checkReplacement(c, i)
		})
	}
	for _, splice := range d.valueReadings(old, text) {
		attempts = append(attempts, func() (*Change, error) { return d.checkValue(d.Apply(splice), i) })
	}
	return firstThatWorks(attempts...)
}

// overwriting returns the splice that puts text in the place of entry s from an
// offset on. If the text opens a block, the comment behind s stays on its line.
func (d keys) overwriting(s *facts.Symbol, from int, text string) Splice {
	first, rest, isLong := strings.Cut(text, "\n")
	opensBlock := first == "" || strings.ContainsAny(first[len(first)-1:], ":|>-+")
	wasOneLine := d.LineStart(s.End) <= s.Head
	if isLong && opensBlock && wasOneLine && d.Emptied != nil && d.InComment(d.NextText(s.End)) && d.NextText(s.End) < d.LineEnd(s.End) {
		return d.rewrite(span{Start: from, End: d.LineEnd(s.End)}, first+d.Text[s.End:d.LineEnd(s.End)]+"\n"+rest)
	}
	return d.rewrite(span{Start: from, End: s.End}, text)
}

// hasKey reports whether text begins with a key, and so is no mere value.
func (d keys) hasKey(text string) bool {
	alone := d.WithText(strings.TrimLeft(text, spaces))
	if len(alone.Symbols()) == 0 {
		return false
	}
	first := alone.Symbol(0)
	return first.Head == alone.NextCode(0) && !first.Has(facts.Item) && !d.isLoneWord(first)
}

// isLoneWord reports whether an entry is a word that its format takes for a key
// without a value.
func (d keys) isLoneWord(s *facts.Symbol) bool { return s.Body.Start > 0 && s.Body.Empty() && !d.Nests }

// withoutLineAround takes from text what stands on an entry's lines and is no part
// of it: the dash of the item that it opens, its comma and its comment.
func (d keys) withoutLineAround(s *facts.Symbol, text string) string {
	lead := strings.TrimLeft(d.Text[d.LineStart(s.Start):s.Start], spaces)
	if rest, has := strings.CutPrefix(strings.TrimLeft(text, spaces), lead); has && lead != "" && !s.Has(facts.Item|facts.Listed) {
		text = indentOf(text) + strings.Repeat(" ", len(lead)) + rest
	}
	if d.endsLine(s) {
		tail := strings.TrimRight(d.Text[s.End:d.LineEnd(s.End)], spaces)
		text = strings.TrimSuffix(text, tail)
	}
	return withoutComma(s, text)
}

func withoutComma(s *facts.Symbol, text string) string {
	if s.Has(facts.Listed) {
		return strings.TrimSuffix(text, ",")
	}
	return text
}

// endsLine reports whether at most a comma and a comment follow an entry on its line.
func (d keys) endsLine(s *facts.Symbol) bool { return d.holdsOnly(",", s.End, d.LineEnd(s.End)) }

// indentOfEntry is what precedes a sibling that starts a line.
func (d keys) indentOfEntry(s *facts.Symbol) string {
	if d.StartsLine(s.Head) || s.Has(facts.Listed) {
		return d.IndentAt(s.Head)
	}
	return strings.Repeat(" ", s.Head-d.LineStart(s.Head))
}

// unit is one step of the file's indentation.
func (d keys) unit() string {
	for i := range d.Symbols() {
		s := d.Symbol(i)
		outer := ""
		if s.Parent >= 0 {
			outer = d.IndentAt(d.Symbol(s.Parent).Head)
		}
		if step, ok := strings.CutPrefix(d.IndentAt(s.Head), outer); ok && step != "" {
			return step
		}
	}
	return "  "
}

// indented returns text for a place that has its first line's indentation already.
func (d keys) indented(text, indent string) string {
	own := indentOf(text)
	text = text[len(own):]
	hasLongString := strings.Contains(text, `"""`) || strings.Contains(text, "'''") || strings.Contains(text, "<![CDATA[")
	if isVerbatim := hasLongString && !strings.Contains(text, ": "); isVerbatim {
		return text
	}
	if own == "" && lostFirstIndent(text, indent) {
		return text
	}
	return reindented(text, own, indent)
}

// lostFirstIndent reports whether all of text but its first line is in its place:
// deeper than indent, but for a closing line that is level with it.
func lostFirstIndent(text, indent string) bool {
	lines := strings.Split(text, "\n")[1:]
	for i, line := range lines {
		rest, isInside := strings.CutPrefix(line, indent)
		isCloser := strings.IndexAny(rest, "}]") == 0 || strings.HasPrefix(rest, "</")
		closes := isCloser && i == len(lines)-1
		isPlaced := indentOf(rest) != "" || closes
		if staysPut := isInside && isPlaced; line != "" && !staysPut {
			return false
		}
	}
	return true
}

// entryReadings returns how text may be meant as an entry like s: as it is, or
// without the dash of an item or the owners of a dotted key.
func (d keys) entryReadings(s *facts.Symbol, text string) []string {
	indent := d.indentOfEntry(s)
	readings := []string{d.indented(text, indent)}
	switch {
	case s.Has(facts.Item) && s.Body.Start > s.Head:
		lead := d.Text[s.Head:s.Body.Start]
		if strings.Contains(lead, "\n") || s.Body.Empty() {
			lead = lead[:1] + " "
		}
		readings = append(readings, lead+d.indented(text, indent+strings.Repeat(" ", len(lead))))
	case s.Parent >= 0 && d.Symbol(s.Parent).Has(facts.Implicit) && s.NameAt > s.Head:
		readings = append(readings, d.Text[s.Head:s.NameAt]+readings[0])
	}
	return readings
}

// valueReadings returns the ways to make text the value of s: in the old one's
// place, or on lines of its own.
func (d keys) valueReadings(s *facts.Symbol, text string) []Splice {
	if s.Body.Start == 0 || s.Has(facts.Item) || d.hasKey(text) {
		return nil
	}
	indent, afterKey := d.indentOfEntry(s), d.PrevCode(s.Body.Start)+1
	if !d.Nests || s.Has(facts.Listed) || s.Body.End < s.End {
		return []Splice{d.rewrite(s.Body, d.indented(text, indent))}
	}
	deeper := indent + d.unit()
	return []Splice{
		d.overwriting(s, afterKey, " "+d.indented(text, indent)),
		d.overwriting(s, afterKey, "\n"+deeper+d.indented(text, deeper)),
	}
}

func (d keys) InsertBeside(i int, text string, after bool) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	return firstThatWorks(d.beside(i, text, after, destination{owner: d.Symbol(i).Parent, orItsOwn: true})...)
}

// beside returns the attempts to make text a neighbour of entry i.
func (d keys) beside(i int, text string, after bool, to destination) []attempt {
	s := d.Symbol(i)
	to.like = s
	var attempts []attempt
	for _, entry := range d.entryReadings(s, withoutComma(s, trimBlankLines(text))) {
		attempts = append(attempts, func() (*Change, error) {
			return d.checkEntries(d.Apply(d.placing(i, entry, after)...), to)
		})
	}
	return attempts
}

// placing returns the splices that put an entry before or after entry i.
func (d keys) placing(i int, entry string, after bool) []Splice {
	s, comma, parting := d.Symbol(i), "", d.parting(i, entry)
	if s.Has(facts.Listed) {
		comma = ","
	}
	switch {
	case !after:
		return []Splice{d.Inserting(s.Start, entry+comma+parting)}
	case !d.endsLine(s) || !strings.Contains(parting, "\n"):
		return []Splice{d.Inserting(s.End, comma+parting+entry)}
	case comma == "" || strings.Contains(d.Code()[s.End:d.LineEnd(s.End)], ","):
		return []Splice{d.Inserting(d.LineEnd(s.End), parting+entry+comma)}
	case d.LineEnd(s.End) == s.End:
		return []Splice{d.Inserting(s.End, comma+parting+entry)}
	}
	return []Splice{d.Inserting(d.LineEnd(s.End), parting+entry), Insertion(s.End, comma)}
}

// parting returns the white space between entry i and a new neighbour.
func (d keys) parting(i int, entry string) string {
	s := d.Symbol(i)
	hasEndTag := d.Nests && s.Body.End < s.End
	mayShareLine := s.Has(facts.Listed) || hasEndTag
	if mayShareLine && !d.StartsLine(s.Start) {
		if isPacked := !strings.Contains(d.Text[d.LineStart(s.Start):d.LineEnd(s.End)], " "); isPacked || !s.Has(facts.Listed) {
			return ""
		}
		return " "
	}
	previous, next := d.neighbours(i)
	isApart := func(above, below *facts.Symbol) bool {
		if above == nil || below == nil {
			return true
		}
		gap := d.NextLine(above.End)
		return d.hasHeader(above) == d.hasHeader(below) && gap < d.LineStart(d.NextText(gap))
	}
	isHeader := func(s facts.Symbol) bool { return s.Body.Start == 0 && !s.Has(facts.Implicit) }
	opensTable := !d.Nests && !s.Has(facts.Listed) && slices.ContainsFunc(d.WithText(entry).Symbols(), isHeader)
	allApart := previous != next && isApart(previous, s) && isApart(s, next)
	if opensTable || allApart {
		return "\n\n" + d.indentOfEntry(s)
	}
	return "\n" + d.indentOfEntry(s)
}

// neighbours returns the siblings before and after entry i. Either may be nil.
func (d keys) neighbours(i int) (previous, next *facts.Symbol) {
	siblings := d.children(d.Symbol(i).Parent)
	at := slices.Index(siblings, i)
	if at > 0 {
		previous = d.Symbol(siblings[at-1])
	}
	if at+1 < len(siblings) {
		next = d.Symbol(siblings[at+1])
	}
	return previous, next
}

// hasHeader reports whether an entry is a header with entries under it, and no key
// with a value. An implicit one is what its first entry is.
func (d keys) hasHeader(s *facts.Symbol) bool {
	spelt := d.Symbol(max(0, d.Deep().Enclosing(s.Head)))
	return !d.Nests && spelt.Body.Start == 0
}

func (d keys) AppendToSymbol(i int, text string) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	return firstThatWorks(d.inside(i, text)...)
}

// AppendToFile adds an entry at the top level if text is one, and otherwise lines.
func (d keys) AppendToFile(text string) (*Change, error) {
	lines := d.appendLines("\n", text)
	if d.Problem() != nil || IsBlank(d.Code()) {
		return lines, nil
	}
	c, err := firstThatWorks(d.inside(-1, text)...)
	continuesLastBlock := indentOf(trimBlankLines(text)) != ""
	prefersLines := err != nil || continuesLastBlock
	if prefersLines && lines.After.Problem() == nil && d.CheckValid(lines.After) == nil {
		return lines, nil
	}
	return c, err
}

// inside returns the attempts to make text the last entry of owner, which is -1 for
// the file. A key goes above the headers, where it is still the owner's.
func (d keys) inside(owner int, text string) []attempt {
	to, entries := destination{owner: owner}, d.children(owner)
	if len(entries) == 0 {
		return d.intoEmpty(owner, strings.TrimSuffix(trimBlankLines(text), ","))
	}
	attempts := d.beside(entries[len(entries)-1], text, true, to)
	switch header := slices.IndexFunc(entries, func(i int) bool { return d.hasHeader(d.Symbol(i)) }); {
	case header > 0:
		attempts = append(attempts, d.beside(entries[header-1], text, true, to)...)
	case header == 0:
		attempts = append(attempts, d.beside(entries[0], text, false, to)...)
	}
	return attempts
}

// intoEmpty returns the attempts to give an owner its first entry.
func (d keys) intoEmpty(owner int, text string) []attempt {
	s := &facts.Symbol{Flags: facts.Listed, Body: span{Start: d.NextCode(0), End: d.PrevCode(len(d.Text)) + 1}}
	if s.Head = s.Body.Start; owner >= 0 {
		s = d.Symbol(owner)
	}
	indent, deeper := d.indentOfEntry(s), d.indentOfEntry(s)
	if d.Nests {
		deeper += d.unit()
	}
	below := "\n" + deeper + d.indented(text, deeper)
	var splices []Splice
	switch value := Squeeze(d.Code()[s.Body.Start:s.Body.End]); {
	case d.Opened != nil && owner >= 0:
		at, tags, inside := d.Opened(d.Text, s)
		splices = append(splices, d.rewrite(at, tags[:inside]+below+"\n"+indent+strings.TrimLeft(tags[inside:], blanks)))
	case value == "{}" || value == "[]":
		room := span{Start: d.textEnd(s.Body.End - 1), End: s.Body.End - 1}
		if d.Nests && !s.Has(facts.Listed) {
			splices = append(splices, d.rewrite(span{Start: d.textEnd(s.Body.Start), End: s.Body.End}, below))
		}
		ownsLines := d.Nests && s.Has(facts.Listed) && d.StartsLine(s.Head)
		if ownsLines || d.InComment(room.Start-1) {
			splices = append(splices, d.rewrite(room, below+"\n"+indent))
		}
		splices = append(splices, d.rewrite(room, d.indented(text, indent)))
	case value == "" && owner >= 0:
		splices = append(splices, d.Inserting(d.LineEnd(s.End), below))
	default:
		return []attempt{func() (*Change, error) {
			return nil, refuse("%s is one value, with no entries; replace it, or add beside it with op after", cmp.Or(s.Name, d.Path))
		}}
	}
	var attempts []attempt
	for _, splice := range splices {
		attempts = append(attempts, func() (*Change, error) { return d.checkEntries(d.Apply(splice), destination{owner: owner}) })
	}
	return attempts
}
