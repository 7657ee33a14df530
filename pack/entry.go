package pack

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// maxEntries is the most entry points that a map names.
const maxEntries = 6

// entries returns the targets at which the programs of the map start, the nearest to its top first.
func (m *folderMap) entries() []string {
	snapshot := m.ranking.snapshot
	found := map[*index.File]string{}
	for _, file := range m.files {
		for _, entry := range entriesBy(snapshot, file) {
			found[entry] = entry.Path
		}
	}
	for _, file := range slices.Concat(snapshot.Declaring("main"), snapshot.Declaring("Main")) {
		if at := mainIn(snapshot.Facts(file)); at >= 0 {
			found[file] = file.Path + ":" + snapshot.Facts(file).Symbols[at].ShortName()
		}
	}
	isScript := map[string]bool{} // any helper may have a marker
	for _, language := range lexers.All {
		if marker := language.Conventions.Entry.Marker; marker != "" {
			for _, file := range snapshot.Mentioning(marker) {
				if found[file] == "" && file.Language == language.Name && m.isCore(file) && hasText(snapshot, file, marker) {
					found[file], isScript[file.Path] = file.Path, strings.Contains(file.Path, "/")
				}
			}
		}
	}
	maps.DeleteFunc(found, func(file *index.File, _ string) bool { return !m.isCore(file) })
	rank := func(target string) int { return when(isTooling(target), 2) + when(isScript[target], 1) }
	return slices.SortedFunc(maps.Values(found), func(a, b string) int {
		return cmp.Or(rank(a)-rank(b), strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
}

// isTooling reports whether a program seems to serve the project's build, and not its users.
func isTooling(target string) bool {
	return slices.ContainsFunc(strings.Split(target, "/"), func(part string) bool {
		return slices.Contains([]string{"scripts", "script", "tools", "hack", "contrib", "build", "ci"}, part)
	})
}

// entriesBy returns the file itself if its path makes it an entry point, or those that it lists as a manifest.
func entriesBy(snapshot *index.Snapshot, file *index.File) []*index.File {
	var entries []*index.File
	for _, language := range lexers.All {
		entry := language.Conventions.Entry
		if file.Language == language.Name && entry.IsAt(file.Path) {
			entries = append(entries, file)
		}
		if entry.Manifest == "" || path.Base(file.Path) != entry.Manifest {
			continue
		}
		if source, err := snapshot.Source(file); err == nil {
			for _, listed := range entry.Listed(source.Text) {
				entries = append(entries, snapshot.File(path.Join(path.Dir(file.Path), listed)))
			}
		}
	}
	return slices.DeleteFunc(entries, func(f *index.File) bool { return f == nil })
}

func hasText(snapshot *index.Snapshot, file *index.File, text string) bool {
	source, err := snapshot.Source(file)
	return err == nil && strings.Contains(source.Text, text)
}

// mainIn returns the index of the function that the runtime calls first, or -1.
func mainIn(file *facts.File) int {
	return slices.IndexFunc(file.Symbols, func(s facts.Symbol) bool {
		isFree := s.Kind == facts.Function || s.Has(facts.Static)
		return strings.EqualFold(s.ShortName(), "main") && s.Has(facts.Implicit) && isFree && !s.Has(facts.Prototype|facts.Test)
	})
}
