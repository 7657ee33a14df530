package impact

import (
	"strings"

	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

const (
	// maxCallLines is how far a call's arguments are shown. Beyond it, one of them is a function's body.
	maxCallLines = 15
	contextWidth = 400
)

// A passage is some whole lines of a file.
type passage struct {
	first int
	lines []string
}

func (p passage) last() int { return p.first + len(p.lines) - 1 }

// numbered returns the lines that come after this one, each with its number.
func (p passage) numbered(after int) string {
	var text strings.Builder
	for i, line := range p.lines {
		if p.first+i > after && line != "" {
			text.WriteString(locate.Numbered(p.first+i, line) + "\n")
		}
	}
	return text.String()
}

// passageAround returns the lines around a reference, within its symbol. They
// hold all of a call's arguments, since an edit of it needs those.
func passageAround(source *index.Source, ref graph.Reference, margin int) passage {
	lines := textfile.NewLines(source.Text)
	first, last := ref.Line-margin, ref.Line+margin
	if isOverride(ref.Relation) || ref.Relation == facts.AsImport {
		first, last = ref.Line, ref.Line
	}
	if arguments := argumentsAfter(source, ref.At+len(ref.Name)); arguments != nil {
		last = max(last, min(lines.At(arguments.End-1), ref.Line+maxCallLines))
	}
	if ref.From.File != nil {
		symbol := ref.From.Symbol()
		first, last = max(first, min(ref.Line, lines.At(symbol.Decorators))), min(last, symbol.EndLine)
	}
	p := passage{first: max(first, 1)}
	for line := p.first; line <= min(last, lines.Count()); line++ {
		p.lines = append(p.lines, locate.Clip(locate.Line(source, lines, line), contextWidth))
	}
	return p
}

// argumentsAfter returns the last bracket that opens on the rest of a line, of those that no other there holds.
func argumentsAfter(source *index.Source, offset int) *facts.Group {
	if offset >= len(source.Text) {
		return nil
	}
	detail, end := source.Deep().Detail, textfile.LineEnd(source.Text, offset)
	var found *facts.Group
	for at := offset; at < end; at++ {
		group := detail.GroupOpening(at)
		if group == nil {
			continue
		}
		// A brace after the parentheses opens a block, and is no argument.
		if found != nil && group.Bracket != facts.Parens {
			break
		}
		found, at = group, max(at, group.End-1)
	}
	return found
}
