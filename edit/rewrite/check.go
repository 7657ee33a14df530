package rewrite

import (
	"slices"

	"code-mcp/lexers/facts"
)

// An attempt is one reading of an edit.
type attempt func() (*Change, error)

// firstThatWorks returns the first attempt that succeeds. If none does, the
// error is the first one's, since that was the likeliest reading.
func firstThatWorks(attempts ...attempt) (*Change, error) {
	var first error
	for _, try := range attempts {
		c, err := try()
		if err == nil {
			return c, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}

// CheckScans refuses a document whose symbols' spans cannot be trusted.
func (d *Document) CheckScans() error {
	if problem := d.Problem(); problem != nil {
		return refuse("%s does not scan (line %d: %s), so a symbol's end is in doubt; edit it by line range or with old",
			d.Path, problem.Line, problem.Message)
	}
	return nil
}

// A comparison is of the two ends of a history.
type comparison struct {
	History
	Before, After *Document
	// written are the parts of After that the changes wrote.
	written []span
}

// harmTo says what the changes would do to a symbol whose name they left, or "".
func (s comparison) harmTo(old *facts.Symbol) string {
	at, kept := s.Offset(old.NameAt)
	if !kept {
		return ""
	}
	i := s.After.symbolNamedAt(at, old.Kind)
	switch {
	case i < 0 && s.mayVanish(old):
		return ""
	case i < 0:
		return "vanish"
	case !s.sameParent(old, s.After.Symbol(i)):
		return "become " + s.After.Symbol(i).Name
	case !s.sameEnd(old, s.After.Symbol(i)):
		return "end elsewhere"
	}
	return ""
}

// mayVanish reports whether the changes mean a symbol to be none: they rewrite
// its head, or put an assignment above a variable's, which then declares it.
func (s comparison) mayVanish(old *facts.Symbol) bool {
	head := span{Start: old.Head, End: old.HeadEnd}
	if s.Before.Bytes(head) != s.After.Bytes(s.Span(head)) && !old.Has(facts.Listed) {
		return true
	}
	redeclares := func(now facts.Symbol) bool { return now.Name == old.Name && HoldsAny(s.written, now.NameAt) }
	return !isBlock(old) && slices.ContainsFunc(s.After.Symbols(), redeclares)
}

func (s comparison) sameParent(old, now *facts.Symbol) bool {
	if old.Parent < 0 || now.Parent < 0 {
		return old.Parent == now.Parent
	}
	at, kept := s.Offset(s.Before.Symbol(old.Parent).NameAt)
	return !kept || at == s.After.Symbol(now.Parent).NameAt
}

// sameEnd reports whether a symbol ends where it did, or where the new text
// says: in that text, or early because a new symbol takes over the rest.
func (s comparison) sameEnd(old, now *facts.Symbol) bool {
	last, kept := s.Offset(old.End - 1)
	if !kept || now.End == last+1 || (old.Flags|now.Flags)&facts.Listed != 0 {
		return true
	}
	if now.End > last {
		return HoldsAny(s.written, now.End-1)
	}
	return slices.ContainsFunc(s.After.Symbols(), func(other facts.Symbol) bool {
		return other.End == last+1 && HoldsAny(s.written, other.NameAt)
	})
}

// CheckWhole is check for a change that deals in whole declarations, whose text
// must also not reach into the code that follows it.
func (c *Change) CheckWhole() error {
	if err := (History{c}).Check(); err != nil {
		return err
	}
	for _, s := range c.Splices {
		next := c.Before.NextCode(s.End)
		if to, kept := c.follow(next); kept && c.After.CodeAt(to.Start) != c.Before.CodeAt(next) {
			return refuse("the text ends in a comment, which would take in the rest of line %d", c.Before.LineAt(next))
		}
	}
	return nil
}

// checkDeclarations refuses text that was misread where it stands, or that
// ends in a decorator, which the next symbol would get.
func (c *Change) checkDeclarations() error {
	for _, symbol := range c.After.Symbols() {
		switch {
		case c.Focus.Holds(symbol.Decorators) && symbol.NameAt >= c.Focus.End && !symbol.Has(facts.Listed):
			return refuse("the end of the text would become part of %s", symbol.Name)
		case c.Focus.Holds(symbol.NameAt) && c.runsOn(&symbol):
			return refuse("line %d would continue %s; end the text with a semicolon", c.After.LineAt(c.After.NextCode(c.Focus.End)), symbol.Name)
		case c.Focus.Holds(symbol.NameAt) && c.After.isStrayKeyword(&symbol):
			return refuse("%q cannot start a declaration there", symbol.ShortName())
		}
	}
	return nil
}

// runsOn reports whether a new declaration takes in the line below it, as one that
// starts with a bracket is where semicolons are optional.
func (c *Change) runsOn(symbol *facts.Symbol) bool {
	next := c.After.NextCode(c.Focus.End)
	return next < symbol.End && c.After.StartsLine(next) && c.After.isOpener(next) && !symbol.Has(facts.Listed)
}

// isStrayKeyword reports whether a symbol is only a keyword in the wrong place,
// as const is inside a group of constants.
func (d *Document) isStrayKeyword(symbol *facts.Symbol) bool {
	name := symbol.ShortName()
	if hasPrefix(symbol) {
		return false
	}
	if !d.Language.IsKeyword(name) || !IsWordAt(d.Text, symbol.NameAt, name) {
		return false
	}
	next := d.NextCode(symbol.NameAt + len(name))
	return next < d.LineEnd(symbol.NameAt) && IsWordByte(d.CodeAt(next))
}

// Check refuses changes that break the file or disturb a symbol that they did
// not touch. Nothing can be said about a file that was broken before.
func (h History) Check() error {
	before, after := h[0].Before, h[len(h)-1].After
	if before.Problem() != nil {
		return nil
	}
	if problem := after.Problem(); problem != nil {
		return refuse("%s would no longer scan (line %d: %s)", after.Path, problem.Line, problem.Message)
	}
	if after.isCodeless() { // a new heading or header is meant to take over what follows it
		return nil
	}
	ends := comparison{h, before, after, h.Written()}
	for i := range before.Symbols() {
		if harm := ends.harmTo(before.Symbol(i)); harm != "" {
			return refuse("%s:%s would %s", before.Path, before.Symbol(i).Name, harm)
		}
	}
	return nil
}
