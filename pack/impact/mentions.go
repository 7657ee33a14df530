package impact

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/pack/mention"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// maxQuoted is how many files with mentions show a line's text, unless all
// were asked for. The first few do so before any reference does.
const fewQuoted, maxQuoted = 3, 10

// addMentions finds what names the target and is not among its users. A
// template's possible use that was not listed counts too, so that it is named.
func (w *walker) addMentions(ctx context.Context, r *report, target index.Decl, users []graph.Reference) error {
	found, err := w.graph.Sightings(ctx, target, users)
	listed := map[place]bool{}
	for _, row := range r.rows {
		listed[place{file: row.shown.file, line: row.Line}] = true
	}
	var unlisted []graph.Mention
	for _, ref := range users {
		line := place{file: ref.File, line: ref.Line}
		if listed[line] || ref.File.Test || !lexers.IsTemplate(ref.File.Path) {
			continue
		}
		if source, err := w.snapshot.Source(ref.File); err == nil && ref.At+len(ref.Name) <= len(source.Text) {
			listed[line] = true
			unlisted = append(unlisted, graph.Mention{Occurrence: graph.Occurrence{File: ref.File, Source: source, Name: ref.Name, At: ref.At}, Likely: true})
		}
	}
	owner := target.Symbol().OwnerName()
	slices.SortStableFunc(unlisted, func(a, b graph.Mention) int { return compareBools(!a.Resembles(owner), !b.Resembles(owner)) })
	found.Mentions = append(unlisted, found.Mentions...)
	if r.mentions = mention.New(found, owner); found.Unsearched > 0 {
		r.unseen = append(r.unseen, "strings in the "+count(found.Unsearched, "file")+" of code that have this word")
	}
	return err
}

// walkData reports on a symbol that the index does not hold, such as a key. Only text names it.
func (w *walker) walkData(ctx context.Context, r *report) error {
	file := r.match.Source.Facts()
	if !graph.IsNamedByText(file, r.match.Index) {
		_, refusal := r.match.Decl(w.snapshot)
		return refusal
	}
	if r.out {
		return nil
	}
	found, err := w.graph.Namers(ctx, r.match.Path, file, r.match.Index, nil)
	if r.mentions = mention.New(found, ""); r.mentions.Likely == 0 {
		r.unseen = []string{"code that computes the key, or reads what holds it as a whole"}
	}
	return err
}

// absorb lets the report on a key stand for the same key in another file, which would
// get the same list again, and reports whether it does.
func (r *report) absorb(key locate.Match) bool {
	isKey := func(m locate.Match) bool { return m.Form == locate.Symbol && m.Symbol().Kind == facts.DataKey }
	switch {
	case !isKey(key) || !isKey(r.match):
		return false
	case r.mentions.HasLikely(key.Path, key.Symbol().Line):
		return true
	case key.Symbol().Name != r.match.Symbol().Name:
		return false
	}
	r.twins = append(r.twins, fmt.Sprintf("%s:%d", key.Path, key.Symbol().Line))
	return true
}

// Undeclared answers for a setting or a variable of the environment that no
// file declares. It reports false if no code names it as one.
func Undeclared(ctx context.Context, snapshot *index.Snapshot, name string, budget reply.Budget) (reply.Reply, bool, error) {
	found, err := graph.New(snapshot).Undeclared(ctx, name)
	list := mention.New(found, "")
	if err != nil || list.Len() == 0 {
		return reply.Reply{}, false, err
	}
	return budget.Fit(list.Worth, func(named int) reply.Reply {
		all := data{Prose: list.Prose}
		all.Mentions, all.MoreMentions = list.Items(named)
		return reply.Reply{Text: reply.Inline(name) + " is declared nowhere\n" + list.Text(named, named), Data: all}
	}), true, nil
}
