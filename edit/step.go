package edit

import (
	"code-mcp/edit/refactor"
	"code-mcp/edit/rewrite"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A step is one edit of a batch, once it is made.
type step struct {
	target
	op Op
	// first and last are the indexes of its changes in the draft's history.
	first, last int
	deletes     bool
	// plan is set for a refactoring, and then stands for all but target and op.
	plan *refactor.Plan
}

// make applies a request that changes one file.
func (s *step) make(r request) (err error) {
	if r.text, err = s.Original.Format.Encode(r.text); err != nil {
		return refuse("%s: %w", s.Path, err)
	}
	changes, err := s.changes(r)
	if err != nil {
		return err
	}
	s.first, s.last = len(s.History), len(s.History)+len(changes)-1
	s.deletes = r.op == Delete && r.old == ""
	return s.Add(changes...)
}

// changes returns what a request does to the current document: at least one change.
func (s target) changes(r request) (rewrite.History, error) {
	doc := s.Current()
	if r.op == Import {
		return doc.EditImports(r.old, r.text)
	}
	at, symbol, err := s.now(r)
	if err != nil {
		return nil, err
	}
	var c *rewrite.Change
	switch {
	case r.old != "":
		c, err = s.changePart(r, at, symbol)
	case s.Form == locate.Symbol:
		c, err = s.changeSymbol(r, symbol)
	case s.Form == locate.Lines:
		c, err = s.changeLines(r, at)
	default:
		c, err = s.changeFile(r)
	}
	return rewrite.History{c}, err
}

func (s target) changePart(r request, at facts.Span, symbol int) (*rewrite.Change, error) {
	doc := s.Current()
	if doc.StartsLine(at.Start) { // as a slice shows it
		at.Start = doc.LineStart(at.Start)
	}
	if s.Form == locate.Lines { // old may end with the last line's ending
		at.End = doc.NextLine(at.End)
	}
	c, err := doc.ReplaceOld(at, r.old, r.text, s.String())
	if err != nil || symbol < 0 {
		return c, err
	}
	if c.Subject = c.Successor(symbol); c.Subject < 0 {
		c.Subject = c.Renamed(symbol)
	}
	if c.Subject < 0 && doc.Problem() == nil && c.After.Problem() == nil {
		return nil, refuse("%s would no longer be a declaration", doc.Symbol(symbol).Name)
	}
	return c, nil
}

func (s target) changeSymbol(r request, symbol int) (*rewrite.Change, error) {
	doc := s.Current()
	switch r.op {
	case Delete:
		return doc.DeleteSymbol(symbol)
	case Append:
		return doc.AppendToSymbol(symbol, r.text)
	case Before, After:
		return doc.InsertBeside(symbol, r.text, r.op == After)
	}
	return doc.ReplaceSymbol(symbol, r.text)
}

func (s target) changeLines(r request, lines facts.Span) (*rewrite.Change, error) {
	doc := s.Current()
	switch r.op {
	case Delete:
		return doc.DeleteLines(lines), nil
	case Before, After, Append:
		return doc.InsertLines(lines, r.text, r.op != Before), nil
	}
	c := doc.ReplaceLines(lines, r.text)
	if _, wasImport := doc.ImportStartingOn(lines); wasImport && s.Pointed && r.text != "" {
		if _, isImport := c.After.ImportStartingOn(c.Focus); !isImport {
			return nil, refuse("the text is not an import; to put other code there, give the lines as a range")
		}
	}
	return c, nil
}

func (s target) changeFile(r request) (*rewrite.Change, error) {
	doc := s.Current()
	fillsEmptyFile := doc.Text == "" && r.op != Delete
	switch {
	case r.op == Append || r.op == After || fillsEmptyFile:
		return doc.AppendToFile(r.text)
	case r.op == Before:
		return doc.InsertLines(facts.Span{Start: doc.LineStart(0)}, r.text, false), nil
	}
	return nil, refuse("%s would %s the whole file; name a symbol, give old, or give all its lines as %s:1-%d", s.Path, r.op, s.Path, s.EndLine)
}
