package refactor

// A constructor is called by other names than its own: that of its class, those of the
// subclasses that inherit it, and none at all.

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
)

func (s *resigning) constructs() bool {
	return s.symbol.Kind == facts.Constructor || s.symbol.Kind.IsType()
}

// class returns what the target constructs.
func (s *resigning) class() index.Decl {
	if owner, ok := s.graph.Owner(s.decl); ok && s.symbol.Kind == facts.Constructor {
		return owner
	}
	return s.decl
}

// classes returns that class and the subclasses that inherit the constructor.
func (s *resigning) classes() []index.Decl {
	classes := []index.Decl{s.class()}
	for _, heir := range s.graph.Subtypes(s.class()) {
		if !s.doc.Language.Binding().Calls.Overloads() && s.graph.ConstructorOf(heir) == s.decl {
			classes = append(classes, heir)
		}
	}
	return classes
}

// findConstructions fills refs. Where a class makes another of its own kind, that kind is
// any of its subclasses, and they may not all have this constructor.
func (s *resigning) findConstructions() error {
	s.decls = append([]index.Decl{s.decl}, s.graph.Twins(s.decl)...) // its overload signatures
	if err := s.search(s.decls...); err != nil || s.style.OwnClass == "" {
		return err
	}
	var makers []index.Decl
	for _, class := range s.classes() {
		if err := s.findForwarded(class); err != nil {
			return err
		}
		makers = append(makers, slices.DeleteFunc(s.graph.Lineage(class), func(t index.Decl) bool { return slices.Contains(makers, t) })...)
	}
	for _, maker := range makers {
		if err := s.findOwnClassIn(maker); err != nil {
			return err
		}
	}
	return nil
}

// findForwarded adds the places where a class is given to a function that calls it.
func (s *resigning) findForwarded(class index.Decl) error {
	usage, err := s.graph.Users(s.ctx, class)
	for _, ref := range usage.Refs {
		source, err := s.snapshot.Source(ref.File)
		if err != nil {
			return err
		}
		if _, skipped := s.callOf(rewrite.NewDocument(source), ref.At); skipped > 0 && ref.Exact {
			ref.To = s.decl
			s.refs[place{ref.File, ref.At}] = ref
		}
	}
	return err
}

// findOwnClassIn adds the places where a class gets at its own kind without naming it.
func (s *resigning) findOwnClassIn(class index.Decl) error {
	source, err := s.snapshot.Source(class.File)
	if err != nil {
		return err
	}
	doc, span := rewrite.NewDocument(source), class.Symbol().Span
	kinds := append([]index.Decl{class}, s.graph.Subtypes(class)...)
	for _, match := range regexp.MustCompile(s.style.OwnClass).FindAllStringIndex(doc.Code()[span.Start:span.End], -1) {
		written := facts.Span{Start: span.Start + match[0], End: span.Start + match[1]}
		if !isOwnClass(doc, written) {
			continue
		}
		ref := graph.Reference{File: class.File, At: written.Start, Line: doc.LineAt(written.Start), To: s.decl, Relation: facts.AsCall}
		var site *facts.CallSite
		if list := doc.Deep().Detail.GroupOpening(written.End); list != nil {
			site = callWith(doc.Deep().Detail, list)
		}
		if site == nil {
			if !s.isHarmless() && !s.isOnlyInspected(doc, written.Start, doc.Bytes(written)) {
				s.left.leave(s.workspace, usedAsValue, ref)
			}
			continue
		}
		ref.At, ref.Name = site.At, site.Name()
		ref.Exact = !slices.ContainsFunc(kinds, func(t index.Decl) bool {
			other := s.graph.ConstructorOf(t)
			return other != s.decl && other.File != nil && s.mayTake(other, source, ref.At)
		})
		if _, isKnown := s.refs[place{ref.File, ref.At}]; !isKnown && s.mayTake(s.decl, source, ref.At) {
			s.refs[place{ref.File, ref.At}] = ref
		}
	}
	return nil
}

// isOwnClass rules out a variable that only has the name which a class has for itself.
func isOwnClass(doc *rewrite.Document, written facts.Span) bool {
	if word().FindString(doc.Bytes(written)) != doc.Bytes(written) {
		return true
	}
	return slices.ContainsFunc(refsIn(doc, written), func(ref facts.Ref) bool {
		local, _ := localOf(doc, ref)
		return isBare(ref) && local.Value != nil && local.Value.Op == facts.SelfType
	})
}

// planText sees to the examples, and to the names of the classes in strings.
func (s *resigning) planText() error {
	if !s.constructs() {
		return s.planExamples(s.inExamples)
	}
	for _, class := range s.classes() {
		name := class.Symbol().ShortName()
		occurrences, err := s.graph.Occurrences(s.ctx, name, s.doc.Language)
		if err != nil {
			return err
		}
		n := s.renaming
		n.decl, n.decls, n.symbol, n.from, n.to = class, []index.Decl{class}, class.Symbol(), name, name
		uses, err := n.readExamples(occurrences)
		if err == nil {
			err = s.planExamples(uses)
		}
		if err != nil {
			return err
		}
		for _, o := range occurrences {
			isUnbound := o.Role == graph.Unread || o.Role == graph.InString || o.Role == graph.InText
			isOwnLabel := o.Role == graph.InString && o.File == class.File && class.Symbol().Holds(o.At) && s.doc.Language.Binding().Objects != nil
			if isUnbound && !isOwnLabel && n.mayLeadToCall(o, n.judgeText(o)) && !s.isHarmless() {
				s.left.leaveMention(s.workspace, s.graph, o)
			}
		}
	}
	return nil
}

// checkClasses leaves the ways to reach a constructor without a call: a subclass that
// calls it unwritten, the class as a value, and a base from outside the tree.
func (s *resigning) checkClasses() error {
	takesNothing := !slices.ContainsFunc(s.own.old, parameter.isRequired)
	for _, class := range s.classes() {
		usage, err := s.graph.Users(s.ctx, class)
		if err != nil {
			return err
		}
		for _, ref := range usage.Refs {
			d, err := s.workspace.OpenIndexed(s.snapshot, ref.File)
			if err != nil {
				return err
			}
			_, isKnown := s.refs[place{ref.File, ref.At}]
			switch {
			case isKnown:
			case ref.Relation == facts.Extends && takesNothing && s.doc.Language.Binding().Calls.Overloads():
				s.left.leave(s.workspace, "subclasses that may call it unwritten", ref)
			case ref.Relation == facts.AsValue && s.needsParameters(d.Original, ref):
				s.left.leave(s.workspace, usedAsValue, ref)
			}
		}
	}
	constructs := func(base string) bool {
		return s.style.Constructs(base, s.hasCode(s.style.Copies))
	}
	if s.style.Constructs != nil && slices.ContainsFunc(s.graph.OutsideBases(s.decl), constructs) {
		s.doubt("a base from outside the tree may call it")
	}
	if s.style.Enrols != nil && slices.ContainsFunc(s.classes(), s.mayBeEnrolled) {
		s.doubt("a decorator or a base may register the class, and so have it called unnamed")
	}
	return nil
}

// mayBeEnrolled reports whether code can get hold of a class without naming it.
func (s *resigning) mayBeEnrolled(class index.Decl) bool {
	lineage := s.graph.Lineage(class)
	isDecorated := class.Symbol().Decorators < class.Symbol().Head && !s.hasInertAnnotations(class)
	isListed := len(lineage) > 1 && s.hasCode(s.style.ListsSubclasses)
	return isDecorated || isListed || slices.ContainsFunc(lineage, func(t index.Decl) bool { return s.style.Enrols(s.graph.Declaration(t)) })
}

// isOnlyInspected reports whether the name at an offset is there for a member of the
// class, or to be compared with something.
func (s *resigning) isOnlyInspected(doc *rewrite.Document, at int, name string) bool {
	code := doc.Code()
	if rest := code[at+len(name):]; strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "::") {
		member := word().FindString(rest)
		return s.constructs() && !scan.Among(member, "class new __call__ __new__") || scan.Among(member, s.style.Examiners)
	}
	words := strings.FieldsFunc(code[doc.LineStart(at):at], func(r rune) bool { return r < 128 && !rewrite.IsWordByte(byte(r)) })
	return s.constructs() && slices.ContainsFunc(words, s.style.IsInspector) || s.isExamined(doc, facts.Span{Start: at, End: at + len(name)})
}
