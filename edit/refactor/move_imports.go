package refactor

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/imports"
	"code-mcp/edit/rewrite"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// mendImports adds what a host needs and drops what it no longer does.
func (m *moving) mendImports(h *host) error {
	if len(h.since())+len(h.needs) == 0 || h.rules() == nil {
		return nil
	}
	if err := m.dropOrphans(h); err != nil {
		return err
	}
	var plain []string
	var needs []need
	for _, n := range h.needs {
		if n.statement == "" || slices.Contains(needs, n) {
			continue
		}
		if needs = append(needs, n); !n.forTypes {
			plain = append(plain, n.statement)
		}
	}
	isLoose := func(imp facts.Import) bool { return imp.Statement.End > h.Current().Deep().Detail.Preamble }
	if gather := h.rules().Gather; gather != nil && len(plain) > 1 && h.file == nil && !slices.ContainsFunc(h.Current().Imports(), isLoose) {
		if err := m.addImports(h, plain, gather(h.Path, plain)); err != nil {
			return err
		}
		needs = slices.DeleteFunc(needs, func(n need) bool { return !n.forTypes })
	}
	for _, forTypes := range []bool{false, true} {
		for _, n := range h.joined(needs) {
			if n.forTypes != forTypes {
				continue
			}
			if err := m.addImport(h, n); err != nil {
				return err
			}
		}
	}
	return reformat(h.Draft, h.changes)
}

// joined makes one of the needs that take names from the same module, where a language gathers them.
func (h *host) joined(needs []need) (all []need) {
	if h.rules().Gather == nil || h.hasPackages() {
		return needs
	}
	var keys []need
	statements := map[need][]string{}
	for _, n := range needs {
		key := n
		if parsed := h.doc.ParseImports(n.statement); len(parsed) == 1 && parsed[0].Name != "" && parsed[0].Name != facts.All {
			key.statement = parsed[0].Path
		}
		if statements[key] = append(statements[key], n.statement); len(statements[key]) == 1 {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		n := need{statements[key][0], key.forTypes}
		if len(statements[key]) > 1 {
			n.statement = h.rules().Gather(h.Path, statements[key])
		}
		all = append(all, n)
	}
	return all
}

// addImports gives a file its first imports, as one text in place of several statements.
func (m *moving) addImports(h *host, statements []string, text string) error {
	doc, meanings := h.Current(), map[string]facts.Import{}
	for _, statement := range statements {
		for _, imp := range doc.ParseImports(statement) {
			name := doc.Conventions().Imports.NameOf(imp)
			if have, isBound := meanings[name]; isBound && name != "" && areAtOdds(doc, have, imp) || isDeclaredIn(doc, name) {
				return refuseTaken(h, statement, name)
			}
			meanings[name] = imp
		}
	}
	changes, err := doc.AddImports(statements[0])
	if err != nil {
		return err
	}
	added := changes[len(changes)-1].After
	first := added.Imports()[len(added.Imports())-1].Statement
	return h.add(append(changes, added.Apply(rewrite.Splice{Span: first, Text: added.Inserting(first.Start, text).Text}))...)
}

func isDeclaredIn(doc *rewrite.Document, name string) bool {
	return slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == name && s.Parent < 0 && !s.Has(facts.Reopens) })
}

// areAtOdds reports whether two imports that bind one name mean different things by it.
func areAtOdds(doc *rewrite.Document, a, b facts.Import) bool {
	isRoot := func(imp facts.Import) bool { // import a.b and import a.c share their name
		return imp.Name == "" && strings.HasPrefix(imp.Path+".", imp.Alias+".") && !doc.Conventions().Imports.ModulesOnly
	}
	return (a.Path != b.Path || a.Name != b.Name) && a.Name != facts.All && (!isRoot(a) || !isRoot(b))
}

func refuseTaken(h *host, statement, name string) error {
	return refuse("%s needs %s, but %s means something else there", h.Path, statement, name)
}

func (m *moving) dropOrphans(h *host) error {
	orphans := slices.DeleteFunc(imports.Orphans(h.Draft), func(imp facts.Import) bool {
		return slices.Contains(h.offered, imp.Alias) || m.before.isTakenFrom(h.file, imp)
	})
	changes, err := h.Current().DropImports(orphans)
	if err != nil {
		return err
	}
	if err := h.add(changes...); err != nil || h.rules().Remnant == "" || len(changes) == 0 {
		return err
	}
	remnant := regexp.MustCompile(h.rules().Remnant).FindStringIndex(h.Current().Text)
	if remnant == nil {
		return nil
	}
	if err := h.add(h.Current().Apply(rewrite.Removal(remnant[0], h.Current().LineEnd(remnant[1]-2)))); err != nil {
		return err
	}
	return m.dropOrphans(h)
}

// addImport refuses an import whose name means something else in the host.
func (m *moving) addImport(h *host, n need) error {
	doc := h.Current()
	writer, parsed, present := doc.Conventions().Imports, doc.ParseImports(n.statement), 0
	for _, imp := range parsed {
		name := writer.NameOf(imp)
		have, isBound := importOf(doc, facts.Ref{Name: name, At: -1})
		isSame := have.Path == imp.Path && have.Name == imp.Name
		switch {
		case imp.Flags&facts.Unbound != 0:
		case isBound && isSame && have.Flags&facts.TypeOnly != 0 && imp.Flags&facts.TypeOnly == 0 && !n.forTypes:
			if h.isGuarded(have) {
				break
			}
			changes, err := doc.DropImports([]facts.Import{have})
			if err != nil {
				return err
			}
			if err := h.add(changes...); err != nil {
				return err
			}
		case isBound && isSame:
			if present++; present == len(parsed) {
				return nil
			}
		case isDeclaredIn(doc, name) || isBound && areAtOdds(doc, have, imp):
			return refuseTaken(h, n.statement, name)
		}
	}
	statement, guarded := n.statement, ""
	if n.forTypes {
		statement, guarded = h.rules().ForTypes(statement)
	}
	changes, err := addAboveUses(h, statement)
	if err != nil {
		return err
	}
	if err := h.add(changes...); err != nil || guarded == "" {
		return err
	}
	doc, end := h.Current(), 0
	if i := slices.IndexFunc(doc.Imports(), h.isGuarded); i >= 0 { // it joins those that are there
		first := doc.Imports()[i].Statement
		return h.add(doc.Apply(doc.Inserting(doc.LineEnd(first.End), strings.ReplaceAll("\n"+n.statement, "\n", "\n"+doc.IndentAt(first.Start)))))
	}
	for _, imp := range doc.Imports() {
		isLeading := len(doc.Symbols()) == 0 || imp.Statement.Start < doc.Symbol(0).Start || end == 0
		if doc.IndentAt(imp.Statement.Start) == "" && isLeading {
			end = imp.Statement.End
		}
	}
	return h.add(doc.Apply(doc.Inserting(doc.LineEnd(end), "\n\n"+guarded)))
}

// addAboveUses adds an import beside the others, unless those stand below a use of it and
// the file runs in order.
func addAboveUses(h *host, statement string) (rewrite.History, error) {
	doc, parsed := h.Current(), h.Current().ParseImports(statement)
	changes, err := doc.AddImports(statement)
	if err != nil || h.cycles() != convention.InOrder {
		return changes, err
	}
	after := changes[len(changes)-1].After
	added, _ := importOf(after, facts.Ref{Name: parsed[0].Alias, At: -1})
	uses := slices.DeleteFunc(slices.Clone(doc.Deep().Detail.Refs), func(ref facts.Ref) bool {
		isOfIt := slices.ContainsFunc(parsed, func(imp facts.Import) bool { return imp.Alias == ref.Name })
		return !isOfIt || !isBare(ref) || ref.Flags&facts.Quoted != 0
	})
	if len(uses) == 0 {
		return changes, nil
	}
	at, _ := changes.Offset(uses[0].At)
	first := slices.IndexFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Holds(uses[0].At) && doc.IndentAt(s.Head) == "" })
	if added.Statement.Start < at || first < 0 {
		return changes, nil
	}
	c, err := doc.InsertBeside(first, statement, false)
	return rewrite.History{c}, err
}

// declare adds the statement for a module beside those of the others, unless it is there.
func declare(doc *rewrite.Document, statement string) (*rewrite.Change, error) {
	name, beside := doc.WithText(statement).Symbol(0).Name, -1
	for i, s := range doc.Symbols() {
		comesBefore := beside < 0 || s.Name < name
		switch {
		case s.Kind != facts.Module || s.Parent >= 0:
		case s.Name == name:
			return doc.Unchanged(s.Span, i), nil
		case s.Body.Start == 0 && comesBefore:
			beside = i
		}
	}
	if beside < 0 {
		return doc.AppendToFile(statement + "\n")
	}
	return doc.InsertBeside(beside, statement, doc.Symbol(beside).Name < name)
}

// declareFile makes a file at a new path known to the one above it.
func (m *moving) declareFile(h *host) error {
	if h.rules() == nil || h.rules().Parent == nil {
		return nil
	}
	for file := h.Path; ; {
		parent, statement := h.rules().Parent(file, m.workspace.Read)
		if parent == "" || parent == file {
			return nil
		}
		_, exists := m.workspace.Read(parent)
		d, err := m.workspace.OpenOrCreate(parent)
		if err != nil {
			return err
		}
		if statement != "" {
			c, err := declare(d.Current(), statement)
			if err != nil {
				return err
			}
			if err := d.Add(rewrite.History{c}.AsMechanical()...); err != nil {
				return err
			}
		}
		if file = parent; exists {
			return nil
		}
		if err := m.listFolder(h.rules(), path.Dir(parent)); err != nil {
			return err
		}
	}
}

// listFolder adds a new package to the manifests above it that list each one.
func (m *moving) listFolder(rules *convention.Move, folder string) error {
	if rules.List == nil {
		return nil
	}
	for dir := range binding.Above(folder) {
		for name := range strings.FieldsSeq(rules.Manifests) {
			text, _ := m.workspace.Read(path.Join(dir, name))
			at, entry := rules.List(text, folder)
			if entry == "" {
				continue
			}
			d, err := m.workspace.Open(path.Join(dir, name))
			if err != nil {
				return err
			}
			added := d.Current().Apply(rewrite.Splice{Span: facts.Span{Start: at, End: at}, Text: entry})
			if err := d.Add(rewrite.History{added}.AsMechanical()...); err != nil {
				return err
			}
		}
	}
	return nil
}
