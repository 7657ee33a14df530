package refactor

// A member's name is also written where no receiver says whose it is: as the key
// of an object, as an argument's label, and in another type of the same shape.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// isLooseKey reports whether a use is also a key or a label that is tied to no member.
func (n *renaming) isLooseKey(o graph.Occurrence) bool {
	isKey := false
	meanings := n.graph.Meanings(o)
	for i, ref := range o.Refs() {
		form := ref.Expr.Form
		if ref.Expr.Op == facts.Member && len(meanings[i].Targets()) > 0 {
			return false
		}
		asksForFixture := ref.Expr.X != nil && ref.Expr.X.Op == facts.Imported && ref.Flags&facts.Uncertain != 0
		isKey = isKey || ref.Flags&facts.Shorthand != 0 || form == facts.AsKey && !asksForFixture || form == facts.AsLabel
	}
	return isKey
}

// judgeLabel decides whether a key or a label names the member.
func (n *renaming) judgeLabel(o graph.Occurrence) verdict {
	owner, hasOwner := n.graph.Owner(n.decl)
	if !hasOwner || o.Name != n.from {
		return settled
	}
	s := n.decl.Symbol()
	if !isArgument(o) {
		hasMethods := slices.ContainsFunc(graph.Members(owner), func(m *facts.Symbol) bool { return m.Kind == facts.Method })
		isOutOfReach := hasMethods && n.doc.Conventions().Types.Structural != nil
		isData := s.Kind == facts.Field && !isOutOfReach
		if isData {
			return possible
		}
		return settled
	}
	if !s.Has(facts.Parametric) && slices.ContainsFunc(n.graph.Lineage(owner), n.isMadeWithName) {
		return settled // its constructor has a parameter of that name
	}
	callee := n.graph.Callee(o)
	makesOwner, hasConstructor := false, false
	for _, target := range callee {
		t, made := target.Symbol(), target.Decl
		if t.Kind == facts.Constructor {
			made, hasConstructor = n.ownerOf(made), true
		}
		if made.File != nil && n.graph.Inherits(made, owner) {
			makesOwner = true
		}
		if slices.ContainsFunc(t.Params, func(p facts.Param) bool { return strings.TrimPrefix(p.Name, "$") == n.from }) {
			if s.Has(facts.Parametric) && target.File == n.decl.File && t.Holds(s.NameAt) {
				return changed
			}
			return settled
		}
	}
	isElement := owner.Symbol().Kind == facts.Interface // of an annotation
	switch {
	case s.Kind != facts.Field && !isElement:
		return settled
	case makesOwner && !hasConstructor:
		return changed
	case makesOwner, n.isRecord(owner) && !slices.ContainsFunc(callee, n.declaresName):
		return possible // copy(a, name=…), filter(name=…)
	}
	return settled
}

// isArgument reports whether a label is in parentheses, where it names a parameter.
func isArgument(o graph.Occurrence) bool {
	group := o.Source.Deep().Detail.GroupAround(o.At)
	return group != nil && group.Bracket == facts.Parens
}

// isMadeWithName reports whether a constructor of the type t, or a function that the
// runtime calls in its place, has a parameter of the old name.
func (n *renaming) isMadeWithName(t index.Decl) bool {
	return slices.ContainsFunc(t.Facts.Symbols, func(s facts.Symbol) bool {
		makesOwner := s.Kind == facts.Constructor && t == n.ownerOf(n.decl) || s.Has(facts.Static) && s.Has(facts.Implicit)
		return s.Parent == t.Index && makesOwner && slices.ContainsFunc(s.Params, func(p facts.Param) bool { return p.Name == n.from })
	})
}

// isKeyOfUse reports whether a string is the key for a use of the member, as in
// "a": self.a. The key stays what it was, unless it is there to make a record.
func (n *renaming) isKeyOfUse(o graph.Occurrence) bool {
	if o.Role != graph.InString || !n.isMember() {
		return false
	}
	rest := o.Source.Text[o.End():textfile.LineEnd(o.Source.Text, o.At)]
	isPair := regexp.MustCompile(`^["'] *(:|=>) *[\w$]+(\.|->)` + regexp.QuoteMeta(n.from) + `\b`).MatchString(rest)
	owner := n.ownerOf(n.decl)
	return isPair && owner.File != nil && !n.isRecord(owner)
}

func (n *renaming) ownerOf(d index.Decl) index.Decl {
	owner, _ := n.graph.Owner(d)
	return owner
}

// declaresName reports whether a type has a member with the old name.
func (n *renaming) declaresName(t graph.Target) bool {
	return slices.ContainsFunc(graph.Members(t.Decl), func(s *facts.Symbol) bool { return s.ShortName() == n.from })
}

// isRecord reports whether a library may take the field by its name: it is declared
// among a constructor's parameters, or in the body of a type that a decorator or a
// base makes something of.
func (n *renaming) isRecord(owner index.Decl) bool {
	s, t := n.decl.Symbol(), owner.Symbol()
	isMadeOver := t.Decorators < t.Head || n.graph.HasOutsideBase(n.decl)
	isInBody := s.Parent == owner.Index && n.doc.Conventions().Types.Unenforced
	if s.Has(facts.Parametric) {
		return true
	}
	return isMadeOver && isInBody
}

func (n *renaming) inContract(d index.Decl) bool {
	owner := n.ownerOf(d)
	if owner.File == nil {
		return false
	}
	t := owner.Symbol()
	isShape := t.Kind == facts.Type && t.Body.Start > 0
	return t.Kind == facts.Interface || t.Kind == facts.Trait || isShape
}

// mayHaveToMatch reports whether a namesake belongs to a type that can be converted to
// the member's by its shape alone.
func (n *renaming) mayHaveToMatch(namesake index.Decl) bool {
	other := n.ownerOf(namesake)
	if n.doc.Conventions().Types.Structural == nil || n.shapes != nil || !n.isMember() || other.File == nil {
		return false
	}
	return slices.ContainsFunc(n.decls, func(d index.Decl) bool {
		owner := n.ownerOf(d)
		if owner.File == nil {
			return false
		}
		isData := d.Symbol().Kind == facts.Field && namesake.Symbol().Kind == facts.Field
		return isData && slices.EqualFunc(graph.Members(owner), graph.Members(other), func(a, b *facts.Symbol) bool {
			return a.ShortName() == b.ShortName()
		}) && (n.mayBeConvertedTo(owner) || n.mayBeConvertedTo(other))
	})
}

// conversion is what follows a type that a value is converted to: T(a), (*T)(a), T[int](a).
var conversion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\)*\(|\[)`) })

// mayBeConvertedTo reports whether a conversion names a type, or another type that is
// made from it. One named type never becomes another unasked.
func (n *renaming) mayBeConvertedTo(t index.Decl) bool {
	usage, err := n.graph.Users(n.ctx, t)
	isAlias := strings.Contains(n.graph.Declaration(t).Heading(), "=")
	return err != nil || isAlias || len(usage.Unseen) > 0 || slices.ContainsFunc(usage.Refs, func(ref graph.Reference) bool {
		source, err := n.snapshot.Source(ref.File)
		if err != nil {
			return true
		}
		before := source.Text[textfile.LineStart(source.Text, ref.At):ref.At]
		isBasis := ref.From.File != nil && ref.From.Symbol().Kind == facts.Type || strings.HasPrefix(strings.TrimSpace(before), "type ")
		return isBasis || conversion().MatchString(source.Text[ref.At+len(ref.Name):])
	})
}

// isFieldOfOtherShape reports whether an unread word declares a field of a type
// without a name, which lacks some field of the member's and so cannot stand for it.
func (n *renaming) isFieldOfOtherShape(o graph.Occurrence) bool {
	structural, owner := n.doc.Conventions().Types.Structural, n.ownerOf(n.decl)
	if o.Role != graph.Unread || structural == nil || structural.Literals {
		return false
	}
	group := o.Source.Deep().Detail.GroupAround(o.At)
	if group == nil || strings.HasPrefix(o.Source.Text[o.End():], "(") { // a directive, or an interface's method
		return false
	}
	return n.decl.Symbol().Kind != facts.Field || slices.ContainsFunc(graph.Members(owner), func(field *facts.Symbol) bool {
		return len(words.Offsets(o.Source.Text[group.Start:group.End], field.ShortName())) == 0
	})
}
