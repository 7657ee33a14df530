package refactor

// The ledger has one entry for every occurrence of the old name in the tree. The
// occurrences come from the bytes and not from the binder, so what a grammar or
// the binder overlooks is left open, and cannot pass for done.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A verdict is what becomes of one occurrence. Any but the first two makes the
// rename incomplete, and is the reason that the caller is given.
type verdict string

const (
	changed   verdict = "changed"
	settled   verdict = "settled" // it stands for something else, or is prose
	guessed   verdict = "changed, possible references"
	possible  verdict = "not changed, possible references"
	related   verdict = "not changed, members that may have to match"
	mentioned verdict = "not changed, mentions"
)

type entry struct {
	graph.Occurrence
	verdict verdict
}

// A spelling is the name, or one that a language derives from it, before and after.
type spelling struct{ from, to string }

// account fills the ledger and the patch.
func (n *renaming) account() error {
	n.ledger, n.patch = nil, patch{}
	seen := map[place]bool{}
	for _, name := range n.spellings() {
		occurrences, err := n.graph.Occurrences(n.ctx, name.from, n.doc.Language)
		if err != nil {
			return err
		}
		if name.from == n.from {
			n.joinKin(occurrences)
			n.ownership, n.namesakes = n.findOwnership(occurrences), n.findNamesakes(occurrences)
			if slices.ContainsFunc(occurrences, isWholeString) {
				if n.isPicked, err = n.isPickedByName(); err != nil {
					return err
				}
			}
			if n.inExamples, err = n.readExamples(occurrences); err != nil {
				return err
			}
		}
		for _, o := range occurrences {
			seen[place{o.File, o.Start}] = o.Role != graph.InString
			n.enter(o, name)
		}
	}
	for _, d := range n.decls {
		properties, err := n.graph.PropertyMentions(n.ctx, d)
		if err != nil {
			return err
		}
		for _, m := range properties {
			if !seen[place{m.File, m.Start}] {
				seen[place{m.File, m.Start}], n.ledger = true, append(n.ledger, entry{m.Occurrence, mentioned})
			}
		}
	}
	// A use may be spelt in yet another way, as _on and the tag <my-tag> are.
	for at, ref := range n.refs {
		if !seen[at] && n.dependsOnName(ref) && ref.Relation != facts.AsImport {
			source, err := n.snapshot.Source(ref.File)
			if err != nil {
				return err
			}
			o := graph.Occurrence{File: ref.File, Source: source, Name: n.from, At: ref.At, Start: ref.At, Role: graph.Refers}
			switch {
			case ref.Relation == facts.AsBridge:
				n.ledger = append(n.ledger, entry{o, mentioned})
			case strings.HasPrefix(source.Text[o.At:], n.from):
				n.enter(o, spelling{n.from, n.to})
			default:
				n.ledger = append(n.ledger, entry{o, possible})
			}
		}
	}
	return nil
}

func (n *renaming) spellings() []spelling {
	all := []spelling{{n.from, n.to}}
	if n.rules.Derived == nil {
		return all
	}
	for _, d := range n.decls {
		s := n.graph.Declaration(d)
		next := n.rules.Derived(s, n.to)
		for i, from := range n.rules.Derived(s, n.from) {
			name := spelling{from: from}
			if i < len(next) {
				name.to = next[i]
			}
			isKnown := slices.ContainsFunc(all, func(known spelling) bool { return known.from == from })
			if from != "" && !isKnown && !n.doc.Language.IsKeyword(from) {
				all = append(all, name)
			}
		}
	}
	return all
}

// dependsOnName reports whether a reference needs the symbol to keep its name.
func (n *renaming) dependsOnName(ref graph.Reference) bool {
	if ref.Relation == facts.AsBridge {
		return strings.HasSuffix(ref.Name, n.from)
	}
	return ref.Flags&facts.Aliased == 0
}

// enter judges an occurrence, and plans its change.
func (n *renaming) enter(o graph.Occurrence, name spelling) {
	v := n.judge(o)
	if isOpen := v == possible || v == related; isOpen && n.Possible {
		v = guessed
	}
	switch {
	case v != changed && v != guessed:
	case name.to == "": // the new name has no such spelling
		v = possible
	default:
		n.patch[o.File] = append(n.patch[o.File], n.splice(o, name.to))
	}
	n.ledger = append(n.ledger, entry{o, v})
}

func (n *renaming) judge(o graph.Occurrence) verdict {
	if v, isTraced := n.judgeShape(o); isTraced {
		return v
	}
	switch o.Role {
	case graph.Declares:
		return n.judgeDeclaration(o)
	case graph.Refers:
		return n.judgeUse(o)
	case graph.Label:
		if n.isFaked(o) {
			return possible
		}
		return n.judgeLabel(o)
	case graph.InComment:
		return n.judgeComment(o)
	case graph.InDocument:
		return n.judgeSession(o)
	case graph.InPath:
		if _, does := stands(n.graph, o, n.decls); does {
			return changed
		}
		return n.judgeFileName(o)
	case graph.Unread, graph.InString, graph.InText:
		return n.judgeText(o)
	}
	return settled
}

// judgeText leaves open what is not bound, and may mean the symbol.
func (n *renaming) judgeText(o graph.Occurrence) verdict {
	if v, isDecided := n.judgeString(o); isDecided {
		return v
	}
	if isProperty := o.Name != n.from && n.rules.AsProperties && n.symbol.Kind == facts.Method; isProperty && o.Role == graph.Unread && o.File.Language == n.decl.File.Language {
		return settled // the language itself reads no getter as a property
	}
	mayMean := n.isPicked && isWholeString(o) || o.Role == graph.InString && n.examples.followsPrompt(o) || slices.ContainsFunc(n.decls, func(d index.Decl) bool { return n.graph.MayMean(o, d) })
	if mayMean && !n.isKeyOfUse(o) && !n.isFieldOfOtherShape(o) {
		return mentioned
	}
	return n.judgeFileName(o)
}

// folderBefore is the folder that a path starts with, before the name of a file in it.
var folderBefore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["' ](\w+)/$`) })

// judgeFileName leaves open a path that may lead to a file which moves.
func (n *renaming) judgeFileName(o graph.Occurrence) verdict {
	for from := range n.moves {
		start := path.Base(from)
		if path.Ext(from) == "" {
			start += "/"
		}
		folder := folderBefore().FindStringSubmatch(o.Source.Text[textfile.LineStart(o.Source.Text, o.At):o.At])
		isElsewhere := folder != nil && folder[1] != path.Base(path.Dir(from))
		if strings.HasPrefix(o.Source.Text[o.At:], start) && !isElsewhere && n.exists(from) {
			return mentioned
		}
	}
	return settled
}

func (n *renaming) judgeDeclaration(o graph.Occurrence) verdict {
	d, isIndexed := n.graph.Symbol(o)
	if !isIndexed { // its file has changed, and the batch will start again
		return possible
	}
	ref, isUse := n.refs[place{o.File, o.Start}]
	// A declaration can be a use too: an embedded field, the key of a typed object.
	isTied := isUse && ref.Exact && len(o.Refs()) > 0 && ref.Flags&(facts.Aliased|facts.Destructured) == 0
	switch {
	case slices.Contains(n.decls, d):
		if d.Symbol().Has(facts.Unscoped) {
			n.joinOthersMeant(o)
		}
		return changed
	case isTied && !d.Symbol().Has(facts.Reopens), n.sharesFile(d):
		n.join(d)
		return changed
	case o.Name != n.from:
		return settled
	case slices.Contains(n.perhaps, d) || n.mayHaveToMatch(d) || n.mirrors(d, n.decl) || n.mirrors(n.decl, d):
		return related
	case n.mayBeSetOn(d, n.decl) || n.mayBeSetOn(n.decl, d):
		return related
	}
	if v := n.judgeDuck(d); v != settled || len(o.Refs()) == 0 {
		return v
	}
	return n.judgeUse(o)
}

// mirrors reports whether d offers a namesake again from another module, as
// a = wrap(lib.a) does. Where modules are values, code may pair the two by name.
func (n *renaming) mirrors(d, namesake index.Decl) bool {
	s := d.Symbol()
	if !s.Kind.IsValue() || s.Parent >= 0 || d.File == namesake.File || namesake.Symbol().IsQualified() || !n.doc.Conventions().Types.Unenforced {
		return false
	}
	return slices.ContainsFunc(n.graph.References(d.File, s.Span), func(ref graph.Reference) bool {
		return ref.To == namesake && ref.Exact && ref.Relation != facts.AsImport && ref.At > s.NameAt
	})
}

// mayBeSetOn reports whether d is a field that a metaclass sets on its classes, where it
// would take the place of a namesake.
func (n *renaming) mayBeSetOn(d, namesake index.Decl) bool {
	owner := n.ownerOf(d)
	if n.rules.Metaclass == "" || d.Symbol().Kind != facts.Field || owner.File == nil || !namesake.Symbol().IsQualified() {
		return false
	}
	return n.graph.Declaration(owner).Says(n.rules.Metaclass)
}

// sharesFile reports whether a namesake is found in one of the files that move, as
// a module is that several programs declare.
func (n *renaming) sharesFile(d index.Decl) bool {
	if len(n.moves) == 0 {
		return false
	}
	for from := range n.rules.Moves(n.graph.Declaration(d), n.to) {
		if n.moves[from] != "" {
			return true
		}
	}
	return false
}

func (n *renaming) judgeUse(o graph.Occurrence) verdict {
	ref, isUse := n.refs[place{o.File, o.Start}]
	hasOwnName := ref.Flags&facts.Aliased != 0 && ref.Name == n.from || ref.Name == facts.Default && n.from != facts.Default // an importer names a default as it likes
	isTest := n.symbol.Has(facts.Test) && n.symbol.Has(facts.Implicit) && n.symbol.Kind.IsCallable()
	replaced, isReplaced := importBeforeNamesake(o)
	switch {
	case n.isParameter(o):
		return changed
	case isReplaced:
		if taken, isOurs := n.refs[place{o.File, replaced.NameAt}]; isOurs && taken.To.File != o.File && replaced.Name == replaced.Alias {
			return changed
		}
		return settled
	case isUse && hasOwnName:
		return settled
	case isTest && n.hasClosedTypes() && slices.ContainsFunc(n.graph.Meanings(o), graph.Meaning.IsUnbound):
		return settled // only its runner calls it
	case isUse && slices.ContainsFunc(n.namesakes, isQualified) && n.graph.IsLooseInMacro(o):
		return possible
	case isUse && ref.Exact && n.joinOthersMeant(o):
		return changed
	case isUse:
		return n.judgePossible(o)
	case o.Name != n.from:
		return n.judgeDerived(o)
	case n.isLooseKey(o):
		return n.judgeLabel(o)
	case n.symbol.IsQualified() && n.graph.IsLooseInMacro(o), n.followsOwnModule(o):
		return possible
	}
	return settled
}

// importBeforeNamesake returns the import that a use stands for because it runs before the
// file gives that name to a symbol of its own, as the base in class A(A) does.
func importBeforeNamesake(o graph.Occurrence) (facts.Import, bool) {
	if !o.Source.Language.Conventions.Types.Unenforced || !slices.ContainsFunc(o.Refs(), isBare) {
		return facts.Import{}, false
	}
	doc := rewrite.NewDocument(o.Source)
	imp, isImported := importOf(doc, o.Refs()[0])
	if !isImported || imp.Item.End > o.At || !runsAtLoad(doc, o.At) {
		return imp, false
	}
	i := slices.IndexFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == o.Name && s.NameAt > imp.Item.End })
	return imp, i >= 0 && o.At < doc.Symbol(i).End && o.Refs()[0].Flags&facts.Quoted == 0
}

func isQualified(d index.Decl) bool { return d.Symbol().IsQualified() }

// judgeDerived leaves open a use of a derived name that nothing declares.
func (n *renaming) judgeDerived(o graph.Occurrence) verdict {
	for _, meaning := range n.graph.Meanings(o) {
		if meaning.IsUnknown() && len(meaning.Targets()) == 0 {
			return possible
		}
	}
	return settled
}

// joinOthersMeant brings in whatever else a changed word stands for, as an import
// may for a type and a value, and the member of a union for one of each type. It
// returns false if some of that is outside the tree, where it cannot be renamed.
func (n *renaming) joinOthersMeant(o graph.Occurrence) bool {
	refs := o.Refs()
	for i, meaning := range n.graph.Meanings(o) {
		isOtherHalf := len(refs) > 1 && i < len(refs) && (refs[i].Expr.Op == facts.Member) != n.isMember()
		if isOtherHalf {
			continue
		}
		if meaning.HasOutside() {
			return false
		}
		for _, target := range meaning.Targets() {
			if target.Exact && !target.Aliased && target.Symbol().ShortName() == n.from {
				n.join(target.Decl)
			}
		}
	}
	return true
}

// isParameter reports whether a bare name is the parameter that declares a field.
func (n *renaming) isParameter(o graph.Occurrence) bool {
	if !slices.ContainsFunc(o.Refs(), func(ref facts.Ref) bool { return ref.Expr.Op == facts.Name }) {
		return false
	}
	for _, local := range slices.Backward(o.Source.Deep().Detail.Locals) {
		if strings.HasSuffix(local.Name, n.from) && len(local.Name) <= len(n.from)+1 && local.Scope.Holds(o.At) && !local.Narrows {
			return slices.ContainsFunc(n.decls, func(d index.Decl) bool {
				return d.File == o.File && d.Symbol().Has(facts.Parametric) && d.Symbol().Holds(local.At)
			})
		}
	}
	return false
}

func (n *renaming) isMember() bool {
	s := n.decl.Symbol()
	return s.Kind == facts.Field || s.Kind == facts.Method
}

// splice returns the change of one occurrence. A word that is both a key and a
// variable, as in { a }, is spelt out, so that the other half keeps its name.
func (n *renaming) splice(o graph.Occurrence, to string) rewrite.Splice {
	s := rewrite.Splice{Span: facts.Span{Start: o.At, End: o.End()}, Text: to}
	var flags facts.RefFlags
	for _, ref := range o.Refs() {
		flags |= ref.Flags
	}
	if flags&(facts.Shorthand|facts.Destructured) == 0 {
		return s
	}
	if n.shapes != nil && flags&facts.Shorthand != 0 && n.shapes.Has(n.shapes.siteOf(o)) && n.isOurVariable(o) {
		return s
	}
	ref, isUse := n.refs[place{o.File, o.Start}]
	declaresVariable := o.Role == graph.Declares && !isUse
	mayBeKey := n.isMember() || ref.Flags&facts.Destructured != 0
	isKey := mayBeKey && !declaresVariable && !n.isParameter(o)
	for isKey { // the words of `ref mut a` go with the variable
		before := strings.TrimRight(o.Source.Text[:s.Start], " ")
		i := slices.IndexFunc(strings.Fields(n.rules.BindingWords), func(word string) bool {
			return strings.HasSuffix(before, word) && rewrite.IsWordAt(before, len(before)-len(word), word)
		})
		if i < 0 {
			s.Text = to + ": " + o.Source.Text[s.Start:s.End]
			return s
		}
		s.Start = len(before) - len(strings.Fields(n.rules.BindingWords)[i])
	}
	s.Text = o.Name + ": " + to
	return s
}
