package edit

import (
	"strings"

	"code-mcp/edit/refactor"
	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A step is one edit of a batch, once it is made. It holds no document, so that a
// long batch needs no more memory than a short one.
type step struct {
	// plan is set for a refactoring, and files for any other edit. Only a
	// replacement in a folder has several.
	plan  *refactor.Plan
	files []*fileEdit
	// counts is set if the outcome is a count of places.
	counts bool
	// untidy are the drafts to tidy once the whole batch is made.
	untidy []*workspace.Draft
	// notes and decided are what happened beside the edit itself.
	notes   []string
	decided []decision
}

// A fileEdit is what a step did to one file.
type fileEdit struct {
	*workspace.Draft
	// last is the index of its last change in the draft's history.
	last int
	verb string
	// deleted is where the target of a deletion was, or nil.
	deleted *Outcome
	effects []effect
	decided []decision
	// inWords counts the places that are only a part of a word.
	inWords int
}

// make applies a request that changes one file.
func (s target) make(r request) (_ *fileEdit, err error) {
	if r.text, err = s.Original.Format.Encode(r.text); err != nil {
		return nil, refuse("%s: %w", s.Path, err)
	}
	changes, err := s.changes(r)
	if err != nil {
		return nil, err
	}
	first := len(s.History)
	if err := s.Add(changes...); err != nil {
		return nil, err
	}
	made := &fileEdit{Draft: s.Draft, last: len(s.History) - 1, verb: s.verb(r, changes), effects: s.effects(r)}
	if r.deletesTarget() {
		made.deleted = &Outcome{StartLine: s.StartLine, EndLine: s.seen.LineAt(s.extent().End)}
		if s.Form == locate.Symbol {
			made.deleted.Name = strings.Clone(s.Symbol().Name)
		}
	}
	for i := range changes {
		made.noteDecisions(s, r, first+i)
	}
	return made, nil
}

func (s target) verb(r request, changes rewrite.History) string {
	switch {
	case s.IsNew() && len(changes) == len(s.History):
		return "created"
	case changes[0].Before.Text == s.Current().Text:
		return "unchanged"
	case r.deletesTarget():
		return "deleted"
	case r.op == Import:
		return "imports changed"
	case r.op == Replace || r.op == Delete:
		return "replaced"
	}
	return "added"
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
	var c *rewrite.Change
	var err error
	if r.everywhere != nil {
		c, err = doc.ReplaceAll(at, *r.everywhere, s.String())
	} else {
		c, err = doc.ReplaceOld(at, r.old, r.text, s.String())
	}
	if err != nil || symbol < 0 {
		return c, err
	}
	if c.Subject = c.Successor(symbol); c.Subject < 0 {
		c.Subject = c.Renamed(symbol)
	}
	if c.Subject < 0 && doc.Language.IsIndexed() && doc.Problem() == nil && c.After.Problem() == nil {
		return nil, refuse("%s would no longer be a declaration", doc.Symbol(symbol).Name)
	}
	return c, nil
}

func (s target) changeSymbol(r request, symbol int) (*rewrite.Change, error) {
	doc := s.Current().EditorOf(symbol)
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
		return doc.EditorOf(-1).AppendToFile(r.text)
	case r.op == Before:
		return doc.InsertLines(facts.Span{Start: doc.LineStart(0)}, r.text, false), nil
	}
	return nil, refuse("%s would %s the whole file; name a symbol, give old, or give all its lines as %s:1-%d", s.Path, r.op, s.Path, s.EndLine)
}
