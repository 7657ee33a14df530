package edit

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// addImports adds those imports of text that the file lacks.
func (p *page) addImports(text string) (trail, error) {
	from, wanted := p.parseImports(text)
	if len(wanted) == 0 {
		return nil, refuse("the text is not an import statement: %s", brief(text))
	}
	var changes trail
	for _, statement := range statementsOf(wanted) {
		own := slices.DeleteFunc(slices.Clone(wanted), func(imp facts.Import) bool { return imp.Statement != statement })
		added, err := p.addStatement(from, own)
		if err != nil {
			return nil, err
		}
		changes = append(changes, added...)
		p = changes[len(changes)-1].after
	}
	return changes, nil
}

// addStatement adds the imports of one statement of a sketch: each to a
// statement that is there, if all of them can, or else as a statement.
func (p *page) addStatement(from *sketch, imports []facts.Import) (trail, error) {
	var changes trail
	var present []facts.Import
	joined := p
	for _, imp := range imports {
		if have, ok := joined.find(imp); ok {
			changes, present = append(changes, joined.unchanged(have.Item, -1)), append(present, imp)
		} else if c := joined.joinImport(from, imp); c != nil {
			changes, joined = append(changes, c), c.after
		}
	}
	if len(changes) == len(imports) {
		return changes, nil
	}
	c, err := p.insertImport(from.statementWithout(imports, present), imports[0], len(imports)-len(present))
	return trail{c}, err
}

// statementWithout returns the text of the imports' statement, with its
// comment, less some of them.
func (s *sketch) statementWithout(imports, present []facts.Import) string {
	at := s.slotAt(imports[0].Statement, false)
	text := span{Start: at.Start, End: max(at.End, at.separator+1)}
	if at.closes {
		text.End = min(at.last, s.text.End)
	}
	p := s.page
	for _, imp := range slices.Backward(present) {
		c := p.change(p.slotOfItem(imp).removal()...)
		p, text = c.after, trail{c}.span(text)
	}
	return toLF(p.bytes(text))
}

// joinImport adds one import to a statement that can take it: one that has
// names from the same module, or a group. It returns nil if there is none.
func (p *page) joinImport(from *sketch, imp facts.Import) *change {
	hosts := slices.DeleteFunc(p.topImports(), func(host facts.Import) bool {
		if p.isInGroup(host) {
			return false
		}
		return host.Path != imp.Path || host.Flags != imp.Flags || !p.isListedName(host) || !isNamed(imp)
	})
	if len(hosts) == 0 {
		return nil
	}
	text := from.bytes(imp.Item)
	host, below := p.neighbourFor(hosts, imp)
	at := p.slotAt(host.Item, !p.isInGroup(host))
	if p.isInGroup(host) {
		text = from.itemWithComment(imp)
	} else if !from.isListedName(imp) {
		text = from.Text[imp.NameAt:imp.Item.End]
	}
	c := p.change(at.beside(p.sketchAt(at.Start, text), text, below, p.gapBetween(hosts, host, imp))...).trimFocus()
	if _, ok := c.after.find(imp); !ok || (trail{c}).checkImports(len(p.imports())+1) != nil {
		return nil
	}
	return c
}

// isInGroup reports whether an import is a whole module on a line of its own,
// within a larger statement.
func (p *page) isInGroup(imp facts.Import) bool {
	at := p.slotAt(imp.Item, false)
	return at.opens && at.closes && at.separator < 0 && imp.Statement.Start < p.lineStart(at.Start) && p.codeAt(at.End-1) == '"'
}

// isListedName reports whether an import is a name that others could follow
// after a comma, and not the end of a dotted path.
func (p *page) isListedName(imp facts.Import) bool {
	return isNamed(imp) && strings.ContainsRune(blanks+"{(,", rune(p.Text[imp.NameAt-1]))
}

func isNamed(imp facts.Import) bool {
	return imp.NameAt > 0 && imp.Name != facts.All && imp.Name != facts.Default
}

func (s *sketch) itemWithComment(imp facts.Import) string {
	if at := s.slotAt(imp.Item, false); at.closes {
		return s.Text[at.Start:min(at.last, s.text.End)]
	}
	return s.bytes(imp.Item)
}

// insertImport adds a statement, of which first is the first of count imports.
func (p *page) insertImport(text string, first facts.Import, count int) (*change, error) {
	var attempts []attempt
	try := func(splices ...splice) {
		attempts = append(attempts, func() (*change, error) {
			c := p.change(splices...).trimFocus()
			return c, trail{c}.checkImports(len(p.imports()) + count)
		})
	}
	atTop := p.firstImport(text)
	// An import that counts as preamble once it stands there must come first.
	if c := p.change(atTop).trimFocus(); c.after.Deep().Detail.Preamble >= c.focus.End-1 {
		try(atTop)
	}
	hosts := p.leadingImports()
	if first.Flags&facts.HasPart == 0 { // it may not follow a part
		hosts = slices.DeleteFunc(hosts, func(imp facts.Import) bool { return imp.Flags&facts.HasPart != 0 })
	}
	if len(hosts) > 0 {
		host, below := p.neighbourFor(hosts, first)
		at := p.slotAt(host.Statement, false)
		sketch := p.sketchAt(at.Start, text)
		try(at.beside(sketch, sketch.readings(at.indent())[0], below, p.gapBetween(hosts, host, first))...)
	}
	try(atTop)
	return firstThatWorks(attempts...)
}

// leadingImports returns the imports that follow the preamble with no other
// code between them. One further down may be under a condition.
func (p *page) leadingImports() []facts.Import {
	var run []facts.Import
	at := p.Deep().Detail.Preamble
	for _, imp := range p.topImports() {
		if imp.Statement.Start < p.Deep().Detail.Preamble {
			continue
		}
		if imp.Statement.Start > at && !p.isPassable(span{Start: at, End: imp.Statement.Start}, len(run) == 0) {
			break
		}
		run, at = append(run, imp), imp.Statement.End
	}
	return run
}

// isPassable reports whether imports may go on past a span. Before the first
// one, the head of a module or simple declarations may lie in between.
func (p *page) isPassable(between span, first bool) bool {
	for at := p.nextCode(between.Start); at < between.End; at = p.nextCode(at + 1) {
		holder := p.Deep().Enclosing(at)
		if p.codeAt(at) != ';' && (!first || holder < 0 || p.symbol(holder).Kind.IsCallable()) {
			return false
		}
	}
	return true
}

// importsStart returns the start of the line where a file's first import goes:
// after its preamble, and after the comments that head the file.
func (p *page) importsStart() int {
	at := p.lineStart(0)
	if preamble := p.Deep().Detail.Preamble; preamble > 0 {
		return p.nextLine(p.textEnd(preamble))
	}
	for next := p.nextText(at); p.inComment(next); next = p.nextText(next) {
		next = holder(p.Deep().Detail.Comments, next).End
		if isFirstLine := strings.HasPrefix(p.Text[at:], "#!") && at == p.lineStart(0); isFirstLine || p.gapBelow(p.textEnd(next)).lines > 0 || p.nextText(next) == len(p.Text) {
			at = p.nextLine(p.textEnd(next))
		}
	}
	return at
}

// firstImport returns the splice that sets text apart above all other imports.
func (p *page) firstImport(text string) splice {
	start := p.importsStart()
	next := p.nextText(start)
	above := p.textEnd(start)
	opensCode := above == p.lineStart(0) || p.codeAt(above-1) == '>'
	if next == len(p.Text) {
		if above == p.lineStart(0) {
			return p.inserting(start, text+"\n")
		}
		return p.inserting(p.lineEnd(above), "\n\n"+text)
	}
	gap := 1
	if i := p.Deep().Enclosing(next); i >= 0 && isBlock(p.symbol(i)) {
		gap = max(1, p.blockGap(true, p.symbol(i)))
	}
	lead, existing := "\n", p.gapAbove(next).lines
	if opensCode {
		lead = ""
	}
	return p.inserting(start, lead+p.topIndent()+text+strings.Repeat("\n", 1+max(0, gap-existing)))
}

// neighbourFor returns the import that imp belongs next to: in the block of its
// nearest kin, and in order if that block is sorted.
func (p *page) neighbourFor(hosts []facts.Import, imp facts.Import) (host facts.Import, below bool) {
	best := 0
	for i := range hosts {
		if kinship(hosts[i], imp) > kinship(hosts[best], imp) {
			best = i
		}
	}
	if kinship(hosts[best], imp) == 0 {
		if origin(imp) < origin(hosts[0]) && p.startsBlock(hosts[0]) {
			return hosts[0], false
		}
		return hosts[len(hosts)-1], true
	}
	together := func(i int) bool { return origin(hosts[i]) == origin(hosts[i+1]) && p.adjoin(hosts[i], hosts[i+1]) }
	start, end := best, best+1
	for start > 0 && together(start-1) {
		start--
	}
	for end < len(hosts) && together(end-1) {
		end++
	}
	block := hosts[start:end]
	place, _ := slices.BinarySearchFunc(block, imp, importOrder)
	switch {
	case !slices.IsSortedFunc(block, importOrder):
		kin := slices.DeleteFunc(slices.Clone(block), func(other facts.Import) bool { return kinship(other, imp) < kinship(hosts[best], imp) })
		return kin[len(kin)-1], true
	case place == 0 && p.startsBlock(block[0]):
		return block[0], false
	}
	return block[max(place, 1)-1], true
}

// startsBlock reports whether a line may go above an import, which it may not
// if that would part the import from its comment.
func (p *page) startsBlock(imp facts.Import) bool {
	start := p.nextText(p.lineStart(imp.Item.Start))
	return p.withComments(start) == start
}

// adjoin reports whether no blank line parts two imports.
func (p *page) adjoin(a, b facts.Import) bool {
	for at := a.Item.End; at < p.lineStart(b.Item.Start); at = p.nextLine(at) {
		if p.gapBelow(at).lines > 0 {
			return false
		}
	}
	return true
}

// importOrder compares by module and then by name.
func importOrder(a, b facts.Import) int { return strings.Compare(a.Path+" "+a.Name, b.Path+" "+b.Name) }

// gapBetween returns 1 if imp is of an origin that no host has, in a file that
// parts its imports into blocks or groups them.
func (p *page) gapBetween(hosts []facts.Import, host, imp facts.Import) int {
	if kinship(host, imp) == 0 && (p.isInGroup(host) || !p.adjoin(hosts[0], hosts[len(hosts)-1])) {
		return 1
	}
	return 0
}

// The origins of modules, in the order that files commonly list them.
const (
	system = iota
	plain
	hosted
	relative
)

func origin(imp facts.Import) int {
	first, _, hasFolders := strings.Cut(imp.Path, "/")
	switch {
	case imp.Flags&facts.System != 0:
		return system
	case strings.HasPrefix(imp.Path, "."):
		return relative
	case hasFolders && strings.Contains(first, "."):
		return hosted
	}
	return plain
}

// kinship is 0 for modules of different origins, and otherwise grows with the
// whole parts that their paths start with in common.
func kinship(a, b facts.Import) int {
	if origin(a) != origin(b) || (a.Flags^b.Flags)&facts.Reexported != 0 {
		return 0
	}
	parts := func(path string) []string {
		return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(`./:\`, r) })
	}
	left, right, shared := parts(a.Path), parts(b.Path), 0
	for shared < min(len(left), len(right)) && left[shared] == right[shared] {
		shared++
	}
	return 1 + shared
}
