package edit

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/internal/target"
	"code-mcp/lexers/facts"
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
	own := r.trail[r.first : r.last+1]
	before, after := own[0].before, own[len(own)-1].after
	if before == after || before.problem() != nil || after.problem() != nil {
		return nil
	}
	var concerns []concern
	var gone []string
	for i := range r.original.symbols() {
		was := r.trail[:r.first].symbol(i)
		if was < 0 {
			continue
		}
		old := before.symbol(was)
		if now := own.symbol(was); now >= 0 {
			notes, c := compare(before, after, old, after.symbol(now), own[len(own)-1].subject == now)
			if out.Notes = append(out.Notes, notes...); c.harm != unharmed {
				c.symbol = i
				concerns = append(concerns, c)
			}
			continue
		}
		if old.Has(facts.Nested) && !r.isTarget(i) || old.Parent >= 0 && own.symbol(old.Parent) < 0 {
			continue
		}
		if r.redeclares(old) {
			continue
		}
		if !r.deletes || !r.isTarget(i) {
			gone = append(gone, old.Name)
		}
		if !old.Has(facts.Prototype | facts.Reopens) {
			concerns = append(concerns, concern{i, removed, old.ShortName() + " is still used by"})
		}
	}
	if len(gone) > 0 {
		out.Notes = append(out.Notes, "removed "+some(gone))
	}
	out.Notes = append(out.Notes, r.duplicates()...)
	return concerns
}

func (r *record) isTarget(i int) bool {
	return r.Form == target.Symbol && r.seen == r.original && r.Index == i
}

// redeclares reports whether the batch has only moved a symbol within its file.
func (r *record) redeclares(old *facts.Symbol) bool {
	return countNamed(r.current(), old.Name) >= countNamed(r.original, old.Name) && !old.Has(facts.Prototype|facts.Reopens|facts.Accessor)
}

func countNamed(p *page, name string) int {
	count := 0
	for i := range p.symbols() {
		if symbol := p.symbol(i); symbol.Name == name && !symbol.Has(facts.Prototype|facts.Reopens|facts.Accessor) {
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
		name := c.after.symbol(i).Name
		count := countNamed(r.current(), name)
		note := fmt.Sprintf("%s is now declared %d times", name, count)
		if count > 1 && count > countNamed(c.before, name) && !slices.Contains(notes, note) {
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
