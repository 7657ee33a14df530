package refactor

// A private symbol that serves only the moved code goes with it, unasked. Left
// behind, it would be dead there and out of reach here.

import (
	"slices"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// cutHelpers adds the helpers of the pieces to them, and then those of the helpers.
func (m *moving) cutHelpers() error {
	for next := 0; next < len(m.pieces); next++ {
		p := m.pieces[next]
		if p.to.sharesScope(m.host(p.File)) {
			continue
		}
		for _, ref := range m.graph.References(p.File, p.Symbol().Span) {
			if ref.To.File == nil || !ref.Exact || !m.mayGoUnasked(ref.To, p) {
				continue
			}
			helper := m.companions(ref.To, p.to)
			if servesOnly, err := m.servesOnly(helper, p.to); err != nil {
				return err
			} else if servesOnly {
				m.cutHelper(helper, p.to)
			}
		}
	}
	return nil
}

// mayGoUnasked reports whether a declaration that a piece uses is private to its
// old place, and does nothing by being there.
func (m *moving) mayGoUnasked(d index.Decl, user *piece) bool {
	s := d.Symbol()
	if s.Parent >= 0 || s.IsQualified() || s.Has(facts.Exported|facts.Implicit) || s.Kind == facts.Module || s.Kind == facts.Macro {
		return false
	}
	if d.File != user.File || m.isRelocated(d.File, s.NameAt) { // another file may be built under other conditions
		return false
	}
	own := m.host(d.File)
	return jointStatement(own.doc, d.Index).Empty() && !slices.ContainsFunc(own.doc.Deep().Detail.CallsIn(s.Span), func(call facts.CallSite) bool { return runsAtLoad(own.doc, call.At) })
}

// servesOnly reports whether all that may use some declarations is among them, or
// goes to a host.
func (m *moving) servesOnly(decls []index.Decl, to *host) (bool, error) {
	staysBehind := func(file *index.File, at int) bool {
		isInside := slices.ContainsFunc(decls, func(d index.Decl) bool { return d.File == file && d.Symbol().Holds(at) })
		p := m.pieceAt(file, at)
		return !isInside && (p == nil || p.to != to)
	}
	for _, d := range decls {
		usage, err := m.graph.Users(m.ctx, d)
		if err != nil || len(usage.Unseen) > 0 || slices.ContainsFunc(usage.Refs, func(ref graph.Reference) bool { return staysBehind(ref.File, ref.At) }) {
			return false, err
		}
		mentions, _, err := m.graph.Mentions(m.ctx, d)
		if err != nil || slices.ContainsFunc(mentions, func(o graph.Mention) bool { return o.Likely && staysBehind(o.File, o.At) }) {
			return false, err
		}
	}
	return true, nil
}

// cutHelper cuts all the declarations of a helper, or none if one cannot be.
func (m *moving) cutHelper(decls []index.Decl, to *host) (isCut bool) {
	before := len(m.pieces)
	for _, d := range decls {
		if m.cut(d, to) != nil {
			m.pieces = m.pieces[:before]
			return false
		}
	}
	for _, p := range m.pieces[before:] {
		p.isHelper = true
	}
	return true
}

// noteUnasked names what was done besides the moves that were asked for.
func (m *moving) noteUnasked() {
	var last *rewrite.Change
	var helpers, opened, offered []string
	for _, o := range m.orders {
		if o.Change != nil {
			last = o.Change
		}
	}
	for _, p := range m.pieces {
		if p.isHelper && !p.Symbol().IsQualified() && p.Symbol().Name != "_" {
			helpers = append(helpers, p.Symbol().Name)
		}
		if p.order != nil && m.staysOffered(p) {
			offered = append(offered, p.File.Path)
		}
	}
	for _, d := range m.opened {
		opened = append(opened, d.Symbol().Name)
	}
	note := func(lead string, names []string) {
		if last != nil && len(names) > 0 {
			last.Notes = append(last.Notes, lead+locate.SomePhrases(slices.Compact(names), mostAlong))
		}
	}
	note("with ", helpers)
	note("now exported: ", opened)
	note("still offered by ", offered)
	note("to avoid a cycle, imports inside ", m.deferredIn)
}
