package pack

// This file says what a folder is for: in the project's own words if it has
// some, and otherwise by the names of what the folder holds.

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/search/locate"
)

const (
	purposeWidth = 90
	// headBytes is how much of a file is searched for its opening comment.
	headBytes = 4096
	// maxHeads is the most files of one folder that are read for it.
	maxHeads = 30
	// A folder's line names this many of its parts, and more if they are folders.
	fewParts, manyParts = 5, 12
)

// purpose returns the first sentence of a folder's documentation, or "".
func (m *folderMap) purpose(folder string) string {
	if known, ok := m.purposes[folder]; ok {
		return known
	}
	var modules, readmes []*index.File
	for _, file := range m.ranking.snapshot.Under(folder) {
		switch language := lexers.Named(file.Language); {
		case path.Dir(file.Path) != folder:
		case strings.EqualFold(stem(file.Path), "readme"):
			readmes = append(readmes, file)
		case isMain(file) && language != nil && language.Conventions.Files.ModuleOf(file.Path) == folder:
			modules = append(modules, file)
		}
	}
	rank := func(f *index.File) int {
		return -when(stem(f.Path) == "doc", 2) - when(stem(f.Path) == path.Base(folder), 1)
	}
	slices.SortStableFunc(modules, func(a, b *index.File) int { return rank(a) - rank(b) })
	m.purposes[folder] = ""
	for _, file := range slices.Concat(modules[:min(len(modules), maxHeads)], readmes) {
		if sentence := m.openingSentence(file, slices.Contains(readmes, file), len(modules) > 1); sentence != "" {
			m.purposes[folder] = locate.Clip(sentence, purposeWidth)
			break
		}
	}
	return m.purposes[folder]
}

// openingSentence returns what a file first says about its folder. Where
// several files make up one module, a comment is about the folder only if it
// opens with its name, as in "Package store keeps the feeds."
func (m *folderMap) openingSentence(file *index.File, isProse, isShared bool) string {
	source, err := m.ranking.snapshot.Source(file)
	if err != nil {
		return ""
	}
	head := locate.Decode(source, source.Text[:min(len(source.Text), headBytes)])
	paragraphs := strings.Split(strings.ReplaceAll(head, "\r\n", "\n"), "\n\n")
	switch {
	case isProse:
		paragraphs = paragraphs[:min(len(paragraphs), 2)] // a title, and what it is
	case isShared && !strings.Contains(head, " "+path.Base(path.Dir(file.Path))+" "):
		return ""
	default:
		paragraphs = openingComments(index.NewSource(file.Path, head))
	}
	for _, paragraph := range paragraphs {
		words := strings.Fields(paragraph)
		namesFolder := len(words) > 2 && words[1] == path.Base(path.Dir(file.Path))
		switch {
		case !isSentence(words), isShared && !isProse && !namesFolder:
			continue
		case namesFolder && !isProse:
			words = words[2:]
		}
		sentence, _, _ := strings.Cut(strings.Join(words, " ")+" ", ". ")
		return strings.TrimSpace(sentence)
	}
	return ""
}

// openingComments returns the paragraphs of the comments and strings above a file's first declaration or import.
func openingComments(source *index.Source) []string {
	file := source.Deep()
	end := len(source.Text)
	if len(file.Symbols) > 0 {
		end = file.Symbols[0].Start
	}
	if len(file.Imports) > 0 {
		end = min(end, file.Imports[0].Statement.Start)
	}
	var text strings.Builder
	at := 0
	for line := range strings.Lines(source.Text[:end]) {
		start := at + len(line) - len(strings.TrimLeft(line, " \t\"'"))
		if at += len(line); holds(file.Detail.Comments, start) || holds(file.Detail.Strings, start) {
			text.WriteString(strings.Trim(line, "/*!#\"' \t\r\n"))
		}
		text.WriteString("\n")
	}
	return strings.Split(text.String(), "\n\n")
}

// isSentence tells prose from headings, markup, directives and legal notices.
func isSentence(words []string) bool {
	if len(words) < 3 || words[0][0] < 'A' || words[0][0] > 'Z' {
		return false
	}
	text := strings.ToLower(strings.Join(words, " "))
	return !slices.ContainsFunc([]string{"copyright", "licen", "spdx", "generated", "warrant", "===", "---", "http", "this document", "note:"}, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}

// parts names the weightiest folders and source files among those that a folder's line counts.
func (m *folderMap) parts(line mapLine) string {
	weights := map[string]float64{}
	limit := fewParts
	for _, file := range line.counted {
		if !m.isCore(file) {
			continue
		}
		name, _, isFolder := strings.Cut(strings.TrimPrefix(file.Path, line.path), "/")
		switch {
		case isFolder:
			weights[name+"/"] += float64(file.Lines)
			limit = manyParts
		case file.Symbols > 0:
			weights[stem(name)] += float64(file.Lines)
		}
	}
	names := slices.SortedFunc(maps.Keys(weights), func(a, b string) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), strings.Compare(a, b)) })
	if len(names) > limit {
		names = append(names[:limit], "…")
	}
	return strings.Join(names, " ")
}
