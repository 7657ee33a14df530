package index

import (
	"maps"
	"slices"

	"code-mcp/index/words"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// Rewritten returns the snapshot that s would be if some of its files held other
// text, which brings in no words but newNames. It has the same [File] values, reads
// through s, and needs no closing. Nothing is stored.
func (s *Snapshot) Rewritten(texts map[*File]string, newNames []string) *Snapshot {
	next := &Snapshot{repo: s.repo, state: s.state, parts: s.parts, files: s.files, base: s, rewritten: map[*File]*Source{}}
	for file, text := range texts {
		source := NewSource(file.Path, text)
		if file.isWrapped() { // the text is what the file would hold
			source = &Source{Path: file.Path, Text: text, Language: lexers.Named(file.Language)}
		}
		source.stored = func() *facts.File { return next.Facts(file) }
		next.rewritten[file] = source
	}
	// A look-up may give too many files, since its callers read them.
	for _, name := range newNames {
		for _, word := range append(wordsOf(name), name) {
			for _, role := range []words.Role{words.Mentioned, words.Declared, words.Imported} {
				q := words.Query{Word: word, Role: role}
				files := slices.AppendSeq(slices.Clone(s.Lookup(q)), maps.Keys(texts))
				slices.SortFunc(files, byPath)
				next.lookups.Store(q, slices.Compact(files))
			}
		}
	}
	return next
}

// Rearranged returns the snapshot that s would be without the files that are gone, and
// with some texts at paths that may be new. Those get new [File] values, and every
// look-up gives them. Like [Snapshot.Rewritten], it reads through s.
func (s *Snapshot) Rearranged(texts map[string]string, isGone func(*File) bool) *Snapshot {
	next := &Snapshot{repo: s.repo, state: s.state, parts: s.parts, base: s, rewritten: map[*File]*Source{}}
	for path, text := range texts {
		source := NewSource(path, text)
		file := &File{Path: path, Size: int64(len(text)), Test: lexers.IsTest(path)}
		if source.Language != nil {
			file.Language, file.Package = source.Language.Name, source.Facts().Package
		}
		next.rewritten[file], next.added = source, append(next.added, file)
	}
	kept := slices.DeleteFunc(slices.Clone(s.files), func(f *File) bool {
		_, isReplaced := texts[f.Path]
		return isReplaced || isGone(f)
	})
	next.files = slices.SortedFunc(slices.Values(slices.Concat(kept, next.added)), byPath)
	return next
}
