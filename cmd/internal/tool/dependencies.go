package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/installed"
	"code-mcp/internal/fault"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// resolveAll resolves targets in the tree, and those that name nothing there in its dependencies.
func (r *request) resolveAll(resolver locate.Resolver, targets []string) ([]locate.Result, error) {
	resolver.Repo, resolver.Snapshot = r.repo, r.snapshot
	results, err := resolver.ResolveAll(targets)
	if len(results) == 0 {
		return nil, err
	}
	for i := range results {
		result := &results[i]
		isUnplaced := fault.Code(result.Err) == fault.NotFound || areOnlyInManifests(*result)
		if name := strings.TrimSpace(result.Target); isUnplaced && r.snap != nil && !strings.ContainsAny(name, " \n") {
			if matches, err := inDependencies(r.snap, name); err != nil && result.Err != nil {
				result.Err = dependencyError{err}
			} else if matches != nil {
				result.Matches, result.Err = matches, nil
			}
		} else if r.snap != nil { // a tree may hold copies of them
			locate.InDependencies(r.snap, result.Matches)
		}
	}
	return results, locate.Failure(results)
}

// areOnlyInManifests reports whether a name without a path has met nothing but the
// entries that declare a package.
func areOnlyInManifests(result locate.Result) bool {
	return result.Err == nil && !slices.ContainsFunc(result.Matches, func(m locate.Match) bool {
		return m.Form != locate.Symbol || !installed.IsManifest(m.Path) || strings.Contains(result.Target, ":")
	})
}

// A dependencyError is about a target that begins with a dependency's name, and so is no URL.
type dependencyError struct{ error }

func (e dependencyError) Unwrap() error { return e.error }

// inDependencies returns nothing for a name that begins with no dependency's.
func inDependencies(snap *index.Snapshot, name string) ([]locate.Match, error) {
	found := graph.New(snap).InDependencies(name)
	if matches, err := locate.Installed(snap, found.Symbols, found.Files); matches != nil || err != nil {
		return matches, err
	}
	p, rest := snap.Dependencies().Beginning(found.Name)
	switch {
	case p == nil:
		return nil, nil
	case p.Absent != nil:
		return nil, fault.New(fault.NotFound, "the dependency %s is %w", p, p.Absent)
	case strings.Contains(rest, ":") || rest == "":
		return nil, nil
	}
	return locate.Declared(snap, p, p.Path, rest) // which it may not export
}

// dependencyIndex returns the index that a search of dependencies reads, and makes it
// if it must. Those that the path may lead into are first to get room in it.
func (r *request) dependencyIndex(path string) (*index.Snapshot, error) {
	snap, err := r.snapshot()
	if err != nil {
		return nil, err
	}
	dependencies := snap.Dependencies()
	var packages []*installed.Package
	var absent []string
	for _, p := range dependencies.Declared() {
		if p.Absent != nil && !p.Indirect {
			absent = append(absent, p.Name)
		} else if p.Absent == nil {
			packages = append(packages, p)
		}
	}
	if path != "" {
		asked := slices.DeleteFunc(slices.Clone(dependencies.All()), func(p *installed.Package) bool { return p.Absent != nil || !isAskedFor(p, path) })
		if len(asked) > 0 {
			absent = nil // none of them could have had a result
		}
		packages = append(asked, slices.DeleteFunc(packages, func(p *installed.Package) bool { return slices.Contains(asked, p) })...)
	}
	const named = 5
	if len(packages) == 0 {
		return nil, fault.New(fault.NotFound, "no dependency is installed: %s", cmp.Or(locate.Some(absent, named), "none is declared"))
	}
	if len(absent) > 0 {
		r.notify("not installed: " + locate.Some(absent, named))
	}
	repo, leftOut := dependencies.Searchable(packages)
	if len(leftOut) > 0 && path == "" {
		var names []string
		for _, p := range leftOut {
			names = append(names, p.Name)
		}
		r.notify(fmt.Sprintf("not searched, being over %d MB in all, unless path names one: %s", index.MaxSearchedBytes>>20, locate.Some(names, named)))
	}
	searched, err := repo.Refresh(r.ctx, r.options)
	if err == nil && searched.Partial {
		r.notify(fmt.Sprintf("partial: still reading dependencies; %d files not seen yet", searched.Pending))
	}
	return searched, err
}

func isAskedFor(p *installed.Package, path string) bool {
	return p.Name == path || strings.HasPrefix(path+"/", p.Path+"/")
}

// pathInDependencies lets a search's path be the name of a package.
func pathInDependencies(snap *index.Snapshot, path string) string {
	for _, p := range snap.Dependencies().All() {
		if p.Name == path && p.Path != "" {
			return p.Glob()
		}
	}
	return path
}
