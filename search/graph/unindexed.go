package graph

import (
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/index/worktree"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// maxUnindexedBytes is how much text outside the index one search reads to rule it out.
const maxUnindexedBytes = 16 << 20

// longestImport is how far before a word the start of its import is looked for.
const longestImport = 200

// skipped returns the files that could use the target and are not in the index.
func (s *search) skipped() []*index.File {
	if s.target.Symbol().Has(facts.Nested) {
		return nil
	}
	var skipped []*index.File
	var size int64
	for _, f := range s.snap.Files() {
		isLeftOut := f.Skipped != "" && !strings.HasPrefix(f.Skipped, worktree.InnerLink)
		isApart := strings.HasPrefix(f.Path, ".") || isInDocumentFolder(f) // a tool's own program, or a page's
		if isLeftOut && !isApart && familyOf(f) == s.language.Family && s.mayReach(f) {
			skipped, size = append(skipped, f), size+f.Size
		}
	}
	isTakenUnderAnyName := len(s.spread) > 0
	if len(skipped) == 0 || isTakenUnderAnyName || size > maxUnindexedBytes {
		return skipped
	}
	reader, telltales := index.TextReader{Repo: s.snap.Repo()}, s.telltales()
	return slices.DeleteFunc(skipped, func(f *index.File) bool {
		text, unread := reader.Read(f)
		return unread == "" && !s.mayLoadTarget(text) && !slices.ContainsFunc(telltales, func(word string) bool { return len(words.Offsets(text, word)) > 0 })
	})
}

// telltales returns the words of which a file that depends on the target has at least one.
func (s *search) telltales() []string {
	symbol := s.target.Symbol()
	all := append(slices.Collect(maps.Keys(s.names)), symbol.ShortName())
	for other := range s.respelt {
		all = append(all, other.name)
	}
	if derived := lexers.Named(s.target.File.Language).Conventions.Rename.Derived; derived != nil {
		all = append(all, derived(s.Declaration(s.target), symbol.ShortName())...)
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "" })
}

// mayLoadTarget reports whether a text seems to import the target's file, which it can
// do without naming anything in it.
func (s *search) mayLoadTarget(text string) bool {
	file := s.target.File.Path
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return !s.target.Symbol().IsQualified() && slices.ContainsFunc(words.Offsets(text, stem), func(at int) bool {
		line := text[max(0, at-longestImport):at]
		line = line[strings.LastIndexByte(line, '\n')+1:]
		return strings.HasSuffix(line, "/") || scan.Among(strings.SplitN(strings.TrimSpace(line), " ", 2)[0], "import from use mod")
	})
}

// familyOf is also right for a file that was skipped, and so has no language.
func familyOf(f *index.File) string { return lexers.Detect(f.Path, nil).Binding().Family }
