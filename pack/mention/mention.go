// Package mention writes where a name stands outside bound code: in templates,
// configuration and strings. The likeliest files are named, a line each, and
// the others are counted by folder.
package mention

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/internal/secret"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

const (
	// Past manyFiles likely ones, a name is too common for them to be worth naming.
	manyFiles  = 60
	quoteWidth = 80
	// fewFiles is how many unlikely ones are still named.
	fewFiles = 3
	// maxLines is the most line numbers beside a file, and maxFolders the most folders in a count.
	maxLines, maxFolders = 8, 5
)

// A List is the mentions of one symbol, by file.
type List struct {
	// files has the likely mentions of each file, and then the unlikely ones of each.
	files [][]graph.Mention
	// Worth is how many of them are worth naming unasked, and Likely how many are likely.
	Worth, Likely int
	// Prose counts the occurrences in comments and documents.
	Prose int
}

// New groups the mentions of a member of owner, or of a symbol that has none.
func New(found graph.Sightings, owner string) *List {
	l := &List{Prose: found.Prose}
	type key struct {
		file   *index.File
		likely bool
	}
	positions, resembling := map[key]int{}, 0
	for _, m := range found.Mentions {
		at, known := positions[key{m.File, m.Likely}]
		if !known {
			at, l.files = len(l.files), append(l.files, nil)
			if positions[key{m.File, m.Likely}] = at; m.Likely {
				l.Likely++
			}
			if m.Likely && !m.File.Test && m.Resembles(owner) {
				resembling++
			}
		}
		l.files[at] = append(l.files[at], m)
	}
	switch l.Worth = l.Likely; {
	case l.Likely > manyFiles:
		l.Worth = min(max(resembling, fewFiles), manyFiles)
	case len(l.files)-l.Likely <= fewFiles:
		l.Worth = len(l.files)
	}
	return l
}

// Len is the number of entries that can be named. It is 0 for a nil list.
func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return len(l.files)
}

// HasLikely reports whether a line holds one of the likely mentions.
func (l *List) HasLikely(path string, line int) bool {
	isThere := func(m graph.Mention) bool { return m.File.Path == path && m.Line() == line }
	return l != nil && slices.ContainsFunc(l.files[:l.Likely], func(file []graph.Mention) bool { return slices.ContainsFunc(file, isThere) })
}

// An Item is one mention, as JSON has it.
type Item struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Likely is set if it may well mean the symbol.
	Likely bool `json:"likely,omitempty"`
}

// Items returns the mentions in the first entries, and counts the others.
func (l *List) Items(named int) (items []Item, omitted int) {
	for i := range l.Len() {
		if i >= named {
			omitted += len(l.files[i])
			continue
		}
		for _, m := range l.files[i] {
			items = append(items, Item{m.File.Path, m.Line(), quote(m), m.Likely})
		}
	}
	return items, omitted
}

// Text names the first entries, of which the first quoted have their likeliest line.
func (l *List) Text(named, quoted int) string {
	if l.Len() == 0 {
		return ""
	}
	var out strings.Builder
	named = min(named, len(l.files))
	for i, mentions := range l.files[:named] {
		switch i {
		case l.Likely:
			out.WriteString("unlikely mentions:\n")
		case 0:
			out.WriteString("mentions:\n")
		}
		text := fmt.Sprint(mentions[0].File.Path, ":", mentions[0].Line())
		if i < quoted {
			text += " " + quote(mentions[0])
		}
		if len(mentions) > 1 {
			text += " (also " + lineNumbers(mentions[1:]) + ")"
		}
		out.WriteString(reply.Inline(text) + "\n")
	}
	out.WriteString(byFolder("mentions", l.files[min(named, l.Likely):l.Likely]))
	out.WriteString(byFolder("unlikely mentions", l.files[max(named, l.Likely):]))
	return out.String()
}

func lineNumbers(mentions []graph.Mention) string {
	lines := make([]string, len(mentions))
	for i, m := range mentions[:min(len(mentions), maxLines)] {
		lines[i] = fmt.Sprint(m.Line())
	}
	return locate.Some(lines, maxLines)
}

func quote(m graph.Mention) string {
	if secret.Holds(m.File.Path, m.Source.Text) {
		return m.Text()
	}
	return locate.LineText(m.Source, m.At, quoteWidth)
}

// byFolder counts mentions in the folders that have the most, two levels deep.
func byFolder(what string, files [][]graph.Mention) string {
	counts, total := map[string]int{}, 0
	for _, mentions := range files {
		parts := strings.SplitAfterN(path.Dir(mentions[0].File.Path)+"/", "/", 3)
		counts[strings.Join(parts[:2], "")] += len(mentions)
		total += len(mentions)
	}
	if total == 0 {
		return ""
	}
	folders := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var listed []string
	for _, folder := range folders[:min(len(folders), maxFolders)] {
		listed = append(listed, fmt.Sprint(folder, " ", counts[folder]))
	}
	if len(folders) > maxFolders {
		listed = append(listed, "…")
	}
	return reply.Inline(fmt.Sprintf("+%d %s: %s", total, what, strings.Join(listed, ", "))) + "\n"
}
