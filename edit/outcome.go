package edit

import (
	"fmt"
	"slices"

	"code-mcp/edit/refactor"
	"code-mcp/edit/workspace"
	"code-mcp/internal/textfile"
	"code-mcp/search/locate"
)

func (b *batch) result() *Result {
	result := &Result{}
	users := &userSearch{batch: b}
	for _, s := range b.steps {
		var out Outcome
		switch {
		case s.plan != nil:
			out = outcomeOf(s.plan)
		case s.counts:
			out = b.countPlaces(s.files)
		default:
			out = s.files[0].outcome()
		}
		decided := s.decided
		for _, file := range s.files {
			for _, broken := range file.report(&out) {
				users.report(file.Draft, broken, &out)
			}
			decided = append(decided, file.decided...)
		}
		out.Path, out.Notes, out.Lines = b.PathOf(out.Path), append(out.Notes, s.notes...), b.linesOf(decided)
		result.Outcomes = append(result.Outcomes, out)
	}
	return result
}

// outcome says what the edit did, and where. A deletion is where its target was.
func (e *fileEdit) outcome() Outcome {
	out := locateChange(e.Draft, e.last)
	if was := e.deleted; was != nil {
		out = Outcome{Path: out.Path, Notes: out.Notes, Name: was.Name, Selector: was.Name, StartLine: was.StartLine, EndLine: was.EndLine}
	}
	out.Verb = e.verb
	return out
}

// outcomeOf says how far a refactoring went.
func outcomeOf(plan *refactor.Plan) Outcome {
	out := Outcome{Path: plan.Path}
	if plan.Change != nil {
		out = locateChange(plan.Draft, slices.Index(plan.Draft.History, plan.Change))
	}
	if out.Verb = plan.Verb; plan.Files == 0 {
		return out
	}
	if plan.Left != nil {
		out.Followups = plan.Left()
	}
	verdict := "complete"
	if out.Incomplete = len(out.Followups)+len(plan.Doubts) > 0; out.Incomplete {
		verdict = "incomplete"
	}
	summary := fmt.Sprintf("%s in %s; %s", count(plan.Places, "place"), count(plan.Files, "file"), verdict)
	out.Notes = slices.Concat(out.Notes, []string{summary}, plan.Doubts)
	return out
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// locateChange says where change i of a draft lies now that the whole batch is made.
func locateChange(d *workspace.Draft, i int) Outcome {
	c, later, final := d.History[i], d.History[i+1:], d.Current()
	out := Outcome{Path: d.Original.Path, Notes: c.Notes}
	if problem := final.Problem(); problem != nil && len(later) == 0 && d.IsModified() {
		out.Notes = append(out.Notes, fmt.Sprintf("the file still does not scan (line %d: %s)", problem.Line, problem.Message))
	}
	if i := later.Symbol(c.Subject); i >= 0 {
		symbol := final.Symbol(i)
		out.Name, out.Selector = symbol.Name, locate.Name(final.Deep(), i)
		out.StartLine, out.EndLine, out.Hash = symbol.StartLine, symbol.EndLine, textfile.Hash(final.Bytes(symbol.Span))
		return out
	}
	at := later.Span(c.Focus)
	lines := textfile.NewLines(final.Text)
	out.StartLine, out.EndLine = lines.At(at.Start), lines.At(at.End)
	out.Hash = textfile.Hash(final.Text[lines.Start(out.StartLine):lines.End(out.EndLine)])
	return out
}
