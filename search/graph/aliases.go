package graph

import (
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// readImports notes the imports of the target, and returns the names that they give it.
func (s *search) readImports(f *index.File, deep *facts.File) map[string]bool {
	aliases := map[string]bool{}
	for _, imp := range deep.Imports {
		nameless := imp.Name == "" || imp.Name == facts.Default
		loadsIt := nameless && s.loaders[f]
		mayTake := s.names[imp.Name] || loadsIt
		namedInComment := imp.Flags&facts.Commented != 0 && imp.Name != ""
		if !mayTake || namedInComment {
			continue
		}
		target, ok := s.taken(f, imp)
		if !ok {
			continue
		}
		aliases[imp.Alias] = true
		if s.subject() == s.target {
			s.add(s.reference(f, max(imp.NameAt, imp.Item.Start), imp.Line, imp.Name, facts.AsImport), target)
		}
		if imp.Flags&facts.Reexported != 0 && target.Exact && imp.Alias != "" {
			s.offered(f, imp.Alias)
		}
	}
	return aliases
}

// taken reports whether an import takes the target, and how.
func (s *search) taken(f *index.File, imp facts.Import) (bind.Target, bool) {
	if imp.Name != "" && imp.Name != facts.Default {
		return s.binder.Import(f, imp).Means(s.subject())
	}
	// lazy(() => import("./Page")) may use the default export without naming it.
	unnamed := imp.Name == "" && imp.Alias == "" && imp.Flags&facts.Lazy != 0
	if unnamed {
		imp.Name = facts.Default
	}
	target, ok := s.binder.Import(f, imp).Means(s.subject())
	return bind.Target{Decl: s.target, Exact: !unnamed, Aliased: true}, ok && target.Exact
}

// readExports follows the names that f offers the target under.
func (s *search) readExports(f *index.File, deep *facts.File) {
	for _, export := range deep.Exports {
		x := export.Value
		if x == nil {
			continue
		}
		if x.Op == facts.Record { // module.exports = { alias: target }
			for _, entry := range x.Args {
				if entry.X == nil || s.names[entry.Name] {
					continue
				}
				if target, ok := s.binder.Ref(f, &facts.Ref{Expr: entry.X}).Means(s.subject()); ok && target.Exact {
					s.offered(f, entry.Name)
				}
			}
		} else if target, ok := s.binder.Export(f, export.Name).Means(s.subject()); ok && target.Exact {
			s.offered(f, export.Name)
		}
	}
	if f == s.target.File && s.target.Symbol().Name == facts.Default {
		s.offered(f, facts.Default)
	}
}

// offered widens the search to those who may take the target from f under a name.
func (s *search) offered(f *index.File, name string) {
	if name != facts.Default && name != facts.Whole {
		if !s.names[name] {
			s.widen(name)
		}
		return
	}
	if s.spread[f] {
		return
	}
	s.spread[f] = true
	for _, link := range s.Importers(f) {
		s.loaders[link.From], s.queue[link.From] = true, true
	}
}
