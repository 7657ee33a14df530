package refactor

// Where a language lists the ways by which text reaches a symbol, a string need not be
// left to the caller on its looks. It names a member as surely as code does, or it has no way.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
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
	isFieldOfBase := n.isMember() && n.isMadeMember(o) && n.graph.Reference(o).From == n.ownerOf(n.decl) // class A(namedtuple(…))
	switch {
	case n.isPatched(o), n.isOwnDescription(o):
		return changed, true
	case isFieldOfBase, n.isInListOfNames(o), quotesOwnCall(o):
		return mentioned, true
	case n.isMember() && n.namesParameter(o), n.isOfNoSymbol(o) && !n.isSetByKey():
		return settled, true
	case n.mayBeRun(o), o.IsFilledFromScope(), n.examples.followsPrompt(o):
		return "", false
	case n.isOutOfTextsReach(o):
		return settled, true
	case !isPath(o) && n.mayBeExpected(o):
		return mentioned, n.symbol.Kind.IsType()
	case !isPath(o):
		isData := strings.HasSuffix(o.Source.Text[:o.At], "<") || strings.IndexAny(o.Source.Text[o.End():], ",;") == 0 || o.Source.Text[o.At-1] == ','
		if isData && n.isSetByKey() { // the group of a pattern, or the head of a table
			return mentioned, true
		}
		return settled, !isInHole(o)
	}
	return settled, isWholeString(o) && n.isData(o) && !n.isListedAtRunTime() && n.graph.LibrariesLack(n.rules.Library, n.from, o.File)
}

// hasCode reports whether some code of the tree matches a regular expression.
func (n *renaming) hasCode(pattern string) bool {
	return len(n.graph.Matching(n.doc.Language, pattern)) > 0
}

func (n *renaming) hasCodeIn(f *index.File, pattern string) bool {
	return slices.ContainsFunc(n.graph.Matching(n.doc.Language, pattern), func(m graph.Match) bool { return m.File == f })
}

// isInListOfNames reports whether the name is a word of a string that is split.
func (n *renaming) isInListOfNames(o graph.Occurrence) bool {
	isTelling := o.File == n.decl.File || len(wordStarts(n.from)) > 0
	return isTelling && !isPath(o) && strings.HasPrefix(o.Source.Text[o.Literal().End:], ".split(")
}

// isOfNoSymbol reports whether a string stands where it can only mean something else.
func (n *renaming) isOfNoSymbol(o graph.Occurrence) bool {
	start := o.Literal().Start
	return regexp.MustCompile(n.rules.Reflection.Unrelated).MatchString(o.Source.Text[textfile.LineStart(o.Source.Text, start):start])
}

// isSetByKey reports whether the symbol is a field that the keys of a map may set, as in Row(**cells).
func (n *renaming) isSetByKey() bool {
	owner := n.ownerOf(n.decl)
	return n.symbol.Kind == facts.Field && owner.File != nil && (n.isRecord(owner) || n.hasCode(n.rules.Reflection.Makes))
}

// isOutOfTextsReach reports whether the symbol is a local function that no test may expect the
// name of, or one of a module that nothing can ask for what it would call.
func (n *renaming) isOutOfTextsReach(o graph.Occurrence) bool {
	if n.symbol.Has(facts.Nested) && n.symbol.Kind == facts.Function {
		mayBeExpected := o.File.Test && !n.keepsName() && (o.File == n.decl.File || isWholeString(o) || !isPath(o))
		return !mayBeExpected && !n.listsBeside(o.Source, o.At)
	}
	isTopLevel := n.ownerOf(n.decl).File == nil && !n.symbol.Has(facts.Implicit)
	return isTopLevel && n.keepsName() && isWholeString(o) && !n.mayAskModule()
}

// mayAskModule reports whether code may get hold of the symbol's module without a name for it.
func (n *renaming) mayAskModule() bool {
	return n.hasCode(n.rules.Reflection.Globals) || len(n.graph.ModuleHolders(n.decl)) > 0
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
		return settled, len(meaning.Targets()) == 0 && !n.mayAskModule()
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
	stored      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\.\w+ =|\breturn) *$`) })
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

// isData reports whether a whole string is the key of a map, is compared with another, or is
// what a function stores in a field or returns.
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
	if group != nil && !isKey && !isIndex { // a list to compare with
		before = text[textfile.LineStart(text, group.Start):group.Start]
	}
	deep := o.Source.Deep()
	i := deep.Running(o.At)
	isStored := group == nil && i >= 0 && deep.Symbols[i].Kind.IsCallable() && stored().MatchString(before)
	return isKey || isIndex || isStored || strings.HasPrefix(after, "in ") || strings.HasPrefix(after, "==") || comparison().MatchString(before)
}

// isListedAtRunTime reports whether the symbol's name may become data, or data pick the symbol.
func (n *renaming) isListedAtRunTime() bool {
	reflection := n.rules.Reflection
	if reflection == nil {
		return true
	}
	owner := n.ownerOf(n.decl)
	switch {
	case n.symbol.Kind != facts.Field && !n.symbol.Has(facts.Accessor) && !n.keepsName() && n.hasCode(reflection.Names):
		return true
	case owner.File == nil:
		return n.hasCode(reflection.Globals) || n.hasCode(reflection.Lists)
	}
	return n.isRecord(owner) || n.graph.HasOutsideBase(n.decl) && !n.keepsName() || n.hasCode(reflection.Lists)
}

// quotesOwnCall reports whether a test's string repeats a call of its file, as the
// traceback does that it expects.
func quotesOwnCall(o graph.Occurrence) bool {
	text := o.Source.Text
	call := text[o.At:textfile.LineEnd(text, o.At)]
	return o.File.Test && strings.HasPrefix(call, o.Name+"(") && slices.ContainsFunc(o.Source.Deep().Detail.Refs, func(ref facts.Ref) bool {
		return ref.Name == o.Name && ref.At != o.At && strings.HasPrefix(text[ref.At:], call)
	})
}
