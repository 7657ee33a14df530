package index

import (
	"strings"
	"time"

	"code-mcp/index/codec"
	"code-mcp/index/worktree"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A File is what the index knows of one file without reading its facts.
// Within a [Snapshot], one file is always the same pointer.
type File struct {
	Path      string
	Language  string // "" if its facts are not stored: data, documents, other text
	Package   string // as in facts.File
	Skipped   string // why its content is not indexed, or ""
	Size      int64
	Lines     int
	Symbols   int // how many it declares
	Words     int // how many it has, repeats included
	Test      bool
	Generated bool
	Partial   bool // its source does not scan to the end

	modTime, changeTime int64
	hash                uint64 // of its text, if that was read
	facts               codec.Extent
	segment             *segment
	number              int // within the segment
	installed           *installedFile
}

// Installed reports whether the file is one of [Dependencies], and not of the index.
func (f *File) Installed() bool { return f.installed != nil }

// IsProgram reports whether the file is code, and not what lies around code.
func (f *File) IsProgram() bool {
	language := lexers.Named(f.Language)
	return language != nil && language.Standing == scan.Program
}

// IsBulk reports whether the file is a lock file, a fixture or large data, whose
// keys are read only by a call that asks for them.
func (f *File) IsBulk() bool {
	const large = 256 << 10
	if f.Language != "" {
		return false
	}
	return f.Generated || f.Test || f.Size > large || strings.Contains("/"+f.Path, "/fixtures/")
}

// A Decl is one symbol of an indexed file.
type Decl struct {
	File  *File
	Facts *facts.File
	Index int // in Facts.Symbols
}

// Symbol returns the declared symbol.
func (d Decl) Symbol() *facts.Symbol { return &d.Facts.Symbols[d.Index] }

// describes reports whether f was indexed with the size and times that it has now.
func (f *File) describes(now *worktree.Entry) bool {
	sameVerdict := now.Skip == "" || now.Skip == f.Skipped
	return f.Size == now.Size && f.modTime == now.ModTime && f.changeTime == now.ChangeTime && sameVerdict
}

// racy reports whether f could have been written again after the moment when
// it was read, yet within the same tick of the file system's clock.
func (f *File) racy(read int64) bool {
	tick := 50 * time.Millisecond
	if f.changeTime == 0 || f.modTime%int64(time.Second) == 0 {
		tick += 2 * time.Second // FAT's, the coarsest
	}
	return min(time.Duration(read-f.modTime).Abs(), time.Duration(read-f.changeTime).Abs()) <= tick
}

// sameContent reports whether only the times differ between two records of a path.
func (f *File) sameContent(other *File) bool {
	return f.Size == other.Size && f.hash == other.hash && f.Skipped == other.Skipped
}

func (f *File) encode(e *codec.Encoder) {
	e.Text(f.Path)
	e.Text(f.Language)
	e.Text(f.Package)
	e.Text(f.Skipped)
	e.Int64(f.Size)
	e.Int(f.Lines)
	e.Int(f.Symbols)
	e.Int(f.Words)
	e.Bits(f.Test, f.Generated, f.Partial)
	e.Int64(f.modTime)
	e.Int64(f.changeTime - f.modTime)
	e.Uint(f.hash)
	e.Extent(f.facts)
}

func (f *File) decode(d *codec.Decoder) {
	f.Path, f.Language, f.Package, f.Skipped = d.Text(), d.Text(), d.Text(), d.Text()
	f.Size, f.Lines, f.Symbols, f.Words = d.Int64(), d.Int(), d.Int(), d.Int()
	d.Bits(&f.Test, &f.Generated, &f.Partial)
	f.modTime = d.Int64()
	f.changeTime = f.modTime + d.Int64()
	f.hash = d.Uint()
	f.facts = d.Extent()
}
