package graph

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// A tree is the snapshot and its binder as the bridges see them.
type tree struct {
	*Graph
	files map[*index.File]*bridge.File
}

func bridgeFile(source *index.Source) *bridge.File {
	return &bridge.File{Path: source.Path, Text: source.Text, Language: source.Language, Deep: source.Deep}
}

// file returns nil for one that is not scanned or cannot be read.
func (t *tree) file(f *index.File) *bridge.File {
	file, known := t.files[f]
	if !known && f.Language != "" {
		if source, err := t.snap.Source(f); err == nil && source.Language != nil {
			file = bridgeFile(source)
		}
		t.files[f] = file
	}
	return file
}

func (t *tree) symbol(d index.Decl) (bridge.Symbol, bool) {
	f := t.file(d.File)
	// The file may have changed since it was indexed.
	return bridge.Symbol{File: f, Index: d.Index}, f != nil && d.Index < len(f.Deep().Symbols)
}

func (t *tree) decl(s bridge.Symbol) index.Decl {
	f := t.snap.File(s.File.Path)
	return index.Decl{File: f, Facts: s.File.Deep(), Index: s.Index}
}

func (t *tree) Mentions(text string) bool {
	return slices.ContainsFunc(t.snap.Mentioning(text), func(f *index.File) bool { return f.Language != "" })
}

func (t *tree) Mentioning(text string) []*bridge.File {
	var files []*bridge.File
	for _, f := range t.snap.Mentioning(text) {
		if file := t.file(f); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// meaning binds the name at an offset. It fails where there is no reference, and
// in an earlier text of a file.
func (t *tree) meaning(file *bridge.File, at int) (bind.Meaning, bool) {
	f := t.snap.File(file.Path)
	if f == nil || t.files[f] != file {
		return bind.Meaning{}, false
	}
	refs := t.deep(f).Detail.Refs
	i, found := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
	if !found {
		return bind.Meaning{}, false
	}
	return t.binder.Ref(f, &refs[i]), true
}

func (t *tree) Targets(f *bridge.File, at int) []bridge.Symbol {
	meaning, ok := t.meaning(f, at)
	if !ok {
		return nil
	}
	var symbols []bridge.Symbol
	for _, target := range meaning.Targets() {
		s, ok := t.symbol(target.Decl)
		if !ok || !target.Exact {
			return nil
		}
		symbols = append(symbols, s)
	}
	return symbols
}

func (t *tree) MayMean(f *bridge.File, at int, s bridge.Symbol) bool {
	meaning, ok := t.meaning(f, at)
	if ok {
		_, ok = meaning.Means(t.decl(s))
	}
	return ok
}
