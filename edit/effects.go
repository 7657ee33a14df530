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
	directives := before.Conventions().Directives
	for _, line := range before.Directives(old) {
		isSame := func(other string) bool { return directives.In(other) == directives.In(line) }
		staysInFile := directives.OfFile(line) && strings.Contains(after.Text, line)
		if !staysInFile && !slices.ContainsFunc(after.Directives(now), isSame) {
			notes = append(notes, "removed "+rewrite.Brief(before.Format.Decode(line))+of)
		}
	}
	if before.HasDocstring(old) && !after.HasDocstring(now) {
		notes = append(notes, "removed the docstring"+of)
	}
	switch {
	case old.Has(facts.Exported) && !now.Has(facts.Exported):
		return append(notes, now.ShortName()+" is no longer exported"), breakage{harm: hidden, reason: "used by"}
	case old.Kind.IsCallable() && !old.Has(facts.Nested) && signatureOf(before, old, len(old.Params)) != signatureOf(after, now, len(old.Params)):
		return notes, breakage{harm: newSignature, reason: "new signature" + of + "; callers"}
	}
	return notes, c
}

// signatureOf returns what a call with the first few parameters depends on. It leaves
// out the optional ones after those, and how a typed parameter is taken apart.
func signatureOf(doc *rewrite.Document, symbol *facts.Symbol, given int) string {
	list := doc.Deep().Detail.ParamsOf(symbol)
	if list == nil || symbol.Summary != "" || list.Inside.Start < symbol.Head || list.Inside.End > symbol.HeadEnd {
		return rewrite.Squeeze(symbol.Signature(doc.Text))
	}
	parts := []string{doc.Text[symbol.Head:list.Inside.Start]}
	for _, item := range list.Items {
		hasParam := item.Index >= 0 && item.Index < len(symbol.Params)
		switch {
		case hasParam && item.Index >= given && symbol.Params[item.Index].Optional:
		case hasParam && symbol.Params[item.Index].Type != nil && strings.HasPrefix(doc.Bytes(item.Name), "{"):
			parts = append(parts, doc.Text[item.Name.End:item.End])
		default:
			parts = append(parts, doc.Bytes(item.Span))
		}
	}
	return rewrite.Squeeze(strings.Join(append(parts, doc.Text[list.Inside.End:symbol.HeadEnd]), ","))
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

// An effect is something that an edit did and its caller may not have meant.
type effect struct {
	note string
	// gone is the name of a symbol that went without being asked to.
	gone string
	breakage
	// tally is set if the effect depends on how the whole batch leaves the file.
	tally *tally
}

// A tally is how often a file defined a name before an edit.
type tally struct {
	name  string
	kind  facts.Kind
	count int
	// isNew is set if the edit defined it, and not if it removed it.
	isNew bool
}

func tallyOf(before *rewrite.Document, symbol *facts.Symbol, isNew bool) *tally {
	return &tally{strings.Clone(symbol.Name), symbol.Kind, before.CountNamed(symbol.Name, symbol.Kind), isNew}
}

// effects returns those of the draft's latest change, which a request made.
func (s target) effects(r request) (effects []effect) {
	c := s.History[len(s.History)-1]
	if r.op == Import || c.Before.Problem() != nil || c.After.Problem() != nil {
		return nil
	}
	for i := range c.Before.Symbols() {
		old := c.Before.Symbol(i)
		if !c.Touches(old.Span) {
			continue
		}
		var e effect
		if now := c.Successor(i); now >= 0 {
			var notes []string
			notes, e.breakage = compare(c.Before, c.After, old, c.After.Symbol(now), c.Subject == now)
			for _, note := range notes {
				effects = append(effects, effect{note: note})
			}
		} else {
			e = s.loss(r, c, i)
		}
		if e.harm != unharmed {
			e.symbol = s.originalOf(old, i)
		}
		effects = append(effects, e)
	}
	for _, i := range c.After.DeclaredIn(c.Focus) {
		if c.After.MayRepeat(i) {
			continue
		}
		if r.everywhere == nil || rewrite.HoldsAny(rewrite.History{c}.Written(), c.After.Symbol(i).NameAt) {
			effects = append(effects, effect{tally: tallyOf(c.Before, c.After.Symbol(i), true)})
		}
	}
	return effects
}

// loss returns the effect of removing symbol i. A mere part of a function, or of
// another removed symbol, is not worth a word.
func (s target) loss(r request, c *rewrite.Change, i int) (e effect) {
	old := c.Before.Symbol(i)
	isTarget := s.Form == locate.Symbol && s.since.Symbol(s.Index) == i
	isLocal := old.Has(facts.Nested) && !isTarget
	goesWithParent := old.Parent >= 0 && c.Successor(old.Parent) < 0
	if isLocal || goesWithParent {
		return e
	}
	if !r.deletesTarget() || !isTarget {
		e.gone = strings.Clone(old.Name)
	}
	isCode := c.Before.Language.IsIndexed() && old.Kind != facts.Section
	mayBeNamed := isCode || old.Kind == facts.DataKey
	if mayBeNamed && !old.Has(facts.Prototype|facts.Reopens) {
		e.breakage = breakage{harm: removed, reason: old.ShortName() + " is still used by"}
	}
	if !old.Has(rewrite.Repeatable) {
		e.tally = tallyOf(c.Before, old, false)
	}
	return e
}

// originalOf returns the symbol on disk that became old, which is symbol i of the
// document before the latest change, or -1.
func (s target) originalOf(old *facts.Symbol, i int) int {
	for j := range s.Original.Symbols() {
		if s.Original.Symbol(j).ShortName() == old.ShortName() && s.History[:len(s.History)-1].Symbol(j) == i {
			return j
		}
	}
	return -1
}

// report notes in out the effects that outlast the batch, and returns the symbols
// whose users need a look.
func (e *fileEdit) report(out *Outcome) (broken []breakage) {
	var gone, repeats []string
	for _, effect := range e.effects {
		if t := effect.tally; t != nil {
			count := e.Current().CountNamed(t.name, t.kind)
			// Overloads are as they should be, so a repeat is no refusal.
			if note := fmt.Sprintf("%s is now declared %d times", t.name, count); t.isNew && count > max(1, t.count) && !slices.Contains(repeats, note) {
				repeats = append(repeats, note)
			}
			if hasOnlyMoved := count >= t.count; hasOnlyMoved {
				continue
			}
		}
		if effect.note != "" {
			out.Notes = append(out.Notes, effect.note)
		}
		if effect.gone != "" {
			gone = append(gone, effect.gone)
		}
		if effect.harm != unharmed && effect.symbol >= 0 {
			broken = append(broken, effect.breakage)
		}
	}
	if len(gone) > 0 {
		out.Notes = append(out.Notes, "removed "+some(gone))
	}
	out.Notes = append(out.Notes, repeats...)
	return broken
}
