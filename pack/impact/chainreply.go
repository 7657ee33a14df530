package impact

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search/locate"
)

// maxLikelyChains is how many possible chains text shows without being asked to.
const maxLikelyChains = 5

// A chainReport is what one search for chains found.
type chainReport struct {
	*tracer
	match           locate.Match
	exact, possible []chain
}

// A link is one symbol of a chain, with the line that leads on from it. The
// last has the line that matches, or else that of its name.
type link struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Name     string `json:"name"`
	Text     string `json:"text,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

func (w *walker) answerChains(ctx context.Context, matches []locate.Match, budget reply.Budget) (reply.Reply, error) {
	var reports []*chainReport
	most := 0
	for _, match := range matches {
		if match.Form != locate.Symbol {
			return reply.Reply{}, fault.New(fault.BadArgument, "a chain starts at a symbol, and %s is none", match)
		}
		start, err := match.Decl(w.snapshot)
		if err != nil {
			return reply.Reply{}, err
		}
		r := &chainReport{match: match}
		if r.tracer, err = w.trace(ctx, start); err != nil {
			return reply.Reply{}, err
		}
		r.collect()
		reports, most = append(reports, r), max(most, len(r.exact)+len(r.possible))
	}
	return budget.Fit(most, func(keep int) reply.Reply {
		var text strings.Builder
		all := data{Chains: new([][]link)}
		for _, r := range reports {
			r.writeText(&text, keep)
			r.addData(&all, keep)
		}
		return reply.Reply{Text: text.String(), Data: all}
	}), nil
}

func (r *chainReport) collect() {
	find := r.chainsToGoals
	if r.Match != nil {
		find = r.chainsToLines
	}
	for _, c := range find() {
		if c.isExact() {
			r.exact = append(r.exact, c)
		} else {
			r.possible = append(r.possible, c)
		}
	}
	slices.SortStableFunc(r.possible, func(a, b chain) int { return a.guesses() - b.guesses() })
}

// first returns the first n chains, of which at most unasked are possible ones that nobody asked for.
func (r *chainReport) first(n, unasked int) (exact, possible []chain) {
	exact = r.exact[:min(n, len(r.exact))]
	possible = r.possible[:min(n-len(exact), len(r.possible))]
	if !r.Possible {
		// One guess upon another is hardly ever right.
		possible = slices.DeleteFunc(slices.Clone(possible[:min(unasked, len(possible))]), func(c chain) bool { return c.guesses() > 1 })
	}
	return exact, possible
}

func (r *chainReport) unseen() []string {
	var notes []string
	if r.isCut {
		notes = append(notes, fmt.Sprintf("what lies beyond depth %d", r.order[min(len(r.order)-1, maxReached)].depth))
	}
	if isAnswered := r.Match == nil && len(r.exact) > 0; isAnswered {
		return notes
	}
	// With their names, a reader can mostly tell that they lead nowhere of interest.
	if len(r.untold) > 0 {
		notes = append(notes, "calls on receivers of unknown type: "+someOf(r.untold))
	}
	if len(r.partial) > 0 {
		notes = append(notes, "only partly scanned: "+someOf(r.partial))
	}
	return notes
}

// someOf lists the first few different names, and counts the rest.
func someOf(names []string) string {
	const few = 10
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > few {
		names = append(names[:few], fmt.Sprintf("+%d", len(names)-few))
	}
	return strings.Join(names, " ")
}

func (r *chainReport) addData(all *data, keep int) {
	exact, possible := r.first(keep, 0)
	for _, c := range slices.Concat(exact, possible) {
		*all.Chains = append(*all.Chains, r.links(c))
	}
	all.Possible += len(r.possible)
	if all.Omitted += len(r.exact) - len(exact); r.Possible {
		all.Omitted += len(r.possible) - len(possible)
	}
	all.Unseen = append(all.Unseen, r.unseen()...)
}

func (r *chainReport) links(c chain) []link {
	linkOf := func(n *node) link {
		return link{Path: n.decl.File.Path, Line: n.decl.Symbol().Line, Name: n.decl.Symbol().Name}
	}
	links := []link{linkOf(c.start)}
	for i, step := range c.calls {
		links = append(links, linkOf(step.to))
		links[i+1].Possible = !step.exact
		switch {
		case isOverride(step.relation):
		case r.In:
			links[i+1].Line = step.line
		default:
			links[i].Line = step.line
		}
	}
	if c.line > 0 {
		links[len(links)-1].Line, links[len(links)-1].Text = c.line, c.text
	}
	return links
}

func (r *chainReport) writeText(out *strings.Builder, keep int) {
	exact, possible := r.first(keep, maxLikelyChains)
	out.WriteString(reply.Inline(r.heading()) + "\n")
	r.writeTree(out, slices.Concat(exact, possible), 0)
	out.WriteString(reply.More(len(r.exact)-len(exact), "chains"))
	out.WriteString(reply.More(len(r.possible)-len(possible), "possible chains"))
	if notes := r.unseen(); len(notes) > 0 {
		out.WriteString("not seen: " + strings.Join(notes, "; ") + "\n")
	}
}

func (r *chainReport) heading() string {
	goal := "matching lines"
	if r.Match == nil {
		goal = r.To[0].String()
		if len(r.To) > 1 {
			goal += fmt.Sprintf(" or %d more", len(r.To)-1)
		}
	}
	if len(r.exact)+len(r.possible) == 0 {
		return fmt.Sprintf("no chain from %s to %s; %s followed", r.match, goal, count(len(r.order), "symbol"))
	}
	heading := fmt.Sprintf("%s has %s to %s", r.match, count(len(r.exact), "chain"), goal)
	if len(r.possible) > 0 {
		heading += fmt.Sprintf("; %d possible", len(r.possible))
	}
	return heading
}

// writeTree prints chains that share their first calls, each call once. A line
// begins with its number in the file of the symbol that it stands under:
//
//	64 → Store.save store.go
//	 190 UPDATE users SET
func (r *chainReport) writeTree(out *strings.Builder, chains []chain, depth int) {
	indent := strings.Repeat(" ", depth)
	var calls []*call
	through := map[*call][]chain{}
	for _, c := range chains {
		switch {
		case depth < len(c.calls):
			next := c.calls[depth]
			if through[next] == nil {
				calls = append(calls, next)
			}
			through[next] = append(through[next], c)
		case c.line > 0:
			fmt.Fprintf(out, "%s%d %s\n", indent, c.line, reply.Inline(c.text))
		}
	}
	for _, next := range calls {
		out.WriteString(indent + reply.Inline(r.callText(next)) + "\n")
		r.writeTree(out, through[next], depth+1)
	}
}

func (r *chainReport) callText(c *call) string {
	name, file := c.to.decl.Symbol().Name, c.to.decl.File.Path
	if c.to.decl.File == c.from.decl.File {
		file = ""
	}
	var text string
	switch {
	case isOverride(c.relation):
		text = join("as "+name, " ", file)
	case r.In:
		text = fmt.Sprintf("← %s %s", name, join(file, ":", fmt.Sprint(c.line)))
	default:
		text = join(fmt.Sprintf("%d → %s", c.line, name), " ", file)
	}
	if !c.exact {
		text += " (possible)"
	}
	return text
}

func (c chain) guesses() (n int) {
	for _, step := range c.calls {
		if !step.exact {
			n++
		}
	}
	return n
}
