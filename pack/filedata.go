package pack

import (
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// fileData is one file of an outline or a map, as JSON.
type fileData struct {
	Path       string       `json:"path"`
	Language   string       `json:"language"`
	Partial    bool         `json:"partial"`
	Lines      int          `json:"lines,omitempty"`
	Dependency string       `json:"dependency,omitempty"`
	Skipped    string       `json:"skipped,omitempty"`
	Imports    []string     `json:"imports,omitempty"`
	Exports    []string     `json:"exports,omitempty"`
	Importers  []string     `json:"importers,omitempty"`
	Caveat     string       `json:"importers_caveat,omitempty"`
	Symbols    []symbolData `json:"symbols"`

	OmittedSymbols    int `json:"omitted,omitempty"`
	OmittedSignatures int `json:"omitted_signatures,omitempty"`
	OmittedRelations  int `json:"omitted_relations,omitempty"`
}

type symbolData struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Line      int    `json:"line"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	StartByte int    `json:"start_byte"`
	EndByte   int    `json:"end_byte"`
	Exported  bool   `json:"exported,omitempty"`
	Signature string `json:"signature,omitempty"`
}

func newSymbolData(symbol *facts.Symbol) symbolData {
	return symbolData{
		Name: symbol.Name, Kind: symbol.Kind.String(), Line: symbol.Line, StartLine: symbol.StartLine, EndLine: symbol.EndLine,
		StartByte: symbol.Start, EndByte: symbol.End, Exported: symbol.Has(facts.Exported),
	}
}

// data is the JSON form of the outline's first n steps.
func (o *fileOutline) data(n int) fileData {
	source := o.match.Source
	data := fileData{Path: source.Path, Language: source.Facts().Language, Partial: source.Facts().Problem != nil, Dependency: o.match.Dependency}
	data.OmittedSymbols, data.OmittedSignatures = o.omitted(n)
	for i := range o.entries {
		if e := &o.entries[i]; e.nameStep <= n {
			symbol := newSymbolData(o.symbol(e))
			symbol.Name = locate.Decode(source, symbol.Name)
			if e.signatureStep <= n {
				symbol.Signature = signatureOf(source, o.symbol(e))
			}
			data.Symbols = append(data.Symbols, symbol)
		}
	}
	if o.match.Form == locate.File {
		data.Lines = o.match.EndLine
		o.addRelations(&data, source, n)
	}
	return data
}

// addRelations gives whole lists only to an outline that is whole otherwise.
func (o *fileOutline) addRelations(data *fileData, source *index.Source, n int) {
	first := func(items []string, limit int) []string {
		if n <= len(o.entries) {
			limit = min(n, fewRelations)
		}
		if n == o.steps() || len(items) <= limit {
			return items
		}
		data.OmittedRelations += len(items) - limit
		return items[:limit]
	}
	data.Imports, data.Exports = first(importsOf(source), maxImports), first(exportsOf(source.Facts()), maxImports)
	if o.importers != nil {
		data.Importers, data.Caveat = first(o.importers.Paths, maxImporters), o.importers.Caveat
	}
}
