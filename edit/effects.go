package edit

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A breakage is a symbol whose users an edit may have broken.
type breakage struct {
	// symbol is an index into the draft's original document.
	symbol int
	harm   harm
	// reason introduces the users.
	reason string
}

// A harm is what happened to a symbol that its users depend on.
type harm uint8

const (
	unharmed     harm = iota
	newSignature      // it has a new signature
	hidden            // it is no longer exported
	removed
)

// breakages notes in out what the edit did that the caller may not have meant,
// and returns the symbols whose users need a look.
func (s *step) breakages(out *Outcome) []breakage {
	c := s.History[s.last]
	if s.op == Import || c.Before.Problem() != nil || c.After.Problem() != nil {
		return nil
	}
	var breakages []breakage
	var gone []string
	for i := range c.Before.Symbols() {
		old := c.Before.Symbol(i)
		if !slices.ContainsFunc(c.Splices, func(at rewrite.Splice) bool { return at.Start <= old.End && old.Start <= at.End }) {
			continue
		}
		var found breakage
		if now := c.Successor(i); now >= 0 {
			var notes []string
			notes, found = compare(c.Before, c.After, old, c.After.Symbol(now), c.Subject == now)
			out.Notes = append(out.Notes, notes...)
		} else if s.isLoss(i) {
			if !s.deletes || !s.isTarget(i) {
				gone = append(gone, old.Name)
			}
			if !old.Has(facts.Prototype | facts.Reopens) {
				found = breakage{harm: removed, reason: old.ShortName() + " is still used by"}
			}
		}
		if found.harm != unharmed {
			if found.symbol = s.originalOf(i); found.symbol >= 0 {
				breakages = append(breakages, found)
			}
		}
	}
	if len(gone) > 0 {
		out.Notes = append(out.Notes, "removed "+some(gone))
	}
	out.Notes = append(out.Notes, s.duplicates()...)
	return breakages
}

// isLoss reports whether a symbol that the edit removed is worth a word: it has
// not only moved, and is no mere part of a function or of another removed symbol.
func (s *step) isLoss(i int) bool {
	c := s.History[s.last]
	old := c.Before.Symbol(i)
	isLocal := old.Has(facts.Nested) && !s.isTarget(i)
	goesWithParent := old.Parent >= 0 && c.Successor(old.Parent) < 0
	return !isLocal && !goesWithParent && !s.redeclares(old)
}

// isTarget reports whether the edit named symbol i of the document before it.
func (s *step) isTarget(i int) bool { return s.Form == locate.Symbol && s.since.Symbol(s.Index) == i }

// originalOf returns the symbol on disk that became symbol i of the document before
// the edit, or -1.
func (s *step) originalOf(i int) int {
	name := s.History[s.last].Before.Symbol(i).ShortName()
	for j := range s.Original.Symbols() {
		if s.Original.Symbol(j).ShortName() == name && s.History[:s.last].Symbol(j) == i {
			return j
		}
	}
	return -1
}

// redeclares reports whether the batch has only moved a symbol within its file.
func (s *step) redeclares(old *facts.Symbol) bool {
	before := s.History[s.last].Before
	return !old.Has(rewrite.Repeatable) && s.Current().CountNamed(old.Name, old.Kind) >= before.CountNamed(old.Name, old.Kind)
}

// duplicates notes the names that the edit declares once more, as a repeated
// insertion does. Overloads are as they should be, so this is no refusal.
func (s *step) duplicates() []string {
	c := s.History[s.last]
	var notes []string
	for _, i := range c.After.DeclaredIn(c.Focus) {
		name, kind := c.After.Symbol(i).Name, c.After.Symbol(i).Kind
		count := s.Current().CountNamed(name, kind)
		note := fmt.Sprintf("%s is now declared %d times", name, count)
		if count > 1 && count > c.Before.CountNamed(name, kind) && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// compare returns what a symbol has lost, and why its users need a look, if
// they do. The edit's subject needs no naming.
func compare(before, after *rewrite.Document, old, now *facts.Symbol, isSubject bool) (notes []string, c breakage) {
	if before.Bytes(old.Span) == after.Bytes(now.Span) {
		return nil, c
	}
	of := ""
	if !isSubject {
		of = " of " + now.Name
	}
	kept := after.Decorators(now)
	for _, decorator := range before.Decorators(old) {
		if !slices.ContainsFunc(kept, func(other string) bool { return sameDecorator(decorator, other) }) {
			notes = append(notes, "removed "+rewrite.Brief(before.Format.Decode(decorator))+of)
		}
	}
	if before.HasDocstring(old) && !after.HasDocstring(now) {
		notes = append(notes, "removed the docstring"+of)
	}
	switch {
	case old.Has(facts.Exported) && !now.Has(facts.Exported):
		return append(notes, now.ShortName()+" is no longer exported"), breakage{harm: hidden, reason: "used by"}
	case old.Kind.IsCallable() && !old.Has(facts.Nested) && signatureOf(before, old) != signatureOf(after, now):
		return notes, breakage{harm: newSignature, reason: "new signature" + of + "; callers"}
	}
	return notes, c
}

func signatureOf(doc *rewrite.Document, symbol *facts.Symbol) string {
	return rewrite.Squeeze(symbol.Signature(doc.Text))
}

// sameDecorator reports whether other is old, perhaps with other arguments.
// Of a list in brackets, such as #[derive(A, B)], no word may be missing.
func sameDecorator(old, other string) bool {
	if strings.HasSuffix(old, "]") {
		words := func(text string) []string {
			return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !rewrite.IsWordByte(byte(r)) })
		}
		kept := words(other)
		return !slices.ContainsFunc(words(old), func(word string) bool { return !slices.Contains(kept, word) })
	}
	name, _, _ := strings.Cut(old, "(")
	otherName, _, _ := strings.Cut(other, "(")
	return name == otherName
}

// some lists the first few names.
func some(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
