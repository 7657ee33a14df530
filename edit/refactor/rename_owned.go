package refactor

// Nothing may be known of a receiver, and still enough of its member: if no library has
// one of that name, and no data can bring one, it is a member that the tree declares.

import (
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// An ownership says when a member of the old name must be one that the tree declares,
// on whatever value.
type ownership struct {
	whenCalled, whenRead bool
	// inFile says whether that holds of the libraries whose values reach a file. It is nil
	// for a name that none of them lets out.
	inFile map[*index.File]bool
}

// owns reports whether that is so of a reference in a file.
func (n *renaming) owns(file *index.File, ref facts.Ref) bool {
	o := n.ownership
	holds := o.whenRead
	if ref.Relation == facts.AsCall {
		holds = o.whenCalled
	}
	if !holds || o.inFile == nil {
		return holds
	}
	if _, isKnown := o.inFile[file]; !isKnown {
		o.inFile[file] = n.graph.LibrariesLack(n.rules.Library, n.from, file)
	}
	return o.inFile[file]
}

// isAskedOfCaller reports whether a plain word is asked of a public function's untyped parameter.
// Its callers elsewhere may give it a value of their own, which is likely to have such a word.
func (n *renaming) isAskedOfCaller(o graph.Occurrence, ref facts.Ref) bool {
	x, deep := ref.Expr.X, o.Source.Deep()
	i := deep.Enclosing(o.At)
	if n.hasClosedTypes() || n.ownership.inFile == nil || len(wordStarts(n.from)) > 0 || o.File.Test || i < 0 || x == nil || x.Op != facts.Name {
		return false
	}
	s := &deep.Symbols[i]
	return s.Kind == facts.Function && s.Has(facts.Exported) && slices.ContainsFunc(s.Params, func(p facts.Param) bool { return p.Name == x.Name })
}

// hasClosedTypes reports whether a value has no members but those that its type declares.
func (n *renaming) hasClosedTypes() bool {
	types := n.doc.Conventions().Types
	return !types.Unenforced && types.Structural == nil && n.rules.Library != nil
}

// findOwnership looks for anything undeclared that could have a member of the old name.
func (n *renaming) findOwnership(occurrences []graph.Occurrence) ownership {
	if !n.isMember() || n.shapes != nil || slices.ContainsFunc(occurrences, n.mayOfferName) {
		return ownership{}
	}
	library := n.rules.Library
	owned := ownership{whenCalled: true, whenRead: true}
	if library != nil {
		owned.whenCalled, owned.whenRead = library.Lacks(n.from, true), library.Lacks(n.from, false)
	}
	if n.rules.IsOwn != nil && n.rules.IsOwn(n.from) {
		return owned
	}
	if library == nil {
		return ownership{}
	}
	owned.inFile = map[*index.File]bool{}
	if n.hasClosedTypes() {
		return owned
	}
	mayMimic := n.decl.File.Test // a fake has the members of what it stands for
	if mayMimic || slices.ContainsFunc(occurrences, n.isOfOtherValue) || n.dataMayBringName(occurrences) {
		return ownership{}
	}
	owned.whenRead = owned.whenRead && !n.answersToAnyName()
	return owned
}

// findNamesakes returns the other declarations of the old name.
func (n *renaming) findNamesakes(occurrences []graph.Occurrence) (namesakes []index.Decl) {
	for _, o := range occurrences {
		if o.Role != graph.Declares {
			continue
		}
		if d, ok := n.graph.Symbol(o); ok && !slices.Contains(n.decls, d) {
			namesakes = append(namesakes, d)
		}
	}
	return namesakes
}

// mayOfferName reports whether an occurrence may give a value a member of the name
// without declaring it.
func (n *renaming) mayOfferName(o graph.Occurrence) bool {
	switch o.Role {
	case graph.Label:
		return !isArgument(o)
	case graph.Refers:
		return n.isLooseKey(o) && !isArgument(o)
	}
	return o.Role == graph.Unread
}

// isOfOtherValue reports whether an occurrence shows that something has a member of the
// name which the tree does not declare: a function that is given one, or a library.
func (n *renaming) isOfOtherValue(o graph.Occurrence) bool {
	ref, isMember := n.memberAt(o)
	if !isMember {
		return false
	}
	meaning := n.graph.MeaningOf(o.File, &ref)
	_, mayBeOurs := meaning.Means(n.decl)
	return len(meaning.Targets()) == 0 && !mayBeOurs
}

// memberAt returns the use of a member that an occurrence is, in code or in a look-up.
func (n *renaming) memberAt(o graph.Occurrence) (facts.Ref, bool) {
	if refs := o.Refs(); o.Role == graph.Refers && len(refs) == 1 {
		return refs[0], refs[0].Expr.Op == facts.Member && refs[0].Expr.Form == facts.Plain
	}
	return n.lookUpAt(o)
}

// dataMayBringName reports whether the tree makes members from data, and has the name as data.
func (n *renaming) dataMayBringName(occurrences []graph.Occurrence) bool {
	isOption := func(m graph.Match) bool { // --dry-run gives dry_run
		return strings.Contains(m.Source.Text, "-"+strings.ReplaceAll(n.from, "_", "-"))
	}
	makesAny := func() bool { return n.hasCode(n.rules.Reflection.Makes) }
	return slices.ContainsFunc(n.graph.Matching(n.doc.Language, n.rules.Reflection.Options), isOption) || slices.ContainsFunc(occurrences, func(o graph.Occurrence) bool {
		switch o.Role {
		case graph.Label:
			return n.isMadeMember(o) || !slices.ContainsFunc(n.graph.Callee(o), n.takesLabel) && makesAny()
		case graph.InString:
			_, isLookUp := n.lookUpAt(o)
			return !isLookUp && !n.isPatched(o) && (n.isMadeMember(o) || isPath(o) && makesAny())
		}
		return o.Role == graph.InText && makesAny()
	})
}

// takesLabel reports whether a function or a class of the tree declares the old name as a label.
func (n *renaming) takesLabel(t graph.Target) bool {
	return slices.ContainsFunc(t.Symbol().Params, func(p facts.Param) bool { return p.Name == n.from }) || t.Symbol().Kind.IsType() && n.graph.HasMember(t.Decl, n.from)
}

// answersToAnyName reports whether a class of the tree makes up the members that it lacks,
// and does not just pass the question on.
func (n *renaming) answersToAnyName() bool {
	return slices.ContainsFunc(n.graph.Declarations(n.decl.File, n.rules.Reflection.Fallback), func(d index.Decl) bool {
		s := n.graph.Declaration(d)
		passesOn := slices.ContainsFunc(s.File.Detail.CallsIn(s.Body), func(call facts.CallSite) bool { return n.isNamer(call.Name()) })
		return s.IsQualified() && !passesOn
	})
}

// rivals returns the namesakes that a member of an unknown value may also be.
func (n *renaming) rivals(o graph.Occurrence, meaning graph.Meaning) []index.Decl {
	types := n.doc.Conventions().Types
	holdsAnyMember := types.Unenforced || types.Structural != nil && types.Structural.Literals
	return slices.DeleteFunc(slices.Clone(n.namesakes), func(d index.Decl) bool {
		_, may := meaning.Means(d)
		switch s := d.Symbol(); {
		case n.rules.Reflection == nil:
			return !may && !holdsAnyMember
		case n.ownerOf(d).File != nil:
			return !may && !meaning.IsUnknown() || !n.mayTake(d, o.Source, o.At)
		default:
			return s.Has(facts.Nested) || len(n.graph.ModuleHolders(d)) == 0
		}
	})
}

// mayTake reports whether the call at an offset, if there is one, may be of d. One that the
// parameters do not take can be meant only to fail.
func (n *renaming) mayTake(d index.Decl, caller *index.Source, at int) bool {
	style, deep, s := n.doc.Conventions().Signature, caller.Deep(), d.Symbol()
	site, isWrapped := deep.Detail.CallAt(at), s.Decorators < s.Head && !s.Has(facts.Static|facts.Abstract)
	if site == nil || style == nil || style.Mismatch == "" || !s.Kind.IsCallable() || isWrapped {
		return true
	}
	around := caller.Text
	if i := deep.Enclosing(at); i >= 0 {
		around = around[deep.Symbols[i].Start:deep.Symbols[i].End]
	}
	source, err := n.snapshot.Source(d.File)
	if err != nil || strings.Contains(around, style.Mismatch) {
		return true
	}
	c := &call{CallSite: site, doc: rewrite.NewDocument(caller), style: style, change: &listChange{old: readParameters(rewrite.NewDocument(source), d.Index, style)}}
	if c.bind() != misfits {
		return true
	}
	c.receivers = 1 // the value may be the class
	return s.Kind == facts.Method && !s.Has(facts.Static) && len(site.Args) > 0 && site.Args[0].Label == "" && c.bind() != misfits
}
