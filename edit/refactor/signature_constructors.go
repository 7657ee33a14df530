package refactor

// A constructor is called by other names than its own: that of its class, those of the
// subclasses that inherit it, and none at all.

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/textfile"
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
	s.decls = []index.Decl{s.decl}
	if err := s.search(s.decl); err != nil || s.style.OwnClass == "" {
		return err
	}
	for _, class := range s.classes() {
		for _, maker := range s.graph.Lineage(class) {
			source, err := s.snapshot.Source(maker.File)
			if err != nil {
				return err
			}
			for _, ref := range s.unnamedConstructions(maker) {
				ref.Exact = !slices.ContainsFunc(append([]index.Decl{maker}, s.graph.Subtypes(maker)...), func(t index.Decl) bool {
					other := s.graph.ConstructorOf(t)
					return other != s.decl && other.File != nil && s.mayTake(other, source, ref.At)
				})
				if s.mayTake(s.decl, source, ref.At) {
					s.refs[place{ref.File, ref.At}] = ref
				}
			}
		}
	}
	return nil
}

// unnamedConstructions returns the calls by which a class makes another of its kind.
func (s *resigning) unnamedConstructions(class index.Decl) (refs []graph.Reference) {
	d, callee := s.graph.Declaration(class), regexp.MustCompile(`(?:`+s.style.OwnClass+`)\($`)
	for _, site := range d.File.Detail.CallsIn(d.Span) {
		_, isKnown := s.refs[place{class.File, site.At}]
		if !isKnown && site.List.Start > 0 && callee.MatchString(d.Source[textfile.LineStart(d.Source, site.List.Start-1):site.List.Start]) {
			line := 1 + strings.Count(d.Source[:site.At], "\n")
			refs = append(refs, graph.Reference{File: class.File, At: site.At, Line: line, Name: site.Name(), To: s.decl, Relation: facts.AsCall})
		}
	}
	return refs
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
			if isUnbound && n.mayLeadToCall(o, n.judgeText(o)) && !s.isHarmless() {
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
	if s.style.Constructs != nil {
		if bases := s.graph.OutsideBases(s.decl); slices.ContainsFunc(bases, s.style.Constructs) {
			s.doubt("a base from outside the tree may call it")
		}
	}
	return nil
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
