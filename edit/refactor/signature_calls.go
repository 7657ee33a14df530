package refactor

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// sortedRefs returns references in the order of their files and offsets.
func sortedRefs(refs map[place]graph.Reference) []graph.Reference {
	return slices.SortedFunc(maps.Values(refs), func(a, b graph.Reference) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.At-b.At)
	})
}

// planCalls rewrites each call, and leaves the other uses that depend on the parameters.
func (s *resigning) planCalls() error {
	for _, ref := range sortedRefs(s.refs) {
		d, err := s.workspace.OpenIndexed(s.snapshot, ref.File)
		if err != nil {
			return err
		}
		if !ref.Exact && ref.Relation != facts.AsBridge {
			o := graph.Occurrence{File: ref.File, Source: d.Original.Source, Name: ref.Name, At: ref.At, Start: ref.At, Role: graph.Refers}
			v := s.settleDoubt(o)
			if v == settled {
				continue
			}
			ref.Exact = v == changed
		}
		if site, _ := s.callOf(d.Original, ref.At); site != nil && ref.Relation != facts.AsBridge {
			err = s.planCall(d, ref)
		} else if s.needsParameters(d.Original, ref) {
			s.leaveUnlessCompatible(ref, usedAsValue)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isHarmless reports whether a use that is not rewritten works as it did.
func (s *resigning) isHarmless() bool {
	return s.own.isCompatible() && len(s.fills) == 0 && s.doc.Conventions().Types.Unenforced
}

func (s *resigning) leaveUnlessCompatible(ref graph.Reference, reason string) {
	if !ref.Exact {
		reason = string(possible)
	}
	if !s.isHarmless() {
		s.left.leave(s.workspace, reason, ref)
	}
}

// operand is what follows a name that is no function.
var operand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ *([=!]= *["\d]|\+|[<>]=? )`) })

// needsParameters reports whether a reference that is no call may lead to one.
func (s *resigning) needsParameters(doc *rewrite.Document, ref graph.Reference) bool {
	isUse := ref.Relation == facts.AsValue || ref.Relation == facts.AsCall || ref.Relation == facts.AsBridge
	isExport := slices.ContainsFunc(doc.Deep().Exports, func(e facts.Export) bool { return offers(e.Value, ref.At) })
	isListed := ref.Exact && ref.Flags&facts.Quoted != 0 && ref.From.File != nil && ref.From.Symbol().Kind.IsValue()
	isDeclared := slices.ContainsFunc(doc.Symbols(), func(symbol facts.Symbol) bool { return symbol.NameAt == ref.At })
	isData := !ref.Exact && operand().MatchString(doc.Code()[ref.At+len(ref.Name):])
	return isUse && !s.isNeverCalledBy(doc, ref) && !isData && !isExport && !isListed && !isDeclared && ref.Flags&facts.Echo == 0 && !s.isOnlyInspected(doc, ref.At, ref.Name)
}

// offers reports whether an exported value is the name at an offset, or a record with it.
func offers(x *facts.Expr, at int) bool {
	switch {
	case x == nil:
		return false
	case x.Op == facts.Record:
		return slices.ContainsFunc(x.Args, func(entry *facts.Expr) bool { return entry != nil && offers(entry.X, at) })
	}
	return x.At == at
}

func (s *resigning) planCall(d *workspace.Draft, ref graph.Reference) error {
	doc := d.Current()
	at, kept := d.History.Offset(ref.At)
	if rewrite.HoldsAny(d.CallerText(), at) {
		return nil // the caller has written it anew
	}
	site, skipped := s.callOf(doc, at)
	wasRenamed := site != nil && skipped == 0 && site.Name() != ref.Name && d.History.Span(facts.Span{Start: ref.At, End: ref.At + 1}).End == at+len(site.Name())
	isLost := !kept && !wasRenamed
	if site == nil || isLost || doc.Conventions().Signature == nil {
		s.leaveUnlessCompatible(ref, misfits)
		return nil
	}
	c := &call{CallSite: site, doc: doc, style: doc.Conventions().Signature, receivers: skipped}
	if s.passesReceiver(s.graph, d.Original, ref) && len(site.Args) > skipped {
		c.receivers++
	}
	reason := s.bindCall(c, ref.To)
	// A possible call that could not have reached the old parameters is another function's.
	isWhole := site.List.Start > 0 && len(site.Args) == len(site.Expr.Args) && !c.mayGiveSeveral()
	if isAnothers := !ref.Exact && reason == misfits && isWhole; isAnothers && !doc.Conventions().Types.Unenforced && c.style.Omitted == "" {
		return nil
	}
	if reason == "" {
		missing := slices.IndexFunc(c.change.new, func(p parameter) bool { return p.was < 0 && p.isRequired() && s.fills[p.name] == "" })
		if missing >= 0 && ref.Exact && !c.change.new[missing].isPlaceholder {
			name := cmp.Or(c.change.new[missing].name, "NAME")
			return refuse("%s:%d calls it, so the new parameter needs a default or a fill: %s=EXPR", ref.File.Path, ref.Line, name)
		}
		reason = c.arrange(s.fillsOf(c.change, doc))
	}
	switch {
	case reason != "" && c.change.isCompatible() && len(s.fills) == 0:
	case reason != "":
		s.leaveUnlessCompatible(ref, reason)
	case c.isUnchanged():
		s.checkTypes(ref, c)
	case !ref.Exact && !s.Possible:
		s.left.leave(s.workspace, string(possible), ref)
	case slices.Contains(s.shorter, ref.To):
		s.left.leave(s.workspace, misfits, ref)
	default:
		s.rewrites[d] = append(s.rewrites[d], c.rewrite())
		s.checkTypes(ref, c)
		for _, reason := range c.risks() {
			s.left.leave(s.workspace, reason, ref)
		}
		if !ref.Exact {
			s.left.leave(s.workspace, string(guessed), ref)
		}
	}
	return nil
}

// bindCall finds the parameter of each argument in the list of the function to. Where nothing
// checks a call, it may fit only another of the family. It returns why it cannot, or "".
func (s *resigning) bindCall(c *call, to index.Decl) string {
	c.change = cmp.Or(s.members[to], s.own)
	reason := c.bind()
	for _, member := range s.decls {
		other := *c
		if other.change = s.members[member]; reason == misfits && s.style.Mismatch+s.style.Omitted != "" && other.change != nil && other.bind() == "" {
			*c, reason = other, ""
		}
	}
	if reason == "" && c.spreadsLabels && s.mayTakeFromRest(c.change) {
		return spreads
	}
	return reason
}

// mayTakeFromRest reports whether a new parameter may have the name of an argument that
// the function took among its other labelled ones.
func (s *resigning) mayTakeFromRest(change *listChange) bool {
	hasRest := slices.ContainsFunc(change.old, func(p parameter) bool { return p.variadic && p.onlyLabel })
	return hasRest && slices.ContainsFunc(change.new, func(p parameter) bool { return p.was < 0 && p.takes && len(s.snapshot.Mentioning(p.name)) > 0 })
}

// fillsOf returns the fill of each new parameter, as doc stores text, or "".
func (s *resigning) fillsOf(change *listChange, doc *rewrite.Document) []string {
	fills := make([]string, len(change.new))
	for i, p := range change.new {
		fills[i], _ = doc.Format.Encode(s.fills[p.model]) // without it the call does not fit
	}
	return fills
}

// checkTypes leaves a call that has an argument for a parameter of another type now.
func (s *resigning) checkTypes(ref graph.Reference, c *call) {
	for _, p := range s.own.new {
		if p.was < 0 || !p.takes || len(c.given[p.was]) == 0 {
			continue
		}
		old := s.own.old[p.was]
		isChecked := !s.doc.Conventions().Types.Unenforced || p.variadic != old.variadic
		hasOtherType := old.kind() != p.kind() && isChecked
		takesOtherParts := isPattern(p) && p.name != old.name
		if hasOtherType || takesOtherParts {
			s.left.leave(s.workspace, "calls whose argument must fit the new "+rewrite.Brief(p.head()), ref)
		}
	}
}

// passesReceiver reports whether a call's first argument is the receiver, as in T.m(x).
func (s *resigning) passesReceiver(g *graph.Graph, doc *rewrite.Document, ref graph.Reference) bool {
	site, skipped := s.callOf(doc, ref.At)
	callee := site.Expr.X
	if skipped > 0 {
		callee = site.Expr.Args[skipped-1]
	}
	for callee != nil && callee.Op == facts.Generic {
		callee = callee.X
	}
	if callee == nil {
		return false
	}
	isMember, onType := callee.Op == facts.Member && callee.X != nil, false
	if isMember && slices.Contains([]facts.Op{facts.Name, facts.Member}, callee.X.Op) {
		onType = slices.ContainsFunc(g.References(ref.File, facts.Span{Start: callee.X.At, End: callee.X.At + 1}), func(r graph.Reference) bool {
			return r.To.File != nil && r.To.Symbol().Kind.IsType()
		})
	}
	if isMember && s.rules.Reflection != nil { // a variable may hold the class
		onType = isClass(g, ref.File, callee.X)
	}
	if s.style.Receiver != "" {
		isStaticCall := onType || callee.Op == facts.Name
		return len(s.own.old) > 0 && s.own.old[0].isReceiver && isStaticCall
	}
	return s.style.PassesReceiver != nil && s.style.PassesReceiver(s.graph.Declaration(ref.To), callee, onType)
}
