package refactor

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/imports"
	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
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
	if gather := h.rules().Gather; gather != nil && len(plain) > 1 && len(h.Current().Imports()) == 0 {
		needs = []need{{statement: gather(plain)}}
	}
	for _, forTypes := range []bool{false, true} {
		for _, n := range needs {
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

func (m *moving) dropOrphans(h *host) error {
	orphans := slices.DeleteFunc(imports.Orphans(h.Draft), func(imp facts.Import) bool { return m.isTakenFrom(h, imp) })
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

// isTakenFrom reports whether other files may have a name through one of a host's imports.
func (m *moving) isTakenFrom(h *host, imp facts.Import) bool {
	if imp.Flags&facts.Reexported == 0 || h.file == nil {
		return false
	}
	return slices.ContainsFunc(m.graph.Importers(h.file), func(link graph.Link) bool {
		source, err := m.snapshot.Source(link.From)
		through := link.Import.Alias + "." + imp.Alias
		if link.Import.Name == facts.All {
			through = imp.Alias
		} else if link.Import.Flags&facts.Rooted != 0 {
			through = link.Import.Path + "." + imp.Alias
		}
		return link.Import.Name == imp.Alias || err != nil || strings.Contains(source.Text, through)
	})
}

// addImport refuses an import whose name means something else in the host.
func (m *moving) addImport(h *host, n need) error {
	doc := h.Current()
	writer := doc.Conventions().Imports
	for _, imp := range doc.ParseImports(n.statement) {
		name := writer.NameOf(imp)
		have, isBound := importOf(doc, facts.Ref{Name: name, At: -1})
		isDeclared := slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == name && s.Parent < 0 && !s.Has(facts.Reopens) })
		isSame := have.Path == imp.Path && have.Name == imp.Name
		isBelow := func(i facts.Import) bool {
			return i.Name == "" && strings.HasPrefix(i.Path+".", name+".") && !writer.ModulesOnly
		}
		differs := !isBelow(have) || !isBelow(imp)
		isTaken := isBound && differs
		switch {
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
			return nil
		case isDeclared || isTaken: // import a.b and import a.c share their name
			return refuse("%s needs %s, but %s means something else there", h.Path, n.statement, name)
		}
	}
	statement, guarded := n.statement, ""
	if n.forTypes {
		statement, guarded = h.rules().ForTypes(statement)
	}
	changes, err := h.Current().AddImports(statement)
	if err != nil {
		return err
	}
	if err := h.add(changes...); err != nil || guarded == "" {
		return err
	}
	doc, end := h.Current(), 0
	if i := slices.IndexFunc(doc.Imports(), h.isGuarded); i >= 0 { // it joins those that are there
		first := doc.Imports()[i].Statement
		return h.add(doc.Apply(doc.Inserting(doc.LineEnd(first.End), "\n"+doc.IndentAt(first.Start)+n.statement)))
	}
	for _, imp := range doc.Imports() {
		isLeading := len(doc.Symbols()) == 0 || imp.Statement.Start < doc.Symbol(0).Start || end == 0
		if doc.IndentAt(imp.Statement.Start) == "" && isLeading {
			end = imp.Statement.End
		}
	}
	return h.add(doc.Apply(doc.Inserting(doc.LineEnd(end), "\n\n"+guarded)))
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
	}
}
