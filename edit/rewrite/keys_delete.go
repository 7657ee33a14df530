package rewrite

import (
	"strings"

	"code-mcp/lexers/facts"
)

func (d keys) DeleteSymbol(i int) (*Change, error) {
	if err := d.CheckScans(); err != nil {
		return nil, err
	}
	for owner := d.Symbol(i).Parent; owner >= 0 && d.Symbol(owner).Has(facts.Implicit) && len(d.children(owner)) == 1; {
		i, owner = owner, d.Symbol(owner).Parent // it is spelt nowhere else
	}
	c := d.Apply(d.removal(i)...)
	if s := d.Symbol(i); s.Start < s.Head {
		c.Notes = []string{"with the comment above it"}
	}
	return c, d.checkOthers(c, d.Symbol(i).Parent)
}

func (d keys) removal(i int) []Splice {
	s := d.Symbol(i)
	previous, next := d.neighbours(i)
	ownsLines, isAlone := d.StartsLine(s.Start) && d.endsLine(s), previous == nil && next == nil
	ofLines := d.removalWithGap(s.Span, next == nil)
	switch {
	case s.Has(facts.Listed):
		return d.removalFromList(s, isAlone, ofLines)
	case isAlone && d.Emptied != nil && s.Parent >= 0 && ownsLines:
		return []Splice{ofLines, Insertion(d.PrevCode(s.Start)+1, d.Emptied(d.Text, s))}
	case isAlone && d.Emptied != nil && s.Parent >= 0:
		return []Splice{{span{Start: d.textEnd(s.Start), End: d.LineEnd(s.End)}, d.Emptied(d.Text, s)}}
	case isAlone && d.Emptied != nil && s.Has(facts.Item):
		return []Splice{{s.Span, strings.TrimSpace(d.Emptied(d.Text, s))}}
	case ownsLines:
		return []Splice{ofLines}
	case d.endsLine(s) && next != nil: // the next entry moves up, behind the item's dash
		return []Splice{Removal(s.Start, d.NextText(d.LineEnd(s.End)))}
	}
	return []Splice{Removal(s.Start, s.End)}
}

// removalFromList takes an entry out with one comma, so that the list ends in one
// only if it did before.
func (d keys) removalFromList(s *facts.Symbol, isAlone bool, ofLines Splice) []Splice {
	before, after := d.PrevCode(s.Start), d.NextCode(s.End)
	hasComma, ownsLines := d.CodeAt(after) == ',', d.StartsLine(s.Start) && d.endsLine(s)
	end := s.End
	if hasComma {
		end = after + 1
	}
	isInBrackets := strings.IndexByte("[{", d.CodeAt(before)) >= 0
	switch {
	case isAlone && isInBrackets && d.textEnd(s.Start) == before+1 && strings.IndexByte("]}", d.CodeAt(d.NextText(end))) >= 0:
		return []Splice{Removal(before+1, d.NextText(end))}
	case ownsLines && hasComma && after < ofLines.End:
		return []Splice{ofLines}
	case hasComma:
		return []Splice{Removal(s.Start, d.NextText(end))}
	case ownsLines && d.CodeAt(before) == ',':
		return []Splice{ofLines, Removal(before, before+1)}
	case ownsLines:
		return []Splice{ofLines}
	case d.CodeAt(before) == ',' && IsBlank(d.Text[before+1:s.Start]):
		return []Splice{Removal(before, s.End)}
	case d.CodeAt(before) == ',':
		return []Splice{Removal(s.Start, s.End), Removal(before, before+1)}
	}
	return []Splice{Removal(s.Start, s.End)}
}
