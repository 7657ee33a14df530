package refactor

// In a cycle of imports, some file runs while another is only half loaded. Which one
// depends on the file that a program asks for first. So the loading is rehearsed from
// each file of the cycle, to find the names that are used before they are bound.
//
// Code that may be called meanwhile can import too, and so change the order. Each
// rehearsal is made once with all such calls and once with none. That finds more than
// would fail, so a caller compares with the rehearsal of the tree as it was.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A routine is a symbol's code, or that of the file itself.
type routine struct {
	file   *index.File
	symbol int
}

const topLevel = -1

// A step is one thing that a routine does. It loads a file, needs a name of one, or calls.
type step struct {
	file *index.File
	at   int
	// link is set for an import.
	link  *graph.Link
	loads *index.File
	// name may be facts.All, which is bound only at the end.
	needs *index.File
	name  string
	calls routine
}

func (s step) isImport() bool { return s.link != nil }

// An earlyUse is a step that needs a name which is not bound yet.
type earlyUse struct {
	step
	// entry was loaded first, and trail has the imports that led from there.
	entry *index.File
	trail []step
	// user is the top-level symbol around it.
	user string
}

// isLike reports whether two uses are one, in different layouts.
func (u earlyUse) isLike(other earlyUse) bool {
	return u.user == other.user && u.name == other.name && u.isImport() == other.isImport()
}

// cycle returns the files from the one that is needed, around to that again.
func (u earlyUse) cycle() (way []string) {
	for _, s := range u.trail {
		isOnIt := way != nil && s.isImport() || s.file == u.needs
		if isOnIt && !slices.Contains(way, s.file.Path) {
			way = append(way, s.file.Path)
		}
	}
	return append(way, u.needs.Path)
}

// rehearse loads first each of some files, and each that is in a cycle with one.
func (l *layout) rehearse(files []*index.File) (faults []earlyUse) {
	entries := map[*index.File]bool{}
	for _, f := range files {
		maps.Copy(entries, l.ring(f))
	}
	for _, entry := range slices.SortedFunc(maps.Keys(entries), func(a, b *index.File) int { return strings.Compare(a.Path, b.Path) }) {
		faults = append(faults, l.loadFirst(entry)...)
	}
	return faults
}

// loadFirst returns what comes too early if a program starts by importing a file.
func (l *layout) loadFirst(entry *index.File) []earlyUse {
	if _, isKnown := l.faults[entry]; !isKnown {
		l.faults[entry] = nil
		for _, makesCalls := range []bool{false, true} {
			r := &rehearsal{layout: l, entry: entry, makesCalls: makesCalls, members: l.ring(entry), loading: map[*index.File]int{}, isRun: map[routine]bool{}}
			for _, file := range l.withPackages(entry) {
				r.run(routine{file, topLevel})
			}
			l.faults[entry] = append(l.faults[entry], r.found...)
		}
	}
	return l.faults[entry]
}

type rehearsal struct {
	*layout
	entry      *index.File
	makesCalls bool
	// members are the entry's ring. Any other file is whole by the time it is used.
	members map[*index.File]bool
	// loading says how far each file has come that is not done.
	loading map[*index.File]int
	isRun   map[routine]bool
	trail   []step
	found   []earlyUse
}

func (r *rehearsal) run(code routine) {
	if r.isRun[code] || !r.members[code.file] || !r.exists(code) {
		return
	}
	r.isRun[code] = true // a second run could only find more names bound
	if code.symbol == topLevel {
		defer delete(r.loading, code.file)
	}
	for _, s := range r.stepsOf(code) {
		if code.symbol == topLevel {
			r.loading[code.file] = s.at
		}
		r.trail = append(r.trail, s)
		if reached, isLoading := r.loading[s.needs]; isLoading && !r.isBound(s, reached) {
			r.found = append(r.found, earlyUse{s, r.entry, slices.Clone(r.trail), outermost(r.document(s.file), s.at).Name})
		}
		r.run(routine{s.loads, topLevel})
		r.run(s.calls)
		r.trail = r.trail[:len(r.trail)-1]
	}
}

// exists reports whether a routine is there to be run: a symbol must be declared by now.
func (r *rehearsal) exists(code routine) bool {
	if code.symbol == topLevel {
		return true
	}
	doc := r.document(code.file)
	reached, isLoading := r.loading[code.file]
	return r.makesCalls && r.isRun[routine{code.file, topLevel}] && (!isLoading || hoistsImports(doc) || doc.Symbol(code.symbol).Start <= reached)
}

// isBound reports whether the name that a step needs is, once its file has run up to an offset.
func (l *layout) isBound(s step, reached int) bool {
	doc, ends, afterStars := l.document(s.needs), []int{}, 0
	for _, symbol := range doc.Symbols() {
		if symbol.Parent < 0 && symbol.Name == s.name {
			ends = append(ends, symbol.End)
		}
	}
	for _, imp := range doc.Deep().Imports {
		if imp.Alias == s.name && loadsAtOnce(imp) {
			ends = append(ends, imp.Statement.End)
		} else if imp.Alias == s.name && imp.Scope.Empty() { // only a checker binds it
			ends = append(ends, len(doc.Text)+1)
		} else if imp.Name == facts.All {
			afterStars = imp.Statement.End
		}
	}
	if len(ends) == 0 {
		return s.name != facts.All && afterStars <= reached
	}
	return slices.Min(ends) <= reached
}

func (l *layout) stepsOf(code routine) []step {
	if steps, isKnown := l.steps[code]; isKnown {
		return steps
	}
	doc := l.document(code.file)
	span, hoists := facts.Span{End: len(doc.Text)}, hoistsImports(doc)
	if code.symbol != topLevel {
		span = doc.Symbol(code.symbol).Span
	}
	var steps []step
	if code.symbol != topLevel && doc.Symbol(code.symbol).Kind.IsType() {
		span.End, steps = doc.Symbol(code.symbol).HeadEnd, unnamedCalls(doc, code)
	}
	for _, link := range l.importsOf(code.file) {
		imp := link.Import
		isCalled := code.symbol != topLevel && imp.Flags&ever == 0 && span.Holds(imp.Statement.Start) && !hoists
		if isCalled || code.symbol == topLevel && loadsAtOnce(imp) && !l.isErased(link) {
			steps = append(steps, l.importSteps(link, hoists)...)
		}
	}
	for _, ref := range refsIn(doc, span) {
		if isEvaluated(doc, ref) && (code.symbol != topLevel || runsAtLoad(doc, ref.At)) {
			steps = append(steps, l.useSteps(code, ref)...)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	l.steps[code] = steps
	return steps
}

// unnamedCalls returns the members of a class that run without being named.
func unnamedCalls(doc *rewrite.Document, class routine) (steps []step) {
	for i, s := range doc.Symbols() {
		isHook := s.Has(facts.Implicit) && s.Decorators == s.Head
		if s.Parent == class.symbol && (s.Kind == facts.Constructor || s.Kind == facts.Field || isHook) {
			steps = append(steps, step{file: class.file, at: s.Start, calls: routine{class.file, i}})
		}
	}
	return steps
}

// hoistsImports reports whether all of a file's imports are loaded before any of its code runs.
func hoistsImports(doc *rewrite.Document) bool {
	cycles, file := doc.Conventions().Move.Cycles, fileOf(doc)
	return cycles == nil || cycles(file) != convention.InOrder
}

// isErased reports whether an import is of a type that the compiler leaves out.
func (l *layout) isErased(link graph.Link) bool {
	at := link.Import.NameAt
	if at == 0 || !hoistsImports(l.document(link.From)) {
		return false
	}
	refs := l.graph.References(link.From, facts.Span{Start: at, End: at + 1})
	return len(refs) > 0 && !slices.ContainsFunc(refs, func(ref graph.Reference) bool { return ref.To.File == nil || !isOnlyType(ref.To.Symbol()) })
}

func (l *layout) importSteps(link graph.Link, hoists bool) (steps []step) {
	imp := link.Import
	s := step{file: link.From, at: imp.Statement.Start, link: &link}
	if hoists {
		s.at = -1
	}
	for _, to := range link.Files {
		for _, s.loads = range l.withPackages(to) {
			steps = append(steps, s)
		}
		if !hoists && imp.Name != "" && !namesModule(l.snapshot, link) {
			s.loads, s.needs, s.name = nil, to, imp.Name
			steps = append(steps, s)
		}
	}
	return steps
}

func (l *layout) useSteps(code routine, ref facts.Ref) (steps []step) {
	doc := l.document(code.file)
	if _, isLocal := localOf(doc, ref); isLocal {
		return nil
	}
	use := step{file: code.file, at: ref.At, name: ref.Name}
	imp, isImported := importOf(doc, ref)
	if isBare(ref) && isImported && imp.Scope.Empty() && !hoistsImports(doc) {
		use.needs = code.file
		steps = append(steps, use)
	}
	for _, meant := range l.graph.References(code.file, facts.Span{Start: ref.At, End: ref.At + 1}) {
		if meant.To.File == nil || isOnlyType(meant.To.Symbol()) && hoistsImports(doc) {
			continue
		}
		s, symbol := use, meant.To.Symbol()
		isCopy := isBare(ref) && meant.To.File != code.file && !hoistsImports(doc) // its import has seen to it
		if meant.Exact && symbol.Parent < 0 && !isCopy {
			s.needs, s.name = l.holderOf(code.file, ref, meant.To)
		}
		if code.symbol != topLevel && ref.Relation != facts.AsType && !isTested(doc, ref) || mayRun(doc, ref, l.document(meant.To.File), symbol) {
			s.calls = routine{meant.To.File, meant.To.Index}
		}
		if steps = append(steps, s); s.calls.file != nil && symbol.Kind == facts.Method {
			for _, override := range l.graph.Implementers(meant.To) {
				steps = append(steps, step{file: code.file, at: ref.At, calls: routine{override.From.File, override.From.Index}})
			}
		}
	}
	return steps
}

// holderOf returns the file in which a use looks a declaration up, and by what name.
func (l *layout) holderOf(f *index.File, ref facts.Ref, d index.Decl) (*index.File, string) {
	doc := l.document(f)
	qualifier := strings.TrimSuffix(doc.Bytes(qualifierBefore(doc, ref.At)), ".")
	for _, link := range l.importsOf(f) {
		switch {
		case isBare(ref) || len(link.Files) == 0 || hoistsImports(doc):
		case link.Import.Flags&facts.Rooted != 0 && link.Import.Path == qualifier: // a.b is set once b is done
			return link.Files[0], facts.All
		case link.Import.Alias == qualifier && link.Import.Flags&facts.Rooted == 0:
			return link.Files[0], ref.Name
		}
	}
	return d.File, d.Symbol().Name
}

// isTested reports whether a name is only an argument of a test of a value's class.
func isTested(doc *rewrite.Document, ref facts.Ref) bool {
	for group := doc.Deep().Detail.GroupAround(ref.At); group != nil && ref.Relation == facts.AsValue; group = doc.Deep().Detail.Outer(group) {
		if rewrite.IsWordByte(doc.CodeAt(group.Start - 1)) {
			return slices.ContainsFunc(strings.Fields(doc.Conventions().Move.ClassTests), func(test string) bool { return strings.HasSuffix(doc.Text[:group.Start], test) })
		}
	}
	return false
}

func isOnlyType(s *facts.Symbol) bool { return s.Kind == facts.Interface || s.Kind == facts.Type }

// isEvaluated reports whether a name is looked up when the code around it runs.
func isEvaluated(doc *rewrite.Document, ref facts.Ref) bool {
	if ref.Flags&facts.Quoted != 0 || ref.Relation == facts.Implements {
		return false
	}
	if evaluates := doc.Conventions().Move.Evaluates; evaluates != nil {
		return evaluates(fileOf(doc), ref)
	}
	return ref.Relation != facts.AsType && ref.Relation != facts.AsImport && !isOnlyType(outermost(doc, ref.At))
}

// mayRun reports whether a use may run the code of a symbol in declarer.
func mayRun(doc *rewrite.Document, ref facts.Ref, declarer *rewrite.Document, s *facts.Symbol) bool {
	if ref.Relation == facts.Extends {
		return hasHook(declarer, s)
	}
	group := doc.Deep().Detail.GroupAround(ref.At)
	isHanded := ref.Relation == facts.AsValue && group != nil && group.Bracket == facts.Parens
	isReceiver := strings.ContainsRune(".[", rune(doc.CodeAt(ref.At+len(ref.Name)))) && s.Kind.IsValue()
	return ref.Relation == facts.AsCall || isHanded || isReceiver
}

// hasHook reports whether a class may learn of those that extend it.
func hasHook(doc *rewrite.Document, class *facts.Symbol) bool {
	rules := doc.Conventions().Move
	return rules != nil && slices.ContainsFunc(strings.Fields(rules.Hooks), func(hook string) bool { return strings.Contains(doc.Code()[class.Head:class.End], hook) })
}

// runsAtLoad reports whether the code at an offset is outside the body of any function.
func runsAtLoad(doc *rewrite.Document, at int) bool {
	for i := doc.Deep().Enclosing(at); i >= 0; i = doc.Symbol(i).Parent {
		s := doc.Symbol(i)
		isPerInstance := s.Kind == facts.Field && !s.Has(facts.Static)
		// Where imports are hoisted, so are fields and default arguments put off.
		isLate := (isPerInstance || s.Kind.IsCallable()) && at > s.NameAt && hoistsImports(doc)
		if isLate || s.Kind.IsCallable() && at >= s.HeadEnd {
			return false
		}
	}
	return true
}
