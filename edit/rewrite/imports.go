package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// EditImports removes the imports that old names and adds those of text.
// Either may be empty.
func (d *Document) EditImports(old, text string) (History, error) {
	if d.Language == nil {
		return nil, refuse("%s is not in a scanned language, so it has no imports", d.Path)
	}
	old, text = strings.TrimSpace(old), strings.TrimSpace(text)
	if old == "" {
		return d.AddImports(text)
	}
	if c := d.substituteImport(old, text); c != nil {
		return History{c}, nil
	}
	changes, err := d.removeImports(old)
	if err != nil || text == "" {
		return changes, err
	}
	added, err := changes[len(changes)-1].After.AddImports(text)
	return append(changes, added...), err
}

// An importKey is what an import means, wherever and however it is written.
type importKey struct {
	path, name, alias string
	flags             facts.ImportFlags
}

func keyOf(imp facts.Import) importKey { return importKey{imp.Path, imp.Name, imp.Alias, imp.Flags} }

// Imports returns the import statements' imports, without the calls that load
// a module from the middle of an expression.
func (d *Document) Imports() []facts.Import {
	return slices.DeleteFunc(slices.Clone(d.Deep().Imports), func(imp facts.Import) bool {
		return imp.Statement.Empty() || imp.Flags&facts.Commented != 0 || !d.startsStatement(imp.Statement.Start)
	})
}

// startsStatement reports whether code is first on its line, or follows another
// statement or the tag that opens the code.
func (d *Document) startsStatement(at int) bool {
	previous := d.CodeAt(d.PrevCode(at))
	return d.StartsLine(at) || previous == ';' || previous == '>'
}

// topImports returns the imports that the whole file can rely on.
func (d *Document) topImports() []facts.Import {
	return slices.DeleteFunc(d.Imports(), func(imp facts.Import) bool {
		around := d.Deep().Enclosing(imp.Statement.Start)
		inModule := around >= 0 && d.Symbol(around).Kind == facts.Module && !d.Symbol(around).Has(facts.Test)
		inBlock := !inModule && d.IndentAt(imp.Statement.Start) != d.topIndent()
		isCall := imp.Flags&facts.Lazy != 0 && strings.Contains(d.Bytes(imp.Statement), "(")
		return isCall || inBlock
	})
}

// topIndent is the indentation of top-level code, which markup may give it.
func (d *Document) topIndent() string { return d.IndentAt(d.NextCode(d.Deep().Detail.Preamble)) }

// find returns the file's import that makes imp needless.
func (d *Document) find(imp facts.Import) (facts.Import, bool) {
	for _, have := range d.topImports() {
		want := keyOf(imp)
		want.flags &^= facts.TypeOnly &^ have.Flags // the value brings its type along
		if keyOf(have) == want {
			return have, true
		}
	}
	return facts.Import{}, false
}

// parseImports scans text as import statements, or as the language's shorthand
// for one.
func (d *Document) parseImports(text string) (*fragment, []facts.Import) {
	at := d.importsStart()
	for _, statement := range d.Conventions().Imports.Readings(text) {
		f := d.fragmentAt(at, statement)
		imports := slices.DeleteFunc(f.Imports(), func(imp facts.Import) bool { return !f.text.Holds(imp.Statement.Start) })
		breaksFile := f.Problem() != nil && d.Problem() == nil
		if len(imports) > 0 && f.isOnly(imports) && !breaksFile {
			return f, imports
		}
	}
	return nil, nil
}

// isOnly reports whether the fragment's text has no code but these imports.
func (f *fragment) isOnly(imports []facts.Import) bool {
	at := f.text.Start
	for _, imp := range imports {
		if !f.holdsOnly(";", at, imp.Statement.Start) {
			return false
		}
		at = imp.Statement.End
	}
	return at <= f.text.End && f.holdsOnly(";", at, f.text.End)
}

// substituteImport replaces an import, or a part of one, where it stands. It
// returns nil unless that leaves as many statements, and no import twice.
func (d *Document) substituteImport(old, text string) *Change {
	if text == "" {
		return nil
	}
	found := d.findInImports(old)
	if len(found) != 1 {
		return nil
	}
	_, whole := d.parseImports(old)
	_, replacement := d.parseImports(text)
	isPartOfStatement := len(whole) > 0 && len(whole) != len(d.importsIn(found[0]))
	if isPartOfStatement || (len(whole) > 0) != (len(replacement) > 0) {
		return nil
	}
	c := d.Apply(d.rewrite(found[0], text))
	repeats := c.After.importsTwice() && !d.importsTwice()
	if c.CheckWhole() != nil || len(c.After.importsIn(c.Focus)) == 0 || repeats || !c.After.hasAll(replacement) {
		return nil
	}
	return c
}

// findInImports returns where text stands in the import statements, as whole words.
func (d *Document) findInImports(text string) []span {
	var found []span
	for _, statement := range statementsOf(d.Imports()) {
		readable, offset := d.readable(statement)
		for _, at := range Occurrences(readable, text) {
			if IsWordAt(readable, at, text) {
				found = append(found, span{Start: offset(at), End: offset(at + len(text))})
			}
		}
	}
	return found
}

// importsIn returns the imports whose statements overlap a span and, if that
// singles some out, whose own text does.
func (d *Document) importsIn(s span) []facts.Import {
	apart := func(a, b span) bool { return a.End <= b.Start || b.End <= a.Start }
	all := slices.DeleteFunc(d.Imports(), func(imp facts.Import) bool { return apart(imp.Statement, s) })
	if items := slices.DeleteFunc(slices.Clone(all), func(imp facts.Import) bool { return apart(imp.Item, s) }); len(items) > 0 {
		return items
	}
	return all
}

func (d *Document) hasAll(imports []facts.Import) bool {
	have := d.Imports()
	return !slices.ContainsFunc(imports, func(imp facts.Import) bool { return !isAmong(imp, have) })
}

// isAmong reports whether one of the others takes the same thing under the same name.
func isAmong(imp facts.Import, others []facts.Import) bool {
	return slices.ContainsFunc(others, func(other facts.Import) bool {
		return other.Path == imp.Path && other.Name == imp.Name && other.Alias == imp.Alias
	})
}

func (d *Document) importsTwice() bool {
	seen := map[importKey]bool{}
	for _, imp := range d.topImports() {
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
func (d *Document) removeImports(old string) (History, error) {
	unwanted := d.importsNamed(old)
	if len(unwanted) == 0 {
		return nil, refuse("%s has no import %s", d.Path, Brief(old))
	}
	if _, parsed := d.parseImports(old); len(parsed) == 0 && len(statementsOf(unwanted)) > 1 {
		return nil, refuse("%s matches imports on lines %d and %d; give the statement", Brief(old), unwanted[0].Line, unwanted[len(unwanted)-1].Line)
	}
	return d.DropImports(unwanted)
}

// DropImports removes some of the file's imports, given in source order. A
// statement goes with the last of its names.
func (d *Document) DropImports(unwanted []facts.Import) (History, error) {
	var changes History
	for _, imp := range slices.Backward(unwanted) {
		at, _ := changes.Offset(imp.Item.Start)
		i := slices.IndexFunc(d.Imports(), func(other facts.Import) bool { return keyOf(other) == keyOf(imp) && other.Statement.Holds(at) })
		if i < 0 {
			continue
		}
		c, err := d.removeImport(d.Imports()[i])
		if err != nil {
			return nil, err
		}
		changes, d = append(changes, c), c.After
	}
	return changes, nil
}

func (d *Document) importsNamed(old string) []facts.Import {
	if _, parsed := d.parseImports(old); len(parsed) > 0 {
		if !d.hasAll(parsed) {
			return nil
		}
		for _, pool := range [][]facts.Import{d.topImports(), d.Imports()} {
			found := slices.DeleteFunc(pool, func(imp facts.Import) bool { return !isAmong(imp, parsed) })
			if len(found) >= len(parsed) {
				return found
			}
		}
	}
	for _, matches := range []func(imp facts.Import) bool{
		func(imp facts.Import) bool {
			return Squeeze(d.Bytes(imp.Item)) == Squeeze(old) || imp.Alias == old || imp.Name == old
		},
		func(imp facts.Import) bool {
			return imp.Path == strings.Trim(old, `"'<>`) || imp.Path+"."+imp.Name == old
		},
	} {
		if found := slices.DeleteFunc(d.Imports(), func(imp facts.Import) bool { return !matches(imp) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// removeImport removes one import, and its statement if it is the last there.
func (d *Document) removeImport(imp facts.Import) (*Change, error) {
	all := d.Imports()
	c := d.Apply(d.removalOfImport(imp)...)
	if err := (History{c}).checkImports(len(all) - 1); err != nil {
		return nil, err
	}
	return c, nil
}

func (d *Document) removalOfImport(imp facts.Import) []Splice {
	siblings := slices.DeleteFunc(d.Imports(), func(other facts.Import) bool { return !other.Statement.Holds(imp.Statement.Start) })
	i := slices.IndexFunc(siblings, func(other facts.Import) bool { return other.Item == imp.Item })
	switch isContinued := strings.Contains(d.Code()[imp.Statement.Start:imp.Statement.End], `\`+d.newlineAt(imp.Statement.Start)); {
	case len(siblings) < 2:
		return d.layoutAt(imp.Statement, false).removal()
	case !isContinued:
		return d.layoutOfItem(imp).removal()
	case i == 0 || i+1 < len(siblings) && d.StartsLine(imp.Item.Start): // each backslash goes or stays with its comma
		return []Splice{Removal(imp.Item.Start, siblings[i+1].Item.Start)}
	}
	return []Splice{Removal(siblings[i-1].Item.End, imp.Item.End)}
}

// layoutOfItem returns the element of one import among several in a statement, with
// any brackets that it has to itself, as in `import a, { b }`.
func (d *Document) layoutOfItem(imp facts.Import) layout {
	item, group := imp.Item, d.Brackets(imp.Item)
	followsAnother := group.Start > imp.Statement.Start && d.CodeAt(d.PrevCode(group.Start)) == ','
	if followsAnother && d.NextCode(group.Start+1) == item.Start && d.holdsOnly(",", item.End, group.End-1) {
		item = group
	}
	return d.layoutAt(item, d.CodeAt(d.NextCode(item.End)) == ',' || d.CodeAt(d.PrevCode(item.Start)) == ',')
}

// checkImports refuses changes that do not leave a sound file with this many imports.
func (h History) checkImports(want int) error {
	if err := h.Check(); err != nil {
		return err
	}
	if after := h[len(h)-1].After; len(after.Imports()) != want {
		return refuse("the imports of %s would not read as meant; edit them with old or by line range", after.Path)
	}
	return nil
}

// ParseImports returns the imports that a statement would make in this file.
func (d *Document) ParseImports(statement string) []facts.Import {
	imports, isKnown := d.parsed[statement]
	if !isKnown {
		_, imports = d.parseImports(statement)
		imports = slices.Clone(imports)
		for i := range imports { // or they would hold the text that was scanned
			imp := &imports[i]
			imp.Path, imp.Name, imp.Alias = strings.Clone(imp.Path), strings.Clone(imp.Name), strings.Clone(imp.Alias)
		}
		if d.parsed == nil {
			d.parsed = map[string][]facts.Import{}
		}
		d.parsed[statement] = imports
	}
	return slices.Clone(imports)
}
