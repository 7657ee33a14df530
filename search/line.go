package search

import (
	"strings"

	"code-mcp/index"
	"code-mcp/internal/secret"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/grep"
)

// A Line is a line of a file, as UTF-8, with the symbol around it.
type Line struct {
	grep.Line
	Symbol *facts.Symbol // nil outside all symbols
}

// Excerpt returns about width bytes of the line around its match, without indentation.
func (l Line) Excerpt(width int) string {
	text := strings.TrimLeft(l.Text, " \t")
	return clip(strings.TrimRight(text, " \t"), l.Column-(len(l.Text)-len(text)), width)
}

// A File is a file's text, ready to be shown by lines.
type File struct {
	*index.File
	// Source is nil for a file that the index skips, which has no symbols.
	Source *index.Source
	// Secret is set if its values must not be shown. Its lines come masked.
	Secret bool

	text          string // as UTF-8
	lines, stored *textfile.Lines
}

// open reads a file for a query. One that has vanished is empty.
func (s scope) open(f *index.File) *File {
	file := &File{File: f}
	if f.Skipped != "" {
		file.text, _ = (&index.TextReader{Repo: s.snapshot.Repo()}).Read(f)
	} else if source, err := s.snapshot.Source(f); err == nil {
		file.Source, file.stored = source, textfile.NewLines(source.Text)
		file.text = decode(source.Text, source.Text)
	}
	file.lines = textfile.NewLines(file.text)
	file.Secret = s.hides(f.Path, file.text)
	isUnasked := f.IsBulk() && s.written != f.Path
	if hasNoKeys := isUnasked || file.Secret; hasNoKeys && file.Source != nil {
		file.Source = file.Source.WithoutKeys()
	}
	return file
}

// place gives a line its symbol, and masks it if need be.
func (f *File) place(line grep.Line) Line {
	placed := Line{Line: line}
	if f.Source != nil {
		// Indentation and a line's ending lie outside the symbol that the line declares.
		start, end := f.stored.Start(line.Number), f.stored.End(line.Number)
		indent := len(line.Text) - len(strings.TrimLeft(line.Text, " \t"))
		at := max(start, min(start+max(line.Column, indent), end-1))
		if i := f.Source.Facts().Enclosing(at); i >= 0 {
			placed.Symbol = &f.Source.Facts().Symbols[i]
		}
	}
	placed.Text = f.masked(line.Text)
	return placed
}

func (f *File) masked(line string) string {
	if f.Secret {
		return secret.Mask(line)
	}
	return line
}

// Around returns a line with up to n lines on each side, within its symbol.
func (f *File) Around(line Line, n int) (lines []Line) {
	first, last := f.Window(line, n)
	for number := first; number <= last; number++ {
		text := f.masked(f.text[f.lines.Start(number):f.lines.End(number)])
		lines = append(lines, Line{grep.Line{Number: number, Text: text}, line.Symbol})
	}
	return lines
}

// Window returns the first and last number of the lines of [File.Around].
func (f *File) Window(line Line, n int) (first, last int) {
	first, last = 1, f.lines.Count()
	if line.Symbol != nil && line.Symbol.Kind != facts.DataKey { // a key is explained by its neighbours
		first, last = line.Symbol.StartLine, min(last, line.Symbol.EndLine)
	}
	return max(first, line.Number-n), min(last, line.Number+n)
}
