package refactor

// A rename must preserve what every name in the tree stands for. So it changes the
// declaration, its twins (prototypes, overloads, constructors) and the exact
// references, and refuses a name that is taken or that changes what the symbol is.
// What it may have missed is for the audit to find.

import (
	"context"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A renaming gives one symbol a new name throughout the tree.
type renaming struct {
	planning
	// doc is the symbol's file as it is on disk.
	doc      *rewrite.Document
	symbol   *facts.Symbol
	from, to string
	// decls are the symbol and the other declarations that carry its name.
	decls []index.Decl
	// refs are all the references to them.
	refs []graph.Reference
	// left are the places that it did not change but may have had to, by reason.
	left map[string][]graph.Reference
}

// Rename is the [Planner] that gives a symbol the name in the request's text.
func Rename(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	if r.Target.Form != locate.Symbol {
		return nil, refuse("rename needs a symbol that is on disk, and %s is none", r.Target)
	}
	n := &renaming{
		planning: planning{Request: r, Plan: Plan{Verb: "renamed"}, ctx: ctx, workspace: w},
		doc:      r.Draft.Original, left: map[string][]graph.Reference{},
	}
	n.symbol = n.doc.Symbol(r.Target.Index)
	n.from = n.symbol.ShortName()
	n.to = strings.TrimPrefix(strings.TrimSpace(r.Text), strings.TrimSuffix(n.symbol.Name, n.from))
	if n.to == n.from {
		c := r.Draft.Current().Unchanged(facts.Span{}, r.Draft.History.Symbol(r.Target.Index))
		return &Plan{Verb: "unchanged", Draft: r.Draft, Change: c}, r.Draft.Add(c)
	}
	for _, step := range []func() error{n.checkNames, n.loadGraph, n.gather, n.checkConflicts, n.applyPatch, n.checkResult, n.audit} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	n.Left = n.followups
	return &n.Plan, nil
}

// checkNames refuses a symbol that has no name of its own to change, and a new
// name that cannot be one.
func (n *renaming) checkNames() error {
	language, symbol := n.doc.Language, n.symbol
	names := language.Conventions.Names
	isKeyword := language.IsKeyword(n.from) && !symbol.Kind.IsCallable()
	switch {
	case n.spelledAt(n.doc.Source, symbol.NameAt) < 0 || symbol.Has(facts.Embedded) || isKeyword:
		return refuse("%s has no name of its own to change", symbol.Name)
	case symbol.Kind == facts.Module && symbol.Body.Start == 0:
		return refuse("%s is named after its file, which a rename does not move", symbol.Name)
	case !names.IsValid(n.to):
		return refuse("%q is not a name", rewrite.Brief(n.to))
	case language.IsKeyword(n.to):
		return refuse("%s is a keyword of %s", n.to, language.Name)
	case names.SigilOf(n.to) != names.SigilOf(n.from):
		return refuse("renaming %s to %s would change who can use it", n.from, n.to)
	}
	return n.doc.CheckScans()
}

// gather finds the declarations and the references, and what each becomes.
func (n *renaming) gather() error {
	n.declare(n.decl)
	for next := 0; next < len(n.decls); next++ {
		usage, err := n.graph.Users(n.ctx, n.decls[next])
		if err != nil {
			return err
		}
		n.doubt(usage.Unseen...)
		for _, ref := range usage.Refs {
			if err := n.refer(ref); err != nil {
				return err
			}
		}
	}
	return n.snapshot.Err()
}

// declare adds a declaration and its twins.
func (n *renaming) declare(d index.Decl) {
	isKnown := func(other index.Decl) bool { return other.File == d.File && other.Index == d.Index }
	if slices.ContainsFunc(n.decls, isKnown) || !n.isOldName(d.Symbol().ShortName()) {
		return
	}
	n.decls = append(n.decls, d)
	if source, err := n.snapshot.Source(d.File); err == nil {
		if at := n.spelledAt(source, d.Symbol().NameAt); at >= 0 {
			n.put(d.File, at, n.to)
		} else {
			n.leave(leftPossible, workspace.ReferenceAt(d))
		}
	}
	for _, twin := range n.graph.Twins(d) {
		n.declare(twin)
	}
}

// isOldName reports whether a declaration has the old name, perhaps after a mark
// as a destructor does. A sigil makes another name.
func (n *renaming) isOldName(name string) bool {
	names := n.doc.Conventions().Names
	mark, ok := strings.CutSuffix(name, n.from)
	isMarked := ok && len(mark) == 1 && names.IsMark(mark[0]) && names.SigilOf(mark) == ""
	return name == n.from || isMarked
}

// spelledAt returns where the old name is written at an offset of a file, which
// may be after a mark, as in ~A or $a. It returns -1 if it is not.
func (n *renaming) spelledAt(source *index.Source, at int) int {
	switch text := source.Text; {
	case at >= len(text):
		return -1
	case rewrite.IsWordAt(text[at:], 0, n.from):
		return at
	case source.Language.Conventions.Names.IsMark(text[at]) && rewrite.IsWordAt(text[at+1:], 0, n.from):
		return at + 1
	}
	return -1
}

// put plans to write text in the place of the old name, once.
func (n *renaming) put(file *index.File, at int, text string) {
	if !n.isPlanned(file, at) {
		n.patch[file] = append(n.patch[file], rewrite.Splice{Span: facts.Span{Start: at, End: at + len(n.from)}, Text: text})
	}
}

// isPlanned reports whether the name at an offset, or after a mark there, changes.
func (n *renaming) isPlanned(file *index.File, at int) bool {
	return slices.ContainsFunc(n.patch[file], func(s rewrite.Splice) bool { return s.Holds(at) || s.Start == at+1 })
}

// The reasons why a place is left to the caller.
const (
	leftPossible  = "possible references"
	leftOverrides = "overrides and implementations"
	leftExamples  = "examples that are named after it"
	leftStrings   = "strings that name it"
)

// refer decides what becomes of one reference.
func (n *renaming) refer(ref graph.Reference) error {
	source, err := n.snapshot.Source(ref.File)
	if err != nil {
		return err
	}
	n.refs = append(n.refs, ref)
	implementsMember := ref.Relation == facts.Implements && !n.symbol.Kind.IsType()
	switch {
	case ref.Relation == facts.AsBridge:
		if ref.Name == n.from || strings.HasSuffix(ref.Name, "|"+n.from) {
			n.leave(leftStrings, ref)
		}
	case ref.Flags&facts.Aliased != 0:
	case ref.Relation == facts.Overrides || implementsMember:
		n.leave(leftOverrides, ref)
	case !ref.Exact || n.spelledAt(source, ref.At) < 0:
		n.leave(leftPossible, ref)
	default:
		n.put(ref.File, n.spelledAt(source, ref.At), n.spelling(ref))
		// A field that is named after its type goes with it.
		file := n.snapshot.Facts(ref.File)
		if i := file.Enclosing(ref.At); i >= 0 && file.Symbols[i].Has(facts.Embedded) && file.Symbols[i].NameAt == ref.At {
			n.declare(index.Decl{File: ref.File, Facts: file, Index: i})
		}
	}
	return nil
}

// spelling returns what an exact reference becomes. One word that is both a key
// and a variable is spelt out, so that the other half keeps its name.
func (n *renaming) spelling(ref graph.Reference) string {
	isShorthand := ref.Flags&facts.Shorthand != 0
	switch {
	case ref.Flags&facts.Destructured != 0, isShorthand && n.isFieldOrMethod():
		return n.to + ": " + n.from
	case isShorthand:
		return n.from + ": " + n.to
	}
	return n.to
}

func (n *renaming) isFieldOrMethod() bool {
	return n.symbol.Kind == facts.Field || n.symbol.Kind == facts.Method
}

func (n *renaming) leave(reason string, ref graph.Reference) {
	n.left[reason] = append(n.left[reason], ref)
}

// checkConflicts refuses a name that is taken, on disk or by the batch.
func (n *renaming) checkConflicts() error {
	renamed := slices.DeleteFunc(slices.Clone(n.refs), func(ref graph.Reference) bool { return !n.isPlanned(ref.File, ref.At) })
	for i, d := range n.decls {
		if i > 0 && !d.Symbol().Has(facts.Embedded) {
			continue
		}
		if err := n.graph.Conflict(d, n.to, renamed); err != nil {
			return refuse("cannot rename %s to %s: %w", n.symbol.Name, n.to, err)
		}
	}
	name := strings.TrimSuffix(n.symbol.Name, n.from) + n.to
	for _, d := range n.workspace.Drafts() {
		declaresIt := d.Current().CountNamed(name, n.symbol.Kind) > d.Original.CountNamed(name, n.symbol.Kind)
		if declaresIt && d.Current().Language == n.doc.Language {
			return refuse("cannot rename %s to %s: an earlier edit of the batch declares that name in %s", n.symbol.Name, n.to, d.Real)
		}
	}
	return nil
}

// checkResult refuses a name that does not scan as one, or that changes what
// the symbol is or who can see it.
func (n *renaming) checkResult() error {
	c, language := n.Change, n.doc.Language
	if c == nil || c.Before == c.After {
		return refuse("%s overlaps an earlier edit of the batch", n.Target)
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

// checkUnexported refuses to hide a symbol from its users. Where privacy is
// only a convention, they can still name it.
func (n *renaming) checkUnexported() error {
	if n.doc.Conventions().Names.PrivateByConvention {
		return nil
	}
	if n.isFieldOrMethod() {
		n.doubt("reflection no longer sees it")
	}
	peers := n.graph.Peers(n.decl.File)
	for _, ref := range n.refs {
		if ref.Exact && ref.File != n.decl.File && !slices.Contains(peers, ref.File) {
			return refuse("%s would not be exported, and %s:%d uses it", n.to, ref.File.Path, ref.Line)
		}
	}
	return nil
}

// followups returns the places that still have the old name after the batch.
func (n *renaming) followups() []workspace.Followup {
	var followups []workspace.Followup
	for _, reason := range []string{leftOverrides, leftExamples, leftStrings, leftPossible} {
		var places []workspace.Place
		for _, ref := range n.left[reason] {
			if place, kept := n.workspace.PlaceOf(ref); kept && !n.isPlanned(ref.File, ref.At) {
				places = append(places, place)
			}
		}
		if reason == leftPossible {
			places = append(places, n.workspace.NewUses(n.from)...)
		}
		for i := range places {
			places[i].Possible = false // the reason says so
		}
		followups = workspace.AppendFollowup(followups, "not changed, "+reason, places)
	}
	return followups
}
