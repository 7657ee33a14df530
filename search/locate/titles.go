package locate

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/secret"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// maxTitleFiles bounds the files that are scanned for a title with no path.
const maxTitleFiles = 200

// titled returns the tests, sections and keys under a folder that a name means.
// The index lists none of them by name, so they are sought where its words are.
// Secret files, lock files, fixtures and large data answer only to their path.
func titled(snapshot *index.Snapshot, folder, name string) []candidate {
	var found []candidate
	scanned := 0
	for _, file := range mentioningParts(snapshot, name) {
		if !isUnder(file.Path, folder) || file.IsBulk() || lexers.Detect(file.Path, nil) == nil {
			continue
		}
		if file.Language != "" && !slices.ContainsFunc(snapshot.Facts(file).Symbols, func(s facts.Symbol) bool { return s.HasTail(name) }) {
			continue
		}
		if scanned++; scanned > maxTitleFiles {
			break
		}
		if source, err := snapshot.Source(file); err == nil && !secret.Holds(source.Path, source.Text) {
			found = append(found, candidates(source, source.Facts(), name, byTail)...)
		}
	}
	return found
}

// mentioningParts returns the files that have the words of a name, but for the
// positions in lists, which no file spells.
func mentioningParts(snapshot *index.Snapshot, name string) []*index.File {
	isPosition := func(part string) bool { _, ok := number(part); return ok }
	return snapshot.Mentioning(strings.Join(slices.DeleteFunc(strings.Split(name, "."), isPosition), "."))
}

func isUnder(file, folder string) bool { return folder == "." || strings.HasPrefix(file, folder+"/") }
