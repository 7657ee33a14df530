package pack

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// foldWidth is the most of one line that a fold shows. Longer ones are data.
const foldWidth = 400

// A foldLine is one line that a fold keeps.
type foldLine struct {
	number int
	text   string
}

// A folding reduces a match to some lines and those that say where they stand:
//
//	12	def pay(order):          the signature
//	20	    if order.is_late:    the header of a block
//	23	        charge(order)    the line that was asked for
type folding struct {
	match locate.Match
	lines *textfile.Lines
	deep  *facts.File
	// headers gives each line the one that it is indented under, or that it continues.
	headers map[int]int
	// placed are the lines whose headers are kept already.
	placed map[int]bool
	kept   map[int]foldLine
}

func newFolding(match locate.Match) *folding {
	f := &folding{match: match, lines: textfile.NewLines(match.Source.Text), deep: match.Source.Deep(), placed: map[int]bool{}, kept: map[int]foldLine{}}
	f.findHeaders()
	return f
}

// foldMatching returns the excerpt with only the lines that match.
func (e excerpt) foldMatching(pattern *regexp.Regexp) (excerpt, error) {
	f := newFolding(e.match)
	for line := e.StartLine; line <= e.EndLine; line++ {
		if at := pattern.FindStringIndex(f.text(line)); at != nil {
			f.show(line, at[0])
		}
	}
	if len(f.kept) == 0 {
		return excerpt{}, fault.New(fault.NotFound, "no line of %s matches", e.match)
	}
	return e.foldedTo(f.result()), nil
}

// foldAt returns the excerpt with only one of its lines.
func (e excerpt) foldAt(line int) excerpt {
	f := newFolding(e.match)
	f.show(line, 0)
	return e.foldedTo(f.result())
}

func (e excerpt) foldedTo(lines []foldLine) excerpt {
	var texts []string
	for _, line := range lines {
		texts = append(texts, locate.Numbered(line.number, line.text))
	}
	e.Folded, e.fold, e.Text, e.indent = true, lines, strings.Join(texts, "\n"), ""
	return e
}

// firstFolded keeps the first n lines of a fold, and names the rest.
func (e excerpt) firstFolded(n int) excerpt {
	kept := excerpt{}
	if n > 0 {
		kept = e.foldedTo(e.fold[:n])
	}
	kept.Rest, kept.restSize = fmt.Sprintf("%s:%d-%d", e.Path, e.fold[n].number, e.EndLine), count(len(e.fold)-n, "folded line")
	return kept
}

func (f *folding) text(line int) string { return locate.Line(f.match.Source, f.lines, line) }

// codeStart returns the offset of the first byte of a line that is not blank.
func (f *folding) codeStart(line int) int {
	start := f.lines.Start(line)
	return start + len(textfile.Indent(f.match.Source.Text, start))
}

// findHeaders goes by indentation, which is how a reader of any language sees blocks.
func (f *folding) findHeaders() {
	type block struct{ line, indent int }
	var open []block
	f.headers = map[int]int{}
	for line := f.match.StartLine; line <= f.match.EndLine; line++ {
		start := f.codeStart(line)
		indent, code := start-f.lines.Start(line), strings.TrimSpace(f.text(line))
		isProse := holds(f.deep.Detail.Comments, start) || holds(f.deep.Detail.Strings, f.lines.Start(line)-1)
		if code == "" || isProse {
			if at := sort.Search(len(open), func(i int) bool { return open[i].indent >= indent }); at > 0 {
				f.headers[line] = open[at-1].line
			}
			continue
		}
		closes := indent + when(continuesBlock(code), 1) // the blocks this deep or deeper
		for len(open) > 0 && open[len(open)-1].indent >= closes {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			f.headers[line] = open[len(open)-1].line
		}
		open = append(open, block{line, indent})
	}
}

// continuesBlock reports whether a line means little without the one before it
// at its own depth, as "} else {" and a brace alone do.
func continuesBlock(code string) bool {
	word := code[:len(code)-len(strings.TrimLeft(code, "abcdefghijklmnopqrstuvwxyz_"))]
	return strings.ContainsAny(code[:1], ")]}") || code == "{" || word == "else" || word == "elif" || word == "elsif"
}

// show keeps a line with all that it stands under. column is what matters in a long one.
func (f *folding) show(line, column int) {
	f.keep(line, column)
	start := f.codeStart(line)
	for at := f.deep.Enclosing(start); at >= 0; at = f.deep.Symbols[at].Parent {
		f.keepSignature(&f.deep.Symbols[at])
	}
	// A bracket also finds the header that is no less indented than its block.
	for group := f.deep.Detail.GroupAround(start); group != nil; group = f.deep.Detail.Outer(group) {
		f.keepHeader(f.lines.At(group.Start))
	}
	f.keepHeader(f.headers[line])
}

// keepSignature keeps the head of a symbol, on one line however many it takes.
func (f *folding) keepSignature(symbol *facts.Symbol) {
	if symbol.Line < f.match.StartLine || f.placed[symbol.Line] {
		return
	}
	f.keepHeader(symbol.Line)
	last := f.lines.At(max(symbol.NameAt, symbol.HeadEnd-1))
	if last == symbol.Line || !symbol.Kind.IsCallable() {
		return
	}
	source := f.match.Source
	f.kept[symbol.Line] = foldLine{symbol.Line, textfile.Indent(source.Text, symbol.NameAt) + locate.Signature(source, symbol, foldWidth)}
	for line := symbol.Line; line <= last; line++ {
		f.placed[line] = true
	}
}

// keepHeader keeps a line and those that it stands under, but not brackets alone.
func (f *folding) keepHeader(line int) {
	for ; line >= f.match.StartLine && !f.placed[line]; line = f.headers[line] {
		if f.placed[line] = true; strings.Trim(f.text(line), " \t()[]{}:") != "" {
			f.keep(line, 0)
		}
	}
}

func (f *folding) keep(line, column int) {
	if _, known := f.kept[line]; known {
		return
	}
	text := f.text(line)
	if len(text) > foldWidth {
		text = locate.LineText(f.match.Source, min(f.lines.Start(line)+column, f.lines.End(line)), foldWidth)
	}
	f.kept[line] = foldLine{line, text}
}

// result returns the kept lines in order, with the signature of a symbol.
func (f *folding) result() []foldLine {
	if symbol := f.match.Symbol(); symbol != nil {
		f.keepSignature(symbol)
	}
	return slices.SortedFunc(maps.Values(f.kept), func(a, b foldLine) int { return a.number - b.number })
}
