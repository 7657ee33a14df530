package impact

// This file finds the needs of one file for another that no import states.

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// maxStrangers is the most files that are read only because they have a word
// in common with the target.
const maxStrangers = 500

// peersUsing returns the uses of a file's symbols that need no import.
func (w *walker) peersUsing(file *index.File) []dependency {
	peers := w.graph.Peers(file)
	if len(peers) == 0 {
		return nil
	}
	mentions := map[*index.File]bool{}
	symbols := w.snapshot.Facts(file).Symbols
	for i := range symbols {
		for _, other := range w.snapshot.Mentioning(symbols[i].ShortName()) {
			mentions[other] = true
		}
	}
	var all []dependency
	for _, peer := range peers {
		if mentions[peer] {
			all = append(all, w.usesIn(peer, []*index.File{file})...)
		}
	}
	return all
}

// usesThroughPrototypes returns the uses of what a file defines and another
// declares: nothing includes a C source file, but much may depend on it.
func (w *walker) usesThroughPrototypes(ctx context.Context, file *index.File) []dependency {
	var all []dependency
	stored := w.snapshot.Facts(file)
	for i := range stored.Symbols {
		d := index.Decl{File: file, Facts: stored, Index: i}
		if !w.hasPrototype(d) {
			continue
		}
		usage, err := w.graph.Users(ctx, d)
		if err != nil {
			return all // cancelled, which the walk reports
		}
		for _, ref := range usage.Refs {
			if ref.Exact && ref.File != file && ref.Flags&facts.Echo == 0 {
				all = append(all, dependencyOf(ref, d))
			}
		}
	}
	return all
}

// usesIn returns a file's exact references to the symbols of some others.
func (w *walker) usesIn(file *index.File, others []*index.File) []dependency {
	var all []dependency
	for _, ref := range w.referencesIn(file) {
		if ref.Exact && slices.Contains(others, ref.To.File) {
			all = append(all, dependencyOf(ref, ref.To))
		}
	}
	return all
}

// reachesByName reports whether code may name what another file declares
// without importing that file, as in crate::a::run or \App\User. Where imports
// load files, it cannot.
func reachesByName(file *index.File) bool {
	language := lexers.Named(file.Language)
	return language != nil && !language.Conventions.Files.LoadInOrder
}

// standsAlone reports whether a symbol is named without a value to look it up
// in, and belongs to one file.
func standsAlone(symbol *facts.Symbol) bool {
	isMember := symbol.Kind == facts.Method || symbol.Kind == facts.Field || symbol.Kind == facts.Constructor
	return !isMember && symbol.Kind != facts.Module && !symbol.Has(facts.FileLocal|facts.Nested|facts.Reopens|facts.Test)
}

// usesByName returns a file's exact references to what others declare.
func (w *walker) usesByName(file *index.File) []dependency {
	if !reachesByName(file) {
		return nil
	}
	var all []dependency
	for _, ref := range w.referencesIn(file) {
		if ref.Exact && ref.To.File != nil && ref.To.File != file && standsAlone(ref.To.Symbol()) && !w.hasPrototype(ref.To) {
			all = append(all, dependencyOf(ref, ref.To))
		}
	}
	return all
}

// strangersUsing returns the uses of a file from those that are not known to need it.
func (w *walker) strangersUsing(r *report, file *index.File, known []dependency) []dependency {
	if !reachesByName(file) {
		return nil
	}
	seen := map[*index.File]bool{file: true}
	for _, d := range known {
		seen[d.from] = true
	}
	var strangers []*index.File
	symbols := w.snapshot.Facts(file).Symbols
	for i := range symbols {
		if !standsAlone(&symbols[i]) {
			continue
		}
		for _, other := range w.snapshot.Mentioning(symbols[i].ShortName()) {
			if !seen[other] && reachesByName(other) {
				seen[other], strangers = true, append(strangers, other)
			}
		}
	}
	if len(strangers) > maxStrangers {
		r.unseen = append(r.unseen, fmt.Sprintf("%d files that have a name of %s but do not import it", len(strangers), file.Path))
		return nil
	}
	var all []dependency
	for _, other := range strangers {
		all = append(all, slices.DeleteFunc(w.usesByName(other), func(d dependency) bool { return d.to != file })...)
	}
	return all
}

// hasPrototype reports whether another file declares what d defines.
func (w *walker) hasPrototype(d index.Decl) bool {
	return !d.Symbol().Has(facts.Prototype) && len(w.snapshot.Declaring(d.Symbol().ShortName())) > 1 &&
		slices.ContainsFunc(w.graph.Twins(d), func(twin index.Decl) bool { return twin.File != d.File && twin.Symbol().Has(facts.Prototype) })
}

// referencesIn binds a whole file, once for each request.
func (w *walker) referencesIn(file *index.File) []graph.Reference {
	refs, known := w.bound[file]
	if !known {
		refs = w.graph.References(file, facts.Span{End: int(file.Size)})
		w.bound[file] = refs
	}
	return refs
}

func dependencyOf(ref graph.Reference, to index.Decl) dependency {
	return dependency{from: ref.File, to: to.File, line: ref.Line, relation: ref.Relation, names: []string{to.Symbol().Name}}
}
