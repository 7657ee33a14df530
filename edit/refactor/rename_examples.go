package refactor

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// An exampleUse is an occurrence in an example, as it is where that is code.
type exampleUse struct {
	graph.Occurrence
	graph   *graph.Graph
	verdict verdict
}

// readExamples judges the occurrences of a name in the examples that tests run.
func (n *renaming) readExamples(occurrences []graph.Occurrence) (map[place]exampleUse, error) {
	stage, err := n.examples.stage(occurrences, n.decl.File)
	if stage == nil {
		return nil, err
	}
	asCode, err := stage.graph.Occurrences(n.ctx, occurrences[0].Name, n.doc.Language)
	found := map[place]graph.Occurrence{}
	for _, o := range asCode {
		found[place{o.File, o.At}] = o
	}
	staged := *n
	staged.graph, staged.decls, staged.namesakes = stage.graph, stage.find(n.decls), stage.find(n.namesakes)
	if n.examples.prompt == nil { // where types are checked, what an example implements is certain
		for _, d := range slices.Clone(staged.decls) {
			family, _ := stage.graph.Family(d)
			staged.decls = append(staged.decls, family...)
		}
	}
	uses := map[place]exampleUse{}
	for at, there := range stage.places {
		if o, ok := found[there]; ok && o.Role != graph.InComment {
			uses[at] = exampleUse{o, stage.graph, staged.judgeStaged(o)}
		}
	}
	return uses, err
}

// find returns some declarations as they are on the stage.
func (s *stage) find(decls []index.Decl) (found []index.Decl) {
	for _, d := range decls {
		if there, ok := s.graph.Symbol(graph.Occurrence{File: d.File, Start: d.Symbol().NameAt}); ok {
			found = append(found, there)
		}
	}
	return found
}

// judgeStaged changes the name in an example where it must be the symbol's.
func (n *renaming) judgeStaged(o graph.Occurrence) verdict {
	may, does := stands(n.graph, o, n.decls)
	if d, ok := n.graph.Symbol(o); ok && o.Role == graph.Declares {
		does = does || slices.Contains(n.decls, d)
	}
	refs, v := o.Refs(), settled
	switch {
	case does && len(refs) <= 1, o.Role == graph.Declares && n.overridesAt(o): // and no shorthand
		v = changed
	case does, o.Role == graph.Unread, o.Role == graph.Declares && n.mayBeImplementedAt(o):
		v = possible
	case n.examples.prompt == nil:
		if may || o.Role == graph.Label {
			v = possible
		}
	case o.Role == graph.InString:
		v = n.judgeText(o)
	case o.Role == graph.Label, o.Role == graph.Refers && n.isLooseKey(o):
		v = n.judgeLabel(o)
	case len(refs) == 1 && n.startsUndeclared(o, refs[0].Expr):
		v = n.judgeFragment(o, refs[0])
	case may:
		v = n.settleDoubt(o)
	}
	if v == possible {
		return mentioned
	}
	return v
}

// overridesAt reports whether an interactive example declares a member that overrides the symbol, and no other.
func (n *renaming) overridesAt(o graph.Occurrence) bool {
	d, ok := n.graph.Symbol(o)
	if !ok || n.examples.prompt == nil {
		return false
	}
	bases := n.graph.Overridden(d)
	return len(bases) > 0 && !slices.ContainsFunc(bases, func(base graph.Reference) bool { return !base.Exact || !slices.Contains(n.decls, base.To) })
}

// mayBeImplementedAt reports whether an example declares a member that may stand for the symbol.
func (n *renaming) mayBeImplementedAt(o graph.Occurrence) bool {
	d, ok := n.graph.Symbol(o)
	return n.isMember() && (!ok || n.examples.prompt == nil || d.Symbol().IsQualified())
}

// startsUndeclared reports whether an example takes the first name of a path for granted.
func (n *renaming) startsUndeclared(o graph.Occurrence, x *facts.Expr) bool {
	for x.Op == facts.Member && x.X != nil {
		x = x.X
	}
	isBuiltin := n.doc.Conventions().Imports.IsBuiltin
	return x.Op == facts.Name && !isBuiltin(x.Name) && n.graph.MeaningOf(o.File, &facts.Ref{Expr: x}).IsUnbound()
}

// judgeFragment goes by the spelling of such a path, which is all that its reader has.
func (n *renaming) judgeFragment(o graph.Occurrence, ref facts.Ref) verdict {
	names, _ := namesUpTo(o)
	meant := n.graph.Written(o.File, o.At, names)
	isOurs := func(d index.Decl) bool { return slices.Contains(n.decls, d) }
	switch {
	case len(meant) > 0 && !slices.ContainsFunc(meant, isOurs), n.isMember() && ref.Expr.Op == facts.Name:
		return settled
	case len(meant) > 0 && !slices.ContainsFunc(meant, func(d index.Decl) bool { return !isOurs(d) }):
		return changed
	case n.isMember() && len(n.namesakes) == 0 && n.owns(o.File, ref):
		return changed
	}
	return possible
}

// judgeSession gives the verdict on a name in an example. Its output is left to the
// caller: the runtime prints the names of types, and of the fields of records.
func (n *renaming) judgeSession(o graph.Occurrence) verdict {
	if use, isCode := n.inExamples[place{o.File, o.At}]; isCode {
		return use.verdict
	}
	if o.Name == n.from && n.examples.isOutput(o) && n.mayBePrinted(o) {
		return mentioned
	}
	return settled
}

// mayBePrinted reports whether the runtime may have made some text from the symbol's name.
func (n *renaming) mayBePrinted(o graph.Occurrence) bool {
	if n.symbol.Kind != facts.Field {
		return n.symbol.Kind.IsType()
	}
	return strings.HasPrefix(o.Source.Text[o.End():], "=") && n.isListedAtRunTime()
}
