package edit

import (
	"fmt"

	"code-mcp/internal/textfile"
	"code-mcp/search/locate"
)

// A record is one edit of a batch, once it is made.
type record struct {
	site
	op Op
	// first and last are the indexes of its changes in the draft's trail.
	first, last int
	deletes     bool
	// renaming is nil for any other op.
	renaming *renaming
}

func (b *batch) result() *Result {
	result := &Result{}
	users := &userSearch{batch: b}
	for _, rec := range b.records {
		out := rec.outcome()
		if rec.renaming != nil {
			rec.renaming.report(&out)
		} else {
			for _, c := range rec.concerns(&out) {
				users.report(rec.draft, c, &out)
			}
		}
		result.Outcomes = append(result.Outcomes, out)
	}
	return result
}

// outcome says where the edit lies now that the whole batch is made.
func (r *record) outcome() Outcome {
	c, later, final := r.trail[r.last], r.trail[r.last+1:], r.current()
	out := Outcome{Path: r.original.Path, Verb: r.verb(), Notes: c.notes}
	if problem := final.problem(); problem != nil && len(later) == 0 && r.modified() {
		out.Notes = append(out.Notes, fmt.Sprintf("the file still does not scan (line %d: %s)", problem.Line, problem.Message))
	}
	if r.deletes {
		if out.StartLine, out.EndLine = r.StartLine, r.seen.lineAt(r.extent().End); r.Form == locate.Symbol {
			out.Name, out.Selector = r.Symbol().Name, r.Symbol().Name
		}
		return out
	}
	if i := later.symbol(c.subject); i >= 0 {
		symbol := final.symbol(i)
		out.Name, out.Selector = symbol.Name, locate.Name(final.Deep(), i)
		out.StartLine, out.EndLine, out.Hash = symbol.StartLine, symbol.EndLine, textfile.Hash(final.bytes(symbol.Span))
		return out
	}
	at := later.span(c.focus)
	lines := textfile.NewLines(final.Text)
	out.StartLine, out.EndLine = lines.At(at.Start), lines.At(at.End)
	out.Hash = textfile.Hash(final.Text[lines.Start(out.StartLine):lines.End(out.EndLine)])
	return out
}

func (r *record) verb() string {
	before, after := r.trail[r.first].before, r.trail[r.last].after
	switch {
	case r.info == nil && r.first == 0:
		return "created"
	case before.Text == after.Text:
		return "unchanged"
	case r.deletes:
		return "deleted"
	case r.op == Rename:
		return "renamed"
	case r.op == Import:
		return "imports changed"
	case r.op == Replace || r.op == Delete:
		return "replaced"
	}
	return "added"
}
