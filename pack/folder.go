package pack

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

const (
	// A file in a map starts with few names, and gains more while they fit.
	fewNames, manyNames, mostNames = 3, 8, 16
	// firstFolders is how many folders may come before any file.
	firstFolders = 40
	smallTree    = 40 // files
	// leastCoreShare: with under one file in this many, source is not what a folder is about.
	leastCoreShare = 10
	// leastWeight is the worth, in source files, of a deep folder that gets a line.
	leastWeight = 2
	// leastLineTokens is the cost of the shortest line of a map.
	leastLineTokens = 4
)

// A folderMap is the section for a folder. It lists the files that matter most
// and some folders, each of which counts the files under it that no other line
// accounts for. So every file is there, whatever the budget.
type folderMap struct {
	folder  string
	depth   int
	files   []*index.File
	ranking *ranking
	plan    []mapStep
	// brief marks the map of a large tree, which leaves to counts what a
	// newcomer does not need, even if the budget has room for it.
	brief bool
}

// A mapStep lists one more folder or file, or allows each file more names.
type mapStep struct {
	folder string
	file   *index.File
	names  int
}

type folderData struct {
	Path string `json:"path"`
	// Files counts those that are not listed, nor under a listed folder below.
	Files int `json:"files"`
}

func newFolderMap(snapshot *index.Snapshot, folder string, depth, budget int) *folderMap {
	m := &folderMap{folder: folder, depth: depth, files: snapshot.Under(folder), ranking: newRanking(snapshot)}
	limit := math.MaxInt
	if budget > 0 {
		limit = budget / leastLineTokens
	}
	isTooDeep := func(p string) bool { return depth > 0 && m.depthOf(p) > depth }
	folders := slices.DeleteFunc(m.foldersByWeight(when(depth == 0, leastWeight)), isTooDeep)
	listable := slices.DeleteFunc(slices.Clone(m.files), func(f *index.File) bool { return isTooDeep(f.Path) })
	if m.brief = len(m.files) > smallTree && budget > 0 && depth == 0; m.brief {
		listable = m.essentials(listable)
	}
	main, others := m.ranking.files(listable, limit)
	if m.planSteps(folders, main, others); len(m.plan)-manyNames > limit {
		m.plan = m.plan[:limit]
	}
	return m
}

// essentials returns the project's own source and the files at the top. For
// tests, examples and assets a count says enough, unless they are nearly all.
func (m *folderMap) essentials(files []*index.File) []*index.File {
	isCore := func(f *index.File) bool { return isMain(f) && !isAside(strings.TrimPrefix(f.Path, m.folder+"/")) }
	core, source := 0, 0
	for _, file := range files {
		core, source = core+when(isCore(file), 1), source+when(file.Language != "", 1)
	}
	return slices.DeleteFunc(files, func(f *index.File) bool {
		isAtTop := m.depthOf(f.Path) == 1 && !strings.HasPrefix(path.Base(f.Path), ".")
		return !isAtTop && !isCore(f) && (f.Language == "" || core*leastCoreShare > source)
	})
}

// planSteps orders the steps. Each list has its most useful entries first.
func (m *folderMap) planSteps(folders []string, main, others []*index.File) {
	addFolder := func() {
		if len(folders) > 0 {
			m.plan, folders = append(m.plan, mapStep{folder: folders[0]}), folders[1:]
		}
	}
	for len(folders) > 0 && len(m.plan) < firstFolders && m.depthOf(folders[0]) == 1 {
		addFolder()
	}
	for i, file := range main {
		m.plan = append(m.plan, mapStep{file: file})
		if i%2 == 0 {
			addFolder()
		}
	}
	for names := fewNames + 1; names <= manyNames; names++ {
		m.plan = append(m.plan, mapStep{names: names})
	}
	for len(folders) > 0 {
		addFolder()
	}
	for _, file := range others {
		m.plan = append(m.plan, mapStep{file: file})
	}
	if m.brief {
		m.plan = append(m.plan, mapStep{names: mostNames})
	} else {
		m.plan = append(m.plan, mapStep{names: math.MaxInt})
	}
}

// depthOf is 1 for what lies directly in the mapped folder.
func (m *folderMap) depthOf(p string) int {
	return strings.Count(strings.TrimPrefix(p, m.folder+"/"), "/") + 1
}

// foldersByWeight returns the direct subfolders and then all the others, those
// with the most source first. It leaves out deeper ones under the least weight.
func (m *folderMap) foldersByWeight(least int) []string {
	direct := map[string]float64{}
	for _, file := range m.files {
		direct[path.Dir(file.Path)] += weight(file)
	}
	weights := map[string]float64{}
	for folder, sum := range direct {
		for ; folder != m.folder && folder != "."; folder = path.Dir(folder) {
			weights[folder] += sum
		}
	}
	maps.DeleteFunc(weights, func(folder string, sum float64) bool { return sum < float64(least) && m.depthOf(folder) > 1 })
	return slices.SortedFunc(maps.Keys(weights), func(a, b string) int {
		return cmp.Or(min(m.depthOf(a), 2)-min(m.depthOf(b), 2), cmp.Compare(weights[b], weights[a]), strings.Compare(a, b))
	})
}

// weight is a file's share in the interest of its folder. The values add up
// exactly, so that the order of a map never depends on that of the sum.
func weight(file *index.File) float64 {
	switch {
	case isMain(file) && !isAside(file.Path):
		return 1
	case file.Language != "":
		return 1.0 / 4
	}
	return 1.0 / 32
}

func (m *folderMap) steps() int { return len(m.plan) }

// A mapLine is a listed file, or a folder with a count.
type mapLine struct {
	path string
	file *index.File
	rest int
}

// lines returns what n steps list, sorted by path, and the names for each file.
func (m *folderMap) lines(n int) (lines []mapLine, names int) {
	names = fewNames
	rest := map[string]int{m.folder: 0}
	listed := map[*index.File]bool{}
	for _, step := range m.plan[:min(n, len(m.plan))] {
		switch {
		case step.file != nil:
			listed[step.file] = true
			lines = append(lines, mapLine{path: step.file.Path, file: step.file})
		case step.folder != "":
			rest[step.folder] = 0
		default:
			names = step.names
		}
	}
	folder, counter, last := "", "", map[string]*index.File{}
	for _, file := range m.files {
		if dir := file.Path[:strings.LastIndexByte(file.Path, '/')+1]; dir != folder || counter == "" {
			folder, counter = dir, nearestKey(rest, path.Dir(file.Path))
		}
		if !listed[file] {
			rest[counter]++
			last[counter] = file
		}
	}
	for folder, files := range rest {
		if files == 1 && m.depth == 0 { // its path costs no more than a count
			lines = append(lines, mapLine{path: last[folder].Path, file: last[folder]})
		} else if files > 0 {
			lines = append(lines, mapLine{path: folder + "/", rest: files})
		}
	}
	// A folder's count follows the lines that it leaves out.
	key := func(line mapLine) string {
		if line.file != nil {
			return line.path
		}
		return strings.TrimPrefix(line.path, "./") + "\xff"
	}
	slices.SortFunc(lines, func(a, b mapLine) int { return strings.Compare(key(a), key(b)) })
	return lines, names
}

// nearestKey returns the folder, or the nearest one above it, that is a key.
func nearestKey(folders map[string]int, folder string) string {
	for {
		if _, ok := folders[folder]; ok || folder == "." {
			return folder
		}
		folder = path.Dir(folder)
	}
}

func (m *folderMap) write(n int, out *outlineReply) {
	lines, names := m.lines(n)
	if !out.asJSON {
		m.writeText(&out.text, lines, names)
		return
	}
	for _, line := range lines {
		if line.file == nil {
			out.Folders = append(out.Folders, folderData{line.path, line.rest})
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

func (m *folderMap) writeText(out *strings.Builder, lines []mapLine, names int) {
	out.WriteString(reply.Inline(m.heading()) + "\n")
	for i, line := range lines {
		switch {
		case line.file != nil:
			out.WriteString(reply.Inline(m.fileLine(line.file, names)) + "\n")
		case i > 0 && (line.path == "./" || strings.HasPrefix(lines[i-1].path, line.path)):
			fmt.Fprintf(out, "%s +%d more\n", reply.Inline(line.path), line.rest)
		default:
			fmt.Fprintf(out, "%s %s\n", reply.Inline(line.path), count(line.rest, "file"))
		}
	}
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
