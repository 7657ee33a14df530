package pack

import (
	"fmt"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/textfile"
	"code-mcp/search/locate"
)

// An excerpt is the source of one match, as slice and pack show it.
type excerpt struct {
	Path      string `json:"path"`
	Name      string `json:"name"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Hash      string `json:"hash"`
	// Dependency is the package that it lies in, if that is not the project's own.
	Dependency string `json:"dependency,omitempty"`
	// Text is exactly the span, unless numbers were asked for. It is empty when Segments stand in for it, so
	// that no stand-in can be written back by mistake.
	Text string `json:"text"`
	// Folded is set if Text is only some of the lines, each with its number.
	Folded    bool      `json:"folded,omitempty"`
	Partial   bool      `json:"partial,omitempty"`
	Signature string    `json:"signature,omitempty"`
	Segments  []segment `json:"segments,omitempty"`
	// Rest is the target of the lines that the budget left out.
	Rest string `json:"rest,omitempty"`

	// whole is the match of which match may be only some lines.
	whole, match locate.Match
	label        string // the symbol's name within its file
	note         string
	restSize     string
	indent       string // what precedes the span on its first line, if that is blank
	fold         []foldLine
	numbered     bool
}

// newExcerpt returns the whole source of a match that is no folder.
func newExcerpt(match locate.Match) excerpt {
	source, span := match.Source, match.Span()
	stored := source.Text[span.Start:span.End]
	e := excerpt{
		Path: match.Path, StartLine: match.StartLine, EndLine: match.EndLine, Hash: textfile.Hash(stored),
		Text: textfile.Detect(source.Text).Decode(stored), whole: match, match: match, Dependency: match.Dependency,
	}
	if match.Form == locate.File {
		e.Text = strings.TrimPrefix(e.Text, textfile.BOM)
	}
	if match.Clipped {
		e.note = " (end of file)"
	}
	if symbol := match.Symbol(); symbol != nil {
		e.Name, e.label = locate.Decode(source, symbol.Name), locate.Decode(source, locate.Name(source.Facts(), match.Index))
		e.Partial, e.note = source.Facts().Problem != nil, partialNote(source)
		if indent := textfile.Indent(source.Text, span.Start); textfile.LineStart(source.Text, span.Start)+len(indent) == span.Start {
			e.indent = indent
		}
	}
	if match.Moved {
		e.note += " (the trace names another function: the file has changed)"
	}
	return e
}

// excerptOf returns segment number n of a match. For 0 it returns the whole
// match, or the list of segments of a symbol that is too large.
func excerptOf(match locate.Match, n int) (excerpt, error) {
	if match.Form == locate.Folder {
		return excerpt{}, fault.New(fault.BadArgument, "%s is a folder; name a file or a symbol", match)
	}
	whole := newExcerpt(match)
	if n == 0 && match.Form != locate.Symbol {
		return whole, nil
	}
	segments := segmentsOf(match)
	switch {
	case n > max(len(segments), 1):
		return excerpt{}, fault.New(fault.BadArgument, "no segment %d: %s has %d", n, match, max(len(segments), 1))
	case segments == nil:
		return whole, nil
	case n == 0:
		whole.Text, whole.Signature, whole.Segments = "", locate.Signature(match.Source, match.Symbol(), 400), segments
		return whole, nil
	}
	part := whole.lines(segments[n-1].StartLine, segments[n-1].EndLine)
	part.note = fmt.Sprintf(" (segment %d of %d)", n, len(segments))
	return part, nil
}

// lines returns some of the excerpt's lines. Their hash is that of the lines,
// so an edit of the whole symbol that expects it is refused.
func (e excerpt) lines(first, last int) excerpt {
	part := newExcerpt(locate.Match{Form: locate.Lines, Path: e.Path, Source: e.match.Source, Index: -1, StartLine: first, EndLine: last})
	part.Name, part.whole = e.Name, e.whole
	if e.numbered {
		return part.withNumbers()
	}
	return part
}

// unsegmented returns the excerpt without its list of segments, which a fold does not need.
func (e excerpt) unsegmented() excerpt {
	e.Signature, e.Segments = "", nil
	return e
}

// withNumbers returns the excerpt with a number on every line.
func (e excerpt) withNumbers() excerpt {
	if e.Segments != nil || e.Text == "" {
		return e
	}
	lines := strings.Split(strings.ReplaceAll(e.indent+e.Text, "\r\n", "\n"), "\n")
	lines = lines[:min(len(lines), e.size())]
	for i, line := range lines {
		lines[i] = locate.Numbered(e.StartLine+i, line)
	}
	e.Text, e.indent, e.numbered = strings.Join(lines, "\n"), "", true
	return e
}

// size is the number of parts that [excerpt.first] can keep.
func (e excerpt) size() int {
	if e.Segments != nil || e.Folded {
		return len(e.Segments) + len(e.fold)
	}
	return e.EndLine - e.StartLine + 1
}

// first keeps the first n lines, or listed segments, and names the rest.
func (e excerpt) first(n int) excerpt {
	if n >= e.size() {
		return e
	}
	if e.Folded {
		return e.firstFolded(n)
	}
	kept, next := excerpt{}, e.StartLine+n
	switch {
	case e.Segments != nil:
		kept, next = e, e.Segments[n].StartLine
		kept.Segments = e.Segments[:n]
	case n > 0:
		kept = e.lines(e.StartLine, next-1)
	}
	kept.Rest, kept.restSize = fmt.Sprintf("%s:%d-%d", e.Path, next, e.EndLine), count(e.EndLine-next+1, "line")
	if e.size() == 1 && e.Segments == nil {
		kept.restSize += " of " + count(len(e.Text), "byte")
	}
	return kept
}

// isLeftOut reports whether nothing of the excerpt was kept.
func (e excerpt) isLeftOut() bool { return e.Hash == "" }

// write prints the heading and the source. A symbol's heading has no path when
// the excerpt before it is from the same file.
func (e excerpt) write(out *strings.Builder, withPath bool) {
	if !e.isLeftOut() {
		out.WriteString(reply.Inline(e.heading(withPath)) + "\n")
		e.writeBody(out)
	}
	if e.Rest != "" {
		fmt.Fprintf(out, "[cut: %s left out, %s]\n", e.restSize, reply.Inline(e.Rest))
	}
}

func (e excerpt) heading(withPath bool) string {
	place := fmt.Sprintf("%d-%d", e.StartLine, e.EndLine)
	if e.label != "" {
		place = e.label + " " + locate.LineRange(e.StartLine, e.EndLine)
	}
	switch {
	case e.EndLine == 0:
		return e.Path + " is empty"
	case withPath || e.label == "":
		place = e.Path + ":" + place
	}
	if e.Folded { // a hash would invite writing the fold back
		return place + e.note
	}
	return place + " hash " + e.Hash + e.note
}

func (e excerpt) writeBody(out *strings.Builder) {
	if e.Segments == nil {
		out.WriteString(e.indent + e.Text)
		if e.match.Form != locate.File || e.Text != "" && !strings.HasSuffix(e.Text, "\n") {
			out.WriteByte('\n')
		}
		return
	}
	out.WriteString(e.Signature + "\n")
	for i, s := range e.Segments {
		fmt.Fprintf(out, "segment %d: %d-%d %s\n", i+1, s.StartLine, s.EndLine, s.About)
	}
}
