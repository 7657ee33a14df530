package edit

import (
	"slices"

	"code-mcp/lexers/facts"
)

// An attempt is one reading of an edit.
type attempt func() (*change, error)

// firstThatWorks returns the first attempt that succeeds. If none does, the
// error is the first one's, since that was the likeliest reading.
func firstThatWorks(attempts ...attempt) (*change, error) {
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

// checkSound refuses a page whose symbols' spans cannot be trusted.
func (p *page) checkSound() error {
	if problem := p.problem(); problem != nil {
		return refuse("%s does not scan (line %d: %s), so a symbol's end is in doubt; edit it by line range or with old",
			p.Path, problem.Line, problem.Message)
	}
	return nil
}

// check refuses a change that breaks the file or disturbs a symbol that it did
// not touch. Nothing can be said about a file that was broken before.
func (t trail) check() error {
	before, after := t[0].before, t[len(t)-1].after
	if before == after || before.problem() != nil {
		return nil
	}
	if problem := after.problem(); problem != nil {
		return refuse("%s would no longer scan (line %d: %s)", after.Path, problem.Line, problem.Message)
	}
	survey := survey{t, before, after, t.written()}
	for i := range before.symbols() {
		if harm := survey.harmTo(before.symbol(i)); harm != "" {
			return refuse("%s:%s would %s", before.Path, before.symbol(i).Name, harm)
		}
	}
	return nil
}

// A survey compares the two ends of a trail.
type survey struct {
	trail
	before, after *page
	fresh         []span
}

// harmTo says what the changes would do to a symbol whose name they left, or "".
func (s survey) harmTo(old *facts.Symbol) string {
	at, kept := s.byteAt(old.NameAt)
	if !kept {
		return ""
	}
	i := s.after.symbolNamedAt(at, old.Kind)
	if i < 0 {
		if head := (span{Start: old.Head, End: old.HeadEnd}); s.before.bytes(head) != s.after.bytes(s.span(head)) && !old.Has(facts.Listed) {
			return ""
		}
		// An earlier assignment becomes a variable's declaration.
		if slices.ContainsFunc(s.after.symbols(), func(now facts.Symbol) bool { return now.Name == old.Name && holdsAny(s.fresh, now.NameAt) }) && !isBlock(old) {
			return ""
		}
		return "vanish"
	}
	now := s.after.symbol(i)
	if !s.sameParent(old, now) {
		return "become " + now.Name
	}
	if !s.sameEnd(old, now) {
		return "end elsewhere"
	}
	return ""
}

func (s survey) sameParent(old, now *facts.Symbol) bool {
	if old.Parent < 0 || now.Parent < 0 {
		return old.Parent == now.Parent
	}
	at, kept := s.byteAt(s.before.symbol(old.Parent).NameAt)
	return !kept || at == s.after.symbol(now.Parent).NameAt
}

// sameEnd reports whether a symbol ends where it did, or where the new text
// says: in that text, or early because a new symbol takes over the rest.
func (s survey) sameEnd(old, now *facts.Symbol) bool {
	last, kept := s.byteAt(old.End - 1)
	if !kept || now.End == last+1 || (old.Flags|now.Flags)&facts.Listed != 0 {
		return true
	}
	if now.End > last {
		return holdsAny(s.fresh, now.End-1)
	}
	return slices.ContainsFunc(s.after.symbols(), func(other facts.Symbol) bool {
		return other.End == last+1 && holdsAny(s.fresh, other.NameAt)
	})
}

// checkWhole is check for a change that deals in whole declarations, whose text
// must also not reach into the code that follows it.
func (c *change) checkWhole() error {
	if err := (trail{c}).check(); err != nil {
		return err
	}
	for _, s := range c.splices {
		next := c.before.nextCode(s.End)
		if to, kept := c.follow(next); kept && c.after.codeAt(to.Start) != c.before.codeAt(next) {
			return refuse("the text ends in a comment, which would take in the rest of line %d", c.before.lineAt(next))
		}
	}
	return nil
}

// checkDeclarations refuses text that was misread where it stands, or that
// ends in a decorator, which the next symbol would get.
func (c *change) checkDeclarations() error {
	for _, symbol := range c.after.symbols() {
		switch {
		case c.focus.Holds(symbol.Decorators) && symbol.NameAt >= c.focus.End && !symbol.Has(facts.Listed):
			return refuse("the end of the text would become part of %s", symbol.Name)
		case c.focus.Holds(symbol.NameAt) && c.after.isStrayKeyword(&symbol):
			return refuse("%q cannot start a declaration there", symbol.ShortName())
		}
	}
	return nil
}

// isStrayKeyword reports whether a symbol is only a keyword in the wrong place,
// as const is inside a group of constants.
func (p *page) isStrayKeyword(symbol *facts.Symbol) bool {
	name := symbol.ShortName()
	if isBlock(symbol) || symbol.Kind.IsCallable() || symbol.NameAt != symbol.Head || !p.Language.IsKeyword(name) || !isWordAt(p.Text, symbol.NameAt, name) {
		return false
	}
	next := p.nextCode(symbol.NameAt + len(name))
	return next < p.lineEnd(symbol.NameAt) && isWordByte(p.codeAt(next))
}
