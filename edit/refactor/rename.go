package refactor

// A rename must preserve what every name in the tree stands for, and says
// "complete" only if it can show that. The proof has three parts:
//
//   - Every occurrence of the old name, and of each spelling derived from it, is
//     changed, stands for something else, or is prose (rename_ledger.go).
//   - Nothing outside the tree knows the name (rename_outside.go).
//   - With the changes made, each use of the new name stands for what it did
//     before (rename_meaning.go).
//
// What fails the first two is left to the caller. What fails the third is refused.

import (
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/convention"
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
	rules    convention.Rename
	from, to string

	// decls are the declarations that get the new name, the symbol first.
	decls []index.Decl
	// perhaps are those that may have to.
	perhaps []index.Decl
	// refs are the references to decls.
	refs map[place]graph.Reference
	// moves are the new paths of the files and folders that are named after them.
	moves     map[string]string
	ledger    []entry
	ownership ownership
	// isPicked is what [renaming.isPickedByName] says.
	isPicked bool
	// namesakes are the other declarations of the old name.
	namesakes []index.Decl
	// shapes is nil unless objects stand for the symbol's type by having its keys.
	shapes *shapes
	// inExamples has the occurrences in the examples that were made code.
	inExamples map[place]exampleUse
}

// A place is an offset of a file on disk.
type place struct {
	file *index.File
	at   int
}

// Rename is the [Planner] that gives a symbol the name in the request's text.
func Rename(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	if r.Target.Form != locate.Symbol {
		return nil, refuse("rename needs a symbol that is on disk, and %s is none", r.Target)
	}
	n := &renaming{
		planning: planning{Request: r, Plan: Plan{Verb: "renamed"}, ctx: ctx, workspace: w},
		doc:      r.Draft.Original, refs: map[place]graph.Reference{}, moves: map[string]string{},
	}
	n.symbol, n.rules = n.doc.Symbol(r.Target.Index), n.doc.Conventions().Rename
	n.from = n.symbol.ShortName()
	n.to = strings.TrimPrefix(strings.TrimSpace(r.Text), strings.TrimSuffix(n.symbol.Name, n.from))
	if now := r.Draft.History.Symbol(r.Target.Index); r.Draft.Current().Symbol(now).ShortName() == n.to {
		return n.alreadyNamed(now)
	}
	for _, step := range []func() error{
		n.checkNames, n.loadGraph, n.gather, n.checkConflicts, n.checkShapes, n.applyPatch, n.checkResult, n.checkMeanings, n.moveFiles, n.lookOutside,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	n.noteFamily()
	n.Left = n.followups
	return &n.Plan, nil
}

// alreadyNamed is the plan for a symbol that has the new name already. An earlier
// rename of the batch gives it to a whole family.
func (n *renaming) alreadyNamed(symbol int) (*Plan, error) {
	d := n.Request.Draft
	plan := &Plan{Verb: "unchanged", Draft: d, Change: d.Current().Unchanged(facts.Span{}, symbol)}
	if n.from != n.to {
		plan.Verb, plan.Change.Notes = "renamed", []string{"by an earlier edit"}
	}
	return plan, d.Add(plan.Change)
}

// checkNames refuses a symbol that has no name of its own to change, and a new
// name that cannot be one.
func (n *renaming) checkNames() error {
	language, symbol := n.doc.Language, n.symbol
	names := language.Conventions.Names
	isKeyword := language.IsKeyword(n.from) && symbol.Kind.IsType() // an anonymous class
	written := strings.TrimLeft(n.doc.Text[symbol.NameAt:], names.Marks+`"'`)
	isWritten := strings.HasPrefix(written, strings.TrimLeft(n.from, names.Marks)) && names.IsValid(n.from)
	switch {
	case symbol.Kind == facts.DataKey || symbol.Kind == facts.Section:
		return refuse("%s is a %s, and rename is for code; change it with old, and find the text that names it", symbol.Name, symbol.Kind)
	case !isWritten || symbol.Has(facts.Embedded) || isKeyword:
		return refuse("%s has no name of its own to change", symbol.Name)
	case !names.IsValid(n.to):
		return refuse("%q is not a name", rewrite.Brief(n.to))
	case language.IsKeyword(n.to):
		return refuse("%s is a keyword of %s", n.to, language.Name)
	case names.SigilOf(n.to) != names.SigilOf(n.from):
		return refuse("renaming %s to %s would change who can use it", n.from, n.to)
	}
	return n.doc.CheckScans()
}

// gather finds the declarations and their references, and keeps the ledger. That
// may bring in more declarations, and is then begun again.
func (n *renaming) gather() error {
	// A constructor or a block that reopens a type only repeats the type's name.
	if owner, ok := n.graph.Owner(n.decl); ok && owner.Symbol().ShortName() == n.from {
		if n.symbol.Kind == facts.Constructor || n.symbol.Has(facts.Reopens) {
			n.decl = owner
		}
	}
	release, err := n.traceShapes()
	defer release()
	if err != nil {
		return err
	}
	n.join(n.decl)
	for searched := 0; searched < len(n.decls); {
		if err := n.search(n.decls[searched:]...); err != nil {
			return err
		}
		searched = len(n.decls)
		if err := n.account(); err != nil {
			return err
		}
	}
	return errors.Join(n.accountForBuilt(), n.accountForComputed(), n.accountForReadLists(), n.followImplied(), n.lookForStandIns(), n.snapshot.Err())
}

// join adds a declaration and its family to those that get the new name.
func (n *renaming) join(d index.Decl) {
	if slices.Contains(n.decls, d) {
		return
	}
	family, perhaps := n.graph.Family(d)
	for _, member := range family {
		if !slices.Contains(n.decls, member) {
			n.decls = append(n.decls, member)
		}
	}
	n.perhaps = append(n.perhaps, perhaps...)
}

// search notes the references to declarations, and the files that move with them.
func (n *renaming) search(decls ...index.Decl) error {
	usage, err := n.graph.UsersOfAny(n.ctx, decls)
	if err != nil {
		return err
	}
	n.doubt(usage.Unseen...)
	for _, ref := range usage.Refs {
		at := place{ref.File, ref.At}
		if known, ok := n.refs[at]; !ok || ref.Outranks(known) {
			n.refs[at] = ref
		}
	}
	if n.rules.Moves != nil {
		for _, d := range decls {
			maps.Copy(n.moves, n.rules.Moves(n.graph.Declaration(d), n.to))
		}
	}
	return nil
}

// moveFiles renames the files and folders that take their names from the symbol.
func (n *renaming) moveFiles() error {
	for _, from := range slices.Sorted(maps.Keys(n.moves)) {
		if !n.exists(from) {
			continue
		}
		if err := n.workspace.Rename(from, path.Base(n.moves[from])); err != nil {
			return err
		}
		n.Change.Notes = append(n.Change.Notes, path.Base(from)+" is now "+path.Base(n.moves[from]))
	}
	return nil
}

// exists reports whether a file or a folder is there. A module may have neither.
func (n *renaming) exists(path string) bool {
	_, err := os.Lstat(n.workspace.Repo.Abs(path))
	return err == nil
}

// noteFamily names the declarations that went with the symbol unasked.
func (n *renaming) noteFamily() {
	const most = 4
	var names []string
	own := n.ownerOf(n.decl)
	for _, d := range n.decls {
		owner := n.ownerOf(d)
		if own.File == nil || owner.File == nil || owner.Symbol().Has(facts.Unscoped) {
			continue
		}
		if name := owner.Symbol().ShortName(); name != own.Symbol().ShortName() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if slices.ContainsFunc(n.ledger, func(e entry) bool {
		return e.verdict == changed && e.Role == graph.Refers && n.isAmongOverloads(e.Occurrence)
	}) {
		n.Change.Notes = append(n.Change.Notes, "with the overloads that its calls may mean")
	}
	if len(names) > most {
		names = append(names[:most], "more")
	}
	if len(names) > 0 {
		n.Change.Notes = append(n.Change.Notes, "also in "+strings.Join(names, ", "))
	}
}

func (n *renaming) isAmongOverloads(o graph.Occurrence) bool {
	return !n.refs[place{o.File, o.Start}].Exact && slices.ContainsFunc(n.graph.Meanings(o), func(m graph.Meaning) bool { return m.Overloads() != nil })
}

// followups returns the places that still have the old name after the batch, and
// those that were changed on a guess.
func (n *renaming) followups() []workspace.Followup {
	places := map[verdict][]workspace.Place{possible: n.workspace.NewUses(n.from)}
	for _, e := range n.ledger {
		if e.verdict == changed || e.verdict == settled {
			continue
		}
		ref := n.graph.Reference(e.Occurrence)
		if e.verdict == guessed { // its bytes are gone, but not those after it
			ref.At = e.End()
		}
		if at, kept := n.workspace.PlaceOf(ref); kept {
			if e.verdict == mentioned {
				at.Text = e.Text()
			}
			places[e.verdict] = append(places[e.verdict], at)
		}
	}
	var followups []workspace.Followup
	for _, v := range []verdict{guessed, related, possible, mentioned} {
		for i := range places[v] {
			places[v][i].Possible = false // the reason says so
		}
		followups = workspace.AppendFollowup(followups, string(v), places[v])
	}
	return followups
}
