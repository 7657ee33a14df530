package review

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers/facts"
)

// unusedPrivate finds private symbols that the change wrote or took the last
// user from. Any mention of the name counts as a use unless it provably is none.
func unusedPrivate(r *review, report reporter) error {
	check := func(d index.Decl) error {
		if !mustBeNamed(d) {
			return nil
		}
		used, err := r.isMentioned(d)
		if err == nil && !used {
			report(d.File.Path, d.Symbol().Line, "nothing uses %s", d.Symbol().Name)
		}
		return err
	}
	for _, d := range r.abandoned() {
		if err := check(d); err != nil {
			return err
		}
	}
	return r.eachSymbol(check)
}

// abandoned returns the symbols of the names that a changed file no longer uses.
func (r *review) abandoned() []index.Decl {
	var decls []index.Decl
	for _, c := range r.changes {
		if c.Kind == Added {
			continue
		}
		uses := map[string]int{}
		for _, ref := range c.before.Deep().Detail.Refs {
			uses[ref.Name]++
		}
		for _, ref := range c.after.Deep().Detail.Refs {
			uses[ref.Name]--
		}
		for name, lost := range uses {
			if lost > 0 {
				decls = append(decls, r.declaredIn(path.Dir(c.Path), name)...)
			}
		}
	}
	return decls
}

func (r *review) declaredIn(dir, name string) []index.Decl {
	var decls []index.Decl
	for _, f := range r.snap.Declaring(name) {
		if path.Dir(f.Path) != dir || f.Generated {
			continue
		}
		file := r.snap.Facts(f)
		for i := range file.Symbols {
			if file.Symbols[i].ShortName() == name {
				decls = append(decls, index.Decl{File: f, Facts: file, Index: i})
			}
		}
	}
	return decls
}

// mustBeNamed reports whether a symbol is private, and useless unless some code names it.
func mustBeNamed(d index.Decl) bool {
	s := d.Symbol()
	const reachedOtherwise = facts.Exported | facts.Implicit | facts.Test | facts.Reopens | facts.Prototype | facts.Abstract | facts.Embedded | facts.Nested | facts.Open
	decorated := s.Decorators < s.Head
	if s.Has(reachedOtherwise) || decorated || strings.Trim(s.ShortName(), "_") == "" || d.File.Partial || isFixture(d.File) {
		return false
	}
	if strings.HasSuffix(s.Name, "=") { // a setter is used without its full name
		return false
	}
	// Fields are read by serialisers and macros by headers, and a module or a
	// constructor goes by what it holds.
	if s.Kind == facts.Field || s.Kind == facts.Macro || s.Kind == facts.Module || s.Kind == facts.Constructor {
		return false
	}
	// A test may declare a type only to see that it compiles, and a .d file adds to types elsewhere.
	if s.Kind == facts.Type && d.File.Test || strings.Contains(path.Base(d.File.Path), ".d.") {
		return false
	}
	if onlyHolds(d) {
		return false
	}
	if s.Parent < 0 {
		return true
	}
	switch owner := &d.Facts.Symbols[s.Parent]; {
	case owner.Kind == facts.Variable || owner.Kind == facts.Constant || owner.Kind == facts.Enum && !s.Kind.IsCallable():
		return false // part of a value that is handed on whole
	case s.Kind.IsCallable() && !s.Has(facts.FileLocal):
		// Other code can reach it: it may be a hook that a base class calls.
		return len(owner.Bases) == 0 && !isOneOfAFamily(d)
	}
	return true
}

// onlyHolds reports whether a type is there for a member that is reached
// without it: a test, an entry point, or an extension of another type.
func onlyHolds(d index.Decl) bool {
	return slices.ContainsFunc(d.Facts.Symbols[d.Index+1:], func(member facts.Symbol) bool {
		standsApart := member.Has(facts.Test) || member.Has(facts.Implicit) && member.Has(facts.Static) || member.Owner != nil
		return standsApart && d.Symbol().Kind.IsType() && d.Symbol().Holds(member.Start)
	})
}

// isOneOfAFamily reports whether a method starts or ends in the same word as
// several others of its owner. Such names are often computed: visit_a, visit_b.
func isOneOfAFamily(d index.Decl) bool {
	const family = 3
	first, last := outerWords(d.Symbol().ShortName())
	sameFirst, sameLast := 0, 0
	for i := range d.Facts.Symbols {
		if other := &d.Facts.Symbols[i]; other.Parent == d.Symbol().Parent && other.Kind.IsCallable() {
			otherFirst, otherLast := outerWords(other.ShortName())
			if otherFirst == first {
				sameFirst++
			}
			if otherLast == last {
				sameLast++
			}
		}
	}
	return max(sameFirst, sameLast) >= family
}

func outerWords(name string) (first, last string) {
	name = strings.Trim(name, "_")
	startsWord := func(r rune) bool { return r == '_' || unicode.IsUpper(r) }
	end := strings.IndexFunc(name[min(1, len(name)):], startsWord)
	if end < 0 {
		return name, name
	}
	return name[:end+1], name[strings.LastIndexFunc(name, startsWord):]
}

func (r *review) isMentioned(d index.Decl) (bool, error) {
	if used, err := r.mentions(d.File, d); used || err != nil {
		return used, err
	}
	for _, f := range r.snap.Mentioning(d.Symbol().ShortName()) {
		if f == d.File || slices.Contains([]string{".md", ".rst", ".txt"}, path.Ext(f.Path)) {
			continue
		}
		if used, err := r.mentions(f, d); used || err != nil {
			return used, err
		}
	}
	return len(r.graph.Linked(d)) > 0, nil
}

// mentions reports whether f has the symbol's name in a place that may be a use of it.
func (r *review) mentions(f *index.File, d index.Decl) (bool, error) {
	source, err := r.snap.Source(f)
	if err != nil {
		return false, err
	}
	s := d.Symbol()
	for _, at := range words.Offsets(source.Text, s.ShortName()) {
		if (f != d.File || !s.Holds(at)) && r.mayUse(f, source, at, d) {
			return true, nil
		}
	}
	return f == d.File && isBuiltFromPrefix(source, s.ShortName()), nil
}

func (r *review) mayUse(f *index.File, source *index.Source, at int, d index.Decl) bool {
	file := source.Deep()
	if inSpans(file.Detail.Comments, at) {
		return false
	}
	isMember := d.Symbol().IsQualified()
	if i := file.Enclosing(at); i >= 0 && file.Symbols[i].NameAt == at {
		return isMember // it may override its namesake, or satisfy an interface
	}
	if f == d.File {
		return true
	}
	refs := r.graph.References(f, facts.Span{Start: at, End: at + 1})
	for _, ref := range refs {
		// The files of one folder may be alternatives, for one system each.
		if !ref.Exact || ref.To.File == nil || isMember || path.Dir(ref.To.File.Path) == path.Dir(d.File.Path) && ref.To.File != f || ref.To.File == d.File {
			return true
		}
	}
	return len(refs) == 0
}

// isBuiltFromPrefix spots a call such as getattr(self, "_visit_" + kind).
func isBuiltFromPrefix(source *index.Source, name string) bool {
	return slices.ContainsFunc(source.Deep().Detail.Strings, func(span facts.Span) bool {
		text := source.Text[span.Start:span.End]
		text = text[strings.IndexAny(text, "\"'`")+1:]
		if end := strings.IndexAny(text, "\"'`%{$#"); end >= 0 {
			text = text[:end]
		}
		return len(text) > 3 && strings.HasSuffix(text, "_") && strings.HasPrefix(name, text)
	})
}
