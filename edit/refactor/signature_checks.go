package refactor

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// check looks for all that the rewritten lists do not show.
func (s *resigning) check() error {
	if s.Files == 0 {
		return nil
	}
	for _, member := range s.decls {
		if change := s.members[member]; change != nil {
			if err := s.checkOverloads(member, change); err != nil {
				return err
			}
			s.checkBody(member, change)
		}
	}
	if err := s.checkBinding(); err != nil {
		return err
	}
	if s.isHarmless() {
		s.Doubts = slices.DeleteFunc(s.Doubts, func(doubt string) bool { return slices.Contains(s.unseen, doubt) })
		return nil
	}
	s.checkLedger()
	s.checkKin()
	s.checkNewCalls()
	s.checkListing()
	if s.constructs() {
		return s.checkClasses()
	}
	if s.isOnlyDeclared() {
		s.doubt("it is only declared here, and what defines it keeps the old parameters")
	}
	return s.lookForInterfaces()
}

// checkLedger leaves the occurrences that are no references, and doubts outside callers.
func (s *resigning) checkLedger() {
	for _, e := range s.ledger {
		_, isRef := s.refs[place{e.File, e.Start}]
		_, isExample := s.inExamples[place{e.File, e.At}]
		switch {
		case isRef || isExample || !s.mayLeadToCall(e.Occurrence, e.verdict):
		case e.verdict == mentioned || s.isOwnString(e.Occurrence):
			s.left.leaveMention(s.workspace, s.graph, e.Occurrence)
		case e.verdict == guessed:
			s.left.leave(s.workspace, string(possible), s.graph.Reference(e.Occurrence))
		case e.verdict != changed:
			s.left.leave(s.workspace, string(e.verdict), s.graph.Reference(e.Occurrence))
		}
	}
	for _, member := range s.decls {
		d := s.graph.Declaration(member)
		annotations := d.File.Detail.Annotations(d.Symbol)
		// What implements a member of the tree is called through that member.
		isPlain := len(annotations) == 0 && slices.ContainsFunc(s.decls, func(d index.Decl) bool { return !d.Symbol().Has(facts.Implicit) })
		isOnlyWrapped := s.hasInertAnnotations(member) && !d.Has(facts.Test)
		isPlainConstructor := len(annotations) == 0 && s.constructs()
		isInert := isOnlyWrapped || isPlainConstructor
		if d.Has(facts.Implicit) && !isPlain && !isInert && !s.isSeenToBeCalled() {
			s.doubt("a framework or the runtime may call it")
		}
		s.lookForOverridden(member)
		s.lookForOriginal(member)
		if s.style.Doubt != nil && s.style.Doubt(d) != "" {
			s.doubt(s.style.Doubt(d))
		}
	}
}

// checkListing doubts a top-level function or class that code may come upon among all that
// its module has.
func (s *resigning) checkListing() {
	d, reflection := s.class(), s.rules.Reflection
	if reflection == nil || d.Symbol().IsQualified() || d.Symbol().Has(facts.Nested) {
		return
	}
	lists := func(holder *index.File) bool { return s.hasCodeIn(holder, reflection.Takes) }
	if s.hasCodeIn(d.File, reflection.OwnGlobals) || slices.ContainsFunc(s.graph.ModuleHolders(d), lists) {
		s.doubt("code may pick it from all that its module has")
	}
}

// checkNewCalls leaves the calls that earlier edits wrote and the new list does not take.
func (s *resigning) checkNewCalls() {
	for _, d := range s.workspace.Modified() {
		for _, written := range d.CallerText() {
			for _, site := range d.Current().Deep().Detail.CallsIn(written) {
				c := &call{CallSite: &site, doc: d.Current(), style: s.style, change: &listChange{old: s.own.new}}
				if site.Name() == s.from && c.bind() == misfits {
					s.left.leaveAt(s.workspace, misfits, d, site.At)
				}
			}
		}
	}
}

// checkOverloads refuses the parameters that a namesake has already.
func (s *resigning) checkOverloads(member index.Decl, change *listChange) error {
	doc, own := s.workspace.DraftOf(member.File.Path).Original, member.Symbol()
	for i, other := range doc.Symbols() {
		isOverload := other.Name == own.Name && i != member.Index && other.Kind == own.Kind && doc.Language.Binding().Calls.Overloads()
		if isOverload && slices.EqualFunc(readParameters(doc, i, s.style), change.new, func(p, q parameter) bool { return p.kind() == q.kind() }) {
			return refuse("%s:%d already declares %s with those parameters", doc.Path, other.Line, own.Name)
		}
	}
	return nil
}

// checkBody leaves the names in a declaration that lose their parameter, or that a
// new one hides. A later edit of the batch may mend them.
func (s *resigning) checkBody(member index.Decl, change *listChange) {
	d := s.workspace.DraftOf(member.File.Path)
	doc, symbol := d.Original, d.Original.Symbol(member.Index)
	list := doc.Deep().Detail.ParamsOf(symbol).Inside
	leave := func(reason string, at int) {
		s.left.leave(s.workspace, reason, graph.Reference{File: member.File, At: at, Line: doc.LineAt(at), From: member})
	}
	var removed, added []string
	for _, p := range change.removed() {
		removed = append(removed, p.binds...)
		s.checkRemoved(doc, member, change, p)
	}
	for _, p := range change.new {
		if p.was < 0 {
			added = append(added, p.binds...)
		} else {
			removed = append(removed, change.old[p.was].binds...)
		}
	}
	for _, p := range change.new {
		removed = slices.DeleteFunc(removed, func(name string) bool { return slices.Contains(p.binds, name) })
	}
	for _, ref := range refsIn(doc, facts.Span{Start: list.Start, End: symbol.End}) {
		local, isLocal := localOf(doc, ref)
		isOuter := !isLocal || !symbol.Holds(local.At)
		mayBeParameter := isOuter || list.Holds(local.At) || s.doc.Conventions().Types.Unenforced
		switch {
		case !isBare(ref):
		case slices.Contains(removed, ref.Name) && mayBeParameter:
			leave("uses of the removed "+ref.Name, ref.At)
		case slices.Contains(added, ref.Name) && isOuter && !list.Holds(ref.At) && s.isBound(doc, member.File, ref):
			leave("names that the new "+ref.Name+" hides", ref.At)
		case slices.Contains(strings.Fields(s.style.Reflective), ref.Name):
			leave("reads of the arguments as a whole", ref.At)
		}
	}
	for _, local := range doc.Deep().Detail.Locals {
		if slices.Contains(added, local.Name) && local.At > list.End && symbol.Holds(local.At) {
			leave("variables that are also named "+local.Name, local.At)
		}
	}
}

func (s *resigning) isBound(doc *rewrite.Document, file *index.File, ref facts.Ref) bool {
	if _, isLocal := localOf(doc, ref); isLocal {
		return true
	}
	found := s.graph.References(file, facts.Span{Start: ref.At, End: ref.At + 1})
	return len(found) == 0 || !found[0].Unbound || s.isBuiltin(ref.Name)
}

func (s *resigning) isBuiltin(name string) bool {
	isBuiltin := s.doc.Conventions().Imports.IsBuiltin
	needsNoImport := isBuiltin != nil && isBuiltin(name)
	return needsNoImport || s.doc.Language.IsKeyword(name) || s.doc.Language.InLibrary(name)
}

// checkRemoved says what else a removed parameter was: a field, what gave a type
// parameter its type, or the subject of a comment.
func (s *resigning) checkRemoved(doc *rewrite.Document, member index.Decl, change *listChange, p parameter) {
	symbol := doc.Symbol(member.Index)
	list := doc.Deep().Detail.ParamsOf(symbol).Inside
	has := func(text, word string) bool {
		return word != "" && regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`).MatchString(text)
	}
	if slices.ContainsFunc(doc.Symbols(), func(field facts.Symbol) bool { return list.Holds(field.NameAt) && field.ShortName() == p.name }) {
		s.doubt(p.name + " was also a field, whose uses are not changed")
	}
	for _, t := range symbol.TypeParams {
		if has(p.head(), t.Name) && !slices.ContainsFunc(change.new, func(q parameter) bool { return has(q.head(), t.Name) }) {
			s.doubt("no argument tells what " + t.Name + " is any more")
		}
	}
	if member == s.decl && len(p.name) > 1 && has(doc.Text[symbol.Start:symbol.Decorators], p.name) {
		s.Change.Notes = append(s.Change.Notes, "its comment still names "+p.name)
	}
}

// checkBinding binds the tree again as the change leaves it. The new names must stand
// for something, and where parameters tell overloads apart, no call may change sides.
func (s *resigning) checkBinding() error {
	texts, names := map[*index.File]string{}, []string{s.from}
	for _, d := range s.workspace.Modified() {
		if file := s.snapshot.File(d.Real); file != nil {
			texts[file] = d.Current().Text
		}
	}
	names = append(names, regexp.MustCompile(`[\pL_][\pL\pN_]*`).FindAllString(s.Text+" "+strings.Join(s.Fill, " "), -1)...)
	isNew := func(name string) bool { // a kept parameter's name may be that of any member
		return slices.Contains(names[1:], name) && (!slices.Contains(namesOf(s.own.old), name) || slices.Contains(word().FindAllString(strings.Join(s.Fill, " "), -1), name))
	}
	snapshot := s.snapshot.Rewritten(texts, names)
	after := graph.New(snapshot)
	for d := range s.rewrites {
		for _, written := range d.History.Written() {
			for _, ref := range after.References(s.snapshot.File(d.Real), written) {
				if ref.Unbound && isNew(ref.Name) && !s.isBuiltin(ref.Name) && !s.declaresNow(ref.Name, d.Original) {
					s.left.leaveAt(s.workspace, "changed, but "+ref.Name+" is not declared there", d, ref.At)
				}
			}
		}
	}
	if s.doc.Language.Binding().Calls.Overloads() {
		return s.checkResolution(after, snapshot)
	}
	return nil
}

// declaresNow reports whether a name that the binder does not find was good enough
// before, or is in a file that the batch creates.
func (s *resigning) declaresNow(name string, before *rewrite.Document) bool {
	wasUsed := slices.ContainsFunc(before.Deep().Detail.Refs, func(ref facts.Ref) bool {
		return ref.Name == name && ref.Relation == facts.AsType && len(s.snapshot.Declaring(name)) == 0
	})
	return wasUsed || slices.ContainsFunc(s.workspace.Drafts(), func(d *workspace.Draft) bool {
		return d.IsNew() && slices.ContainsFunc(d.Current().Symbols(), func(symbol facts.Symbol) bool { return symbol.Name == name })
	})
}

func (s *resigning) checkResolution(after *graph.Graph, snapshot *index.Snapshot) error {
	var members []index.Decl
	for _, member := range s.decls {
		now := s.workspace.DraftOf(member.File.Path).History.Symbol(member.Index)
		if now < 0 || snapshot.Facts(member.File).Symbols[now].Name != member.Symbol().Name {
			return nil // the batch has renamed it, and the index has not the new name
		}
		members = append(members, index.Decl{File: member.File, Facts: snapshot.Facts(member.File), Index: now})
	}
	usage, err := after.UsersOfAny(s.ctx, members)
	if err != nil {
		return err
	}
	reaches := map[place]graph.Reference{}
	for _, ref := range usage.Refs {
		if at := (place{ref.File, ref.At}); ref.Relation == facts.AsCall && !reaches[at].Exact {
			reaches[at] = ref
		}
	}
	const reason = "calls that may now reach another overload"
	for _, ref := range sortedRefs(s.refs) {
		at, kept := s.workspace.DraftOf(ref.File.Path).History.Offset(ref.At)
		now := place{ref.File, at}
		if kept && ref.Exact && ref.Relation == facts.AsCall && !reaches[now].Exact {
			s.left.leave(s.workspace, reason, ref)
		}
		delete(reaches, now)
	}
	for _, ref := range sortedRefs(reaches) {
		d, err := s.workspace.Open(ref.File.Path)
		if err != nil {
			return err
		}
		if !rewrite.HoldsAny(d.History.Written(), ref.At) {
			s.left.leaveAt(s.workspace, reason, d, ref.At)
		}
	}
	return nil
}
