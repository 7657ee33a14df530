package pack

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
)

const (
	// A file in a map starts with few names, and gains more while they fit.
	fewNames, manyNames = 3, 8
	// firstFolders is how many folders may come before any file.
	firstFolders = 40
	smallTree    = 40 // files
	// leastCoreShare: with under one file in this many, source is not what a folder is about.
	leastCoreShare = 10
	// leastWeight is the worth, in source files, of a deep folder that gets a line.
	leastWeight = 2
	// leastLineTokens is the cost of the shortest line of a map.
	leastLineTokens = 4
	// A brief map lists this many files, and the folders that have one part in leastShare of its source.
	briefFiles, leastShare = 16, 100
	// In a crowd of folders, as plugins are, each needs crowdFactor times that.
	crowd, crowdFactor = 16, 3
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
	// starts are the targets at which its programs start.
	starts      []string
	application application
	purposes    map[string]string
}

// A mapStep lists one more folder or file, or allows each file more names.
type mapStep struct {
	folder string
	file   *index.File
	names  int
	// explain adds the entry points, and what each folder is for.
	explain bool
}

type folderData struct {
	Path string `json:"path"`
	// Files counts those that are not listed, nor under a listed folder below.
	Files int    `json:"files"`
	About string `json:"about,omitempty"`
}

func newFolderMap(snapshot *index.Snapshot, folder string, depth, budget int) *folderMap {
	m := &folderMap{folder: folder, depth: depth, files: snapshot.Under(folder), ranking: newRanking(snapshot), purposes: map[string]string{}}
	m.starts, m.application = m.entries(), applicationIn(snapshot, folder)
	m.brief = len(m.files) > smallTree && budget > 0 && depth == 0
	limit := math.MaxInt
	if budget > 0 {
		limit = budget / leastLineTokens
	}
	isTooDeep := func(p string) bool { return depth > 0 && m.depthOf(p) > depth }
	folders := slices.DeleteFunc(m.foldersByWeight(when(depth == 0, leastWeight)), isTooDeep)
	listable := slices.DeleteFunc(slices.Clone(m.files), func(f *index.File) bool { return isTooDeep(f.Path) })
	if m.brief {
		listable = m.essentials(listable)
	}
	main, others := m.ranking.files(listable, limit)
	if m.isNewcomers() {
		main = main[:min(len(main), briefFiles)]
	}
	if m.planSteps(folders, main, others); len(m.plan)-manyNames > limit {
		m.plan = m.plan[:limit]
	}
	return m
}

// essentials returns the project's own source and the files at the top. For
// tests, examples and assets a count says enough, unless they are nearly all.
func (m *folderMap) essentials(files []*index.File) []*index.File {
	core, source := 0, 0
	for _, file := range files {
		core, source = core+when(m.isCore(file), 1), source+when(file.Language != "", 1)
	}
	return slices.DeleteFunc(files, func(f *index.File) bool {
		isAtTop := m.depthOf(f.Path) == 1 && !strings.HasPrefix(path.Base(f.Path), ".")
		return !isAtTop && !m.isCore(f) && (f.Language == "" || core*leastCoreShare > source)
	})
}

// isNewcomers reports whether this is the first look at a large project. That
// needs the folders; the files of one can be asked for.
func (m *folderMap) isNewcomers() bool { return m.brief && m.folder == "." }

// isCore reports whether a file is source that the mapped folder is about.
func (m *folderMap) isCore(f *index.File) bool {
	isUnder := m.folder == "." || strings.HasPrefix(f.Path, m.folder+"/")
	return isUnder && isMain(f) && !isAside(f, m.folder)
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
		if i == 0 {
			m.plan = append(m.plan, mapStep{explain: true})
		}
		addFolder()
		addFolder()
	}
	m.plan = append(m.plan, mapStep{explain: true})
	for len(folders) > 0 {
		addFolder()
	}
	for names := fewNames + 1; names <= manyNames-when(m.isNewcomers(), fewNames); names++ {
		m.plan = append(m.plan, mapStep{names: names})
	}
	for _, file := range others {
		m.plan = append(m.plan, mapStep{file: file})
	}
	if !m.brief {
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
	weights, total := map[string]float64{}, 0.0
	for folder, sum := range direct {
		total += sum
		for ; folder != m.folder && folder != "."; folder = path.Dir(folder) {
			weights[folder] += sum
		}
	}
	if m.brief {
		least = max(least, int(total/leastShare))
	}
	siblings := map[string]int{}
	for folder := range weights {
		siblings[path.Dir(folder)]++
	}
	maps.DeleteFunc(weights, func(folder string, sum float64) bool {
		isCrowded := m.brief && m.depthOf(folder) > 2 && siblings[path.Dir(folder)] > crowd
		return m.depthOf(folder) > 1 && sum < max(float64(least), float64(when(isCrowded, crowdFactor))*total/leastShare)
	})
	return slices.SortedFunc(maps.Keys(weights), func(a, b string) int {
		return cmp.Or(min(m.depthOf(a), 2)-min(m.depthOf(b), 2), cmp.Compare(weights[b], weights[a]), strings.Compare(a, b))
	})
}

// weight is a file's share in the interest of its folder. The values add up
// exactly, so that the order of a map never depends on that of the sum.
func weight(file *index.File) float64 {
	switch {
	case isMain(file) && !isAside(file, "."):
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
	// counted are the files that a folder's line accounts for.
	counted []*index.File
	about   string
}

// lines returns what n steps list, sorted by path, and the names for each file.
func (m *folderMap) lines(n int) (lines []mapLine, names int) {
	names = fewNames
	rest, explains := map[string][]*index.File{m.folder: nil}, false
	listed := map[*index.File]bool{}
	for _, step := range m.plan[:min(n, len(m.plan))] {
		switch {
		case step.file != nil:
			listed[step.file] = true
			lines = append(lines, mapLine{path: step.file.Path, file: step.file})
		case step.folder != "":
			rest[step.folder] = nil
		case step.explain:
			explains = true
		default:
			names = step.names
		}
	}
	folder, counter := "", ""
	for _, file := range m.files {
		if dir := file.Path[:strings.LastIndexByte(file.Path, '/')+1]; dir != folder || counter == "" {
			folder, counter = dir, nearestKey(rest, path.Dir(file.Path))
		}
		if !listed[file] {
			rest[counter] = append(rest[counter], file)
		}
	}
	for folder, files := range rest {
		line := mapLine{path: folder + "/", counted: files}
		if explains && folder != m.folder {
			line.about = m.purpose(folder)
		}
		switch {
		case len(files) == 0:
			continue
		case len(files) == 1 && m.depth == 0 && line.about == "": // its path costs no more than a count
			line = mapLine{path: files[0].Path, file: files[0]}
		case explains && line.about == "" && folder != ".":
			line.about = m.parts(line)
		}
		lines = append(lines, line)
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
func nearestKey(folders map[string][]*index.File, folder string) string {
	for {
		if _, ok := folders[folder]; ok || folder == "." {
			return folder
		}
		folder = path.Dir(folder)
	}
}
