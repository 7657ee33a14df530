package refactor

// A decorator of the tree can be read. One that only calls the function that it is given,
// from a wrapper that it returns, needs neither its name nor, often, its parameters.

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// hasInertAnnotations reports whether d has annotations, and none depends on what changes:
// its name, or if that is kept, its parameters.
func (n *renaming) hasInertAnnotations(d index.Decl) bool {
	s := n.graph.Declaration(d)
	annotations := s.File.Detail.Annotations(s.Symbol)
	return len(annotations) > 0 && !slices.ContainsFunc(annotations, func(site *facts.CallSite) bool {
		return !n.rules.AreInert([]*facts.CallSite{site}) && !n.onlyWraps(d, site)
	})
}

func (n *renaming) onlyWraps(d index.Decl, annotation *facts.CallSite) bool {
	if n.rules.Reflection == nil || annotation.Expr.X == nil {
		return false
	}
	targets := n.graph.MeaningOf(d.File, &facts.Ref{Expr: annotation.Expr.X}).Targets()
	if len(targets) != 1 || !targets[0].Exact || targets[0].Symbol().Kind != facts.Function {
		return false
	}
	source, err := n.snapshot.Source(targets[0].File)
	if err != nil {
		return false
	}
	w, taker := wrapping{n, rewrite.NewDocument(source), d.Symbol()}, targets[0].Index
	if span := w.doc.Symbol(taker).Span; regexp.MustCompile(n.rules.Reflection.Names).MatchString(w.doc.Bytes(span)) {
		return false
	}
	if annotation.List.Start > 0 { // it makes the decorator
		inner := w.functionsIn(taker)
		if len(inner) != 1 || !w.isOnlyReturned(inner[0]) {
			return false
		}
		taker = inner[0]
	}
	return w.onlyCalls(taker) && !slices.ContainsFunc(w.functionsIn(taker), func(i int) bool { return !w.isOnlyReturned(i) })
}

// A wrapping is the file of a decorator, and the function that this is put on.
type wrapping struct {
	n         *renaming
	doc       *rewrite.Document
	decorated *facts.Symbol
}

func (w wrapping) functionsIn(parent int) (inner []int) {
	for i, s := range w.doc.Symbols() {
		if s.Parent == parent {
			inner = append(inner, i)
		}
	}
	return inner
}

// usesOf returns the uses of a variable within a symbol.
func (w wrapping) usesOf(name string, within int) []facts.Ref {
	return slices.DeleteFunc(slices.Clone(refsIn(w.doc, w.doc.Symbol(within).Span)), func(ref facts.Ref) bool { return ref.Name != name || !isBare(ref) })
}

// staysInside reports whether a use only returns a function, or copies its description.
func (w wrapping) staysInside(ref facts.Ref) bool {
	end := ref.At + len(ref.Name)
	site, _ := argumentAt(w.doc.Source, facts.Span{Start: ref.At, End: end})
	line := strings.Fields(w.doc.Code()[w.doc.LineStart(ref.At):w.doc.LineEnd(ref.At)])
	describers := w.n.rules.Reflection.Wrappers
	return site != nil && scan.Among(site.Name(), describers) || slices.Equal(line, []string{"return", ref.Name}) ||
		w.doc.CodeAt(end) == '.' && scan.Among(word().FindString(w.doc.Code()[end:]), describers)
}

func (w wrapping) isOnlyReturned(i int) bool {
	s := w.doc.Symbol(i)
	isPlain := s.Decorators == s.Head || w.n.rules.AreInert(w.doc.Deep().Detail.Annotations(s))
	return s.Kind == facts.Function && isPlain && !slices.ContainsFunc(w.usesOf(s.ShortName(), s.Parent), func(ref facts.Ref) bool { return !w.staysInside(ref) })
}

// onlyCalls reports whether a decorator does nothing else with its parameter.
func (w wrapping) onlyCalls(decorator int) bool {
	params := w.doc.Symbol(decorator).Params
	return len(params) > 0 && !params[0].Variadic && !slices.ContainsFunc(w.usesOf(params[0].Name, decorator), func(ref facts.Ref) bool {
		if site := w.doc.Deep().Detail.CallAt(ref.At); site != nil {
			return w.n.keepsName() && !w.passesAllOn(site)
		}
		return !w.staysInside(ref)
	})
}

// passesAllOn reports whether a call is given all the arguments of the function around it,
// which looks at none of them but a receiver.
func (w wrapping) passesAllOn(site *facts.CallSite) bool {
	around := w.doc.Deep().Enclosing(site.At)
	params, args := w.doc.Symbol(around).Params, site.Args
	if hasReceiver := w.decorated.Kind != facts.Function && !w.decorated.Has(facts.Static); hasReceiver && len(params) == 3 && len(args) == 3 {
		params, args = params[1:], args[1:]
	}
	return len(params) == 2 && slices.EqualFunc(params, args, func(p facts.Param, arg facts.Arg) bool {
		isSpread := func(ref facts.Ref) bool {
			call := callAround(w.doc.Source, ref.At)
			return call != nil && call.Name() == site.Name()
		}
		isLookedAt := slices.ContainsFunc(w.usesOf(p.Name, around), func(ref facts.Ref) bool { return !isSpread(ref) })
		return p.Variadic && arg.Spread && strings.TrimLeft(w.doc.Bytes(arg.Span), "*") == p.Name && !isLookedAt
	})
}
