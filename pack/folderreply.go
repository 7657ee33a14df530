package pack

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

func (m *folderMap) write(n int, out *outlineReply) {
	lines, names := m.lines(n)
	var starts []string
	var app application
	if slices.Contains(m.plan[:min(n, len(m.plan))], mapStep{explain: true}) {
		starts, app = m.starts, m.application
	}
	if !out.asJSON {
		m.writeText(&out.text, starts, app, lines, names)
		return
	}
	out.Starts = append(out.Starts, starts[:min(len(starts), maxEntries)]...)
	out.add(app)
	for _, line := range lines {
		if line.file == nil {
			out.Folders = append(out.Folders, folderData{line.path, len(line.counted), line.about})
		} else {
			out.Files = append(out.Files, m.fileData(line.file, names))
		}
	}
}

func (m *folderMap) fileData(file *index.File, names int) fileData {
	data := fileData{Path: file.Path, Language: file.Language, Partial: file.Partial, Skipped: file.Skipped}
	if names == math.MaxInt {
		for i := range m.ranking.snapshot.Facts(file).Symbols {
			data.Symbols = append(data.Symbols, newSymbolData(&m.ranking.snapshot.Facts(file).Symbols[i]))
		}
		return data
	}
	ranked := m.ranking.symbols(file)
	for _, symbol := range ranked[:min(names, len(ranked))] {
		data.Symbols = append(data.Symbols, newSymbolData(symbol.Symbol))
	}
	data.OmittedSymbols = file.Symbols - len(data.Symbols)
	return data
}

func (m *folderMap) writeText(out *strings.Builder, starts []string, app application, lines []mapLine, names int) {
	out.WriteString(reply.Inline(m.heading()) + "\n")
	if len(starts) > 0 {
		out.WriteString("starts at " + reply.Inline(locate.Some(starts, maxEntries)) + "\n")
	}
	out.WriteString(app.text())
	previous := ""
	for _, line := range lines {
		var text string
		switch isRest := line.path == "./" || strings.HasPrefix(previous, line.path); {
		case line.file != nil:
			text = m.fileLine(line.file, names)
		case isRest && previous != "":
			text = fmt.Sprintf("%s +%d more", line.path, len(line.counted))
		default:
			text = line.path + " " + count(len(line.counted), "file")
		}
		if line.about != "" {
			text += ": " + line.about
		}
		out.WriteString(reply.Inline(shortened(line.path, previous)+text[len(line.path):]) + "\n")
		previous = line.path
	}
}

// shortened leaves out the first folders of a deep path if the line above has
// them too. What remains is an ending, which the reading tools take.
func shortened(file, previous string) string {
	const leastShared = 5
	parts, above := strings.Split(file, "/"), strings.Split(previous, "/")
	shared := 0
	for shared < min(len(parts), len(above))-1 && parts[shared] == above[shared] {
		shared++
	}
	if shared < leastShared {
		return file
	}
	return locate.Elided + strings.Join(parts[shared-1:], "/")
}

func (m *folderMap) heading() string {
	if len(m.files) == 0 {
		return m.folder + "/ has no indexed files: it is empty, ignored or excluded"
	}
	files := map[string]int{}
	for _, file := range m.files {
		if file.Language != "" {
			files[file.Language]++
		}
	}
	heading := m.folder + "/ " + count(len(m.files), "file")
	for _, language := range slices.SortedFunc(maps.Keys(files), func(a, b string) int { return cmp.Or(files[b]-files[a], strings.Compare(a, b)) }) {
		heading += fmt.Sprintf(", %d %s", files[language], language)
	}
	return heading
}

// fileLine names a file's first symbols. While there is a limit, the minor
// ones of a file that has others are only counted.
func (m *folderMap) fileLine(file *index.File, limit int) string {
	switch {
	case file.Skipped != "":
		return file.Path + " (" + file.Skipped + ")"
	case !isMain(file):
		return file.Path
	}
	var names, major []string
	hasDefault := false
	for _, symbol := range m.ranking.symbols(file) {
		if symbol.Name == facts.Default {
			hasDefault = true // the path is its name
			continue
		}
		if names = append(names, mapName(symbol.Symbol)); !symbol.minor {
			major = append(major, mapName(symbol.Symbol))
		}
	}
	switch {
	case limit == math.MaxInt:
	case len(major) > 0:
		limit = min(limit, len(distinct(major)))
	case hasDefault:
		return file.Path
	}
	if file.Symbols == 0 {
		names = exportsOf(m.ranking.snapshot.Facts(file))
	}
	if len(names) == 0 {
		return file.Path
	}
	return file.Path + ": " + locate.Some(distinct(names), limit)
}

// mapName keeps the owner of a member that is declared outside of it.
func mapName(symbol *facts.Symbol) string {
	if symbol.Parent < 0 {
		return symbol.Name
	}
	return symbol.ShortName()
}
