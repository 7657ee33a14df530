package bind

import (
	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A unit is a file, with the tables that binding builds for it as they are needed.
type unit struct {
	*binding.Semantics
	id        int
	b         *Binder
	file      *index.File
	resolver  binding.Resolver
	namespace string

	included unitSet
	direct   []*unit // what it includes itself

	unitFacts
}

// unitFacts are the large part of a unit, which may be dropped between two questions.
type unitFacts struct {
	stored  *facts.File      // nil until [unit.facts] is called
	byName  map[string][]int // symbols by their qualified name
	modules map[moduleKey]binding.Module
	// isAsked is set if a caller has asked about the file itself.
	isAsked bool

	deep   *facts.File
	locals map[string][]*facts.Local
	values map[evalKey]*value
}

func (u *unit) scopesBy(scoping binding.Scoping) bool { return u.Scopes.By == scoping }

func (u *unit) hasImplicitSelf() bool { return u.Members.Bare == binding.ImplicitSelf }

func (u *unit) hasMetaclasses() bool { return u.Members.Statics == binding.InMetaclass }

func (u *unit) hasLabels() bool { return u.Calls.By == binding.ByLabel }

func (u *unit) facts() *facts.File {
	if u.stored == nil {
		u.stored = u.b.source.Facts(u.file)
	}
	return u.stored
}

// scanDeep makes sure that the unit has a deep scan. It fails if the file can no
// longer be read, or has changed so that its symbols are not the stored ones.
func (u *unit) scanDeep() bool {
	if u.deep == nil {
		if source, err := u.b.source.Source(u.file); err == nil {
			u.setDeep(source.Deep())
		}
	}
	return u.deep != nil && len(u.deep.Symbols) == len(u.facts().Symbols)
}

func (u *unit) setDeep(deep *facts.File) {
	u.deep, u.locals, u.values = deep, map[string][]*facts.Local{}, nil
	for i := range deep.Detail.Locals {
		local := &deep.Detail.Locals[i]
		u.locals[local.Name] = append(u.locals[local.Name], local)
	}
}

// named returns the symbols of this qualified name.
func (u *unit) named(name string) []int {
	if u.byName == nil {
		symbols := u.facts().Symbols
		u.byName = make(map[string][]int, len(symbols))
		for i := range symbols {
			s := &symbols[i]
			if s.Kind == facts.TestBlock {
				continue
			}
			u.byName[s.Name] = append(u.byName[s.Name], i)
			if s.Parent >= 0 && symbols[s.Parent].Has(facts.Open) {
				beside := join(symbols[s.Parent].Qualifier(), s.ShortName())
				u.byName[beside] = append(u.byName[beside], i)
			}
		}
	}
	return u.byName[name]
}

// scoped returns the symbols of a qualified name that a bare name can reach.
func (u *unit) scoped(name string) []decl {
	var found []decl
	for _, i := range u.named(name) {
		if !u.stored.Symbols[i].Has(facts.Nested | facts.Unscoped | facts.Reopens) {
			found = append(found, decl{u, i})
		}
	}
	return found
}

// shortNamed returns the symbols that have this name under any owner.
func (u *unit) shortNamed(name string) []decl {
	var found []decl
	for i := range u.facts().Symbols {
		if s := &u.stored.Symbols[i]; s.HasTail(name) && s.Kind != facts.TestBlock {
			found = append(found, decl{u, i})
		}
	}
	return found
}

func (u *unit) declaredAt(at int) *value {
	// Names that share one declaration share its span, so look at the neighbours too.
	list := u.facts().Symbols
	for i := u.stored.Enclosing(at); i >= 0 && list[i].End > at; i-- {
		if list[i].NameAt == at {
			return symbols([]decl{{u, i}}, nil)
		}
	}
	for i := range list {
		if list[i].NameAt == at {
			return symbols([]decl{{u, i}}, nil)
		}
	}
	return nil
}
