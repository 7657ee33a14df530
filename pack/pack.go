package pack

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// The verdicts of a pack.
const (
	Packed     = "packed"      // the target and its neighbourhood
	Outlined   = "outline"     // the same, with segments in place of the source
	TargetOnly = "target_only" // the target alone
	ReadFile   = "read_file"   // only the users in other files: the file is the cheaper read
)

// minFileTokens is the cost of the smallest file that is worth a pack.
const minFileTokens = 300

// Options shape a pack.
type Options struct {
	// Segment picks one segment of a large symbol.
	Segment int
	// Force answers even when reading the file is cheaper.
	Force bool
	// Snapshot gives the fresh index.
	Snapshot func() (*index.Snapshot, error)
}

// Pack returns the matches of the target written as text, each with its
// neighbourhood, unless reading their files is cheaper. If several matches do
// not fit the budget, it lists them. The budget is read after Snapshot is
// called, which may add a notice to it.
func Pack(ctx context.Context, text string, matches []locate.Match, options Options, budget *reply.Budget) (reply.Reply, error) {
	excerpts, err := SliceOptions{Segment: options.Segment}.excerpts(matches)
	if err != nil {
		return reply.Reply{}, err
	}
	if len(excerpts) > 1 && budget.Tokens > 0 && leastTokens(excerpts) > budget.Tokens {
		return locate.ListReply(text, matches, *budget), nil
	}
	p := newPacker(excerpts)
	if err := p.gather(ctx, options); err != nil {
		return reply.Reply{}, err
	}
	// A dependency's file may be out of the caller's reach.
	isInReach := !slices.ContainsFunc(matches, func(m locate.Match) bool { return m.Dependency != "" })
	if isInReach && p.fileTokens < minFileTokens && !options.Force {
		return p.readFile(fmt.Sprintf("only %d tokens", p.fileTokens), *budget), nil
	}
	whole := p.reply(p.lines())
	cost, isCheaper := p.compare(whole, *budget)
	switch {
	case !isInReach:
	case !isCheaper && !options.Force:
		return p.readFile(fmt.Sprintf("%d tokens; its pack would be %d", p.fileTokens, cost), *budget), nil
	case !isCheaper:
		p.dropNeighbours()
		p.fullTokens = cost
		whole = p.reply(0)
	}
	if budget.Fits(whole) {
		return whole, nil
	}
	if len(excerpts) > 1 {
		return locate.ListReply(text, matches, *budget), nil
	}
	return p.fit(*budget), nil
}

// A packer holds the packs of a target's matches.
type packer struct {
	parts      []part
	fileTokens int
	// fullTokens is the cost of the full pack, if that was given up for it.
	fullTokens int
}

type part struct {
	excerpt
	neighbourhood
	// terse leaves the notes' tokens to the source, when they compete for them.
	terse bool
}

func newPacker(excerpts []excerpt) *packer {
	p := &packer{}
	var sources []*index.Source
	for _, e := range excerpts {
		p.parts, sources = append(p.parts, part{excerpt: e}), append(sources, e.match.Source)
	}
	p.fileTokens = fileCosts{}.total(sources...)
	return p
}

func (p *packer) gather(ctx context.Context, options Options) error {
	snapshot, err := options.Snapshot()
	if err != nil {
		return err
	}
	tree := graph.New(snapshot)
	for i := range p.parts {
		g := tree
		if p.parts[i].whole.Dependency != "" {
			g = tree.WithDependencies()
		}
		if p.parts[i].neighbourhood, err = gather(ctx, snapshot, g, p.parts[i].excerpt); err != nil {
			return err
		}
	}
	return nil
}

// compare returns the cost of a pack, and whether that is less than the file's.
// A pack that does not pay as text does not as JSON either, whatever it costs.
func (p *packer) compare(whole reply.Reply, budget reply.Budget) (cost int, isCheaper bool) {
	cost = reply.Budget{Notice: budget.Notice}.Cost(whole)
	if budget.JSON {
		cost = max(cost, budget.Cost(whole))
	}
	return cost, cost < p.fileTokens
}

// lines is the most neighbours that one part lists.
func (p *packer) lines() int {
	most := 0
	for _, part := range p.parts {
		most = max(most, part.listed())
	}
	return most
}

func (n neighbourhood) listed() (sum int) {
	for _, g := range n.groups {
		sum += len(g.listed)
	}
	return sum
}

func (p *packer) dropNeighbours() {
	for i := range p.parts {
		p.parts[i].neighbourhood = neighbourhood{routes: p.parts[i].routes}
	}
}

// fit drops neighbours of the only part, and only after them lines of its source.
func (p *packer) fit(budget reply.Budget) reply.Reply {
	if budget.Fits(p.reply(0)) {
		return budget.Fit(p.lines(), func(keep int) reply.Reply { return p.reply(keep) })
	}
	p.parts[0].terse = true
	whole := p.parts[0].excerpt
	return budget.Fit(whole.size(), func(keep int) reply.Reply {
		p.parts[0].excerpt = whole.first(keep)
		return p.reply(0)
	})
}
