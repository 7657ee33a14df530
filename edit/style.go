package edit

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
func (p *page) indentStyle() indentStyle { return p.indentStyleOf(span{End: len(p.Text)}) }

func (p *page) indentStyleOf(part span) indentStyle {
	if p.Language == nil {
		return indentStyle{}
	}
	var indents []string
	for at := p.nextCode(part.Start); at < part.End; at = p.nextCode(p.nextLine(at)) {
		if !p.inString(p.lineStart(at) - 1) {
			indents = append(indents, p.indentAt(at))
		}
	}
	return styleOf(indents)
}

// isBlock reports whether a symbol is the sort that blank lines set apart.
func isBlock(symbol *facts.Symbol) bool {
	return symbol != nil && symbol.Body.Start > 0 && (symbol.Kind.IsCallable() || symbol.Kind.IsType() || symbol.Kind == facts.Module)
}

// blockGap returns how many blank lines the file puts next to a block, at the
// top level or inside other symbols.
func (p *page) blockGap(topLevel bool, block *facts.Symbol) int {
	gaps := map[int]int{}
	previous := map[int]*facts.Symbol{} // by parent
	for i := range p.symbols() {
		symbol := p.symbol(i)
		before := previous[symbol.Parent]
		previous[symbol.Parent] = symbol
		if before != nil && (symbol.Parent < 0) == topLevel && isBlock(before) && before.EndLine < symbol.StartLine {
			gaps[p.gapBelow(before.End).lines]++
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
func (p *page) gapBelow(at int) gap {
	start := p.nextLine(at)
	return p.gap(start, max(start, p.lineStart(p.nextText(start))))
}

// gapAbove returns the blank lines before the line that holds an offset.
func (p *page) gapAbove(at int) gap {
	end := p.lineStart(at)
	if last := p.textEnd(end); last > p.lineStart(0) {
		return p.gap(p.nextLine(last), end)
	}
	return p.gap(p.lineStart(0), end)
}

func (p *page) gap(start, end int) gap {
	return gap{span{Start: start, End: end}, strings.Count(p.Text[start:end], "\n")}
}
