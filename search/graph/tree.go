package graph

import (
	"context"
	"iter"
	"slices"
	"weak"

	"code-mcp/index"
	"code-mcp/internal/config"
	"code-mcp/lexers"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// A tree is the snapshot and its binder as the bridges see them.
type tree struct {
	*Graph
	// files are weak: a bridge looks into many more than it keeps.
	files map[*index.File]weak.Pointer[bridge.File]
}

func bridgeFile(source *index.Source) *bridge.File {
	return &bridge.File{Path: source.Path, Text: source.Text, Language: source.Language, Deep: source.Deep}
}

// file returns nil for one that is not scanned or cannot be read.
func (t *tree) file(f *index.File) *bridge.File {
	if f.Language == "" || f.Installed() {
		return nil
	}
	if file := t.text(f); file != nil && file.Language != nil {
		return file
	}
	return nil
}

// text is file for any text.
func (t *tree) text(f *index.File) *bridge.File {
	if file := t.files[f].Value(); file != nil || f.Skipped != "" {
		return file
	}
	source, err := t.snap.Source(f)
	if err != nil {
		return nil
	}
	file := bridgeFile(source)
	file.Test, file.Generated, t.files[f] = f.Test, f.Generated, weak.Make(file)
	return file
}

// readAll returns those of the files that read gives.
func readAll(files []*index.File, read func(*index.File) *bridge.File) []*bridge.File {
	var found []*bridge.File
	for _, f := range files {
		if file := read(f); file != nil {
			found = append(found, file)
		}
	}
	return found
}

func (t *tree) symbol(d index.Decl) (bridge.Symbol, bool) {
	f := t.file(d.File)
	// The file may have changed since it was indexed.
	return bridge.Symbol{File: f, Index: d.Index}, f != nil && len(d.Facts.Symbols) == len(f.Deep().Symbols)
}

func (t *tree) decl(s bridge.Symbol) index.Decl {
	f := t.snap.File(s.File.Path)
	return index.Decl{File: f, Facts: t.snap.Facts(f), Index: s.Index}
}

func (t *tree) Configured() []config.Bridge {
	settings, err := t.snap.Repo().Config()
	if err != nil { // it has changed since the snapshot, and the next one will say what is wrong
		return nil
	}
	return settings.Bridges
}

func (t *tree) Paths() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, f := range t.snap.Files() {
			if !f.Test && !yield(f.Path) {
				return
			}
		}
	}
}

func (t *tree) File(path string) *bridge.File {
	if f := t.snap.File(path); f != nil {
		return t.text(f)
	}
	return nil
}

// isOf returns the test for a source file that shares names with a language, or with nil any.
func isOf(language *lexers.Language) func(*index.File) bool {
	var names []string
	for _, other := range lexers.All {
		if language == nil || other.SharesNamesWith(language) {
			names = append(names, other.Name)
		}
	}
	return func(f *index.File) bool { return slices.Contains(names, f.Language) }
}

func (t *tree) Mentions(text string, language *lexers.Language) bool {
	return slices.ContainsFunc(t.snap.Mentioning(text), isOf(language))
}

func (t *tree) Candidates(text string, language *lexers.Language) iter.Seq[string] {
	isWanted := isOf(language)
	return func(yield func(string) bool) {
		for _, f := range t.snap.Mentioning(text) {
			if isWanted(f) && !f.Test && !f.Installed() && !yield(f.Path) {
				return
			}
		}
	}
}

func (t *tree) Mentioning(text string, language *lexers.Language) []*bridge.File {
	isWanted := isOf(language)
	return readAll(t.snap.Mentioning(text), func(f *index.File) *bridge.File {
		if !isWanted(f) {
			return nil
		}
		return t.file(f)
	})
}

func (t *tree) Texts(text string) []*bridge.File { return readAll(t.snap.Mentioning(text), t.text) }

func (t *tree) Declaring(shortName string) []bridge.Symbol {
	var symbols []bridge.Symbol
	for _, f := range readAll(t.snap.Declaring(shortName), t.file) {
		for i := range f.Deep().Symbols {
			if s := (bridge.Symbol{File: f, Index: i}); s.Facts().ShortName() == shortName {
				symbols = append(symbols, s)
			}
		}
	}
	return symbols
}

func (t *tree) Member(owner bridge.Symbol, name string) (bridge.Symbol, bool) {
	return t.first(t.binder.Member(t.decl(owner), name))
}

func (t *tree) Exported(f *bridge.File, name string) (bridge.Symbol, bool) {
	return t.first(t.binder.Export(t.snap.File(f.Path), name))
}

func (t *tree) first(meaning bind.Meaning) (bridge.Symbol, bool) {
	for _, target := range meaning.Targets() {
		if s, ok := t.symbol(target.Decl); ok {
			return s, true
		}
	}
	return bridge.Symbol{}, false
}

func (t *tree) Users(s bridge.Symbol) []bridge.Place {
	byName := *t.Graph
	byName.bridges = nil
	usage, _ := byName.Users(context.Background(), t.decl(s)) // only a context fails it
	isOnlyOne := len(t.binder.Declarations(t.decl(s).File, s.Facts().ShortName())) == 1
	var places []bridge.Place
	for _, ref := range usage.Refs {
		isSure := ref.Exact || isOnlyOne
		if f := t.file(ref.File); f != nil && isSure {
			places = append(places, bridge.Place{File: f, At: ref.At})
		}
	}
	return places
}

func (t *tree) Loaded(f *bridge.File, imp facts.Import) []*bridge.File {
	files, _, _ := t.binder.Files(t.snap.File(f.Path), imp)
	return readAll(files, t.file)
}

func (t *tree) Named(base string) []string { return t.binder.Named(base) }

// meaning binds the name at an offset. It fails where there is no reference, and
// in an earlier text of a file.
func (t *tree) meaning(file *bridge.File, at int) (bind.Meaning, bool) {
	f := t.snap.File(file.Path)
	if f == nil || t.files[f].Value() != file {
		return bind.Meaning{}, false
	}
	t.binder.Use(f, file.Deep())
	refs := file.Detail().Refs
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
