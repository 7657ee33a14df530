package locate

import (
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/installed"
	"code-mcp/internal/fault"
	"code-mcp/lexers/facts"
)

// Owner returns the dependency that a target's path lies in, and the target with
// that path as the dependency has it. It asks for the index only if the path has the
// look of one.
func (r Resolver) Owner(text string) (p *installed.Package, path, selector string) {
	written, selector, _ := strings.Cut(strings.TrimSpace(text), ":")
	if !installed.MayOwn(slashed(written)) {
		return nil, "", ""
	}
	if real, err := filepath.EvalSymlinks(r.Repo.Abs(written)); err == nil { // as pnpm's are
		written = real
	}
	path, err := r.Repo.Rel(written)
	if err != nil {
		return nil, "", ""
	}
	snapshot, err := r.Snapshot()
	if err != nil {
		return nil, "", ""
	}
	return snapshot.Dependencies().Owner(path), path, strings.TrimSpace(selector)
}

// inDependency resolves a target whose path is that of a dependency's source. It
// returns nothing for any other.
func (r Resolver) inDependency(text string) ([]Match, error) {
	p, path, selector := r.Owner(text)
	if p == nil {
		return nil, nil
	}
	snapshot, _ := r.Snapshot() // Owner has had it
	dependencies := snapshot.Dependencies()
	if file := dependencies.File(path); file != nil {
		source, err := snapshot.Source(file)
		if err != nil {
			return nil, err
		}
		matches, err := In(source, selector)
		return InDependencies(snapshot, matches), err
	}
	if !dependencies.HasDir(path) || len(snapshot.Under(path)) > 0 {
		return nil, nil
	}
	if selector != "" {
		return Declared(snapshot, p, path, selector)
	}
	paths, folders := dependencies.List(path)
	if len(paths) == 0 {
		return nil, fault.New(fault.NotFound, "no source directly in %s; it has %s", path, Some(folders, maxListed))
	}
	var files []*index.File
	for _, path := range paths {
		if file := dependencies.File(path); file != nil {
			files = append(files, file)
		}
	}
	return Installed(snapshot, nil, files)
}

// Declared searches a folder of a dependency for the symbols of a name.
func Declared(snapshot *index.Snapshot, p *installed.Package, folder, selector string) ([]Match, error) {
	dependencies := snapshot.Dependencies()
	paths := slices.DeleteFunc(p.Searched(slices.Clone(dependencies.Sources(p))), func(path string) bool { return !isUnder(path, folder) })
	written, ordinal := cutOrdinal(selector)
	short := facts.ShortNames(written)[0]
	files := dependencies.Declaring(dependencies.Mentioning(paths, short), short)
	for _, means := range []rule{byTail, byModule} {
		if found, err := declarations(snapshot, files, ".", written, means); len(found) > 0 || err != nil {
			if err != nil {
				return nil, err
			}
			matches, err := matchesOf(choose(found, written, ordinal))
			return InDependencies(snapshot, matches), err
		}
	}
	return nil, fault.New(fault.NotFound, "no symbol %s in the dependency %s", written, p.Name)
}

// Installed returns the matches for symbols and files of dependencies.
func Installed(snapshot *index.Snapshot, symbols []index.Decl, files []*index.File) (matches []Match, err error) {
	for _, d := range symbols {
		source, err := snapshot.Source(d.File)
		if err != nil {
			return nil, err
		}
		if d.Index >= len(source.Facts().Symbols) {
			return nil, fault.New(fault.Refused, "%s changed while it was being read; ask again", d.File.Path)
		}
		matches = append(matches, At(source, d.Index))
	}
	for _, file := range files {
		source, err := snapshot.Source(file)
		if err != nil {
			return nil, err
		}
		matches = append(matches, Whole(source))
	}
	return InDependencies(snapshot, matches), nil
}

// InDependencies gives each match the name of the dependency that it lies in.
func InDependencies(snapshot *index.Snapshot, matches []Match) []Match {
	for i := range matches {
		matches[i].Dependency = snapshot.Dependencies().NameOf(matches[i].Path)
	}
	return matches
}
