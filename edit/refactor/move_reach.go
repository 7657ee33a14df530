package refactor

// Some code cannot be parted from what it uses: a private symbol, or a variable
// that it assigns to.

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// checkReach refuses to part code from what it may name only from where it is.
func (m *moving) checkReach(refs []graph.Reference) error {
	var cut []string
	for _, ref := range refs {
		user, home, s := m.hostAt(ref.File, ref.At), m.homeOf(ref.To), m.graph.Declaration(ref.To)
		if home.rules() == nil || user == home {
			continue
		}
		owner, hasOwner := m.graph.Owner(ref.To)
		derives := hasOwner && m.isInSubtype(ref, owner)
		reaches := func(home, user convention.Site) bool {
			rules := m.homeOf(ref.To).rules()
			isFromTest := lexers.IsTest(home.Path) && !lexers.IsTest(user.Path)
			isVisible := rules.Reaches == nil || rules.Reaches(s, home, user, derives)
			return !isFromTest && isVisible
		}
		site := func(file *index.File) convention.Site {
			return convention.Site{Path: file.Path, Package: m.snapshot.Facts(file).Package}
		}
		isPiece := m.pieceAt(ref.To.File, s.NameAt) != nil && s.Symbol.Parent < 0
		isParted := ref.Flags&facts.Echo != 0 && user.doc.Conventions().Imports.ModulesOnly && path.Dir(user.Path) != path.Dir(home.Path)
		leavesPackage := !user.sharesScope(home) && path.Dir(ref.File.Path) == path.Dir(ref.To.File.Path) && site(ref.File).Package == site(ref.To.File).Package
		if needsIt := home.rules().NeedsOwnPackage; needsIt != nil && leavesPackage && needsIt(s.Symbol, m.host(ref.File).was(), ref.At) {
			m.leave("literals that need the names of their fields", ref.File, ref.At)
		}
		switch {
		case isParted:
			return refuse("%s must be in the package of %s", ref.From.Symbol().Name, s.Name)
		case reaches(home.Site, user.Site) || !reaches(site(ref.To.File), site(ref.File)):
		case isPiece && home.rules().Expose != nil && lexers.IsTest(home.Path) == lexers.IsTest(ref.To.File.Path):
			m.exposed[ref.To] = true
		case ref.Exact && m.canOpen(ref.To, user):
			if !slices.Contains(m.opened, ref.To) {
				m.opened = append(m.opened, ref.To)
			}
		case !ref.Exact && len(m.graph.Overridden(ref.To)) > 0: // it is reached through what it overrides
		case !ref.Exact:
			m.leave("possible uses of what is now out of reach", ref.File, ref.At)
		case !slices.ContainsFunc(cut, func(known string) bool { return strings.HasPrefix(known, s.Name+" ") }):
			cut = append(cut, fmt.Sprintf("%s (used at %s:%d)", s.Name, ref.File.Path, ref.Line))
		}
	}
	const most = 8
	if len(cut) > 0 {
		return refuse("the move would cut code off from what is private: %s; move those in the same batch, or make them public", locate.SomePhrases(cut, most))
	}
	return nil
}

// canOpen reports whether a private symbol can be exported where it stands, for a
// host's sake. An import of everything from its file must not then find it twice.
func (m *moving) canOpen(d index.Decl, user *host) bool {
	own, s := m.host(d.File), d.Symbol()
	isStatement := s.Parent < 0 && own.doc.IndentAt(cmp.Or(jointStatement(own.doc, d.Index).Start, s.Head)) == ""
	isFromTest := lexers.IsTest(own.Path) && !lexers.IsTest(user.Path)
	if own.rules().Expose == nil || !isStatement || isFromTest || s.Kind == facts.Macro || m.isRelocated(d.File, s.NameAt) {
		return false
	}
	hasNamesake := slices.ContainsFunc(m.snapshot.Declaring(s.Name), func(f *index.File) bool { return f != d.File })
	return !hasNamesake || !slices.ContainsFunc(m.graph.Importers(d.File), func(link graph.Link) bool { return link.Import.Name == facts.All })
}

func (m *moving) isInSubtype(ref graph.Reference, owner index.Decl) bool {
	for around := ref.From; around.File != nil && around.Index >= 0; around.Index = around.Symbol().Parent {
		if around.Symbol().Kind.IsType() && m.graph.Inherits(around, owner) {
			return true
		}
	}
	return false
}

var assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(=[^=>]|[-+*/|&?]+=|\+\+|--)`) })

// checkAssignment refuses to part a variable from the code that assigns to it, where
// an import gives only its value.
func (m *moving) checkAssignment(ref graph.Reference, own, user *host) error {
	home, s := m.homeOf(ref.To), ref.To.Symbol()
	if !own.rules().CopiesValues || home == user || !s.Kind.IsValue() {
		return nil
	}
	source := m.host(ref.To.File).doc
	for _, use := range source.Deep().Detail.Refs {
		if use.Name != s.Name {
			continue
		}
		if _, isLocal := localOf(source, use); use.Relation != facts.AsType && isBare(use) && !isLocal && assignment().MatchString(source.Code()[use.At+len(use.Name):]) {
			if m.hostAt(ref.To.File, use.At) != home || source.Conventions().Types.Unenforced {
				return refuse("%s:%d assigns to %s, which an import cannot share; move all that uses it in one batch", ref.To.File.Path, source.LineAt(use.At), s.Name)
			}
		}
	}
	if ref.Relation != facts.AsType && assignment().MatchString(own.doc.Code()[ref.At+len(ref.Name):]) {
		m.leave("changed, but assigns to what is now imported", ref.File, ref.At)
	}
	return nil
}
