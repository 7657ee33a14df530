package impact

// This file finds the chains of calls that lead from a symbol to a goal:
// another symbol, or a line that matches a pattern.

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// maxReached is the most symbols that one search for chains follows.
const maxReached = 5000

// A node is a symbol that the search has reached.
type node struct {
	decl  index.Decl
	depth int
	// from is the last call of a shortest chain to it, and nil at the start.
	from  *call
	calls []*call // that it makes
}

// A call leads from one node to the next, by a name on a line of the first.
// In a search for callers, the line is one of the second.
type call struct {
	from, to *node
	at, line int
	relation facts.Relation
	exact    bool
}

// A chain is the calls from start to a goal, and the line that matches there, if one was asked for.
type chain struct {
	start *node
	calls []*call
	line  int
	text  string
}

func (c chain) isExact() bool {
	return !slices.ContainsFunc(c.calls, func(c *call) bool { return !c.exact })
}

// A tracer searches from one symbol.
type tracer struct {
	*walker
	nodes map[declKey]*node
	order []*node // as they were reached: by exact calls first, and the nearest first
	// untold are the names of the calls that could not be followed.
	untold []string
	// partial are the files on the way that do not scan to their end.
	partial []string
	// isCut is set if the search ended at its depth or at maxReached.
	isCut bool
}

// trace follows the exact calls to their ends, and only then the possible
// ones, so that no symbol is reached by a guess if a certain chain leads to it.
func (w *walker) trace(ctx context.Context, start index.Decl) (*tracer, error) {
	first := &node{decl: start}
	t := &tracer{walker: w, nodes: map[declKey]*node{keyOf(start): first}, order: []*node{first}}
	var guesses []*call
	for next := 0; next < len(t.order) || len(guesses) > 0; {
		if next == len(t.order) {
			t.reach(guesses[0])
			guesses = guesses[1:]
			continue
		}
		n := t.order[next]
		next++
		leavesProject := n.decl.File.Installed() && !start.File.Installed()
		if t.Match == nil && next > 1 && t.isGoal(n) || leavesProject {
			continue
		}
		isDeepest := w.Depth > 0 && n.depth >= w.Depth
		if isDeepest || next > maxReached {
			t.isCut = true
			continue
		}
		if err := t.expand(ctx, n); err != nil {
			return nil, err
		}
		for _, c := range n.calls {
			if c.exact {
				t.reach(c)
			} else {
				guesses = append(guesses, c)
			}
		}
	}
	return t, ctx.Err()
}

func (t *tracer) reach(c *call) {
	if c.to.from != nil || c.to == t.order[0] {
		return
	}
	c.to.from, c.to.depth = c, c.from.depth
	if !isOverride(c.relation) { // an implementation is the same call
		c.to.depth++
	}
	t.order = append(t.order, c.to)
}

// expand finds the calls of a node, one for each symbol that it leads to.
func (t *tracer) expand(ctx context.Context, n *node) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	follow := t.callees
	if t.In {
		follow = t.callers
	}
	refs, err := follow(ctx, n)
	slices.SortStableFunc(refs, func(a, b graph.Reference) int { return compareBools(!a.Exact, !b.Exact) })
	seen := map[call]bool{}
	for _, ref := range refs {
		to := t.nodes[keyOf(ref.To)]
		if to == nil {
			to = &node{decl: ref.To}
			t.nodes[keyOf(ref.To)] = to
		}
		key := call{to: to}
		if t.In && t.Match != nil { // each line of a caller may be the one that matches
			key.line = ref.Line
		}
		if to != n && !seen[key] {
			seen[key] = true
			n.calls = append(n.calls, &call{n, to, ref.At, ref.Line, ref.Relation, ref.Exact})
		}
	}
	return err
}

// callees returns what runs when a symbol does, and the shared values that it
// reads: the text that is looked for often stands in a constant.
func (t *tracer) callees(ctx context.Context, n *node) ([]graph.Reference, error) {
	if n.from != nil && n.decl.Symbol().Kind.IsType() {
		return nil, nil // to make one does not run all its methods
	}
	usage, err := t.graph.Uses(ctx, n.decl)
	t.untold = append(t.untold, usage.Untold...)
	if n.decl.File.Partial {
		t.partial = append(t.partial, n.decl.File.Path)
	}
	refs := slices.DeleteFunc(usage.Refs, func(ref graph.Reference) bool {
		if ref.To.File == nil || isOverride(ref.Relation) || ref.Relation == facts.AsImport {
			return true
		}
		symbol := ref.To.Symbol()
		isShared := symbol.Kind.IsValue() && (symbol.Kind != facts.Field || symbol.Has(facts.Static))
		isWanted := t.Match == nil && t.isGoal(&node{decl: ref.To})
		isGuessedValue := !ref.Exact && ref.Relation != facts.AsCall
		leadsOn := runsCode(ref) || isShared || isWanted
		return isGuessedValue || !leadsOn
	})
	// A chain that came here from an override is that override calling its base.
	cameUp := n.from != nil && slices.ContainsFunc(t.graph.Overridden(n.from.from.decl), func(ref graph.Reference) bool {
		return keyOf(ref.To) == keyOf(n.decl)
	})
	isDispatched := n.from != nil && !isOverride(n.from.relation) && !cameUp
	if isDispatched || isContract(n.decl) {
		refs = append(refs, t.implementations(n.decl, t.order[0].decl, true)...)
	}
	return refs, err
}

// callers returns the production code that uses a symbol, with To set to each user.
func (t *tracer) callers(ctx context.Context, n *node) ([]graph.Reference, error) {
	usage, err := t.graph.Users(ctx, n.decl)
	var refs []graph.Reference
	for _, ref := range usage.Refs {
		ref.To = ref.From
		if ref.To.File == nil || isOverride(ref.Relation) || ref.Relation == facts.AsImport {
			continue
		}
		isWanted := t.Match == nil && t.isGoal(&node{decl: ref.To})
		if isWanted || !isTest(ref.To) {
			refs = append(refs, ref)
		}
	}
	return append(refs, t.graph.Overridden(n.decl)...), err
}
