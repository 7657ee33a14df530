package edit

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// editImports removes the imports that old names and adds those of text.
// Either may be empty.
func (p *page) editImports(old, text string) (trail, error) {
	if p.Language == nil {
		return nil, refuse("%s is not in a scanned language, so it has no imports", p.Path)
	}
	old, text = strings.TrimSpace(old), strings.TrimSpace(text)
	if old == "" {
		return p.addImports(text)
	}
	if c := p.substituteImport(old, text); c != nil {
		return trail{c}, nil
	}
	changes, err := p.removeImports(old)
	if err != nil || text == "" {
		return changes, err
	}
	added, err := changes[len(changes)-1].after.addImports(text)
	return append(changes, added...), err
}

// An importKey is what an import means, wherever and however it is written.
type importKey struct {
	path, name, alias string
	flags             facts.ImportFlags
}

func keyOf(imp facts.Import) importKey { return importKey{imp.Path, imp.Name, imp.Alias, imp.Flags} }

// imports returns the import statements' imports, without the calls that load
// a module from the middle of an expression.
func (p *page) imports() []facts.Import {
	return slices.DeleteFunc(slices.Clone(p.Deep().Imports), func(imp facts.Import) bool {
		return imp.Statement.Empty() || imp.Flags&facts.Commented != 0 || !p.startsLine(imp.Statement.Start) && !strings.ContainsRune(";>", rune(p.codeAt(p.prevCode(imp.Statement.Start))))
	})
}

// topImports returns the imports that the whole file can rely on.
func (p *page) topImports() []facts.Import {
	return slices.DeleteFunc(p.imports(), func(imp facts.Import) bool {
		holder := p.Deep().Enclosing(imp.Statement.Start)
		inModule := holder >= 0 && p.symbol(holder).Kind == facts.Module && !p.symbol(holder).Has(facts.Test)
		isCall := imp.Flags&facts.Lazy != 0 && strings.Contains(p.bytes(imp.Statement), "(")
		return isCall || !inModule && p.indentAt(imp.Statement.Start) != p.topIndent()
	})
}

// topIndent is the indentation of top-level code, which markup may give it.
func (p *page) topIndent() string { return p.indentAt(p.nextCode(p.Deep().Detail.Preamble)) }

// find returns the file's import that makes imp needless.
func (p *page) find(imp facts.Import) (facts.Import, bool) {
	for _, have := range p.topImports() {
		want := keyOf(imp)
		want.flags &^= facts.TypeOnly &^ have.Flags // the value brings its type along
		if keyOf(have) == want {
			return have, true
		}
	}
	return facts.Import{}, false
}

// parseImports scans text as import statements. A quoted path alone will do.
func (p *page) parseImports(text string) (*sketch, []facts.Import) {
	at := p.importsStart()
	for _, statement := range []string{text, "import " + text} {
		s := p.sketchAt(at, statement)
		imports := slices.DeleteFunc(s.imports(), func(imp facts.Import) bool { return !s.text.Holds(imp.Statement.Start) })
		if len(imports) > 0 && s.holdsOnly(imports) && (s.problem() == nil || p.problem() != nil) {
			return s, imports
		}
		if !strings.HasSuffix(text, `"`) {
			break
		}
	}
	return nil, nil
}

// holdsOnly reports whether the sketch's text has no code but these imports.
func (s *sketch) holdsOnly(imports []facts.Import) bool {
	at := s.text.Start
	for _, imp := range imports {
		if imp.Statement.Start > at && strings.Trim(s.code()[at:imp.Statement.Start], blanks+";") != "" {
			return false
		}
		at = imp.Statement.End
	}
	return at <= s.text.End && strings.Trim(s.code()[at:s.text.End], blanks+";") == ""
}

// substituteImport replaces an import, or a part of one, where it stands. It
// returns nil unless that leaves as many statements, and no import twice.
func (p *page) substituteImport(old, text string) *change {
	if text == "" {
		return nil
	}
	var found []span
	for _, statement := range statementsOf(p.imports()) {
		readable, offsets := p.readable(statement)
		for _, at := range occurrences(readable, old) {
			if isWordAt(readable, at, old) {
				found = append(found, span{Start: offsets[at], End: offsets[at+len(old)]})
			}
		}
	}
	_, whole := p.parseImports(old)
	_, replacement := p.parseImports(text)
	if len(found) != 1 || len(whole) != len(p.importsIn(found[0])) && len(whole) > 0 || (len(whole) > 0) != (len(replacement) > 0) {
		return nil
	}
	c := p.change(p.rewrite(found[0], text))
	if c.checkWhole() != nil || len(c.after.importsIn(c.focus)) == 0 || c.after.importsTwice() && !p.importsTwice() {
		return nil
	}
	if len(replacement) > 0 && !c.after.hasAll(replacement) {
		return nil
	}
	return c
}

// importsIn returns the imports whose statements overlap a span and, if that
// singles some out, whose own text does.
func (p *page) importsIn(s span) []facts.Import {
	apart := func(a, b span) bool { return a.End <= b.Start || b.End <= a.Start }
	all := slices.DeleteFunc(p.imports(), func(imp facts.Import) bool { return apart(imp.Statement, s) })
	if items := slices.DeleteFunc(slices.Clone(all), func(imp facts.Import) bool { return apart(imp.Item, s) }); len(items) > 0 {
		return items
	}
	return all
}

func (p *page) hasAll(imports []facts.Import) bool {
	have := p.imports()
	return !slices.ContainsFunc(imports, func(imp facts.Import) bool {
		return !slices.ContainsFunc(have, func(other facts.Import) bool {
			return other.Path == imp.Path && other.Name == imp.Name && other.Alias == imp.Alias
		})
	})
}

func (p *page) importsTwice() bool {
	seen := map[importKey]bool{}
	for _, imp := range p.topImports() {
		if seen[keyOf(imp)] {
			return true
		}
		seen[keyOf(imp)] = true
	}
	return false
}

func statementsOf(imports []facts.Import) []span {
	var statements []span
	for _, imp := range imports {
		statements = append(statements, imp.Statement)
	}
	return slices.Compact(statements)
}

// removeImports removes what old names: the imports of a statement, a name
// that is imported, or a module.
func (p *page) removeImports(old string) (trail, error) {
	doomed := p.importsNamed(old)
	if len(doomed) == 0 {
		return nil, refuse("%s has no import %s", p.Path, brief(old))
	}
	if _, parsed := p.parseImports(old); len(parsed) == 0 && len(statementsOf(doomed)) > 1 {
		return nil, refuse("%s matches imports on lines %d and %d; give the statement", brief(old), doomed[0].Line, doomed[len(doomed)-1].Line)
	}
	var changes trail
	for _, imp := range slices.Backward(doomed) {
		at, _ := changes.byteAt(imp.Item.Start)
		i := slices.IndexFunc(p.imports(), func(other facts.Import) bool { return keyOf(other) == keyOf(imp) && other.Statement.Holds(at) })
		if i < 0 {
			continue
		}
		c, err := p.removeImport(p.imports()[i])
		if err != nil {
			return nil, err
		}
		changes, p = append(changes, c), c.after
	}
	return changes, nil
}

func (p *page) importsNamed(old string) []facts.Import {
	if _, parsed := p.parseImports(old); len(parsed) > 0 {
		if !p.hasAll(parsed) {
			return nil
		}
		for _, pool := range [][]facts.Import{p.topImports(), p.imports()} {
			found := slices.DeleteFunc(pool, func(imp facts.Import) bool {
				return !slices.ContainsFunc(parsed, func(o facts.Import) bool { return o.Path == imp.Path && o.Name == imp.Name && o.Alias == imp.Alias })
			})
			if len(found) >= len(parsed) {
				return found
			}
		}
	}
	for _, matches := range []func(imp facts.Import) bool{
		func(imp facts.Import) bool {
			return squeeze(p.bytes(imp.Item)) == squeeze(old) || imp.Alias == old || imp.Name == old
		},
		func(imp facts.Import) bool {
			return imp.Path == strings.Trim(old, `"'<>`) || imp.Path+"."+imp.Name == old
		},
	} {
		if found := slices.DeleteFunc(p.imports(), func(imp facts.Import) bool { return !matches(imp) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// removeImport removes one import, and its statement if it is the last there.
func (p *page) removeImport(imp facts.Import) (*change, error) {
	all := p.imports()
	siblings := slices.DeleteFunc(slices.Clone(all), func(other facts.Import) bool { return other.Statement != imp.Statement })
	at := p.slotAt(imp.Statement, false)
	if len(siblings) > 1 {
		at = p.slotOfItem(imp)
	}
	c := p.change(at.removal()...)
	if err := (trail{c}).checkImports(len(all) - 1); err != nil {
		return nil, err
	}
	return c, nil
}

// slotOfItem returns the slot of one import among several in a statement, with
// any brackets that it has to itself, as in `import a, { b }`.
func (p *page) slotOfItem(imp facts.Import) slot {
	item, group := imp.Item, p.brackets(imp.Item)
	if group.Start > imp.Statement.Start && p.codeAt(p.prevCode(group.Start)) == ',' &&
		p.nextCode(group.Start+1) == item.Start && strings.Trim(p.code()[item.End:group.End-1], blanks+",") == "" {
		item = group
	}
	return p.slotAt(item, p.codeAt(p.nextCode(item.End)) == ',' || p.codeAt(p.prevCode(item.Start)) == ',')
}

// checkImports refuses changes that do not leave a sound file with this many imports.
func (t trail) checkImports(want int) error {
	if err := t.check(); err != nil {
		return err
	}
	if after := t[len(t)-1].after; len(after.imports()) != want {
		return refuse("the imports of %s would not read as meant; edit them with old or by line range", after.Path)
	}
	return nil
}
