package refactor

import (
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// checkConflicts refuses a name that is taken, on disk or by the batch.
func (n *renaming) checkConflicts() error {
	for _, d := range n.decls {
		followsType := d != n.decl && d.Symbol().Kind == facts.Constructor
		if followsType || d.Symbol().Has(facts.Reopens) {
			continue
		}
		if err := n.graph.Conflict(d, n.to); err != nil {
			return n.cannot("%w", err)
		}
		if base := n.graph.WouldOverride(d, n.to); base != "" {
			n.doubt("as " + n.to + " it may override a member of " + base)
		}
	}
	name := strings.TrimSuffix(n.symbol.Name, n.from) + n.to
	for _, d := range n.workspace.Drafts() {
		declaresIt := d.Current().CountNamed(name, n.symbol.Kind) > d.Original.CountNamed(name, n.symbol.Kind)
		if declaresIt && d.Current().Language == n.doc.Language {
			return n.cannot("an earlier edit of the batch declares that name in %s", d.Real)
		}
	}
	return nil
}

func (n *renaming) cannot(format string, args ...any) error {
	return refuse("cannot rename %s to %s: "+format, append([]any{n.symbol.Name, n.to}, args...)...)
}

// checkResult refuses a name that does not scan as one, or that changes what
// the symbol is or who can see it.
func (n *renaming) checkResult() error {
	c, language := n.Change, n.doc.Language
	if _, kept := n.Request.Draft.History[:max(0, len(n.Request.Draft.History)-1)].Offset(n.symbol.NameAt); c == nil || !kept {
		return refuse("%s overlaps an earlier edit of the batch", n.Target)
	}
	if c.Subject < 0 { // { a } has become { a: b }
		name := rewrite.History{c}.Span(n.Request.Draft.History[:len(n.Request.Draft.History)-1].Span(n.nameSpan()))
		c.Subject = slices.IndexFunc(c.After.Symbols(), func(s facts.Symbol) bool { return name.Holds(s.NameAt) })
	}
	if c.Subject < 0 || c.After.Format.Decode(c.After.Symbol(c.Subject).ShortName()) != n.to {
		return refuse("%s is not a name for a %s in %s", n.to, n.symbol.Kind, language.Name)
	}
	now := c.After.Symbol(c.Subject)
	gained, lost := now.Flags&^n.symbol.Flags, n.symbol.Flags&^now.Flags
	switch {
	case (now.Kind == facts.Constructor) != (n.symbol.Kind == facts.Constructor):
		return refuse("under the name %s, the %s would be a %s", n.to, n.symbol.Kind, now.Kind)
	case gained&facts.Implicit != 0:
		return refuse("the name %s has a meaning of its own in %s", n.to, language.Name)
	case lost&facts.Test != 0:
		c.Notes = append(c.Notes, "no longer a test")
	case gained&facts.Exported != 0:
		c.Notes = append(c.Notes, "now exported")
	case lost&facts.Exported != 0:
		c.Notes = append(c.Notes, "no longer exported")
		return n.checkUnexported()
	}
	return nil
}

func (n *renaming) nameSpan() facts.Span {
	return facts.Span{Start: n.symbol.NameAt, End: n.symbol.NameAt + len(n.from)}
}

// checkUnexported refuses to hide a symbol from its users. Where privacy is
// only a convention, it hides it just from those who import everything.
func (n *renaming) checkUnexported() error {
	byConvention := n.doc.Conventions().Names.PrivateByConvention
	if n.isMember() && !byConvention {
		n.doubt("reflection no longer sees it")
	}
	peers := n.graph.Peers(n.decl.File)
	for _, e := range n.ledger {
		isUse := e.verdict == changed && e.Role != graph.InComment && e.Role != graph.InDocument
		if byConvention {
			isBare := slices.ContainsFunc(e.Refs(), func(ref facts.Ref) bool { return ref.Expr.Op == facts.Name })
			isUse = isUse && isBare && !slices.ContainsFunc(e.Source.Deep().Imports, func(imp facts.Import) bool { return imp.Name == n.from })
		}
		if isUse && e.File != n.decl.File && !slices.Contains(peers, e.File) {
			return refuse("%s would not be exported, and %s:%d uses it", n.to, e.File.Path, e.Line())
		}
	}
	return nil
}

// checkMeanings binds the tree again as the rename leaves it. Each use that was
// changed must still stand for the symbol, and no other use of the new name may.
func (n *renaming) checkMeanings() error {
	if n.decl.Symbol().Kind == facts.Module && len(n.moves) > 0 {
		return nil // its files are not yet where its name leads
	}
	changes, texts := map[*index.File]rewrite.History{}, map[*index.File]string{}
	for file, splices := range n.patch {
		source, err := n.snapshot.Source(file)
		if err != nil {
			return err
		}
		c := rewrite.NewDocument(source).Apply(splices...)
		if d := n.workspace.DraftOf(file.Path); d != nil && d.Current().Text == c.After.Text {
			c.After = d.Current() // and no second copy
		}
		changes[file], texts[file] = rewrite.History{c}, c.After.Text
	}
	snapshot := n.snapshot.Rewritten(texts, []string{n.to})
	after := graph.New(snapshot)
	occurrences, err := after.Occurrences(n.ctx, n.to, n.doc.Language)
	if err != nil {
		return err
	}
	// The entries that wrote the new name, by where their text starts now.
	written := map[place]*entry{}
	for i, e := range n.ledger {
		if e.verdict == changed || e.verdict == guessed {
			at, _ := changes[e.File].Offset(e.At)
			if text := texts[e.File][at:]; !rewrite.IsWordAt(text, 0, n.to) && strings.HasPrefix(text, n.from+": ") {
				at += len(n.from + ": ")
			}
			written[place{e.File, at}] = &n.ledger[i]
		}
	}
	var decls []index.Decl
	for _, o := range occurrences {
		if d, ok := after.Symbol(o); ok && written[place{o.File, o.At}] != nil {
			decls = append(decls, d)
		}
	}
	for _, o := range occurrences {
		e := written[place{o.File, o.At}]
		if e == nil && rewrite.HoldsAny(changes[o.File].Written(), o.At) { // a label that was implied
			continue
		}
		if err := n.compareMeaning(after, decls, o, e); err != nil {
			return err
		}
	}
	return nil
}

// stands reports whether an occurrence may stand for one of the declarations, and
// whether it surely does, by that one's own name.
func stands(g *graph.Graph, o graph.Occurrence, decls []index.Decl) (may, does bool) {
	for _, meaning := range g.Meanings(o) {
		for _, d := range decls {
			target, ok := meaning.Means(d)
			isSure := target.Exact && !target.Aliased
			may, does = may || ok, does || isSure
		}
	}
	return may, does
}

// compareMeaning checks one occurrence of the new name. e is the entry that
// wrote it, or nil if it was there before.
func (n *renaming) compareMeaning(after *graph.Graph, decls []index.Decl, o graph.Occurrence, e *entry) error {
	may, does := stands(after, o, decls)
	if e == nil {
		if isCaptured := does && o.Role == graph.Refers; isCaptured || n.inParameterScope(o, decls) {
			return n.cannot("%s is already used at %s:%d", n.to, o.File.Path, o.Line())
		}
		return nil
	}
	wasBound := e.verdict == changed && e.Role == graph.Refers && n.refs[place{e.File, e.Start}].Exact && n.shapes == nil
	switch {
	case does || !wasBound || n.isParameter(e.Occurrence):
	case may:
		e.verdict = guessed
	default:
		return n.cannot("%s would mean something else at %s:%d", n.to, o.File.Path, o.Line())
	}
	return nil
}

// inParameterScope reports whether a bare name or a local stands where the
// parameter that declares one of the fields can be seen.
func (n *renaming) inParameterScope(o graph.Occurrence, decls []index.Decl) bool {
	isBare := o.Role == graph.Local || slices.ContainsFunc(o.Refs(), func(ref facts.Ref) bool { return ref.Expr.Op == facts.Name })
	return isBare && slices.ContainsFunc(o.Source.Deep().Detail.Locals, func(local facts.Local) bool {
		return local.Scope.Holds(o.At) && slices.ContainsFunc(decls, func(d index.Decl) bool {
			return d.File == o.File && d.Symbol().Has(facts.Parametric) && d.Symbol().Holds(local.At)
		})
	})
}
