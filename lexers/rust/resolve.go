package rust

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type resolver struct {
	binding.ByName
	tree      binding.Tree
	manifests map[string]*manifest // by folder
	walked    map[*manifest]bool
	modules   map[string]*module // by file
	children  map[childKey][]place
}

func newResolver(tree binding.Tree) binding.Resolver {
	return &resolver{
		tree: tree, manifests: map[string]*manifest{}, walked: map[*manifest]bool{},
		modules: map[string]*module{}, children: map[childKey][]place{},
	}
}

// A place is where a path has led: a module and the names after it that are no
// modules. Without a module it is outside the tree.
type place struct {
	*module
	rest string
}

func dotted(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	places := r.follow(r.around(r.moduleOf(from), imp.Item.Start), imp.Path, imp.Item.Start)
	found := binding.Module{Missing: len(places) == 0}
	for _, p := range places { // several, where each platform has its own
		if p.module == nil {
			continue
		}
		if inside := dotted(p.inside, p.rest); found.Files == nil || inside == found.Inside && !slices.Contains(found.Files, p.file) {
			found.Files, found.Inside = append(found.Files, p.file), inside
		}
	}
	return found
}

// follow returns where a path that is written in m, at an offset, may lead.
func (r *resolver) follow(m *module, path string, at int) []place {
	if strings.HasPrefix(path, filePrefix) {
		if child := r.declared(m, path); child != nil {
			return []place{{module: child}}
		}
		return nil
	}
	path, isGlobal := strings.CutPrefix(path, separator)
	names := strings.Split(path, separator)
	places := r.start(m, names[0], at, isGlobal)
	for _, name := range names[1:] {
		var next []place
		for _, p := range places {
			next = append(next, r.step(p, name)...)
		}
		const most = 16
		places = next[:min(most, len(next))]
	}
	return places
}

// start returns what the first name of a path means.
func (r *resolver) start(m *module, name string, at int, isGlobal bool) []place {
	switch name {
	case "crate":
		return []place{{module: m.crate.root}}
	case "self", "super":
		return r.step(place{module: m}, name)
	}
	if !isGlobal {
		if places := slices.Concat(r.inFunction(m, name, at), r.child(m, name)); len(places) > 0 {
			return places
		}
	}
	if root, known := r.externalCrate(m.file, r.crateCalled(m, name)); root != "" && r.tree.Has(root) {
		return []place{{module: r.moduleOf(root)}}
	} else if places := r.child(m.crate.root, name); !known && len(places) > 0 { // the 2015 edition
		return places
	}
	return []place{{}}
}

// crateCalled returns the crate that a name stands for throughout m's own, where
// `extern crate a as b` in the root gives it one.
func (r *resolver) crateCalled(m *module, name string) string {
	for _, imp := range r.facts(m.crate.root.file).Imports {
		if crate, ok := strings.CutPrefix(imp.Path, separator); ok && imp.Alias == name && imp.Name == "" && !strings.Contains(crate, separator) {
			return crate
		}
	}
	return name
}

// inFunction returns what a use in the function around an offset gives a name to.
func (r *resolver) inFunction(m *module, name string, at int) []place {
	for _, imp := range r.facts(m.file).Imports {
		if imp.Alias == name && imp.Scope != m.scope && imp.Scope.Holds(at) && imp.Scope.Start > m.scope.Start && imp.Item.End < at {
			return r.target(m, imp)
		}
	}
	return nil
}

func (r *resolver) step(p place, name string) []place {
	switch {
	case p.module == nil, name == "self":
		return []place{p}
	case name == "super" && p.parent == nil:
		return nil
	case name == "super":
		return []place{{module: p.parent}}
	case p.rest == "":
		if places := r.child(p.module, name); len(places) > 0 {
			return places
		}
	}
	return []place{{p.module, dotted(p.rest, name)}}
}

type childKey struct {
	*module
	name string
}

// child returns the modules and types that m has under a name.
func (r *resolver) child(m *module, name string) []place {
	key := childKey{m, name}
	places, ok := r.children[key]
	if !ok {
		r.children[key] = nil // imports may lead in a circle
		places = r.findChild(m, name)
		r.children[key] = places
	}
	return places
}

func (r *resolver) findChild(m *module, name string) (places []place) {
	file, full := r.facts(m.file), dotted(m.inside, name)
	if inline := r.modules[m.file].inline[full]; inline != nil {
		places = append(places, place{module: inline})
	}
	if slices.ContainsFunc(file.Symbols, func(s facts.Symbol) bool { return s.Name == full && s.Kind.IsType() && !s.Has(facts.Reopens) }) {
		return append(places, place{m, name})
	}
	for _, imp := range file.Imports {
		if imp.Alias == name && imp.Scope == m.scope && strings.HasPrefix(imp.Path, filePrefix) {
			places = append(places, r.target(m, imp)...)
		}
	}
	for _, wanted := range []string{name, facts.All} {
		for _, imp := range file.Imports {
			switch {
			case len(places) > 0 && wanted == facts.All, imp.Scope != m.scope, strings.HasPrefix(imp.Path, filePrefix):
			case imp.Alias == wanted && len(places) == 0:
				places = r.target(m, imp)
			case imp.Name == wanted && wanted == facts.All:
				places = r.childOfAny(r.follow(m, imp.Path, imp.Item.Start), name)
			}
		}
	}
	return places
}

// target returns the modules and types that an import in m binds its alias to.
func (r *resolver) target(m *module, imp facts.Import) []place {
	places := r.follow(m, imp.Path, imp.Item.Start)
	switch {
	case imp.Name == "":
		return places
	case len(places) > 0 && places[0].module == nil && (imp.Path != imp.Name || scan.IsCapitalised(imp.Name)):
		return places[:1]
	}
	return r.childOfAny(places, imp.Name)
}

func (r *resolver) childOfAny(modules []place, name string) (places []place) {
	for _, p := range modules {
		if p.module != nil && p.rest == "" {
			places = append(places, r.child(p.module, name)...)
		}
	}
	return places
}

// Submodule returns the path of a module's member.
func (*resolver) Submodule(path, name string) string { return joinPath(path, name) }

// Global knows the crates that a file may name, and the macros of its own crate.
func (r *resolver) Global(from, name string) (facts.Import, bool) {
	if name == "Result" { // the one name of the prelude that projects often take
		return facts.Import{Path: "std", Name: name, Alias: name}, true
	}
	if scan.IsCapitalised(name) {
		return facts.Import{}, false
	}
	_, known := r.externalCrate(from, r.crateCalled(r.moduleOf(from), name))
	return facts.Import{Path: separator + name, Alias: name}, known
}

// Macro returns the modules of a file's crate that define a macro. Its scope is
// the text that follows it, whichever file that is in.
func (r *resolver) Macro(from, name string) []binding.Module {
	var homes []binding.Module
	for _, m := range r.moduleOf(from).crate.macros[name] {
		homes = append(homes, binding.Module{Files: []string{m.file}, Inside: m.inside})
	}
	return homes
}

// Words returns the words that lead to a module without naming its file.
func (r *resolver) Words(file string) []string {
	m, words := r.moduleOf(file), []string{"super"}
	if m.parent == nil {
		return slices.Concat(words, []string{"crate"}, r.crateNames(file))
	}
	for _, imp := range r.facts(m.parent.file).Imports {
		if strings.HasPrefix(imp.Path, filePrefix) && r.declared(m.parent, imp.Path) == m {
			words = append(words, imp.Alias)
		}
	}
	for name := range m.inline {
		words = append(words, name[strings.LastIndexByte(name, '.')+1:])
	}
	return words
}
