package refactor

// Where an object stands for a type by having its keys, a member's family is not
// declared. It is the member's kin: the members, keys and uses that a trace has seen
// meet it. They all change. Another of the name stays open only if it may meet them
// where the trace could not follow.

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
	"code-mcp/search/graph/bind"
)

// shapes is what a trace has shown of the renamed member.
type shapes struct {
	graph.Trace
	*bind.Kin
	// isAlone is set if nothing else in the tree has a member of the name, not even data.
	isAlone bool
	// isOwn says for each file that has asked whether no library in its reach has one.
	isOwn map[*index.File]bool
}

// traceShapes begins n.shapes, if the symbol is a member that they matter to.
func (n *renaming) traceShapes() (release func(), err error) {
	isEnumerated := n.symbol.Kind == facts.Constant && n.symbol.Has(facts.Static)
	if n.doc.Language.Binding().Objects == nil {
		return func() {}, nil
	}
	if !n.isMember() && !isEnumerated {
		occurrences, err := n.graph.Occurrences(n.ctx, n.from, n.doc.Language)
		if err != nil || !slices.ContainsFunc(occurrences, func(o graph.Occurrence) bool { return n.offered(o) == n.decl }) {
			return func() {}, err
		}
	}
	n.shapes = &shapes{isOwn: map[*index.File]bool{}}
	n.shapes.Trace, release, err = n.graph.Trace(n.ctx, n.decl)
	return release, err
}

// offered returns the function that a key such as { a } makes a member, if the name is to stay.
// Under a new name the two can part.
func (n *renaming) offered(o graph.Occurrence) index.Decl {
	for i, ref := range o.Refs() {
		isExport := slices.ContainsFunc(o.Source.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
		if n.from != n.to || isExport || ref.Flags&facts.Shorthand == 0 || ref.Expr.Op != facts.Name {
			continue
		}
		for _, t := range n.graph.Meanings(o)[i].Targets() {
			if t.Exact && !t.Aliased && t.Symbol().Kind == facts.Function && t.Symbol().ShortName() == n.from {
				return t.Decl
			}
		}
	}
	return index.Decl{}
}

// mergedWith returns the declarations beside d that one exported name stands for with it,
// as for an interface and a namespace.
func (n *renaming) mergedWith(d index.Decl) (merged []index.Decl) {
	s := d.Symbol()
	if n.doc.Language.Binding().Objects == nil || n.from == n.to || s.Parent >= 0 {
		return nil
	}
	isExported := slices.ContainsFunc(d.Facts.Exports, func(e facts.Export) bool { return e.Value != nil && e.Value.Name == s.Name })
	for i, other := range d.Facts.Symbols {
		if isExported && other.Name == s.Name && other.Parent < 0 {
			merged = append(merged, index.Decl{File: d.File, Facts: d.Facts, Index: i})
		}
	}
	return merged
}

func placeOf(d index.Decl) bind.Place { return bind.Place{File: d.File, At: d.Symbol().NameAt} }

// siteOf returns where the trace has an occurrence: a key and a string start at their quotes.
func (s *shapes) siteOf(o graph.Occurrence) bind.Place {
	at, quote := bind.Place{File: o.File, At: o.Start}, bind.Place{File: o.File, At: o.At - 1}
	if o.At > 0 && strings.IndexByte("\"'`", o.Source.Text[o.At-1]) >= 0 && s.Role(quote) != bind.Unseen {
		return quote
	}
	return at
}

// joinKin ties together what the binder is sure of, and takes all that is tied to that
// for declarations and references.
func (n *renaming) joinKin(occurrences []graph.Occurrence) {
	for _, d := range n.mergedWith(n.decl) {
		n.join(d)
	}
	s, own := n.shapes, placeOf(n.decl)
	if s == nil {
		return
	}
	for _, d := range n.decls {
		s.Tie(placeOf(d), own)
	}
	for _, o := range occurrences {
		if function := n.offered(o); function.File != nil {
			s.Tie(s.siteOf(o), placeOf(function))
		}
		ref := n.refs[place{o.File, o.Start}]
		if role := s.Role(s.siteOf(o)); ref.Exact && ref.Flags&facts.Aliased == 0 && (role == bind.Use || role == bind.Key && !n.isOurVariable(o)) {
			s.Tie(s.siteOf(o), own)
		}
	}
	s.Kin = s.KinOf(own)
	s.isAlone = s.IsAlone() && !s.IsBlind && !slices.ContainsFunc(occurrences, n.mayBeData)
	for _, o := range occurrences {
		at := s.siteOf(o)
		if s.Role(at) == bind.OpenUse && n.canMeanNoOther(o) {
			s.Tie(at, own)
			s.Close(at)
		}
		if !s.Has(at) && !n.refs[place{o.File, o.Start}].Exact {
			if v, isTraced := n.judgeShape(o); isTraced && v == settled {
				delete(n.refs, place{o.File, o.Start})
			}
		}
		if !s.Has(at) || s.Role(at) == bind.OpenUse {
			continue
		}
		if d, ok := n.graph.Symbol(o); ok && o.Role == graph.Declares && s.Role(at) != bind.Use {
			n.join(d)
		} else if known := n.refs[place{o.File, o.Start}]; s.Role(at) == bind.Use && o.Role != graph.InString && (!known.Exact || known.Flags&facts.Aliased != 0) {
			ref := n.graph.Reference(o)
			for _, written := range o.Refs() {
				ref.Relation, ref.Flags = written.Relation, written.Flags
			}
			ref.Exact, ref.To = true, n.decl
			n.refs[place{o.File, o.Start}] = ref
		}
	}
}

// mayBeData reports whether an occurrence may give an object the member without code saying so.
func (n *renaming) mayBeData(o graph.Occurrence) bool {
	switch o.Role {
	case graph.InText, graph.InString, graph.Unread:
		return n.shapes.Role(n.shapes.siteOf(o)) == bind.Unseen && (o.Role != graph.InString || isWholeString(o) || isKeyOfData(o))
	case graph.Declares: // an export is a member of its module
		d, ok := n.graph.Symbol(o)
		return !ok || d.Symbol().Has(facts.Exported|facts.Unscoped) && !n.shapes.Has(placeOf(d))
	}
	return false
}

// canMeanNoOther reports whether a use of unknown receiver must be of the member, since
// nothing else has one of its name.
func (n *renaming) canMeanNoOther(o graph.Occurrence) bool {
	s := n.shapes
	// A field that the tree never sets comes from outside, and so may a namesake.
	isMade := s.HasRole(bind.Key) || slices.ContainsFunc(n.decls, func(d index.Decl) bool { return !n.inContract(d) })
	// So may a field of what is declared to be anything, unless it is only asked whether it is there.
	isRead := slices.ContainsFunc(o.Refs(), func(ref facts.Ref) bool { return ref.Relation != facts.AsCall && ref.Flags&facts.Quoted == 0 })
	mayBeData := isRead && !o.File.Test && !n.rules.IsOwn(n.from) && s.MayBeData(s.siteOf(o))
	if !s.isAlone || !isMade || mayBeData {
		return false
	}
	if _, ok := s.isOwn[o.File]; !ok {
		s.isOwn[o.File] = n.rules.IsOwn(n.from) || n.graph.IsUnknownOutside(n.decl, o.File)
	}
	return s.isOwn[o.File]
}

// isOurVariable reports whether a key that is also a variable, as in { a }, is one that is renamed.
func (n *renaming) isOurVariable(o graph.Occurrence) bool {
	meanings := n.graph.Meanings(o)
	for i, ref := range o.Refs() {
		if ref.Expr.Op == facts.Name && slices.ContainsFunc(meanings[i].Targets(), func(t graph.Target) bool { return !t.Aliased && slices.Contains(n.decls, t.Decl) }) {
			return true
		}
	}
	return n.isParameter(o)
}

// judgeShape gives the verdict on an occurrence, or false if the trace says nothing of it.
func (n *renaming) judgeShape(o graph.Occurrence) (verdict, bool) {
	s := n.shapes
	if s == nil || o.Name != n.from {
		return "", false
	}
	at := s.siteOf(o)
	switch role := s.Role(at); {
	case role == bind.OpenUse:
		return n.judgeOpenUse(o)
	case role == bind.Unseen:
		return n.judgeUnseen(o)
	case s.Has(at):
		return changed, true
	case role == bind.Declared && s.MayMeet(at, s.IsBlind):
		return related, true
	case role == bind.Key && s.MayMeet(at, s.IsBlind):
		return possible, true
	case role == bind.Key && n.isOurVariable(o):
		return changed, true
	case role == bind.Remote && (s.mayBe(bind.Handed) || o.File.Test && s.mayBe(bind.Lost) || n.isAnnotated()),
		(role == bind.Remote || role == bind.Foreign) && s.Library != "":
		return "", false
	}
	return settled, true
}

// judgeOpenUse judges a use whose receiver is not wholly known.
func (n *renaming) judgeOpenUse(o graph.Occurrence) (verdict, bool) {
	s, isPrivate := n.shapes, !n.symbol.Has(facts.Exported) && n.ownerOf(n.decl).File != nil && n.ownerOf(n.decl).Symbol().Kind == facts.Class
	_, isRef := n.refs[place{o.File, o.Start}]
	// Checked code gets at a private member only by way of a type that says nothing.
	isBarred := isPrivate && o.File != n.decl.File && o.File.Language == n.decl.File.Language && !o.File.Test && n.graph.Declaration(n.decl).Says(`\bprivate\b`)
	switch {
	case isBarred && !s.mayBe(bind.Lost), o.File != n.decl.File && !s.mayBe(bind.Encoded) && n.graph.IsLoneScript(o.File):
		return settled, true
	case isRef && !n.refs[place{o.File, o.Start}].Exact && n.settleDoubt(o) != settled, !isRef && (s.Has(s.siteOf(o)) || !n.isMember() && s.HasRole(bind.Key) && slices.ContainsFunc(n.graph.Meanings(o), graph.Meaning.IsUnknown) || slices.ContainsFunc(n.graph.Meanings(o), s.MayBeMeantBy)):
		return possible, true
	}
	return "", false
}

// judgeUnseen judges what the trace has not come across.
func (n *renaming) judgeUnseen(o graph.Occurrence) (verdict, bool) {
	s, isOwnCode := n.shapes, o.Source.Language.SharesNamesWith(n.doc.Language)
	switch {
	case isOwnCode && o.Start < o.At && strings.IndexByte("#$", o.Source.Text[o.Start]) >= 0:
		return settled, true // it is another name
	case o.Role == graph.Unread && n.doc.Language.IsKeyword(o.Name) && !s.IsBlind && !strings.HasSuffix(o.Source.Text[:o.At], "."):
		return settled, true
	case o.Role == graph.Label && isOwnCode && !isArgument(o) && s.IsBlind:
		return possible, true
	case o.Role == graph.Declares:
		d, ok := n.graph.Symbol(o)
		isMember := ok && (d.Symbol().Kind == facts.Field || d.Symbol().Kind == facts.Method)
		return related, isMember && s.IsBlind && !slices.Contains(n.decls, d)
	case isWholeString(o) && isOwnCode && s.Ways&bind.Picked != 0, isKeyOfData(o) && s.Ways&(bind.Shown|bind.Encoded) != 0 && o.File.Test:
		return mentioned, true
	case o.Role == graph.InString && ofThis().MatchString(o.Source.Text[max(0, o.At-100):o.At]):
		return mentioned, true // it may be run as code
	case isWholeString(o) && isOwnCode && s.IsTag() && !s.IsBlind && !n.isAnnotated() && !o.IsLookedUp():
		return settled, true
	case o.Role == graph.InText && isQuoted(o) && path.Ext(o.File.Path) == ".json" && n.symbol.Kind.IsCallable() && !s.mayBe(bind.Picked):
		return settled, true // data holds no function
	case o.Role == graph.InString && isOwnCode && !s.mayBe(^bind.Ways(0)) && !n.isAnnotated():
		return settled, true // no code takes its members by their names
	}
	return "", false
}

// ofThis is what precedes a member that is reached from a method's own object.
var ofThis = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bthis(\.\w+)*\.$`) })

// mayBe reports whether the member may be exposed in one of some ways.
func (s *shapes) mayBe(ways bind.Ways) bool { return s.IsBlind || s.Ways&ways != 0 }

func isQuoted(o graph.Occurrence) bool {
	return strings.HasSuffix(o.Source.Text[:o.At], `"`) && strings.HasPrefix(o.Source.Text[o.End():], `"`)
}

// isKeyOfData reports whether an occurrence outside of code is written as a key, as in a snapshot.
func isKeyOfData(o graph.Occurrence) bool {
	return (o.Role == graph.InText || o.Role == graph.InString) && strings.HasPrefix(o.Source.Text[o.End():], `":`)
}

// isAnnotated reports whether a decorator hands one of the declarations, or its type, to other code.
func (n *renaming) isAnnotated() bool {
	isDecorated := func(d index.Decl) bool { return d.File != nil && d.Symbol().Decorators < d.Symbol().Head }
	return slices.ContainsFunc(n.decls, func(d index.Decl) bool { return isDecorated(d) || isDecorated(n.ownerOf(d)) })
}

// isSeenToBeCalled reports whether the trace accounts for those who call a function in an object.
func (n *renaming) isSeenToBeCalled() bool {
	s := n.shapes
	if s == nil || n.isAnnotated() {
		return false
	}
	return s.HasRole(bind.Declared) || s.HasRole(bind.Use) && !s.mayBe(bind.Lost|bind.Picked)
}

// lookForLibraries doubts a member that something outside the tree reads or gives by its name.
func (n *renaming) lookForLibraries() {
	if s := n.shapes; s.Library != "" && len(n.Doubts) == 0 {
		n.doubt(fmt.Sprintf("%s, outside the tree, may know it by name", s.Library))
	}
	if scan.Among(n.from, n.doc.Language.Binding().Objects.Steps) && !n.shapes.mayBe(bind.Handed) && !n.mayBeIterator() {
		n.Doubts = slices.DeleteFunc(n.Doubts, func(doubt string) bool { return doubt == graph.InProtocol+n.from })
	}
}

// mayBeIterator reports whether one is made where the member, or a type of it, is named.
func (n *renaming) mayBeIterator() bool {
	return slices.ContainsFunc(n.decls, func(d index.Decl) bool {
		name := cmp.Or(d.Symbol().OwnerName(), n.from)
		return slices.ContainsFunc(append([]*index.File{d.File}, n.snapshot.Mentioning(name)...), func(f *index.File) bool {
			source, err := n.snapshot.Source(f)
			return err != nil || source.Language.SharesNamesWith(n.doc.Language) && strings.Contains(source.Text, n.doc.Language.Binding().Objects.Iterates)
		})
	})
}

// checkShapes refuses a name that an object with the member has already.
func (n *renaming) checkShapes() error {
	if n.shapes != nil && n.shapes.Offers(n.to) {
		return n.cannot("an object or a type that has it has %s too", n.to)
	}
	return nil
}
