package impact

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// uses returns what a symbol refers to. A call may run another method than the
// one that it names, so each is followed by the implementations of that one,
// as references from it.
func (w *walker) uses(ctx context.Context, d index.Decl) (graph.Usage, error) {
	usage, err := w.graph.Uses(ctx, d)
	if err != nil {
		return usage, err
	}
	seen := map[declKey]bool{}
	for _, ref := range usage.Refs {
		// What an override calls of its base is that base, and no sibling.
		if isOverride(ref.Relation) && ref.To.File != nil && !isContract(ref.To) {
			seen[keyOf(ref.To)] = true
		}
	}
	for _, ref := range slices.Clip(usage.Refs) {
		if ref.To.File == nil || isOverride(ref.Relation) || seen[keyOf(ref.To)] {
			continue
		}
		seen[keyOf(ref.To)] = true
		usage.Refs = append(usage.Refs, w.implementations(ref.To, d, ref.Exact)...)
	}
	if isContract(d) {
		usage.Refs = append(usage.Refs, w.implementations(d, d, true)...)
	}
	return usage, nil
}

// implementations returns what may run when caller calls a method. Production
// code never runs a test's double.
func (w *walker) implementations(method, caller index.Decl, exact bool) []graph.Reference {
	if !method.Symbol().Kind.IsCallable() {
		return nil
	}
	var refs []graph.Reference
	for _, ref := range w.graph.Implementers(method) {
		mayRun := !isTest(ref.From) || isTest(caller)
		if mayRun && keyOf(ref.From) != keyOf(caller) {
			ref.From, ref.To, ref.Exact = method, ref.From, ref.Exact && exact
			refs = append(refs, ref)
		}
	}
	return refs
}

// isDispatch reports whether an outward reference leads to an implementation,
// and not to what the symbol itself overrides.
func isDispatch(ref graph.Reference) bool {
	return isOverride(ref.Relation) && ref.To.File == ref.File && ref.To.Symbol().NameAt == ref.At
}

func isOverride(relation facts.Relation) bool {
	return relation == facts.Overrides || relation == facts.Implements
}

// isContract reports whether a method is only there to be implemented.
func isContract(d index.Decl) bool {
	symbol := d.Symbol()
	inInterface := symbol.Parent >= 0 && d.Facts.Symbols[symbol.Parent].Kind == facts.Interface
	return inInterface || symbol.Has(facts.Abstract)
}

func isTest(d index.Decl) bool {
	if d.File == nil {
		return false
	}
	return d.File.Test || d.Symbol().Has(facts.Test)
}

// runsCode reports whether an outward reference is a call, or hands over a function to be called.
func runsCode(ref graph.Reference) bool {
	return ref.Relation == facts.AsCall || ref.Relation == facts.AsBridge || ref.To.Symbol().Kind.IsCallable()
}
