package refactor

import (
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// An edge is an import that the move adds, with the use that needs it.
type edge struct {
	from, to *host
	use      graph.Reference
}

func (m *moving) addEdge(from, to *host, use graph.Reference, flags facts.ImportFlags) {
	if flags&(facts.TypeOnly|facts.Lazy) == 0 {
		m.edges = append(m.edges, edge{from, to, use})
	}
}

// unit returns what is loaded as a whole: a file, or a package that is a folder.
func (h *host) unit() string {
	if h.doc.Conventions().Imports.ModulesOnly {
		return path.Dir(h.Path) + " " + h.Package
	}
	return h.Path
}

// checkCycles refuses a new import that closes a forbidden cycle, and leaves the uses
// that a permitted one may reach too early.
func (m *moving) checkCycles() error {
	for _, doubt := range m.later {
		doubt()
	}
	ways := map[[2]*host][]string{}
	for _, e := range m.edges {
		rules := e.from.rules()
		if rules.Cycles == nil || e.from.unit() == e.to.unit() {
			continue
		}
		way, known := ways[[2]*host{e.from, e.to}]
		if !known {
			way = m.wayBack(e)
			ways[[2]*host{e.from, e.to}] = way
		}
		switch {
		case way == nil:
		case rules.Cycles(e.from.was()) == convention.Forbidden:
			return refuse("the move would close an import cycle, %s, since %s:%d uses %s; move that in the same batch",
				strings.Join(way, " -> "), e.use.File.Path, m.host(e.use.File).doc.LineAt(e.use.At), word().FindString(m.host(e.use.File).doc.Text[e.use.At:]))
		case m.isNeededAtLoad(e.use):
			m.leave("uses that an import cycle may reach too early", e.use.File, e.use.At)
		}
	}
	return nil
}

// isNeededAtLoad reports whether a use, or one of an import's, runs while its file loads.
func (m *moving) isNeededAtLoad(use graph.Reference) bool {
	doc := m.host(use.File).doc
	if imp, ok := importAt(doc, use.At); ok {
		return slices.ContainsFunc(doc.Deep().Detail.Refs, func(ref facts.Ref) bool {
			return ref.Name == imp.Alias && m.isNeededAtLoad(graph.Reference{File: use.File, At: ref.At, Relation: ref.Relation, To: use.To})
		})
	}
	isErased := func(s *facts.Symbol) bool { return s.Kind == facts.Interface || s.Kind == facts.Type }
	isOfType := use.To.File != nil && isErased(use.To.Symbol()) || isErased(outermost(doc, use.At))
	runs := use.Relation == facts.AsValue || use.Relation == facts.AsCall || use.Relation == facts.Extends
	return runs && !isOfType && isReachedAtLoad(doc, use.At, map[string]bool{})
}

// isReachedAtLoad reports whether the code at an offset runs while its file loads, or is
// in a symbol that such code calls or hands to a call. asked are the symbols that do not.
func isReachedAtLoad(doc *rewrite.Document, at int, asked map[string]bool) bool {
	if runsAtLoad(doc, at) {
		return true
	}
	around := outermost(doc, at).Name
	if asked[around] {
		return false
	}
	asked[around] = true
	return slices.ContainsFunc(doc.Deep().Detail.Refs, func(ref facts.Ref) bool {
		if ref.Name != around || !isBare(ref) {
			return false
		}
		group := doc.Deep().Detail.GroupAround(ref.At)
		isHanded := ref.Relation == facts.AsValue && group != nil && group.Bracket == facts.Parens
		isReceiver := doc.CodeAt(ref.At+len(ref.Name)) == '.'
		mayRun := ref.Relation == facts.AsCall || isHanded || isReceiver
		return mayRun && isReachedAtLoad(doc, ref.At, asked)
	})
}

// wayBack returns the cycle that an edge closes, or nil.
func (m *moving) wayBack(e edge) []string {
	name := func(h *host) string {
		unit, _, _ := strings.Cut(h.unit(), " ")
		return unit
	}
	ways, queue := map[string][]string{e.to.unit(): {name(e.from), name(e.to)}}, []*host{e.to}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range m.importsOf(queue[0]) {
			if ways[next.unit()] != nil {
				continue
			}
			ways[next.unit()] = append(slices.Clone(ways[queue[0].unit()]), name(next))
			if next.unit() == e.from.unit() {
				return ways[next.unit()]
			}
			queue = append(queue, next)
		}
	}
	return nil
}

// importsOf returns the hosts that a host's unit loads after the move.
func (m *moving) importsOf(of *host) (loaded []*host) {
	members := []*host{of}
	if of.doc.Conventions().Imports.ModulesOnly {
		for _, f := range slices.Concat(m.snapshot.Under(path.Dir(of.Path)), m.movedFiles()) {
			if f.Language == of.doc.Language.Name && !f.Test && path.Dir(m.workspace.PathOf(f.Path)) == path.Dir(of.Path) {
				members = append(members, m.host(f))
			}
		}
	}
	for _, e := range m.edges {
		isLoaded := e.from == of || e.from.file == nil || !e.from.file.Test
		if e.from.unit() == of.unit() && isLoaded {
			loaded = append(loaded, e.to)
		}
	}
	for _, h := range members {
		if h.file == nil {
			continue
		}
		for _, link := range m.graph.Imports(h.file) {
			imp := link.Import
			isKept := len(h.since()) == 0 || slices.ContainsFunc(h.Current().Deep().Imports, func(now facts.Import) bool {
				isSameFile := now.Path == imp.Path || now.Path == h.paths[imp.Item.Start]
				return now.Name == imp.Name && isSameFile
			})
			if isKept && len(link.Files) > 0 && link.Files[0].Language != "" && imp.Flags&(facts.TypeOnly|facts.Lazy) == 0 {
				for _, file := range link.Files {
					loaded = append(loaded, m.host(file))
				}
			}
		}
	}
	return loaded
}
