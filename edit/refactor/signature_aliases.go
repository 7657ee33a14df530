package refactor

// A name that is given the function once, and nothing else, is the function: its calls can be
// rewritten like any other.

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// aliasing is what stands before the value in a statement such as a = b.c.
var aliasing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\w+) = ((?:\w+\.)*)$`) })

// followAliases puts the uses of each such name in the place of the use that it is given.
func (s *resigning) followAliases() error {
	if s.rules.Reflection == nil || s.constructs() {
		return nil
	}
	for _, ref := range sortedRefs(s.refs) {
		source, err := s.snapshot.Source(ref.File)
		if err != nil {
			return err
		}
		doc := rewrite.NewDocument(source)
		start := doc.LineStart(ref.At)
		match := aliasing().FindStringSubmatchIndex(doc.Code()[start:ref.At])
		isWhole := strings.TrimSpace(doc.Code()[ref.At+len(ref.Name):doc.LineEnd(ref.At)]) == "" && doc.Deep().Detail.GroupAround(ref.At) == nil
		if match == nil || !isWhole || !ref.Exact || ref.Relation != facts.AsValue {
			continue
		}
		name, at := doc.Code()[start+match[2]:start+match[3]], start+match[2]
		isPlainFunction := s.symbol.Kind == facts.Function || s.symbol.Has(facts.Static)
		var uses map[place]graph.Reference
		if alias, isSymbol := s.graph.Symbol(graph.Occurrence{File: ref.File, Start: at}); !isSymbol {
			if isPlainFunction || doc.Code()[start+match[4]:start+match[5]] == "self." {
				uses = localUses(doc, ref, name, at)
			}
		} else if isSibling := alias.Symbol().Parent == ref.To.Symbol().Parent && ref.File == ref.To.File; isSibling || isPlainFunction && alias.Symbol().Parent < 0 {
			if uses, err = s.aliasUses(alias, ref); err != nil {
				return err
			}
		}
		if uses != nil {
			ref.Relation = facts.AsImport // like which it only passes the function on
			s.refs[place{ref.File, ref.At}] = ref
			maps.Copy(s.refs, uses)
		}
	}
	return nil
}

// localUses returns the uses of the variable that is assigned at an offset, or nil if that is not its only value.
func localUses(doc *rewrite.Document, given graph.Reference, name string, at int) map[place]graph.Reference {
	around := doc.Deep().Running(at)
	if around < 0 || !doc.Symbol(around).Kind.IsCallable() {
		return nil
	}
	function, uses := doc.Symbol(around).Span, map[place]graph.Reference{}
	for _, offset := range rewrite.Occurrences(doc.Code()[function.Start:function.End], name) {
		offset += function.Start
		refs := refsIn(doc, facts.Span{Start: offset, End: offset + 1})
		switch {
		case offset == at || !rewrite.IsWordAt(doc.Text, offset, name) || len(refs) == 1 && !isBare(refs[0]):
		case len(refs) == 1 && refs[0].Relation == facts.AsCall && offset > at:
			use := given
			use.At, use.Line, use.Name, use.Relation = offset, doc.LineAt(offset), name, facts.AsCall
			uses[place{use.File, offset}] = use
		default:
			return nil
		}
	}
	return uses
}

// aliasUses returns the uses of a symbol, or nil unless a rename of it would find them all, and each is a call or an import.
func (s *resigning) aliasUses(alias index.Decl, given graph.Reference) (map[place]graph.Reference, error) {
	n := renaming{planning: s.planning, doc: s.doc, symbol: alias.Symbol(), rules: s.rules, refs: map[place]graph.Reference{}, moves: map[string]string{}}
	n.decl, n.Doubts, n.from, n.to = alias, nil, n.symbol.ShortName(), n.symbol.ShortName()
	if err := n.gather(); err != nil {
		return nil, err
	}
	n.lookForOverridden(alias)
	isOpen := func(e entry) bool {
		return e.verdict != settled && (e.verdict != changed || e.Role != graph.Refers && e.Role != graph.Declares)
	}
	isForOthers := n.symbol.Has(facts.Exported) && !slices.ContainsFunc(sortedRefs(n.refs), func(use graph.Reference) bool { return use.Relation == facts.AsCall })
	if isForOthers || len(n.decls) > 1 || len(n.Doubts) > 0 || n.symbol.Has(facts.Implicit) || slices.ContainsFunc(n.ledger, isOpen) {
		return nil, nil //nolint:nilnil // the assignment then stays a use as a value
	}
	for at, use := range n.refs {
		source, err := s.snapshot.Source(use.File)
		if err != nil {
			return nil, err
		}
		site := source.Deep().Detail.CallAt(use.At)
		isOnClass := site != nil && site.Expr.X.Op == facts.Member && isClass(s.graph, use.File, site.Expr.X.X)
		if use.Relation != facts.AsImport && (site == nil || isOnClass || !use.Exact) {
			return nil, nil //nolint:nilnil // as above
		}
		use.To = given.To
		n.refs[at] = use
	}
	return n.refs, nil
}

// isClass reports whether an expression of a file is a class, or a variable that holds one.
func isClass(g *graph.Graph, f *index.File, x *facts.Expr) bool {
	return x != nil && slices.ContainsFunc(g.MeaningOf(f, &facts.Ref{Expr: x}).Held().Targets(), func(t graph.Target) bool { return t.Symbol().Kind.IsType() })
}
