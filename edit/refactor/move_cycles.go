package refactor

// A move adds imports, and so may close a cycle. Where no cycle is allowed that is
// a refusal. Elsewhere a cycle matters only if it makes code run too early
// (move_rehearsal.go), and some languages can then put an import off.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// rearranged binds the tree as it is written, but for some documents that are tried.
func (m *moving) rearranged(tried map[*host]*rewrite.Document) *layout {
	texts := map[string]string{}
	for _, d := range m.workspace.Modified() {
		texts[m.workspace.PathOf(d.Real)] = d.Current().Text
	}
	for _, file := range m.movedFiles() {
		if file.Language != "" {
			texts[m.host(file).Path] = m.host(file).Current().Text
		}
	}
	for h, doc := range tried {
		texts[h.Path] = doc.Text
	}
	return newLayout(m.onDisk.Rearranged(texts, func(f *index.File) bool { return m.workspace.PathOf(f.Path) != f.Path }))
}

// changedHosts returns those whose imports may close a cycle, the destinations first.
func (m *moving) changedHosts() (hosts []*host) {
	for _, p := range m.pieces {
		if !slices.Contains(hosts, p.to) {
			hosts = append(hosts, p.to)
		}
	}
	for _, h := range m.sortedHosts() {
		isMoved := h.file != nil && h.Path != h.file.Path
		if isChanged := isMoved || h.Current() != h.doc; isChanged && !slices.Contains(hosts, h) {
			hosts = append(hosts, h)
		}
	}
	return slices.DeleteFunc(hosts, func(h *host) bool { return h.cycles() == convention.Harmless })
}

func (h *host) cycles() convention.Cycles {
	if h.rules() == nil || h.rules().Cycles == nil {
		return convention.Harmless
	}
	return h.rules().Cycles(h.was())
}

// checkCycles sees to the cycles that the move closes, and binds the tree as it will be.
func (m *moving) checkCycles() error {
	hosts := m.changedHosts()
	if len(hosts) == 0 {
		return nil
	}
	m.after = m.rearranged(nil)
	for _, h := range hosts {
		if h.cycles() == convention.Forbidden {
			if err := m.forbidCycles(h); err != nil {
				return err
			}
		}
	}
	for faults := m.newFaults(m.after); len(faults) > 0; {
		fewer, isMended, err := m.putOff(faults)
		if err != nil {
			return err
		} else if !isMended {
			return m.reportFaults(faults)
		}
		faults = fewer
	}
	return nil
}

// forbidCycles refuses a new import of a host's from which there is a way back.
func (m *moving) forbidCycles(h *host) error {
	file := m.after.snapshot.File(h.Path)
	for _, to := range m.after.loadedBy(file, atOnce) {
		wasThere := h.file != nil && !h.hasPackages() && slices.Contains(m.before.loadedBy(h.file, atOnce), m.snapshot.File(m.workspace.SourceOf(to.Path)))
		if wasThere {
			continue
		}
		if way := m.after.wayBack(file, to); way != nil {
			return refuseCycle(way, h.Path, m.after.nameTaken(file, to))
		}
	}
	return nil
}

func refuseCycle(way []string, user, name string) error {
	return refuse("the move would close an import cycle, %s, since %s uses %s; move that in the same batch", strings.Join(way, " -> "), user, name)
}

// newFaults returns what runs too early in a layout, and did not before the move.
func (m *moving) newFaults(after *layout) []earlyUse {
	var files []*index.File
	for _, h := range m.changedHosts() {
		if h.cycles() != convention.Forbidden {
			files = append(files, after.snapshot.File(h.Path))
		}
	}
	return slices.DeleteFunc(after.rehearse(files), func(use earlyUse) bool {
		entry := m.snapshot.File(m.workspace.SourceOf(use.entry.Path))
		if i := slices.IndexFunc(m.pieces, func(p *piece) bool { return p.to.Path == use.entry.Path }); entry == nil && i >= 0 {
			entry = m.pieces[i].File
		}
		isNewPackage := entry == nil // it loads nothing that its modules do not
		return isNewPackage || slices.ContainsFunc(m.before.loadFirst(entry), use.isLike)
	})
}

// A deferral takes some imports of a host from its top to where they are used.
type deferral struct {
	host    *host
	imports []facts.Import
	convention.Deferral
}

// putOff makes the smallest deferral that mends one of the faults, and returns the rest.
func (m *moving) putOff(faults []earlyUse) (rest []earlyUse, isMended bool, err error) {
	var choices []deferral
	for _, s := range faults[0].trail {
		if d, ok := m.deferralOf(s); ok {
			choices = append(choices, d)
		}
	}
	rank := func(d deferral) int { // of equals, the moved code should bear it
		if slices.ContainsFunc(m.pieces, func(p *piece) bool { return p.to == d.host }) {
			return 2 * len(d.Functions)
		}
		return 2*len(d.Functions) + 1
	}
	slices.SortStableFunc(choices, func(a, b deferral) int { return rank(a) - rank(b) })
	for _, d := range choices {
		changes, err := d.changes()
		if err != nil {
			return nil, false, err
		}
		tried := m.rearranged(map[*host]*rewrite.Document{d.host: changes[len(changes)-1].After})
		rest = m.newFaults(tried)
		if isWorse := slices.ContainsFunc(rest, func(use earlyUse) bool {
			return use.isImport() && !loadsAtOnce(use.link.Import) && use.file.Path == d.host.Path
		}); !isWorse {
			m.after = tried
			return rest, true, m.makeDeferral(d, changes)
		}
	}
	return nil, false, nil
}

// deferralOf returns that of an import, with all from its module that the move added there.
func (m *moving) deferralOf(s step) (deferral, bool) {
	h := m.hosts[s.file.Path]
	if !s.isImport() || h == nil || h.rules() == nil || h.rules().Defer == nil {
		return deferral{}, false
	}
	d := deferral{host: h}
	var uses []facts.Ref
	for _, link := range m.after.importsOf(s.file) {
		imp := link.Import
		if imp.Path != s.link.Import.Path || !slices.Equal(link.Files, s.link.Files) || !loadsAtOnce(imp) {
			continue
		}
		own, canWait := m.deferrableUses(h, link)
		if canWait {
			d.imports, uses = append(d.imports, imp), append(uses, own...)
		} else if isInTheWay := s.needs == nil || imp.Name == s.name; isInTheWay { // otherwise the module may load, and only a name is missing
			return d, false
		}
	}
	d.Deferral, _ = h.rules().Defer(fileOf(h.Current()), d.imports, uses, m.readsAnnotations(h))
	return d, len(d.imports) > 0
}

// deferrableUses returns the uses of an import, if the move has added it and they can all wait.
func (m *moving) deferrableUses(h *host, link graph.Link) ([]facts.Ref, bool) {
	doc, imp := h.Current(), link.Import
	isOld := h.file != nil && slices.ContainsFunc(h.doc.Deep().Imports, func(old facts.Import) bool { return old.Path == imp.Path && old.Name == imp.Name })
	isOffered := h.offersAll(imp) || slices.Contains(h.offered, imp.Alias) || m.after.isTakenFrom(link.From, imp)
	if isOld || isOffered || imp.Name == facts.All || doc.IndentAt(imp.Statement.Start) != "" {
		return nil, false
	}
	uses := slices.DeleteFunc(usesOfName(doc, imp.Alias), func(ref facts.Ref) bool {
		binding, _ := importOf(doc, ref)
		return !binding.Scope.Empty()
	})
	_, canWait := h.rules().Defer(fileOf(doc), []facts.Import{imp}, uses, m.readsAnnotations(h))
	return uses, canWait
}

// readsAnnotations reports whether code in the tree evaluates types that are written for checkers.
func (m *moving) readsAnnotations(h *host) bool {
	return slices.ContainsFunc(strings.Fields(h.rules().TypeReaders), func(name string) bool {
		return slices.ContainsFunc(m.snapshot.Mentioning(name), (*index.File).IsProgram)
	})
}

func (d deferral) changes() (rewrite.History, error) {
	doc := d.host.Current()
	var splices []rewrite.Splice
	for _, at := range slices.Sorted(maps.Keys(d.Insertions)) {
		splices = append(splices, doc.Inserting(at, d.Insertions[at]))
	}
	inserted, imports := rewrite.History{doc.Apply(splices...)}, slices.Clone(d.imports)
	for i := range imports {
		imports[i].Item = inserted.Span(imports[i].Item)
	}
	dropped, err := inserted[0].After.DropImports(imports)
	return append(inserted, dropped...), err
}

func (m *moving) makeDeferral(d deferral, changes rewrite.History) error {
	var forTypes []need
	for _, imp := range d.imports {
		if slices.Contains(d.ForTypes, imp.Alias) {
			forTypes = append(forTypes, need{d.host.Current().StatementOf(imp), true})
		}
	}
	err := d.host.add(changes...)
	for _, n := range forTypes {
		if err == nil {
			err = m.addImport(d.host, n)
		}
	}
	m.deferredIn = append(m.deferredIn, d.Functions...)
	return err
}

// reportFaults refuses an import that would fail, and leaves the other uses that may come too early.
func (m *moving) reportFaults(faults []earlyUse) error {
	for _, use := range faults {
		if use.isImport() {
			return refuseCycle(use.cycle(), use.file.Path, use.name)
		}
		reason := "uses that an import cycle may reach too early"
		if use.needs == use.file {
			reason = "uses that run before " + use.name + " is defined"
		}
		d, err := m.workspace.Open(use.file.Path)
		if err != nil {
			return err
		}
		m.left.leaveAt(m.workspace, reason, d, use.at)
	}
	return nil
}

// unitOf returns what is built as a whole: a file, or a package that is a folder.
func unitOf(f *index.File) [2]string {
	if rulesOf(f).Imports.ModulesOnly {
		return [2]string{path.Dir(f.Path), f.Package}
	}
	return [2]string{f.Path}
}

// wayBack returns the cycle of units that an import closes, or nil. A unit's own
// tests are part of it only while they are built, so one step may be theirs.
func (l *layout) wayBack(from, to *index.File) []string {
	type state struct {
		unit   [2]string
		isTest bool
	}
	start := state{unitOf(to), from.Test && unitOf(from)[1] != ""}
	if start.unit == unitOf(from) {
		return nil
	}
	ways := map[state][]string{start: {unitOf(from)[0], start.unit[0]}}
	for queue := []state{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.unit == unitOf(from) {
			return ways[at]
		}
		for _, member := range append([]*index.File{l.snapshot.File(at.unit[0])}, l.snapshot.Under(at.unit[0])...) {
			if member == nil || member.Language == "" || unitOf(member) != at.unit || member.Test && at.isTest {
				continue
			}
			for _, file := range l.loadedBy(member, atOnce) {
				if next := (state{unitOf(file), at.isTest || member.Test && at.unit[1] != ""}); ways[next] == nil {
					ways[next], queue = append(slices.Clone(ways[at]), next.unit[0]), append(queue, next)
				}
			}
		}
	}
	return nil
}

// nameTaken returns a name that one file uses of another's unit.
func (l *layout) nameTaken(from, to *index.File) string {
	for _, ref := range l.graph.References(from, facts.Span{End: len(l.document(from).Text)}) {
		if ref.To.File != nil && unitOf(ref.To.File) == unitOf(to) {
			return ref.Name
		}
	}
	return unitOf(to)[0]
}
