package refactor

// Where a language lists the ways by which text reaches a symbol, a string need not be
// left to the caller on its looks. It names a member as surely as code does, or it has no way.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
)

// judgeString gives the verdict on a string of the symbol's own language, if reflection decides it.
func (n *renaming) judgeString(o graph.Occurrence) (v verdict, isDecided bool) {
	if !n.isOwnString(o) || o.Name != n.from {
		return "", false
	}
	if ref, isLookUp := n.lookUpAt(o); isLookUp {
		return n.judgeLookUp(o, ref)
	}
	switch {
	case n.isPatched(o), n.isOwnDescription(o):
		return changed, true
	case n.isMadeMember(o) && n.isMember() && o.File == n.decl.File && n.graph.Reference(o).From == n.ownerOf(n.decl):
		return mentioned, true
	case n.isMember() && n.namesParameter(o):
		return settled, true
	case n.mayBeRun(o), o.IsFilledFromScope(), n.examples.followsPrompt(o):
		return "", false
	case n.symbol.Has(facts.Nested) && n.symbol.Kind == facts.Function && (!o.File.Test || n.keepsName() || o.File != n.decl.File && !isWholeString(o) && isPath(o)):
		return settled, true
	case n.keepsName() && n.ownerOf(n.decl).File == nil && !n.symbol.Has(facts.Implicit) && isWholeString(o) && len(n.graph.Matching(n.doc.Language, n.rules.Reflection.Globals)) == 0:
		return settled, !n.graph.IsHandedAround(n.decl) // only its module can be asked for it
	case !isPath(o):
		return settled, !isInHole(o) && !n.mayBeExpected(o)
	}
	return settled, isWholeString(o) && n.isData(o) && !n.isListedAtRunTime() && n.graph.LibrariesLack(n.rules.Library, n.from, o.File)
}

func (n *renaming) isOwnString(o graph.Occurrence) bool {
	return n.rules.Reflection != nil && o.Role == graph.InString && o.Source.Language.SharesNamesWith(n.doc.Language)
}

func (n *renaming) isNamer(function string) bool {
	return scan.Among(function, n.rules.Reflection.Namers)
}

// lookUpAt returns the use of a member that a string makes, as in getattr(a, "b").
func (n *renaming) lookUpAt(o graph.Occurrence) (facts.Ref, bool) {
	if !n.isOwnString(o) || !isWholeString(o) {
		return facts.Ref{}, false
	}
	site, i := argumentAt(o.Source, facts.Span{Start: o.At - 1, End: o.End() + 1})
	ref := facts.Ref{Name: o.Name, At: o.At, Expr: &facts.Expr{Op: facts.Member, Name: o.Name, At: o.At}}
	switch {
	case site == nil:
		return ref, false
	case i == 1 && n.isNamer(site.Name()):
		ref.Expr.X = site.Expr.Args[0]
		return ref, true
	}
	return ref, i == 0 && scan.Among(site.Name(), n.rules.Reflection.Pickers)
}

// judgeLookUp treats the name as code would be. A module may be asked in ways that are not known.
func (n *renaming) judgeLookUp(o graph.Occurrence, ref facts.Ref) (v verdict, isDecided bool) {
	meaning, may := n.graph.MeaningOf(o.File, &ref), false
	for _, d := range n.decls {
		target, ok := meaning.Means(d)
		if may = may || ok; target.Exact && !target.Aliased && len(meaning.Targets()) == 1 {
			return changed, true
		}
	}
	switch {
	case !may && len(meaning.Targets()) > 0:
		return settled, true
	case !n.isMember():
		return settled, !n.graph.IsHandedAround(n.decl) && len(n.graph.Matching(n.doc.Language, n.rules.Reflection.Globals)) == 0 && !n.examples.followsPrompt(o) && len(meaning.Targets()) == 0
	case !may:
		return "", false
	}
	if v = n.settle(o, meaning, ref); v == possible {
		v = mentioned
	}
	return v, true
}

// isPatched reports whether a string is the path that a test patches, and leads through the symbol.
func (n *renaming) isPatched(o graph.Occurrence) bool {
	literal := o.Literal()
	site, i := argumentAt(o.Source, literal)
	if site == nil || i != 0 || !isPath(o) || !scan.Among(site.Name(), n.rules.Reflection.Patchers) {
		return false
	}
	names := strings.Split(o.Source.Text[literal.Start+1:o.End()], ".")
	targets := n.graph.Imported(o.File, names[0], names[1:])
	return len(targets) == 1 && targets[0].Exact && !targets[0].Aliased && slices.Contains(n.decls, targets[0].Decl)
}

// isOwnDescription reports whether a type's name opens what it says of itself: "Point(%d)".
func (n *renaming) isOwnDescription(o graph.Occurrence) bool {
	from := n.graph.Reference(o).From
	opens := strings.Trim(o.Source.Text[o.Literal().Start:o.At], `fr"'<`) == "" && !isPath(o)
	return opens && from.File != nil && scan.Among(from.Symbol().ShortName(), n.rules.Reflection.Describers) && slices.Contains(n.decls, n.ownerOf(from))
}

// namesParameter reports whether a string lists the parameters of a test.
func (n *renaming) namesParameter(o graph.Occurrence) bool {
	site := callHolding(o)
	return site != nil && scan.Among(site.Name(), n.rules.Reflection.Parameters) && site.Args[0].Holds(o.At)
}

// isMadeMember reports whether a string or a label is among the names of which a call makes members.
func (n *renaming) isMadeMember(o graph.Occurrence) bool {
	site := callHolding(o)
	return site != nil && scan.Among(site.Name(), n.rules.Reflection.Makers)
}

var (
	pathLiteral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w?["'][\pL\pN_.:*@-]+["']$`) })
	openHole    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[\w.\[\]]*\.$`) })
	comparison  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[=!]=|\bin) *$`) })
)

// isPath reports whether the whole string is a name, or names with marks between them.
func isPath(o graph.Occurrence) bool {
	literal := o.Literal()
	return pathLiteral().MatchString(o.Source.Text[literal.Start:literal.End])
}

// isInHole reports whether the name is that of a member in a template: "{a.name}".
func isInHole(o graph.Occurrence) bool {
	before := o.Source.Text[o.Literal().Start:o.At]
	return openHole().MatchString(before) || strings.Contains(before, "{{") || strings.Contains(before, "{%") || strings.HasSuffix(before, "%(")
}

// mayBeRun reports whether a text may be code: its file runs some, or it spells a call, as the
// description of a value does, and any file does.
func (n *renaming) mayBeRun(o graph.Occurrence) bool {
	spellsCall := n.symbol.Kind.IsType() && strings.HasPrefix(o.Source.Text[o.End():], "(") && !o.File.Test
	return slices.ContainsFunc(n.graph.Matching(n.doc.Language, n.rules.Reflection.Runs), func(m graph.Match) bool {
		return m.File == o.File || spellsCall && !n.keepsName() || o.File.Test && m.File.Test && strings.Contains(o.Source.Text[o.Literal().Start:o.Literal().End], "\n")
	})
}

// mayBeExpected reports whether a test may compare a text with one that the runtime makes from the name.
func (n *renaming) mayBeExpected(o graph.Occurrence) bool {
	return o.File.Test && !n.keepsName() && (n.symbol.Kind != facts.Field || n.isListedAtRunTime() || strings.HasSuffix(o.Source.Text[:o.At], "'"))
}

// keepsName reports whether this is the ledger of another change than a rename.
func (n *renaming) keepsName() bool { return n.from == n.to }

// isData reports whether a whole string is the key of a map, or is compared with another.
func (n *renaming) isData(o graph.Occurrence) bool {
	text, literal := o.Source.Text, o.Literal()
	before, after := text[textfile.LineStart(text, literal.Start):literal.Start], strings.TrimLeft(text[literal.End:], " ")
	if site, i := argumentAt(o.Source, literal); site != nil {
		return i == 0 && scan.Among(site.Name(), n.rules.Reflection.Keyed)
	}
	group := o.Source.Deep().Detail.GroupAround(o.At)
	isKey := group != nil && group.Bracket == facts.Braces && strings.HasPrefix(after, ":")
	isIndex := group != nil && group.Bracket == facts.Squares && group.Inside == literal && group.Start > 0 &&
		(words.IsWordByte(text[group.Start-1]) || strings.IndexByte("])", text[group.Start-1]) >= 0)
	return isKey || isIndex || strings.HasPrefix(after, "in ") || strings.HasPrefix(after, "==") || comparison().MatchString(before)
}

// isListedAtRunTime reports whether the symbol's name may become data, or data pick the symbol.
func (n *renaming) isListedAtRunTime() bool {
	reflection := n.rules.Reflection
	if reflection == nil {
		return true
	}
	has := func(pattern string) bool { return len(n.graph.Matching(n.doc.Language, pattern)) > 0 }
	owner := n.ownerOf(n.decl)
	switch {
	case n.symbol.Kind != facts.Field && !n.keepsName() && has(reflection.Names):
		return true
	case owner.File == nil:
		return has(reflection.Globals) || has(reflection.Lists)
	}
	return n.isRecord(owner) || n.graph.HasOutsideBase(n.decl) && !n.keepsName() || has(reflection.Lists)
}
