package refactor

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// planUses respells the uses of what is relocated, and the names in it.
func (m *moving) planUses() error {
	var refs []graph.Reference
	for _, d := range m.relocated() {
		found, err := m.usersOf(d)
		if err != nil {
			return err
		}
		refs = append(refs, found...)
	}
	for _, file := range m.movedFiles() {
		if m.changesPackage(file) {
			refs = append(refs, m.graph.References(file, facts.Span{End: len(m.host(file).doc.Text)})...)
		}
	}
	for _, p := range m.pieces {
		refs = append(refs, m.graph.References(p.File, p.Symbol().Span)...)
	}
	refs = slices.DeleteFunc(refs, func(ref graph.Reference) bool {
		return ref.To.File == nil || ref.Relation == facts.AsBridge || m.isListedByPiece(ref.File, ref.At, ref.Flags, ref.Relation)
	})
	if err := m.checkReach(refs); err != nil {
		return err
	}
	for _, ref := range refs {
		if err := m.respell(ref); err != nil {
			return err
		}
	}
	for _, p := range m.pieces {
		if err := m.carryImports(p); err != nil {
			return err
		}
		if err := m.passOn(p); err != nil {
			return err
		}
	}
	return nil
}

// isListedByPiece reports whether a name is in a list of exports that moves. That is only text.
func (m *moving) isListedByPiece(file *index.File, at int, flags facts.RefFlags, relation facts.Relation) bool {
	return flags&facts.Quoted != 0 && relation == facts.AsImport && m.pieceAt(file, at) != nil
}

// relocated returns the top-level declarations that get other surroundings.
func (m *moving) relocated() (decls []index.Decl) {
	for _, p := range m.pieces {
		decls = append(decls, p.Decl)
	}
	for _, file := range m.movedFiles() {
		if !m.changesPackage(file) {
			continue
		}
		stored := m.snapshot.Facts(file)
		for i, s := range stored.Symbols {
			if s.Parent < 0 && s.Kind.IsIdentifier() && m.pieceAt(file, s.NameAt) == nil {
				decls = append(decls, index.Decl{File: file, Facts: stored, Index: i})
			}
		}
	}
	return decls
}

// usersOf returns the uses of a declaration, and of those of its members that depend
// on where it is: the ones that not everyone can name, and extensions.
func (m *moving) usersOf(d index.Decl) (refs []graph.Reference, err error) {
	home := m.homeOf(d)
	for i := d.Index; i < len(d.Facts.Symbols) && d.Symbol().Holds(d.Facts.Symbols[i].NameAt); i++ {
		member := index.Decl{File: d.File, Facts: d.Facts, Index: i}
		if i > d.Index && member.Symbol().Kind == facts.Method {
			refs = append(refs, m.graph.Overridden(member)...)
		}
		reaches := home.rules().Reaches
		isHidden := reaches != nil && !reaches(m.graph.Declaration(member), home.Site, convention.Site{}, false)
		isInside := member.Symbol().Has(facts.Nested) || member.Symbol().Has(facts.Reopens)
		isPlainMember := i > d.Index && !isHidden && !m.isExtension(member)
		if isInside || isPlainMember {
			continue
		}
		usage, err := m.graph.Users(m.ctx, member)
		if err != nil {
			return nil, err
		}
		if !member.Symbol().IsQualified() {
			m.doubt(usage.Unseen...)
		}
		refs = append(refs, usage.Refs...)
	}
	return refs, nil
}

// isExtension reports whether a member is found through the imports of its caller.
func (m *moving) isExtension(d index.Decl) bool {
	s, style := m.graph.Declaration(d), m.host(d.File).doc.Conventions().Signature
	return style != nil && style.Receiver != "" && s.Kind.IsCallable() && strings.Contains(s.Source[s.NameAt:max(s.NameAt, s.HeadEnd)], "("+style.Receiver)
}

func (m *moving) homeOf(d index.Decl) *host { return m.hostAt(d.File, d.Symbol().NameAt) }

// respell makes one reference hold where its two ends will be.
func (m *moving) respell(ref graph.Reference) error {
	if !m.isRelocated(ref.File, ref.At) && !m.isRelocated(ref.To.File, ref.To.Symbol().NameAt) {
		return nil
	}
	own, user := m.host(ref.File), m.hostAt(ref.File, ref.At)
	written := refsIn(own.doc, facts.Span{Start: ref.At, End: ref.At + 1})
	if ref.To.Symbol().Parent >= 0 || ref.To.Symbol().IsQualified() {
		if err := m.respellMember(ref, user); err != nil || ref.To.Symbol().Kind != facts.Constructor || ref.Name != ref.To.Symbol().OwnerName() {
			return err
		}
		ref.To, _ = m.graph.Owner(ref.To)
	}
	at := place{ref.File, ref.At}
	isUnnamed := !strings.HasPrefix(own.doc.Text[ref.At:], ref.Name) && ref.Relation == facts.AsCall // super(…)
	if m.seen[at] || isUnnamed || ref.To.File == nil || ref.To.Symbol().Parent >= 0 {
		return nil
	}
	m.seen[at] = true
	switch {
	case own.rules() == nil:
		if imp, isImport := importAt(own.doc, ref.At); isImport {
			m.leave(lostImports, ref.File, imp.Item.Start)
		}
		return nil
	case !ref.Exact && !m.isRelocated(ref.To.File, ref.To.Symbol().NameAt):
		return nil
	case !ref.Exact && ref.File != ref.To.File && (m.isStillOffered(ref.To) || len(written) > 0 && own.isBuiltin(written[0])):
		return nil
	case !ref.Exact && !slices.ContainsFunc(m.orders, func(o *order) bool { return o.possible }):
		if len(written) == 0 || isBare(written[0]) || m.mayBeQualified(own, written[0], ref.To) {
			m.leave(string(possible), ref.File, ref.At)
		}
		return nil
	case !ref.Exact:
		m.leave(string(guessed), ref.File, ref.At)
	}
	if len(written) == 0 {
		return m.redirectImport(ref, own, user)
	}
	if key := written[0].Expr; key != nil && key.Form == facts.OrName && ref.To.Symbol().Kind.IsType() {
		return nil // an embedded field, which has the name of its type
	}
	isOnValue := ref.To.Symbol().Owner != nil && !ref.To.Symbol().Has(facts.Reopens) // an extension
	if slices.ContainsFunc(written, isBare) || isOnValue {
		return m.respellName(ref, written[0], own, user)
	}
	return m.requalify(ref, own, user)
}

// respellMember brings in what a member's use depends on: the namespace of an
// extension, or a trait.
func (m *moving) respellMember(ref graph.Reference, user *host) error {
	if !ref.Exact || user.rules() == nil {
		return nil
	}
	if owner, ok := m.graph.Owner(ref.To); ok && m.isExtension(ref.To) && owner.Symbol().Parent < 0 {
		_, err := m.need(user, owner)
		return err
	}
	if m.pieceAt(ref.File, ref.At) == nil || ref.Relation != facts.AsCall || user.hasPackages() {
		return nil
	}
	members := []index.Decl{ref.To}
	for _, base := range m.graph.Overridden(ref.To) {
		members = append(members, base.To)
	}
	for _, member := range slices.DeleteFunc(members, func(d index.Decl) bool { return d.File == nil }) {
		if owner, ok := m.graph.Owner(member); ok && owner.Symbol().Kind == facts.Trait && owner.Symbol().Parent < 0 {
			_, err := m.need(user, owner)
			return err
		}
	}
	return nil
}

// respellName sees to a use by a bare name.
func (m *moving) respellName(ref graph.Reference, written facts.Ref, own, user *host) error {
	name := facts.Span{Start: ref.At, End: ref.At + len(ref.Name)}
	if imp, ok := importOf(own.doc, written); ok && (ref.To.Symbol().Kind != facts.Module || own.cycles() != convention.Harmless) {
		if m.hostAt(ref.File, imp.Item.Start) == user { // the import is seen to
			if user == m.homeOf(ref.To) && imp.Alias != ref.To.Symbol().Name {
				own.splice(name, ref.To.Symbol().Name)
			}
			return nil
		}
		return m.carryImportOf(ref, imp, own, user)
	}
	if m.unlist(ref, written, own) {
		return nil
	}
	if err := m.checkAssignment(ref, own, user); err != nil {
		return err
	}
	qualifier, err := m.need(user, ref.To)
	if qualifier != "" {
		m.qualify(own, facts.Span{Start: ref.At, End: ref.At}, qualifier, ref)
	}
	return err
}

// isBuiltin reports whether a name is the language's own, since no import can bind it.
func (h *host) isBuiltin(ref facts.Ref) bool {
	isBuiltin := h.doc.Conventions().Imports.IsBuiltin
	mayBind := func(imp facts.Import) bool {
		return imp.Alias == ref.Name || imp.Name == facts.All && !imp.Statement.Empty()
	}
	return isBare(ref) && !h.hasPackages() && isBuiltin != nil && isBuiltin(ref.Name) && !slices.ContainsFunc(h.doc.Deep().Imports, mayBind)
}
