package pack

import (
	"slices"
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/internal/tokens"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

const (
	// maxWholeTokens is the most that a symbol may cost and still come whole.
	maxWholeTokens = 4000
	// segmentTokens is the size that segments aim to stay under.
	segmentTokens = 2000
)

// A segment is a run of whole lines of a large symbol.
type segment struct {
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
	// About is its first and last member, or else its first statement.
	About string `json:"about"`
}

// segmentsOf cuts a match into segments that together cover it. One that is
// small enough to come whole gives nil.
func segmentsOf(match locate.Match) []segment {
	span := match.Span()
	if tokens.Fits(locate.Decode(match.Source, match.Source.Text[span.Start:span.End]), maxWholeTokens) {
		return nil
	}
	c := newCutter(match)
	var segments []segment
	for first := match.StartLine; first <= match.EndLine; {
		next := c.nextCut(first)
		segments = append(segments, segment{first, next - 1, c.about(first, next-1)})
		first = next
	}
	if len(segments) == 1 {
		return nil // one long line
	}
	return segments
}

// A cutter chooses the lines at which a match's segments start.
type cutter struct {
	match locate.Match
	lines *textfile.Lines
	// before[i] is the cost of the match's first i lines.
	before []int
	// starts maps each line that a segment may well start on to the offset of
	// the statement there, which comments above it may come before.
	starts map[int]int
}

func newCutter(match locate.Match) *cutter {
	text := match.Source.Text
	c := &cutter{match: match, lines: textfile.NewLines(text), before: []int{0}, starts: map[int]int{}}
	for line := match.StartLine; line <= match.EndLine; line++ {
		cost := tokens.Count(strings.ToValidUTF8(text[c.lines.Start(line):c.lines.Start(line+1)], "?"))
		c.before = append(c.before, c.before[len(c.before)-1]+cost)
	}
	deep := match.Source.Deep()
	span := match.Span()
	for _, offset := range deep.Detail.Statements {
		if span.Holds(offset) {
			c.starts[c.lineAbove(deep, offset)] = offset
		}
	}
	for i := range deep.Symbols {
		if symbol := &deep.Symbols[i]; span.Holds(symbol.Start) && c.beginsLine(symbol.Start) {
			c.starts[c.lineAbove(deep, symbol.Start)] = symbol.Head
		}
	}
	return c
}

func (c *cutter) beginsLine(offset int) bool {
	text := c.match.Source.Text
	return textfile.LineStart(text, offset)+len(textfile.Indent(text, offset)) == offset
}

// lineAbove returns the first line of the statement at offset, counting the
// decorators and comments that belong with it.
func (c *cutter) lineAbove(deep *facts.File, offset int) int {
	if at := deep.Enclosing(offset); at >= 0 && offset <= deep.Symbols[at].Head {
		offset = deep.Symbols[at].Start
	}
	comments := deep.Detail.Comments
	next, _ := slices.BinarySearchFunc(comments, offset, func(s facts.Span, offset int) int { return s.Start - offset })
	for _, comment := range slices.Backward(comments[:next]) {
		if !c.beginsLine(comment.Start) || c.lines.At(comment.End-1) != c.lines.At(offset)-1 {
			break
		}
		offset = comment.Start
	}
	return c.lines.At(offset)
}

// cost returns the tokens of the lines from first up to, not including, next.
func (c *cutter) cost(first, next int) int {
	return c.before[next-c.match.StartLine] - c.before[first-c.match.StartLine]
}

// nextCut returns the line after the segment that starts on first. Only a
// statement too large for any segment is cut inside.
func (c *cutter) nextCut(first int) int {
	end := c.match.EndLine + 1
	rest := c.cost(first, end)
	if rest <= segmentTokens {
		return end
	}
	// Share out the rest evenly, so that the last segment is no stub.
	size := min(segmentTokens, rest*2/3)
	for _, try := range []struct {
		least, most int
		statement   bool
	}{{size / 3, size, true}, {size / 3, maxWholeTokens, true}, {size / 2, size, false}, {0, size, false}} {
		if line := c.shallowest(first, try.least, try.most, try.statement); line > 0 {
			return line
		}
	}
	return first + 1
}

// shallowest returns the least indented line, the latest of equals, at which a
// cut gives a segment of between least and most tokens; or 0.
func (c *cutter) shallowest(first, least, most int, statement bool) int {
	text := c.match.Source.Text
	best, bestIndent := 0, 0
	for line := first + 1; line <= c.match.EndLine && c.cost(first, line) <= most; line++ {
		code := strings.TrimSpace(text[c.lines.Start(line):c.lines.End(line)])
		if c.cost(first, line) < least || code == "" || strings.ContainsAny(code[:1], ")]}") {
			continue
		}
		_, isStart := c.starts[line]
		if statement && !isStart && !c.startsItem(line) {
			continue
		}
		// An item wins only if the statements here lie inside the items of its list.
		if indent := 2*len(textfile.Indent(text, c.lines.Start(line))) + when(!isStart, 1); best == 0 || indent <= bestIndent {
			best, bestIndent = line, indent
		}
	}
	return best
}

// startsItem reports whether the line before this one ends in a comma of code.
func (c *cutter) startsItem(line int) bool {
	comma := c.lines.End(line-1) - 1
	if comma < 0 || c.match.Source.Text[comma] != ',' {
		return false
	}
	detail := c.match.Source.Deep().Detail
	return !holds(detail.Strings, comma) && !holds(detail.Comments, comma)
}

// holds reports whether one of some spans, in source order, holds the offset.
func holds(spans []facts.Span, offset int) bool {
	at, _ := slices.BinarySearchFunc(spans, offset, func(s facts.Span, offset int) int { return s.End - 1 - offset })
	return at < len(spans) && spans[at].Holds(offset)
}

func (c *cutter) about(first, last int) string {
	source := c.match.Source
	var members []string
	for i := range source.Facts().Symbols {
		symbol := &source.Facts().Symbols[i]
		if symbol.Parent == c.match.Index && first <= symbol.Line && symbol.Line <= last {
			members = append(members, locate.Decode(source, symbol.ShortName()))
		}
	}
	if len(members) > 1 {
		return members[0] + " … " + members[len(members)-1]
	}
	offset, ok := c.starts[first]
	if first == c.match.StartLine && c.match.Form == locate.Symbol {
		return "from the top"
	} else if !ok {
		offset = c.lines.Start(first)
	}
	return locate.LineText(source, offset, 60)
}
