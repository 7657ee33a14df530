// Package bind follows a name in one file to the declaration that it means, as
// a compiler would, from the scopes, imports and types that are written in the
// source. It has no language in it: see package binding for what one supplies.
//
// Nothing is bound ahead of time. A Binder evaluates the one expression that it
// is asked about, and reads only the files that this leads it to.
package bind

import (
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A Binder answers for one snapshot. It is not safe for concurrent use.
type Binder struct {
	snap      *index.Snapshot
	tree      *tree
	units     map[*index.File]*unit
	resolvers map[*binding.Rules]binding.Resolver

	declaring  map[string][]*index.File
	namespaces map[namespaceKey][]decl
	members    map[memberKey][]decl
	bases      map[decl][]base
	owners     map[decl]*value
	everywhere map[projectKey][]imported
	visiting   map[visit]bool

	depth, steps int
}

// New returns a Binder for the snapshot.
func New(snap *index.Snapshot) *Binder {
	return &Binder{
		snap: snap, tree: &tree{snap: snap},
		units: map[*index.File]*unit{}, resolvers: map[*binding.Rules]binding.Resolver{},
		declaring: map[string][]*index.File{}, namespaces: map[namespaceKey][]decl{},
		members: map[memberKey][]decl{}, bases: map[decl][]base{}, owners: map[decl]*value{},
		everywhere: map[projectKey][]imported{}, visiting: map[visit]bool{},
	}
}

// A unit is a file, with the tables that binding builds for it as they are needed.
type unit struct {
	id        int
	b         *Binder
	file      *index.File
	rules     *binding.Rules
	resolver  binding.Resolver
	namespace string

	stored   *facts.File
	byName   map[string][]int // symbols by their qualified name
	modules  map[moduleKey]binding.Module
	included unitSet
	direct   []*unit // what it includes itself

	deep   *facts.File
	locals map[string][]*facts.Local
	values map[evalKey]*value
}

// A decl is one symbol. Unlike an index.Decl it leads to its file's tables.
type decl struct {
	u *unit
	i int
}

var noRules = &binding.Rules{Resolver: func(binding.Tree) binding.Resolver { return binding.ByName{} }}

// Rules returns the rules of a file's language.
func Rules(f *index.File) *binding.Rules {
	if language := lexers.Named(f.Language); language != nil {
		return language.Binding
	}
	return noRules
}

func (b *Binder) unit(f *index.File) *unit {
	u := b.units[f]
	if u != nil {
		return u
	}
	u = &unit{b: b, id: len(b.units), file: f, rules: Rules(f)}
	if u.resolver = b.resolvers[u.rules]; u.resolver == nil {
		u.resolver = u.rules.Resolver(b.tree)
		b.resolvers[u.rules] = u.resolver
	}
	if u.rules.Shared {
		u.namespace = u.resolver.Namespace(f.Path, f.Package)
	}
	b.units[f] = u
	return u
}

func (b *Binder) decl(d index.Decl) decl { return decl{b.unit(d.File), d.Index} }

func (b *Binder) filesDeclaring(name string) []*index.File {
	files, ok := b.declaring[name]
	if !ok {
		files = b.snap.Declaring(name)
		b.declaring[name] = files
	}
	return files
}

// Namespace returns the namespace that a file pours its symbols into, and
// whether its language has such.
func (b *Binder) Namespace(f *index.File) (string, bool) {
	u := b.unit(f)
	return u.namespace, u.rules.Shared
}

// Use gives the binder a deep scan of f that the caller has made. With nil, the
// binder lets go of the one that it has.
func (b *Binder) Use(f *index.File, deep *facts.File) {
	u := b.unit(f)
	if u.deep == deep {
		return
	}
	if u.deep, u.locals, u.values = deep, nil, nil; deep == nil {
		return
	}
	u.locals = map[string][]*facts.Local{}
	for i := range deep.Detail.Locals {
		local := &deep.Detail.Locals[i]
		u.locals[local.Name] = append(u.locals[local.Name], local)
	}
}

// scanDeep makes sure that the unit has a deep scan. It fails if the file can no
// longer be read, or has changed so that its symbols are not the stored ones.
func (u *unit) scanDeep() bool {
	if u.deep == nil {
		if source, err := u.b.snap.Source(u.file); err == nil {
			u.b.Use(u.file, source.Deep())
		}
	}
	return u.deep != nil && len(u.deep.Symbols) == len(u.facts().Symbols)
}

func (u *unit) facts() *facts.File {
	if u.stored == nil {
		u.stored = u.b.snap.Facts(u.file)
	}
	return u.stored
}

// named returns the symbols of this qualified name.
func (u *unit) named(name string) []int {
	if u.byName == nil {
		symbols := u.facts().Symbols
		u.byName = make(map[string][]int, len(symbols))
		for i := range symbols {
			s := &symbols[i]
			u.byName[s.Name] = append(u.byName[s.Name], i)
			if s.Parent >= 0 && symbols[s.Parent].Has(facts.Open) {
				beside := join(qualifier(symbols[s.Parent].Name), s.ShortName())
				u.byName[beside] = append(u.byName[beside], i)
			}
		}
	}
	return u.byName[name]
}

// shortNamed returns the symbols that have this name under any owner.
func (u *unit) shortNamed(name string) []decl {
	var found []decl
	for i := range u.facts().Symbols {
		if rest, ok := strings.CutSuffix(u.stored.Symbols[i].Name, name); ok && (rest == "" || rest[len(rest)-1] == '.') {
			found = append(found, decl{u, i})
		}
	}
	return found
}

func (d decl) symbol() *facts.Symbol { return &d.u.facts().Symbols[d.i] }

func (d decl) public() index.Decl { return index.Decl{File: d.u.file, Facts: d.u.facts(), Index: d.i} }

func (d decl) fullName() string { return join(d.u.namespace, d.symbol().Name) }

func (d decl) parent() (decl, bool) {
	i := d.symbol().Parent
	return decl{d.u, i}, i >= 0
}

// hasMembers reports whether the symbol is something that `self` can be a value
// of. A module is, in a language that mixes modules in.
func (d decl) hasMembers() bool {
	kind := d.symbol().Kind
	if kind == facts.Constant { // a case of an enum whose body makes it a subclass
		return len(d.symbol().Bases) > 0
	}
	return kind.IsType() || kind == facts.Module && d.u.rules.Dynamic
}

// join puts a dot between two names, either of which may be empty.
func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// qualifier returns a dotted name without its last part.
func qualifier(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }
