// Package locate turns what a caller names (a symbol, some lines, a file or a
// folder) into places in the tree, and places back into such names.
package locate

import (
	"fmt"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// Form is the sort of place that a target names.
type Form uint8

// The forms of a [Match].
const (
	Symbol Form = iota
	Lines
	File
	Folder
)

// A Match is one place that a target names.
type Match struct {
	Form Form
	// Path is relative to the root, which is ".".
	Path string
	// Dependency names the package that it lies in, if that is not the project's own.
	Dependency string
	// Source is nil for a folder.
	Source *index.Source
	// Index is a symbol's position in Source.Facts().Symbols, and otherwise -1.
	Index int
	// StartLine and EndLine are inclusive. An empty file ends on line 0.
	StartLine, EndLine int
	// Clipped marks lines that were asked for up to beyond the end of the file.
	Clipped bool
	// Pointed marks a single line, asked for as path:N, that no symbol holds.
	Pointed bool
	// Frame is the line that a whole stack trace names here, or 0.
	Frame int
	// Moved marks a frame whose line is not in the function that it names.
	Moved bool
}

// Symbol returns the symbol matched, or nil for another form.
func (m Match) Symbol() *facts.Symbol {
	if m.Form != Symbol {
		return nil
	}
	return &m.Source.Facts().Symbols[m.Index]
}

// String returns a target that names this match and no other.
func (m Match) String() string {
	switch {
	case m.Form == Symbol:
		return Label(m.Path, m.Source.Facts(), m.Index)
	case m.Form == Lines:
		return fmt.Sprintf("%s:%d-%d", m.Path, m.StartLine, m.EndLine)
	case m.Form == Folder:
		return m.Path + "/"
	case isBareWord(m.Path):
		return "./" + m.Path
	}
	return m.Path
}

// Label returns the target of symbol i of a file, as path:Name, with @n only
// where the name alone would not single it out.
func Label(path string, file *facts.File, i int) string { return path + ":" + Name(file, i) }

// Name returns what follows the path in a [Label].
func Name(file *facts.File, i int) string {
	symbol := &file.Symbols[i]
	var namesakes []candidate
	position := 0
	for at := range file.Symbols {
		if file.Symbols[at].Name == symbol.Name {
			namesakes = append(namesakes, candidate{facts: file, index: at})
			if at == i {
				position = len(namesakes)
			}
		}
	}
	_, _, isLines := parseLines(symbol.Name)
	_, ordinal := cutOrdinal(symbol.Name)
	if best := principal(namesakes, symbol.Name); len(best) == 1 && best[0].index == i && !isLines && ordinal < 0 {
		return symbol.Name
	}
	return fmt.Sprintf("%s@%d", symbol.Name, position)
}

// Span returns the stored bytes that a match other than a folder stands for.
// Lines leave out their last line ending.
func (m Match) Span() facts.Span {
	switch m.Form {
	case Symbol:
		return m.Symbol().Span
	case Lines:
		lines := textfile.NewLines(m.Source.Text)
		return facts.Span{Start: lines.Start(m.StartLine), End: lines.End(m.EndLine)}
	}
	return facts.Span{End: len(m.Source.Text)}
}

// Indexed returns the index's entry for the match's file, or why it has none.
func (m Match) Indexed(snapshot *index.Snapshot) (*index.File, error) {
	file := snapshot.File(m.Path)
	if m.Dependency != "" {
		file = snapshot.Dependencies().File(m.Path)
	}
	switch {
	case file == nil && snapshot.Partial:
		return nil, fault.New(fault.NotFound, "%s is not indexed yet", m.Path)
	case file == nil:
		return nil, fault.New(fault.Refused, "%s is not indexed: it is ignored or excluded", m.Path)
	case file.Skipped != "":
		return nil, fault.New(fault.Refused, "%s is not indexed: %s", m.Path, file.Skipped)
	}
	return file, nil
}

// Decl returns the index's form of a symbol match.
func (m Match) Decl(snapshot *index.Snapshot) (index.Decl, error) {
	file, err := m.Indexed(snapshot)
	if err != nil {
		return index.Decl{}, err
	}
	if !m.Source.Language.IsIndexed() {
		symbol := m.Symbol()
		return index.Decl{}, fault.New(fault.Refused, "no code is bound to a %s; find %q with exact lists the lines that name it", symbol.Kind, symbol.ShortName())
	}
	stored, symbol := snapshot.Facts(file), m.Symbol()
	if m.Index >= len(stored.Symbols) || stored.Symbols[m.Index].Name != symbol.Name || stored.Symbols[m.Index].Span != symbol.Span {
		return index.Decl{}, fault.New(fault.Refused, "%s changed while it was being read; ask again", m.Path)
	}
	return index.Decl{File: file, Facts: stored, Index: m.Index}, nil
}
