package edit

import (
	"slices"
	"strings"

	"code-mcp/edit/imports"
	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/lexers/facts"
)

// tidy mends the imports and the format of the files that asked for it. It waits
// for the whole batch, since a later edit may declare or use a name. Each file is
// reported by the last of its steps.
func (b *batch) tidy() error {
	done := map[*workspace.Draft]bool{}
	for _, s := range slices.Backward(b.steps) {
		for _, d := range s.untidy {
			if done[d] {
				continue
			}
			done[d] = true
			notes, err := b.tidyFile(s, d)
			if err != nil {
				return err
			}
			if len(s.untidy) > 1 && len(notes) > 0 {
				notes = []string{b.PathOf(d.Real) + ": " + strings.Join(notes, ", ")}
			}
			s.notes = append(s.notes, notes...)
		}
	}
	return nil
}

func (b *batch) tidyFile(s *step, d *workspace.Draft) (notes []string, err error) {
	if notes, err = b.tidyImports(s, d); err != nil {
		return nil, err
	}
	c, err := d.Current().Reformat(d.Original, d.History.Written())
	switch {
	case err != nil:
		return append(notes, "not formatted: "+err.Error()), nil
	case c.Before == c.After || (rewrite.History{c}).Check() != nil:
		return notes, nil
	}
	if err := d.Add(c); err != nil {
		return nil, err
	}
	written := rewrite.History{c}.Written()
	s.decided = append(s.decided, decision{Draft: d, change: len(d.History) - 1, at: facts.Span{Start: written[0].Start, End: written[len(written)-1].End + 1}})
	return append(notes, "formatted"), nil
}

func (b *batch) tidyImports(s *step, d *workspace.Draft) ([]string, error) {
	first := len(d.History)
	notes, err := imports.Add(b.Workspace, d, d.CallerText())
	if err != nil {
		return nil, err
	}
	for i := first; i < len(d.History); i++ {
		s.decided = append(s.decided, decision{Draft: d, change: i, at: d.History[i].Focus})
	}
	dropped, err := imports.DropOrphans(d)
	if len(dropped) > 0 {
		notes = append(notes, "dropped the import of "+some(dropped))
	}
	return notes, err
}
