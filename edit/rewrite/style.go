package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// An indentStyle is how some lines are indented.
type indentStyle struct {
	// unit is one step, or "" if no line is indented.
	unit string
	// pure is false if a fair share of the lines use the other character.
	pure bool
}

func (s indentStyle) tabs() bool { return s.unit == "\t" }

func styleOf(indents []string) indentStyle {
	tabbed, spaced, previous := 0, 0, 0
	steps := map[int]int{}
	for _, indent := range indents {
		if strings.HasPrefix(indent, "\t") {
			tabbed++
			continue
		}
		if indent != "" {
			spaced++
		}
		if step := len(indent) - previous; 2 <= step && step <= 4 {
			steps[step]++
		}
		previous = len(indent)
	}
	const strayShare = 20
	switch {
	case tabbed+spaced == 0:
		return indentStyle{}
	case tabbed >= spaced:
		return indentStyle{"\t", spaced*strayShare < tabbed}
	}
	return indentStyle{strings.Repeat(" ", commonest(steps, 4)), tabbed*strayShare < spaced}
}

// commonest returns the key with the highest count, the larger one in a tie.
func commonest(counts map[int]int, otherwise int) int {
	if len(counts) == 0 {
		return otherwise
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b int) int { return cmp.Or(counts[a]-counts[b], a-b) })
}

// indentStyle returns the style of the file's code. Text that we do not scan
// has none, since white space there may be data.
func (d *Document) indentStyle() indentStyle { return d.indentStyleOf(span{End: len(d.Text)}) }

func (d *Document) indentStyleOf(part span) indentStyle {
	if d.Language == nil {
		return indentStyle{}
	}
	var indents []string
	for at := d.NextCode(part.Start); at < part.End; at = d.NextCode(d.NextLine(at)) {
		if !d.InString(d.LineStart(at) - 1) {
			indents = append(indents, d.IndentAt(at))
		}
	}
	return styleOf(indents)
}

// isBlock reports whether a symbol is the sort that blank lines set apart.
func isBlock(symbol *facts.Symbol) bool {
	if symbol == nil || !hasBody(symbol) {
		return false
	}
	return symbol.Kind.IsCallable() || symbol.Kind.IsType() || symbol.Kind == facts.Module
}

// blockGap returns how many blank lines the file puts next to a block, at the
// top level or inside other symbols.
func (d *Document) blockGap(topLevel bool, block *facts.Symbol) int {
	gaps := map[int]int{}
	previous := map[int]*facts.Symbol{} // by parent
	for i := range d.Symbols() {
		symbol := d.Symbol(i)
		before := previous[symbol.Parent]
		previous[symbol.Parent] = symbol
		if before != nil && (symbol.Parent < 0) == topLevel && isBlock(before) && before.EndLine < symbol.StartLine {
			gaps[d.gapBelow(before.End).lines]++
		}
	}
	usual := 1
	if topLevel && block.Body.End == block.End {
		usual = 2 // with no bracket to close it, a block needs more room
	}
	return commonest(gaps, usual)
}

// A gap is a run of blank lines.
type gap struct {
	span
	lines int
}

// gapBelow returns the blank lines after the line that holds an offset.
func (d *Document) gapBelow(at int) gap {
	start := d.NextLine(at)
	return d.gap(start, max(start, d.LineStart(d.NextText(start))))
}

// gapAbove returns the blank lines before the line that holds an offset.
func (d *Document) gapAbove(at int) gap {
	end := d.LineStart(at)
	if last := d.textEnd(end); last > d.LineStart(0) {
		return d.gap(d.NextLine(last), end)
	}
	return d.gap(d.LineStart(0), end)
}

func (d *Document) gap(start, end int) gap {
	return gap{span{Start: start, End: end}, strings.Count(d.Text[start:end], "\n")}
}
