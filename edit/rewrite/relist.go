package rewrite

import "strings"

// A ListItem is one item of a list that is written anew.
type ListItem struct {
	Text string
	// Was is its index in the old list, whose comments it keeps, or -1.
	Was int
}

// Relist returns the inside of a pair of brackets with other items, in the layout
// of the old ones: their line breaks, their comments and their last comma.
func (d *Document) Relist(inside span, old []span, items []ListItem) string {
	if len(old) == 0 || len(items) == 0 {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = item.Text
		}
		return strings.Join(texts, ", ")
	}
	places, opening := d.listPlaces(inside, old)
	last := places[len(places)-1]
	usual, lineBreak := " ", d.newlineAt(inside.Start)+d.IndentAt(old[len(old)-1].Start)
	if d.StartsLine(old[len(old)-1].Start-len(last.above)) && (len(old) == 1 || d.StartsLine(old[len(old)-2].Start)) {
		usual = lineBreak
	}
	var text strings.Builder
	text.WriteString(opening)
	for i, item := range items {
		var own listPlace
		if item.Was >= 0 {
			own = places[item.Was]
		}
		space, comma := usual, ","
		switch {
		case i == len(items)-1:
			space, comma = last.space, last.comma
		case i < len(old)-1 && len(items) == len(old):
			space = places[i].space
		case items[i+1].Was > 0:
			space = places[items[i+1].Was-1].space
		}
		if own.beside != "" && !strings.Contains(space, "\n") {
			space = lineBreak
		}
		text.WriteString(own.above + item.Text + own.before + comma + own.beside + space)
	}
	return text.String() + last.below
}

// A listPlace is what stands around one item, in this order.
type listPlace struct {
	above         string // comments that lead up to it
	before, comma string // comments up to its comma, and that
	beside        string // comments that end its line
	space         string
	below         string // comments after the last item's line
}

func (d *Document) listPlaces(inside span, items []span) (places []listPlace, opening string) {
	at := min(d.NextText(inside.Start), items[0].Start)
	if lineEnd := d.LineEnd(inside.Start); lineEnd < items[0].Start { // a comment beside the bracket stays there
		at = min(d.NextText(lineEnd), items[0].Start)
	}
	opening = d.Text[inside.Start:at]
	for i, item := range items {
		p, next := listPlace{above: d.Text[at:item.Start]}, inside.End
		if i+1 < len(items) {
			next = items[i+1].Start
		}
		at = item.End
		if comma := d.NextCode(at); comma < next && d.CodeAt(comma) == ',' {
			p.before, p.comma, at = strings.TrimRight(d.Text[at:comma], " "), ",", comma+1
		}
		if lineEnd := d.LineEnd(at); lineEnd < next && !d.InComment(d.NextLine(at)-1) {
			p.beside, at = strings.TrimRight(d.Text[at:lineEnd], " \t"), lineEnd
		}
		end := min(d.NextText(at), next)
		p.space, at = d.Text[at:end], end
		if i == len(items)-1 {
			p.below = d.Text[at:next]
		}
		places = append(places, p)
	}
	return places, opening
}

// Narrowed returns the splice that puts text in the place of a span and leaves alone
// the whole words that both start and end with, so that they keep their history.
func (d *Document) Narrowed(s span, text string) Splice {
	old := d.Bytes(s)
	head, tail := 0, 0
	for head < min(len(old), len(text)) && old[head] == text[head] {
		head++
	}
	splits := func(t string, at int) bool { return at > 0 && at < len(t) && IsWordByte(t[at-1]) && IsWordByte(t[at]) }
	for splits(old, head) || splits(text, head) {
		head--
	}
	for tail < min(len(old), len(text))-head && old[len(old)-1-tail] == text[len(text)-1-tail] {
		tail++
	}
	for tail > 0 && (splits(old, len(old)-tail) || splits(text, len(text)-tail)) {
		tail--
	}
	return Splice{Span: span{Start: s.Start + head, End: s.End - tail}, Text: text[head : len(text)-tail]}
}
