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
