package edit

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A concern is a symbol whose users an edit may have broken.
type concern struct {
	// symbol is an index into the draft's original page.
	symbol int
	harm   harm
	// reason introduces the users.
	reason string
}

// A harm is what happened to a symbol that its users depend on.
type harm uint8

const (
	unharmed harm = iota
	resigned      // it has a new signature
	hidden        // it is no longer exported
	removed
)

// concerns notes in out what the edit did that the caller may not have meant,
// and returns the symbols whose users need a look.
func (r *record) concerns(out *Outcome) []concern {
	c := r.trail[r.last]
	if r.op == Import || c.before == c.after || c.before.problem() != nil || c.after.problem() != nil {
		return nil
	}
	var concerns []concern
	var gone []string
	for i := range c.before.symbols() {
		old := c.before.symbol(i)
		if !slices.ContainsFunc(c.splices, func(s splice) bool { return s.Start <= old.End && old.Start <= s.End }) {
			continue
		}
		var found concern
		if now := c.successor(i); now >= 0 {
			var notes []string
			notes, found = compare(c.before, c.after, old, c.after.symbol(now), c.subject == now)
			out.Notes = append(out.Notes, notes...)
		} else if r.isLoss(i) {
			if !r.deletes || !r.isTarget(i) {
				gone = append(gone, old.Name)
			}
			if !old.Has(facts.Prototype | facts.Reopens) {
				found = concern{harm: removed, reason: old.ShortName() + " is still used by"}
			}
		}
		if found.harm != unharmed {
			if found.symbol = r.originalOf(i); found.symbol >= 0 {
				concerns = append(concerns, found)
			}
		}
	}
	if len(gone) > 0 {
		out.Notes = append(out.Notes, "removed "+some(gone))
	}
	out.Notes = append(out.Notes, r.duplicates()...)
	return concerns
}

// isLoss reports whether a symbol that the edit removed is worth a word: it has
// not only moved, and is no mere part of a function or of another removed symbol.
func (r *record) isLoss(i int) bool {
	c := r.trail[r.last]
	old := c.before.symbol(i)
	isPart := old.Has(facts.Nested) && !r.isTarget(i) || old.Parent >= 0 && c.successor(old.Parent) < 0
	return !isPart && !r.redeclares(old)
}

// isTarget reports whether the edit named symbol i of the page before it.
func (r *record) isTarget(i int) bool { return r.Form == locate.Symbol && r.since.symbol(r.Index) == i }

// originalOf returns the symbol on disk that became symbol i of the page before
// the edit, or -1.
func (r *record) originalOf(i int) int {
	name := r.trail[r.last].before.symbol(i).ShortName()
	for j := range r.original.symbols() {
		if r.original.symbol(j).ShortName() == name && r.trail[:r.last].symbol(j) == i {
			return j
		}
	}
	return -1
}

// redeclares reports whether the batch has only moved a symbol within its file.
func (r *record) redeclares(old *facts.Symbol) bool {
	return countNamed(r.current(), old.Name, old.Kind) >= countNamed(r.trail[r.last].before, old.Name, old.Kind) && !old.Has(facts.Prototype|facts.Reopens|facts.Accessor)
}

// countNamed counts the definitions of a name, those of fields and of methods apart.
func countNamed(p *page, name string, kind facts.Kind) int {
	count := 0
	for i := range p.symbols() {
		if symbol := p.symbol(i); symbol.Name == name && (symbol.Kind == facts.Field) == (kind == facts.Field) && !symbol.Has(facts.Prototype|facts.Reopens|facts.Accessor) {
			count++
		}
	}
	return count
}

// duplicates notes the names that the edit declares once more, as a repeated
// insertion does. Overloads are as they should be, so this is no refusal.
func (r *record) duplicates() []string {
	c := r.trail[r.last]
	var notes []string
	for _, i := range c.after.declaredIn(c.focus) {
		name, kind := c.after.symbol(i).Name, c.after.symbol(i).Kind
		count := countNamed(r.current(), name, kind)
		note := fmt.Sprintf("%s is now declared %d times", name, count)
		if count > 1 && count > countNamed(c.before, name, kind) && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// compare returns what a symbol has lost, and why its users need a look, if
// they do. The edit's subject needs no naming.
func compare(before, after *page, old, now *facts.Symbol, isSubject bool) (notes []string, c concern) {
	if before.bytes(old.Span) == after.bytes(now.Span) {
		return nil, c
	}
	of := ""
	if !isSubject {
		of = " of " + now.Name
	}
	kept := after.decorators(now)
	for _, decorator := range before.decorators(old) {
		if !slices.ContainsFunc(kept, func(other string) bool { return sameDecorator(decorator, other) }) {
			notes = append(notes, "removed "+brief(before.format.Decode(decorator))+of)
		}
	}
	if before.hasDocstring(old) && !after.hasDocstring(now) {
		notes = append(notes, "removed the docstring"+of)
	}
	switch {
	case old.Has(facts.Exported) && !now.Has(facts.Exported):
		return append(notes, now.ShortName()+" is no longer exported"), concern{harm: hidden, reason: "used by"}
	case old.Kind.IsCallable() && !old.Has(facts.Nested) && before.signature(old) != after.signature(now):
		return notes, concern{harm: resigned, reason: "new signature" + of + "; callers"}
	}
	return notes, c
}

func (p *page) signature(symbol *facts.Symbol) string { return squeeze(symbol.Signature(p.Text)) }

// decorators splits a symbol's decorators or attributes.
func (p *page) decorators(symbol *facts.Symbol) []string {
	var all []string
	for start := p.nextCode(symbol.Decorators); start < symbol.Head; {
		end := start
		for depth := 0; end < symbol.Head && (depth > 0 || !strings.ContainsRune(blanks, rune(p.codeAt(end)))); end++ {
			depth += nesting(p.codeAt(end))
		}
		all = append(all, p.Text[start:end])
		start = p.nextCode(end)
	}
	return all
}

// sameDecorator reports whether other is old, perhaps with other arguments.
// Of a list in brackets, such as #[derive(A, B)], no word may be missing.
func sameDecorator(old, other string) bool {
	if strings.HasSuffix(old, "]") {
		words := func(text string) []string {
			return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) })
		}
		kept := words(other)
		return !slices.ContainsFunc(words(old), func(word string) bool { return !slices.Contains(kept, word) })
	}
	name, _, _ := strings.Cut(old, "(")
	otherName, _, _ := strings.Cut(other, "(")
	return name == otherName
}

// hasDocstring reports whether a block without brackets starts with a string.
func (p *page) hasDocstring(symbol *facts.Symbol) bool {
	if p.emptyBlock() == "" || !isBlock(symbol) {
		return false
	}
	return strings.HasPrefix(strings.TrimLeft(p.code()[p.nextCode(symbol.Body.Start):], "rRuU"), `"`)
}

// renamed returns the symbol that has the place of symbol i under another name,
// or -1.
func (c *change) renamed(i int) int {
	old := c.before.symbol(i)
	for _, j := range c.after.declaredIn(trail{c}.span(old.Span)) {
		if now := c.after.symbol(j); sameSort(old, now) && c.focus.Start <= now.NameAt+len(now.ShortName()) && now.NameAt <= c.focus.End {
			return j
		}
	}
	return -1
}

// some lists the first few names.
func some(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
