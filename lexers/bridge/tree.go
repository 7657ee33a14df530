package bridge

import (
	"iter"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"code-mcp/internal/config"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Tree is the project, as far as a bridge may ask of it. It gives only files
// that can be read, sorted by path, and one *File for each.
type Tree interface {
	// Configured returns the project's own conventions.
	Configured() []config.Bridge
	// Paths yields the path of every file that is no test.
	Paths() iter.Seq[string]
	// Named returns the paths of the files with this base name.
	Named(base string) []string
	// File returns the file at a path, or nil.
	File(path string) *File
	// Mentions reports whether a source file has every word of text, without reading
	// any. With a language, only the files that share names with it count.
	Mentions(text string, language *scan.Language) bool
	// Mentioning returns those files.
	Mentioning(text string, language *scan.Language) []*File
	// Candidates yields the paths of those of them that are no tests, without reading any.
	Candidates(text string, language *scan.Language) iter.Seq[string]
	// Texts is Mentioning for every file, scanned or not.
	Texts(text string) []*File
	// Declaring returns the symbols that have this short name.
	Declaring(shortName string) []Symbol
	// Member returns the member of a type that has this name, its own or a base's.
	Member(owner Symbol, name string) (Symbol, bool)
	// Exported returns the symbol that a module offers under a name.
	Exported(f *File, name string) (Symbol, bool)
	// Users returns the places that name a symbol: certainly, or as the only one of its name.
	Users(s Symbol) []Place
	// Loaded returns the files that an import of f loads.
	Loaded(f *File, imp facts.Import) []*File
	// Targets returns the symbols that the name at an offset certainly stands for.
	Targets(f *File, at int) []Symbol
	// MayMean reports whether the name at an offset may stand for s.
	MayMean(f *File, at int, s Symbol) bool
}

// A Place is an offset in a file.
type Place struct {
	File *File
	At   int
}

// A File is one file of a [Tree]. It is not safe for concurrent use, but for Deep.
type File struct {
	Path            string
	Text            string
	Language        *scan.Language // nil if it is not scanned
	Test, Generated bool
	// Deep returns its deep scan, which may be made anew until [File.Detail] is asked for.
	Deep func() *facts.File

	kept    *facts.File
	indexed *fileIndex
	lines   *textfile.Lines
}

// Detail returns the inside of the file's functions. The file then keeps its scan,
// so that a call or a local is always the same pointer.
func (f *File) Detail() *facts.Detail {
	if f.kept == nil {
		f.kept = f.Deep()
	}
	return f.kept.Detail
}

// Values reads the file's expressions as data.
func (f *File) Values() facts.Values { return f.Detail().Values }

// Has reports whether the text holds any of these, which is far cheaper than a scan.
func (f *File) Has(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(f.Text, text) })
}

// Line returns the line that holds the byte at offset.
func (f *File) Line(offset int) int {
	if f.lines == nil {
		f.lines = textfile.NewLines(f.Text)
	}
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
