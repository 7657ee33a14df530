package search

import (
	"cmp"
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/search/grep"
)

// Matches are all the lines that match a pattern. They are counted at once, and
// read only as far as they are asked for.
type Matches struct {
	// Files are those with a match: code, then other text, then tests, then what
	// a program wrote.
	Files []grep.Count
	// Skipped are the files that were not searched.
	Skipped []grep.Count
	Total   int

	query   Query
	pattern *grep.Pattern
	scope   scope
}

// Grep finds the lines that match a pattern. Of the query, only Path, Kinds and
// Tests count.
func Grep(ctx context.Context, snapshot *index.Snapshot, pattern *grep.Pattern, q Query) (*Matches, error) {
	within, err := newScope(snapshot, q.Path)
	if err != nil {
		return nil, err
	}
	return within.grep(ctx, pattern, q)
}

func (s scope) grep(ctx context.Context, pattern *grep.Pattern, q Query) (*Matches, error) {
	counts, err := pattern.Search(ctx, s.snapshot, func(f *index.File) bool { return s.inScope(f.Path) })
	if err != nil {
		return nil, err
	}
	m := &Matches{query: q, pattern: pattern, scope: s}
	for _, count := range counts {
		if count.Skipped != "" {
			m.Skipped = append(m.Skipped, count)
			continue
		}
		if len(q.Kinds) > 0 {
			_, lines := m.Read(ctx, count.File, count.Lines)
			count.Lines = len(lines)
		}
		if count.Lines > 0 {
			m.Files, m.Total = append(m.Files, count), m.Total+count.Lines
		}
	}
	slices.SortStableFunc(m.Files, func(a, b grep.Count) int { return cmp.Compare(q.order(a.File), q.order(b.File)) })
	return m, ctx.Err()
}

// order is lower for the files whose lines are likelier to be wanted.
func (q Query) order(f *index.File) int {
	switch {
	case f.Test && q.Tests:
		return 0
	case f.Generated || f.Skipped != "":
		return 4
	case f.Test:
		return 3
	case f.Language == "":
		return 2
	}
	return 1
}

// Read returns one of the Files with its first matching lines, up to limit.
func (m *Matches) Read(ctx context.Context, f *index.File, limit int) (file *File, lines []Line) {
	file = m.scope.open(f)
	for found := range m.pattern.Lines(ctx, file.text) {
		if len(lines) == limit {
			break
		}
		if line := file.place(found); m.query.wantsKind(line.Symbol) {
			lines = append(lines, line)
		}
	}
	return file, lines
}
