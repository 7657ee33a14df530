// Package notebook reads and writes Jupyter notebooks.
//
// Every tool sees a notebook as a script: each cell's source below a marker, with
// no outputs and no JSON.
//
//	# %% cell 1 [markdown]
//	Load the rows.
//
//	# %% cell 2
//	rows = load()
//
// Blank lines keep each line of source at its number in the file, where Jupyter
// has written it on a line of its own. When the script is written back, a marker's
// number says which stored cell it is, and one without a number makes a new cell.
package notebook

import (
	"slices"
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/python"
	"code-mcp/lexers/scan"
)

// Language is a notebook. Its cells are sections, and its code is Python.
var Language = &scan.Language{
	Name:        "notebook",
	Extensions:  []string{".ipynb"},
	Standing:    scan.Auxiliary,
	Wrapper:     &convention.Wrapper{Unwrap: unwrap, Wrap: wrap, Broken: "json"},
	Content:     &convention.Content{Heading: marker},
	Parse:       parse,
	Syntax:      python.Language.Syntax,
	Semantics:   python.Language.Semantics,
	Conventions: python.Language.Conventions,
	EmptyBlock:  python.Language.EmptyBlock,
}

// parse scans all the Python of a script as one module. A cell is not the parent
// of what it declares, which is at the top level of that module.
func parse(o *scan.Outline) {
	cells := cellsOf(o.Src)
	code, prose := []byte(o.Src), hiddenFromPython(o.Src, cells)
	for _, span := range prose {
		for at := span.Start; at < span.End; at++ {
			if code[at] != '\n' {
				code[at] = ' '
			}
		}
	}
	scanPython := python.Language.Scan
	if o.Deep {
		scanPython = python.Language.ScanDeep
	}
	module := scanPython(string(code))
	if o.File = *module; o.Deep {
		o.Detail = *module.Detail
		o.Detail.Comments = append(o.Detail.Comments, prose...)
		slices.SortFunc(o.Detail.Comments, func(a, b facts.Span) int { return a.Start - b.Start })
		if len(cells) > 0 { // an import goes into a cell, and one of code
			first := max(0, slices.IndexFunc(cells, func(c scriptCell) bool { return c.kind == "" }))
			o.Detail.Preamble = max(o.Detail.Preamble, cells[first].marker.End)
		}
	}
	o.File.Symbols = withCells(o.Src, module.Symbols, cells)
}

// hiddenFromPython returns the markers, the cells that hold something else, and
// IPython's own commands.
func hiddenFromPython(src string, cells []scriptCell) []facts.Span {
	var hidden []facts.Span
	for _, c := range cells {
		hidden = append(hidden, c.marker)
		if c.kind != "" || isForeign(src[c.source.Start:c.source.End]) {
			hidden = append(hidden, c.source)
			continue
		}
		for at := c.source.Start; at < c.source.End; at = textfile.NextLine(src, at) {
			if strings.IndexByte("%!?", src[at]) >= 0 && !strings.HasPrefix(src[at:], "%time") {
				hidden = append(hidden, facts.Span{Start: at, End: textfile.LineEnd(src, at)})
			}
		}
	}
	return hidden
}

// isForeign reports whether a cell opens with a command that takes other text
// than Python, such as %%bash.
func isForeign(source string) bool {
	command, isCommand := strings.CutPrefix(source, "%%")
	takesPython := func(name string) bool { return strings.HasPrefix(command, name) }
	return isCommand && !slices.ContainsFunc([]string{"time", "capture", "prun"}, takesPython)
}

// withCells returns the symbols with the cells among them, in source order.
func withCells(src string, symbols []facts.Symbol, cells []scriptCell) []facts.Symbol {
	var all []facts.Symbol
	moved := make([]int, len(symbols))
	addCellsBefore := func(offset int) {
		for ; len(cells) > 0 && cells[0].marker.Start <= offset; cells = cells[1:] {
			all = append(all, cells[0].symbol(src))
		}
	}
	for i, s := range symbols {
		if addCellsBefore(s.Start); s.Parent >= 0 {
			s.Parent = moved[s.Parent]
		}
		moved[i], all = len(all), append(all, s)
	}
	addCellsBefore(len(src))
	return all
}

func (c scriptCell) symbol(src string) facts.Symbol {
	name, start, end := c.name(), c.marker.Start, max(c.source.End, c.marker.End)
	if c.source.Empty() {
		end = c.marker.End
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(src[c.source.Start:c.source.End]), "\n")
	return facts.Symbol{
		Name: name, Kind: facts.Section, Parent: -1, Summary: strings.TrimSpace(name + c.label() + " " + firstLine),
		Span: facts.Span{Start: start, End: end}, Decorators: start, Head: start, NameAt: start, HeadEnd: c.marker.End,
		Body: facts.Span{Start: c.marker.End, End: end},
	}
}
