package bridge

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Tree is the project, as far as a bridge may ask of it. It gives only files
// that are scanned and can be read, sorted by path, and one *File for each.
type Tree interface {
	// Mentions reports whether a file has every word of text, without reading any.
	Mentions(text string) bool
	// Mentioning returns the files that have every word of text.
	Mentioning(text string) []*File
	// Targets returns the symbols that the name at an offset certainly stands for.
	Targets(f *File, at int) []Symbol
	// MayMean reports whether the name at an offset may stand for s.
	MayMean(f *File, at int, s Symbol) bool
}

// A File is one source file.
type File struct {
	Path     string
	Text     string
	Language *scan.Language
	// Deep returns its deep scan, which is made once.
	Deep func() *facts.File

	once  sync.Once
	lines *textfile.Lines
}

// Detail returns the inside of the file's functions.
func (f *File) Detail() *facts.Detail { return f.Deep().Detail }

// Values reads the file's expressions as data.
func (f *File) Values() facts.Values { return f.Detail().Values }

// Has reports whether the text holds any of these, which is far cheaper than a scan.
func (f *File) Has(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(f.Text, text) })
}

// Line returns the line that holds the byte at offset.
func (f *File) Line(offset int) int {
	f.once.Do(func() { f.lines = textfile.NewLines(f.Text) })
	return f.lines.At(offset)
}

// Argument returns the argument of a call at a position, as data.
func (f *File) Argument(call *facts.CallSite, position int) facts.Value {
	if position < 0 || position >= len(call.Args) {
		return facts.Value{}
	}
	return f.Values().In(call.Args[position].Span)
}

// Enclosing returns the innermost symbol whose code holds an offset.
func (f *File) Enclosing(at int) (Symbol, bool) {
	i := f.Deep().Running(at)
	return Symbol{f, i}, i >= 0
}

// Scan makes the deep scans of files in parallel, and returns them.
func Scan(files []*File) []*File {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range files {
		group.Go(func() error { f.Deep(); return nil })
	}
	_ = group.Wait() // no scan fails
	return files
}

// A Symbol is one declaration in a file.
type Symbol struct {
	File  *File
	Index int
}

// Facts returns what a scan says of the symbol.
func (s Symbol) Facts() *facts.Symbol { return &s.File.Deep().Symbols[s.Index] }
