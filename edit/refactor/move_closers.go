package refactor

// If a piece and its old file use each other as they load, no order of loading serves
// both. What the piece needs then goes along, and the old file imports that too.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// mostAlong bounds what goes along for the sake of a cycle. More would be another move
// than the one that was asked for.
const mostAlong = 16

// cutClosers adds to the pieces what would close a cycle with their old file: all that they
// need of it, or all in it that needs them, whichever is less code.
func (m *moving) cutClosers() {
	for _, p := range slices.Clone(m.pieces) {
		own := m.host(p.File)
		if p.isHelper || own.cycles() != convention.AtLoad && own.cycles() != convention.InOrder {
			continue
		}
		refs := m.innerUses(own)
		isAlone := !slices.ContainsFunc(m.pieces, func(other *piece) bool { return other != p && other.to == p.to && !other.isHelper })
		if isInside := strings.HasPrefix(p.to.Path, path.Dir(own.Path)+"/"); own.isItsFolder() && isInside && isAlone && p.to.file == nil {
			// Its package always loads first, so it can be imported where it stood.
			p.leavesImport = len(m.tiesOf(own, p.to, refs).needs()) > 0
			continue
		}
		needs := m.withClosers(p.to, func() []index.Decl { return m.tiesOf(own, p.to, refs).needs() })
		users := m.withClosers(p.to, func() []index.Decl { return m.tiesOf(own, p.to, refs).users() })
		if needs != nil && (users == nil || linesOf(needs) <= linesOf(users)) {
			m.pieces = needs
		} else if users != nil {
			m.pieces = users
		}
	}
}

// withClosers returns the pieces as they would be once next gives no more, or nil if some cannot go.
func (m *moving) withClosers(to *host, next func() []index.Decl) []*piece {
	asked := m.pieces
	defer func() { m.pieces = asked }()
	m.pieces = slices.Clone(asked)
	for closers := next(); len(closers) > 0; closers = next() {
		d := closers[0]
		if d.File == nil || len(m.pieces)-len(asked) >= mostAlong || m.isChangedAtLoad(d) || !m.cutHelper(m.companions(d, to), to) {
			return nil
		}
	}
	return m.pieces
}

func linesOf(pieces []*piece) (lines int) {
	for _, p := range pieces {
		lines += 1 + p.Symbol().EndLine - p.Symbol().StartLine
	}
	return lines
}

// An innerUse is one of a top-level symbol in its own file.
type innerUse struct {
	facts.Ref
	to index.Decl
}

// innerUses returns those that are left when the code runs.
func (m *moving) innerUses(own *host) (uses []innerUse) {
	stored, tops := m.snapshot.Facts(own.file), map[string]int{}
	for i, s := range stored.Symbols {
		if s.Parent < 0 && (own.rules().Defer != nil || !isOnlyType(&s)) {
			tops[s.Name] = i
		}
	}
	for _, ref := range own.doc.Deep().Detail.Refs {
		i, isTop := tops[ref.Name]
		if !isTop || !isBare(ref) || ref.Relation == facts.AsImport || own.rules().Defer == nil && !isEvaluated(own.doc, ref) {
			continue
		}
		if _, isLocal := localOf(own.doc, ref); !isLocal {
			uses = append(uses, innerUse{ref, index.Decl{File: own.file, Facts: stored, Index: i}})
		}
	}
	return uses
}

// ties are what pieces and the rest of their file need of each other.
type ties struct {
	canDefer, isUsed bool
	// earlyUsers need a piece as they load. One without a File cannot go along.
	needed, neededEarly, earlyUsers []index.Decl
}

func (m *moving) tiesOf(own, to *host, uses []innerUse) ties {
	t := ties{canDefer: own.rules().Defer != nil}
	t.isUsed = slices.ContainsFunc(m.pieces, func(p *piece) bool { return p.File == own.file && p.to == to && m.staysOffered(p) })
	if t.isUsed && t.canDefer {
		t.earlyUsers = []index.Decl{{}}
	}
	for _, use := range uses {
		switch user, home := m.hostAt(own.file, use.At), m.homeOf(use.to); {
		case user == own && home == to:
			if t.isUsed = true; m.isEarly(own, use, own) {
				t.earlyUsers = append(t.earlyUsers, follower(own, use))
			}
		case user == to && home == own:
			if t.needed = append(t.needed, use.to); m.isEarly(own, use, to) {
				t.neededEarly = append(t.neededEarly, use.to)
			}
		}
	}
	return t
}

// follower returns the symbol around a use if it only builds on what it uses, as an
// alias or a subclass does.
func follower(own *host, use innerUse) index.Decl {
	around := outermost(own.doc, use.At)
	isAlias := around.Kind.IsValue() && use.At+len(use.Name) == around.End && own.doc.CodeAt(own.doc.PrevCode(use.At)) == '='
	if around.Name == "" || !isAlias && use.Relation != facts.Extends {
		return index.Decl{}
	}
	use.to.Index = slices.IndexFunc(own.doc.Symbols(), func(s facts.Symbol) bool { return s.NameAt == around.NameAt })
	return use.to
}

// needs returns what the pieces must take along, if they are to need no more of their file.
func (t ties) needs() []index.Decl {
	switch {
	case t.canDefer && len(t.earlyUsers) > 0: // the other imports can be put off
		return t.neededEarly
	case !t.canDefer && (len(t.earlyUsers) > 0 || t.isUsed && len(t.neededEarly) > 0):
		return t.needed
	}
	return nil
}

// users returns what must go along, if the file is to load without the pieces.
func (t ties) users() []index.Decl {
	switch {
	case len(t.needs()) == 0:
		return nil
	case !t.canDefer:
		return []index.Decl{{}}
	}
	return t.earlyUsers
}

// isEarly reports whether a use in own needs its name by the time that a host is loaded.
func (m *moving) isEarly(own *host, use innerUse, loaded *host) bool {
	ref := use.Ref
	if deferImports := own.rules().Defer; deferImports != nil {
		if _, canWait := deferImports(own.was(), []facts.Import{{Alias: ref.Name}}, []facts.Ref{ref}, m.readsAnnotations(own)); !canWait {
			return true
		} else if runsAtLoad(own.doc, ref.At) { // it is an annotation
			return false
		}
	}
	// Code that stays may also call a piece above what that imports.
	counts := func(at int) bool {
		return m.hostAt(own.file, at) == loaded || loaded != own && at < use.to.Symbol().End
	}
	return isReachedAtLoad(own.doc, ref.At, counts, map[string]bool{})
}

// isReachedAtLoad reports whether the code at an offset runs while its file loads, or is in a
// symbol that such code may run. That code must count. asked are the symbols that do not.
func isReachedAtLoad(doc *rewrite.Document, at int, counts func(at int) bool, asked map[string]bool) bool {
	around := outermost(doc, at)
	if runsAtLoad(doc, at) && counts(at) {
		return true
	}
	if asked[around.Name] {
		return false
	}
	asked[around.Name] = true
	return slices.ContainsFunc(usesOfName(doc, around.Name), func(ref facts.Ref) bool {
		return mayRun(doc, ref, doc, around) && isReachedAtLoad(doc, ref.At, counts, asked)
	})
}

// isChangedAtLoad reports whether code that stays may change a symbol as its file loads,
// so that the pieces would see it in another state.
func (m *moving) isChangedAtLoad(d index.Decl) bool {
	own, s, last := m.host(d.File), d.Symbol(), 0
	for _, p := range m.pieces {
		if p.File == d.File {
			last = max(last, p.Symbol().Start)
		}
	}
	doc, value := own.doc, own.doc.Deep().Detail.Values.Assigned(s.NameAt)
	isMade := value.Shape == facts.Result && !slices.Contains(strings.Fields(own.rules().Pure), value.Text)
	isMutable := s.Kind.IsValue() && (value.Shape == facts.Collection || isMade)
	staysAbove := func(at int) bool { return at < last && m.hostAt(d.File, at) == own }
	return slices.ContainsFunc(usesOfName(doc, s.Name), func(ref facts.Ref) bool {
		isSetUp := outermost(doc, ref.At).Name == "" && ref.Relation == facts.AsValue && staysAbove(ref.At) && (mayChange(doc, ref) || !s.Kind.IsValue())
		return isSetUp || isMutable && mayChange(doc, ref) && isReachedAtLoad(doc, ref.At, staysAbove, map[string]bool{})
	})
}

var memberChain = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\.(\w+)|\[[^\n=]*?\]+)*`) })

// mayChange reports whether a use assigns to a value or a part of it, calls one of its
// methods, or hands it to a call.
func mayChange(doc *rewrite.Document, ref facts.Ref) bool {
	rest := doc.Code()[ref.At+len(ref.Name):]
	chain := memberChain().FindStringSubmatch(rest)
	switch rest = rest[len(chain[0]):]; {
	case assignment().MatchString(rest):
		return true
	case strings.HasPrefix(rest, "("):
		return !slices.Contains(strings.Fields(doc.Conventions().Move.Pure), chain[1])
	}
	group := doc.Deep().Detail.GroupAround(ref.At)
	return chain[0] == "" && group != nil && group.Bracket == facts.Parens
}
