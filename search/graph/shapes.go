package graph

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// maxTraced bounds the bytes of source whose flows are followed for one member.
const maxTraced = 4 << 20

// A Trace shows which members of one name stand for each other by their shapes.
type Trace struct {
	*bind.Trace
	// IsBlind is set if there are flows that it has not followed.
	IsBlind bool
}

// Trace follows the objects that have a member of d's name, in a language where they
// match types by their shapes. In a large tree it reads only the files that have the
// name. The binder holds what it reads until release is called.
func (g *Graph) Trace(ctx context.Context, d index.Decl) (t Trace, release func(), err error) {
	name, family := d.Symbol().ShortName(), bind.Semantics(d.File).Family
	isOther := func(f *index.File) bool { return f.Language == "" || bind.Semantics(f).Family != family }
	files := slices.DeleteFunc(slices.Clone(g.snap.Files()), isOther)
	if t.IsBlind = fitting(files) < len(files); t.IsBlind {
		files = slices.DeleteFunc(slices.Clone(g.snap.Mentioning(name)), isOther)
		files = files[:fitting(files)]
	}
	t.Trace, release = g.binder.Trace(d.File, name, g.knowers(d)), g.binder.Hold()
	err = g.eachDeep(ctx, files, func(f *index.File, deep *facts.File) {
		if source, err := g.snap.Source(f); err == nil && deep != nil {
			t.Read(f, deep, source.Text)
		}
	})
	t.IsBlind = t.IsBlind || !t.IsWhole()
	return t, release, err
}

// knowers returns the function that tells whether a library may have a member of d's name.
// One that is not installed may have any.
func (g *Graph) knowers(d index.Decl) func(f *index.File, path string) bool {
	name, own := d.Symbol().ShortName(), lexers.Named(d.File.Language).Conventions.Rename.Library
	known := map[string]bool{}
	return func(f *index.File, path string) bool {
		if path == "" {
			return !own.Lacks(name, false)
		}
		if _, ok := known[path]; !ok {
			known[path] = !own.ModuleLacks(path, name) && g.mayDeclare(f, path, name)
		}
		return known[path]
	}
}

// mayDeclare reports whether the dependency that f imports by a path, or one behind it, has a word.
func (g *Graph) mayDeclare(f *index.File, path, word string) bool {
	dependencies := g.snap.Dependencies()
	link := g.WithDependencies().link(f, facts.Import{Path: path}, nil)
	if len(link.Files) == 0 {
		return true
	}
	paths, ok := dependencies.Behind([]string{link.Files[0].Path})
	return !ok || len(paths) > maxSearched || len(dependencies.Mentioning(append(paths, link.Files[0].Path), word)) > 0
}

// IsUnknownOutside reports whether no library whose values may come to a file has a member of d's name.
func (g *Graph) IsUnknownOutside(d index.Decl, user *index.File) bool {
	knows := g.knowers(d)
	installed := &convention.Vocabulary{ModuleLacks: func(path, _ string) bool { return !knows(user, path) }}
	return !knows(user, "") && g.LibrariesLack(installed, d.Symbol().ShortName(), user)
}

// IsLoneScript reports whether a module neither imports from the tree nor is imported, and so
// sees none of its values.
func (g *Graph) IsLoneScript(f *index.File) bool {
	links := g.Imports(f)
	isOwn := func(link Link) bool { return !link.External }
	return len(links) > 0 && !f.Test && !slices.ContainsFunc(links, isOwn) && len(g.Importers(f)) == 0
}

// IsLookedUp reports whether a string is an argument of a call that sounds like reflection.
func (o Occurrence) IsLookedUp() bool { return shapeOf(o).isLookedUp }

// fitting returns how many of the files can be traced together.
func fitting(files []*index.File) int {
	var size int64
	for i, f := range files {
		if size += f.Size; size > maxTraced {
			return i
		}
	}
	return len(files)
}
