package rewrite

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// AddImports adds those imports of text that the file lacks.
func (d *Document) AddImports(text string) (History, error) {
	from, wanted := d.parseImports(text)
	if len(wanted) == 0 {
		return nil, refuse("the text is not an import statement: %s", Brief(text))
	}
	var changes History
	for _, statement := range statementsOf(wanted) {
		own := slices.DeleteFunc(slices.Clone(wanted), func(imp facts.Import) bool { return imp.Statement != statement })
		added, err := d.addStatement(from, own)
		if err != nil {
			return nil, err
		}
		changes = append(changes, added...)
		d = changes[len(changes)-1].After
	}
	return changes, nil
}

// addStatement adds the imports of one statement of a fragment: each to a
// statement that is there, if all of them can, or else as a statement.
func (d *Document) addStatement(from *fragment, imports []facts.Import) (History, error) {
	var changes History
	var present []facts.Import
	joined := d
	for _, imp := range imports {
		if have, ok := joined.find(imp); ok {
			changes, present = append(changes, joined.Unchanged(have.Item, -1)), append(present, imp)
		} else if c := joined.joinImport(from, imp); c != nil {
			changes, joined = append(changes, c), c.After
		}
	}
	if len(changes) == len(imports) {
		return changes, nil
	}
	c, err := d.insertImport(from.statementWithout(imports, present), imports[0], len(imports)-len(present))
	return History{c}, err
}

// statementWithout returns the text of the imports' statement, with its
// comment, less some of them.
func (f *fragment) statementWithout(imports, present []facts.Import) string {
	at := f.layoutAt(imports[0].Statement, false)
	text := span{Start: at.Start, End: at.end()}
	if at.endsLine {
		text.End = min(at.trailingEnd, f.text.End)
	}
	d := f.Document
	for _, imp := range slices.Backward(present) {
		c := d.Apply(d.layoutOfItem(imp).removal()...)
		d, text = c.After, History{c}.Span(text)
	}
	return ToLF(d.Bytes(text))
}

// joinImport adds one import to a statement that can take it: one that has
// names from the same module, or a group. It returns nil if there is none.
func (d *Document) joinImport(from *fragment, imp facts.Import) *Change {
	// A type goes by its bare name into a statement of types, and with its own keyword into any other.
	bare := from.Text[max(imp.NameAt, imp.Item.Start):imp.Item.End]
	if imp.Flags&facts.TypeOnly != 0 && isNamed(imp) {
		if c := d.joinAmong(imp.Flags, from, imp, bare); c != nil {
			return c
		}
		return d.joinAmong(imp.Flags&^facts.TypeOnly, from, imp, from.Bytes(imp.Item))
	}
	if from.isListedName(imp) {
		return d.joinAmong(imp.Flags, from, imp, from.Bytes(imp.Item))
	}
	return d.joinAmong(imp.Flags, from, imp, bare)
}

// joinAmong puts the text of an import beside one that has these flags.
func (d *Document) joinAmong(flags facts.ImportFlags, from *fragment, imp facts.Import, text string) *Change {
	anchors := slices.DeleteFunc(d.topImports(), func(anchor facts.Import) bool {
		if d.isInGroup(anchor) {
			return false
		}
		return anchor.Path != imp.Path || anchor.Flags != flags || !d.isListedName(anchor) || !isNamed(imp)
	})
	if len(anchors) == 0 {
		return nil
	}
	anchor, below := d.neighbourFor(anchors, imp)
	at := d.layoutAt(anchor.Item, !d.isInGroup(anchor))
	if d.isInGroup(anchor) {
		text = from.itemWithComment(imp)
	}
	c := d.Apply(at.beside(d.fragmentAt(at.Start, text), text, below, d.gapBetween(anchors, anchor, imp))...).trimFocus()
	if have, ok := c.After.find(imp); !ok || have.Flags != imp.Flags || (History{c}).checkImports(len(d.Imports())+1) != nil {
		return nil
	}
	return c
}

// isInGroup reports whether an import is a whole module on a line of its own,
// within a larger statement.
func (d *Document) isInGroup(imp facts.Import) bool {
	if !d.Conventions().Imports.Grouped {
		return false
	}
	at := d.layoutAt(imp.Item, false)
	hasOwnLine := at.beginsLine && at.endsLine && at.separator < 0
	return hasOwnLine && imp.Statement.Start < d.LineStart(at.Start)
}

// isListedName reports whether an import is a name that others could follow
// after a comma, and not the end of a dotted path.
func (d *Document) isListedName(imp facts.Import) bool {
	return isNamed(imp) && strings.ContainsRune(blanks+"{(,", rune(d.Text[imp.NameAt-1]))
}

func isNamed(imp facts.Import) bool {
	return imp.NameAt > 0 && imp.Name != facts.All && imp.Name != facts.Default
}

func (f *fragment) itemWithComment(imp facts.Import) string {
	if at := f.layoutAt(imp.Item, false); at.endsLine {
		return f.Text[at.Start:min(at.trailingEnd, f.text.End)]
	}
	return f.Bytes(imp.Item)
}

// insertImport adds a statement, of which first is the first of count imports.
func (d *Document) insertImport(text string, first facts.Import, count int) (*Change, error) {
	var attempts []attempt
	try := func(splices ...Splice) {
		attempts = append(attempts, func() (*Change, error) {
			c := d.Apply(splices...).trimFocus()
			return c, History{c}.checkImports(len(d.Imports()) + count)
		})
	}
	atTop := d.firstImport(text)
	// An import that counts as preamble once it stands there must come first.
	if c := d.Apply(atTop).trimFocus(); c.After.Deep().Detail.Preamble >= c.Focus.End-1 {
		try(atTop)
	}
	start := d.Deep().Detail.Preamble
	if end := d.searchPathEnd(first); end > 0 {
		start, atTop = end, d.Inserting(d.LineEnd(d.textEnd(end)), "\n"+d.topIndent()+text)
	}
	anchors := slices.DeleteFunc(d.leadingImports(start), func(imp facts.Import) bool { return !d.Conventions().Imports.MayFollow(first, imp) })
	if len(anchors) > 0 {
		anchor, below := d.neighbourFor(anchors, first)
		at := d.layoutAt(anchor.Statement, false)
		fragment := d.fragmentAt(at.Start, text)
		try(at.beside(fragment, fragment.readings(at.indent())[0], below, d.gapBetween(anchors, anchor, first))...)
	}
	try(atTop)
	return firstThatWorks(attempts...)
}

// leadingImports returns the imports that follow an offset with no other
// Code between them. One further down may be under a condition.
func (d *Document) leadingImports(start int) []facts.Import {
	var run []facts.Import
	at := start
	for _, imp := range d.topImports() {
		if imp.Statement.Start < start {
			continue
		}
		if imp.Statement.Start > at && !d.isPassable(span{Start: at, End: imp.Statement.Start}, len(run) == 0) {
			break
		}
		run, at = append(run, imp), imp.Statement.End
	}
	return run
}

// isPassable reports whether imports may go on past a span. Before the first
// one, the head of a module or simple declarations may lie in between.
func (d *Document) isPassable(between span, first bool) bool {
	for at := d.NextCode(between.Start); at < between.End; at = d.NextCode(at + 1) {
		around := d.Deep().Enclosing(at)
		isSimpleDeclaration := first && around >= 0 && !d.Symbol(around).Kind.IsCallable()
		if d.CodeAt(at) != ';' && !isSimpleDeclaration {
			return false
		}
	}
	return true
}

// importsStart returns the start of the line where a file's first import goes:
// after its preamble, and after the comments that head the file.
func (d *Document) importsStart() int {
	at := d.LineStart(0)
	if preamble := d.Deep().Detail.Preamble; preamble > 0 {
		return d.NextLine(d.textEnd(preamble))
	}
	for next := d.NextText(at); d.InComment(next); next = d.NextText(next) {
		comment := spanAt(d.Deep().Detail.Comments, next)
		next = comment.End
		isShebang := strings.HasPrefix(d.Text[at:], "#!") && at == d.LineStart(0)
		standsApart := d.gapBelow(d.textEnd(next)).lines > 0 || d.NextText(next) == len(d.Text)
		if isShebang || standsApart || d.Conventions().Directives.OfFile(d.Bytes(comment)) {
			at = d.NextLine(d.textEnd(next))
		}
	}
	return at
}

// firstImport returns the splice that sets text apart above all other imports.
func (d *Document) firstImport(text string) Splice {
	start := d.importsStart()
	next := d.NextText(start)
	above := d.textEnd(start)
	opensCode := above == d.LineStart(0) || d.CodeAt(above-1) == '>'
	if next == len(d.Text) {
		if above == d.LineStart(0) {
			return d.Inserting(start, text+"\n")
		}
		return d.Inserting(d.LineEnd(above), "\n\n"+text)
	}
	gap := 1
	if i := d.Deep().Enclosing(next); i >= 0 && isBlock(d.Symbol(i)) {
		gap = max(1, d.blockGap(true, d.Symbol(i)))
	}
	lead, existing := "\n", d.gapAbove(next).lines
	if opensCode {
		lead = ""
	}
	return d.Inserting(start, lead+d.topIndent()+text+strings.Repeat("\n", 1+max(0, gap-existing)))
}

// neighbourFor returns the import that imp belongs next to: in the block of the
// one most like it, and in order if that block is sorted.
func (d *Document) neighbourFor(anchors []facts.Import, imp facts.Import) (anchor facts.Import, below bool) {
	writer := d.Conventions().Imports
	best := 0
	for i := range anchors {
		if writer.Affinity(anchors[i], imp) > writer.Affinity(anchors[best], imp) {
			best = i
		}
	}
	closest := writer.Affinity(anchors[best], imp)
	if closest == 0 {
		if writer.SectionOf(imp) < writer.SectionOf(anchors[0]) && d.startsBlock(anchors[0]) {
			return anchors[0], false
		}
		return anchors[len(anchors)-1], true
	}
	block := d.blockAround(anchors, best)
	place, _ := slices.BinarySearchFunc(block, imp, writer.Compare)
	switch {
	case !slices.IsSortedFunc(block, writer.Compare):
		alike := slices.DeleteFunc(slices.Clone(block), func(other facts.Import) bool { return writer.Affinity(other, imp) < closest })
		return alike[len(alike)-1], true
	case place == 0 && d.startsBlock(block[0]):
		return block[0], false
	}
	return block[max(place, 1)-1], true
}

// blockAround returns the imports of one section that adjoin import i.
func (d *Document) blockAround(imports []facts.Import, i int) []facts.Import {
	writer := d.Conventions().Imports
	together := func(a, b facts.Import) bool { return writer.SectionOf(a) == writer.SectionOf(b) && d.adjoin(a, b) }
	start, end := i, i+1
	for start > 0 && together(imports[start-1], imports[start]) {
		start--
	}
	for end < len(imports) && together(imports[end-1], imports[end]) {
		end++
	}
	return imports[start:end]
}

// startsBlock reports whether a line may go above an import, which it may not
// if that would part the import from its comment.
func (d *Document) startsBlock(imp facts.Import) bool {
	start := d.NextText(d.LineStart(imp.Item.Start))
	return d.withComments(start) == start
}

// SortsAbove reports whether a new import belongs on the line above one of the file's.
func (d *Document) SortsAbove(added, imp facts.Import) bool {
	start := imp.Statement.Start
	return d.Conventions().Imports.Compare(added, imp) < 0 && d.StartsLine(start) && d.withComments(start) == start
}

// adjoin reports whether no blank line parts two imports.
func (d *Document) adjoin(a, b facts.Import) bool {
	for at := a.Item.End; at < d.LineStart(b.Item.Start); at = d.NextLine(at) {
		if d.gapBelow(at).lines > 0 {
			return false
		}
	}
	return true
}

// gapBetween returns 1 if imp starts a section of its own, in a file that parts
// its imports into blocks or groups them.
func (d *Document) gapBetween(anchors []facts.Import, anchor, imp facts.Import) int {
	hasBlocks := d.isInGroup(anchor) || !d.adjoin(anchors[0], anchors[len(anchors)-1])
	if hasBlocks && d.Conventions().Imports.Affinity(anchor, imp) == 0 {
		return 1
	}
	return 0
}

// StatementOf returns one line that makes one of the file's imports, without the
// others of its statement, as stored.
func (d *Document) StatementOf(imp facts.Import) string {
	writer := d.Conventions().Imports
	switch {
	case writer.Restate != nil:
		return writer.Restate(imp)
	case d.isInGroup(imp):
		return writer.Expand(d.Bytes(imp.Item))
	}
	// The file up to the statement is enough to scan it, and much quicker.
	rest, statement := d.WithText(d.Text[:d.NextLine(imp.Statement.End)]), imp.Statement
	for _, other := range slices.Backward(d.Imports()) {
		if other.Statement == imp.Statement && other.Item != imp.Item {
			other.Statement = statement
			c := rest.Apply(rest.removalOfImport(other)...)
			rest, statement = c.After, History{c}.Span(statement)
		}
	}
	text := []byte(rest.Text)
	mask(text, rest.Deep().Detail.Comments, ' ')
	line := strings.Join(slices.DeleteFunc(strings.Fields(string(text[statement.Start:statement.End])), func(field string) bool {
		return field == `\` // it continues a line
	}), " ")
	line = strings.NewReplacer(", }", " }", ", )", " )").Replace(line)
	if head, name, ok := strings.Cut(line, " ("); ok && strings.HasSuffix(name, ")") { // one name needs no parentheses
		return head + " " + strings.TrimSpace(strings.TrimSuffix(name, ")"))
	}
	return line
}

// searchPathEnd returns the start of the line after the code at the top level that
// changes where modules are looked for, if imp may depend on it. Otherwise it is 0.
func (d *Document) searchPathEnd(imp facts.Import) int {
	writer, last := d.Conventions().Imports, -1
	for marker := range strings.FieldsSeq(writer.SearchPath) {
		for _, at := range Occurrences(d.Code(), marker) {
			if around := d.Deep().Enclosing(at); around < 0 && IsWordAt(d.Text, at, marker) {
				last = max(last, at)
			}
		}
	}
	if last < 0 {
		return 0
	}
	top, _, _ := strings.Cut(imp.Path, ".")
	isStandard := writer.IsStandard != nil && writer.IsStandard(top)
	isUsedAbove := slices.ContainsFunc(d.Deep().Detail.Refs, func(ref facts.Ref) bool { return ref.At < last && ref.Name == writer.NameOf(imp) })
	if isStandard || isUsedAbove {
		return 0
	}
	for _, at := range d.Deep().Detail.Statements {
		if at > last && d.IndentAt(at) == d.topIndent() && d.depthAt(at) == 0 {
			return d.NextLine(d.PrevCode(at))
		}
	}
	return len(d.Text)
}
