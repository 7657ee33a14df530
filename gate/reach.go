package gate

import (
	"context"
	"path"
	"slices"
	"strings"

	"code-mcp/gate/stray"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// reach returns the changed files and all that may load them, however
// indirectly. It errs toward too many.
func (r *runner) reach(ctx context.Context, snap *index.Snapshot, changed []*index.File) []*index.File {
	g := graph.New(snap)
	var reached []*index.File
	seen := map[*index.File]bool{}
	add := func(files ...*index.File) {
		for _, f := range files {
			if !seen[f] && r.tests(f) {
				seen[f] = true
				reached = append(reached, f)
			}
		}
	}
	add(changed...)
	if slices.ContainsFunc(changed, func(f *index.File) bool { return !f.Test }) {
		for _, word := range r.loaders {
			add(holding(snap, word)...)
		}
	}
	for i := 0; i < len(reached) && ctx.Err() == nil; i++ {
		f := reached[i]
		add(r.implies(f)...)
		for _, link := range g.Importers(f) {
			add(link.From)
		}
		if len(r.loaders) > 0 {
			for _, link := range stray.Imports(g, snap, f.Path) {
				add(link.From)
			}
			add(testsNaming(snap, f)...)
		}
	}
	return reached
}

func holding(snap *index.Snapshot, text string) []*index.File {
	return slices.DeleteFunc(slices.Clone(snap.Mentioning(text)), func(f *index.File) bool {
		source, err := snap.Source(f)
		return err == nil && !strings.Contains(source.Text, text)
	})
}

// testsNaming have a string that names f, to run it, patch it or load it.
func testsNaming(snap *index.Snapshot, f *index.File) []*index.File {
	module := stray.Module(f.Path)
	parent, name := path.Base(path.Dir(module)), path.Base(module)
	return slices.DeleteFunc(slices.Clone(snap.Mentioning(name)), func(test *index.File) bool {
		if !test.Test {
			return true
		}
		source, err := snap.Source(test)
		return err == nil && !slices.ContainsFunc(source.Deep().Detail.Strings, func(span facts.Span) bool {
			text := source.Text[span.Start:span.End]
			namesTopModule := parent == "." && strings.Trim(text, `"'`) == name
			namesModule := strings.Contains(text, parent+"."+name) || strings.Contains(text, parent+"/"+name)
			return namesTopModule || namesModule || strings.Contains(text, path.Base(f.Path))
		})
	})
}
