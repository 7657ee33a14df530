package refactor

// A change of signature must preserve which argument each remaining parameter gets
// at every call, which function each call reaches, and what each name in the body
// stands for. It says "complete" only if it can show that:
//
//   - The family and the occurrences of the name are those that a rename would find.
//     Each is a declaration or a call that is rewritten, or needs nothing.
//   - No argument that may do something is dropped or overtaken (signature_calls.go).
//   - With the changes made, the new text binds, and the calls reach what they did
//     (signature_checks.go).
//
// Parameters are matched by name in the target, and by position in its family
// (signature_lists.go).

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"code-mcp/edit/imports"
	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// The reasons why a change of signature leaves a place to the caller.
const (
	usedAsValue   = "not changed, uses as a value"
	spreads       = "not changed, calls with a spread"
	misfits       = "not changed, calls that do not fit"
	dropsEffect   = "changed, but a dropped argument may have had an effect"
	reordersCalls = "changed, but reordered arguments may have an effect"
	leavesUnused  = "changed, but a variable is now unused"
)

// A resigning gives one function other parameters throughout the tree.
type resigning struct {
	// The renaming changes nothing: it finds the family and keeps the ledger.
	renaming
	style *convention.Signature
	fills map[string]string
	// own is the change of the target's list, and members that of each relative's.
	own     *listChange
	members map[index.Decl]*listChange
	// shorter are the relatives that keep their lists, since they ignore the last arguments.
	shorter []index.Decl
	// rewrites are the lists to write anew in the current document of each draft.
	rewrites map[*workspace.Draft][]listRewrite
	left     leftovers
	// unseen are the doubts about callers that could not be looked for.
	unseen []string
}

// A listRewrite gives the new text of a span. text returns any part of the
// document with the rewrites inside it made.
type listRewrite struct {
	facts.Span
	write func(text func(facts.Span) string) string
}

// Signature is the [Planner] that gives a function the parameters in the request's text.
func Signature(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	if r.Target.Form != locate.Symbol {
		return nil, refuse("signature needs a function that is on disk, and %s is none", r.Target)
	}
	s := &resigning{members: map[index.Decl]*listChange{}, rewrites: map[*workspace.Draft][]listRewrite{}}
	s.planning = planning{Request: r, Plan: Plan{Verb: "changed"}, ctx: ctx, workspace: w}
	s.doc, s.refs, s.moves = r.Draft.Original, map[place]graph.Reference{}, map[string]string{}
	if s.style = s.doc.Conventions().Signature; s.style == nil {
		return nil, refuse("signature does not support %s; replace the declaration, and the reply lists its callers", s.doc.Language.Name)
	}
	for _, step := range []func() error{s.doc.CheckScans, s.findFunction, s.readLists} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if now := r.Draft.History.Symbol(s.Target.Index); s.wasCarriedOver(now) {
		return s.alreadyDone(now)
	}
	for _, step := range []func() error{s.loadGraph, s.findUses, s.followAliases, s.planMembers, s.planCalls, s.planText, s.write, s.check} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.ledger = nil // what it says of overloads holds only for a rename
	s.noteFamily()
	s.Left = s.left.followups
	return &s.Plan, nil
}

// wasCarriedOver reports whether an earlier signature of the batch has changed the
// target, which is symbol now, and so its calls too.
func (s *resigning) wasCarriedOver(now int) bool {
	d := s.Request.Draft
	if now < 0 {
		return false
	}
	list := d.Current().Deep().Detail.ParamsOf(d.Current().Symbol(now))
	isByHand := list == nil || slices.ContainsFunc(d.CallerText(), func(written facts.Span) bool {
		return written.Start <= list.Inside.End && list.Inside.Start <= written.End
	})
	has := readParameters(d.Current(), now, s.style)
	isNew := areAlike(has, s.own.new) && !areAlike(has, s.own.old) // parameters need not have names
	return !isByHand && (isNew || !slices.Equal(namesOf(has), namesOf(s.own.old)))
}

// alreadyDone is the plan for a target that has had its family's change, if that is the one asked for.
func (s *resigning) alreadyDone(now int) (*Plan, error) {
	d := s.Request.Draft
	if !areAlike(readParameters(d.Current(), now, s.style), s.own.new) {
		return nil, refuse("an earlier edit of the batch gives %s other parameters", s.symbol.Name)
	}
	plan := &Plan{Verb: "changed", Draft: d, Change: d.Current().Unchanged(facts.Span{}, now)}
	plan.Change.Notes = []string{"by an earlier edit"}
	return plan, d.Add(plan.Change)
}

func areAlike(a, b []parameter) bool {
	return slices.EqualFunc(a, b, func(p, q parameter) bool {
		return rewrite.Squeeze(p.head()+p.initial) == rewrite.Squeeze(q.head()+q.initial)
	})
}

func namesOf(params []parameter) (names []string) {
	for _, p := range params {
		names = append(names, p.name)
	}
	return names
}

// findFunction takes a class for its only constructor.
func (s *resigning) findFunction() error {
	detail, target := s.doc.Deep().Detail, s.Target.Index
	var constructors []int
	for i, member := range s.doc.Symbols() {
		if member.Parent == target && member.Kind == facts.Constructor {
			constructors = append(constructors, i)
		}
	}
	if len(constructors) == 1 && detail.ParamsOf(s.doc.Symbol(target)) == nil {
		s.Target.Index = constructors[0]
	}
	s.symbol, s.rules = s.doc.Symbol(s.Target.Index), s.doc.Conventions().Rename
	s.from, s.to = s.symbol.ShortName(), s.symbol.ShortName()
	if detail.ParamsOf(s.symbol) == nil || s.symbol.Has(facts.Accessor) {
		return refuse("%s is a %s, and has no parameters to change", s.symbol.Name, s.symbol.Kind)
	}
	return nil
}

// findUses fills decls and refs. A constructor has no family, and is called by
// other names than its own.
func (s *resigning) findUses() error {
	defer func() { s.unseen = slices.Clone(s.Doubts) }()
	if !s.constructs() {
		return s.gatherFamily()
	}
	return s.findConstructions()
}

// gatherFamily leaves out the overloads that a rename takes along where a call may
// mean either. They share the name, and not the parameters.
func (s *resigning) gatherFamily() error {
	if err := s.gather(); err != nil || !s.doc.Language.Binding().Calls.Overloads() {
		return err
	}
	family, _ := s.graph.Family(s.decl)
	if len(family) == len(s.decls) {
		return nil
	}
	s.ownership = ownership{}
	s.decls, s.refs, s.Doubts = family, map[place]graph.Reference{}, nil
	s.ledger = slices.DeleteFunc(s.ledger, func(e entry) bool { return e.Role == graph.Refers })
	return s.search(family...)
}

// planMembers rewrites the list of each declaration of the family.
func (s *resigning) planMembers() error {
	for _, member := range s.decls {
		d, err := s.workspace.OpenIndexed(s.snapshot, member.File)
		if err != nil {
			return err
		}
		change, fits := s.own, true
		switch {
		case member == s.decl:
		case s.doc.Language.Binding().Objects != nil && d.Original.Conventions().Signature == s.style:
			change, fits = s.changeByPosition(d.Original, member)
		default:
			change, fits = s.changeOf(d.Original, member.Index)
		}
		if change == nil && fits {
			s.shorter = append(s.shorter, member)
			fits = s.own.isCompatible() || !s.speaksForOthers(member)
		}
		if !fits {
			s.left.leave(s.workspace, string(related), workspace.ReferenceAt(member))
		}
		if change == nil {
			continue
		}
		s.members[member] = change
		if err := s.planList(d, member, change); err != nil {
			return err
		}
	}
	return nil
}

// speaksForOthers reports whether calls that fit a declaration run the body of another,
// as those of an overload signature or a base's method do.
func (s *resigning) speaksForOthers(d index.Decl) bool {
	return d.Symbol().Has(facts.Prototype) || s.inContract(d) || len(s.graph.Implementers(d)) > 0
}

func (s *resigning) planList(d *workspace.Draft, member index.Decl, change *listChange) error {
	doc, now := d.Current(), d.History.Symbol(member.Index)
	if now < 0 {
		return nil
	}
	list := doc.Deep().Detail.ParamsOf(doc.Symbol(now))
	if list == nil {
		return nil
	}
	items, spans := change.items(s.style, s.graph.Declaration(member)), make([]facts.Span, len(list.Items))
	for i, item := range list.Items {
		spans[i] = item.Span
	}
	// An earlier edit may have written the declaration anew, with either list.
	if has := namesOf(readParameters(doc, now, s.style)); !slices.Equal(has, namesOf(change.old)) {
		if !slices.Equal(has, namesOf(change.new)) {
			return refuse("an earlier edit of the batch gives %s other parameters", member.Symbol().Name)
		}
		return nil
	}
	for i := range items {
		var err error
		if items[i].Text, err = doc.Format.Encode(items[i].Text); err != nil {
			return refuse("%s: %w", d.Real, err)
		}
	}
	s.rewrites[d] = append(s.rewrites[d], listRewrite{list.Inside, func(text func(facts.Span) string) string {
		for i, item := range items {
			if item.Text == "" {
				items[i].Text = text(spans[item.Was])
			}
		}
		inside := doc.Relist(list.Inside, spans, items)
		if doc.CodeAt(list.Inside.Start-1) != '(' { // a => b
			return "(" + inside + ")"
		}
		return inside
	}})
	return nil
}

// write makes the rewrites, and mends the imports of each file.
func (s *resigning) write() error {
	if _, ok := s.rewrites[s.Request.Draft]; !ok {
		s.rewrites[s.Request.Draft] = nil
	}
	var notes []string
	for _, d := range slices.SortedFunc(maps.Keys(s.rewrites), byPath) {
		splices, places := splicesOf(d.Current(), s.rewrites[d])
		c := d.Current().Apply(splices...)
		if c.Mechanical = true; d == s.Request.Draft {
			c.Subject = c.Successor(d.History.Symbol(s.Target.Index))
			s.Plan.Draft, s.Change = d, c
		}
		if err := d.Add(c); err != nil {
			return err
		}
		if places == 0 {
			continue
		}
		s.Places, s.Files = s.Places+places, s.Files+1
		first := len(d.History) - 1
		choices, err := imports.Add(s.workspace, d, d.History[first:].Written())
		if err != nil {
			return err
		}
		notes = append(notes, choices...)
		if _, err := imports.DropOrphans(d); err != nil {
			return err
		}
		if err := reformat(d, first); err != nil {
			return err
		}
	}
	if s.Files == 0 {
		s.Verb = "unchanged"
	}
	s.doubt(notes...)
	return nil
}

func byPath(a, b *workspace.Draft) int { return strings.Compare(a.Real, b.Real) }

// reformat has the language's formatter go over what was written since a change.
func reformat(d *workspace.Draft, first int) error {
	c, err := d.Current().Reformat(d.Original, d.History[first:].Written())
	if err != nil || c.Before == c.After || (rewrite.History{c}).Check() != nil {
		return nil //nolint:nilerr // the text is right as it is
	}
	return d.Add(c)
}

// splicesOf makes rewrites from the inside out, since one call may be an argument of
// another. It also counts those that change anything.
func splicesOf(doc *rewrite.Document, rewrites []listRewrite) (splices []rewrite.Splice, places int) {
	slices.SortFunc(rewrites, func(a, b listRewrite) int { return cmp.Compare(b.Start, a.Start) })
	text := func(s facts.Span) string {
		written := doc.Bytes(s)
		for _, inner := range splices { // the last first
			if s.Contains(inner.Span) {
				written = written[:inner.Start-s.Start] + inner.Text + written[inner.End-s.Start:]
			}
		}
		return written
	}
	for _, r := range slices.CompactFunc(rewrites, func(a, b listRewrite) bool { return a.Span == b.Span }) {
		if written := r.write(text); written != text(r.Span) {
			splices = slices.DeleteFunc(splices, func(inner rewrite.Splice) bool { return r.Contains(inner.Span) })
			splices, places = append(splices, doc.Narrowed(r.Span, written)), places+1
		}
	}
	return splices, places
}
