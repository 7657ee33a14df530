package pack

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/pack/mention"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A role is why a line is in a pack. Over budget, the first go first.
type role int

const (
	imports role = iota
	callees
	callers
	tests
	roles
)

func (r role) String() string { return [...]string{"imports", "callees", "callers", "tests"}[r] }

// limit is how many lines a pack lists in this role; it counts the others.
func (r role) limit() int { return [...]int{20, 20, 8, 4}[r] }

const (
	callWidth   = 100
	calleeWidth = 160
	// maxMentions is how many files with mentions a pack names.
	maxMentions = 4
	maxPossible = 3 // the most lines that a role fills up with possible ones
)

// A neighbour is one line of a pack beside its target.
type neighbour struct {
	// Path is empty for the target's own file.
	Path     string `json:"path,omitempty"`
	Line     int    `json:"line"`
	From     string `json:"from,omitempty"`
	Text     string `json:"text"`
	Note     string `json:"note,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

// A group is the neighbours in one role, the most useful first.
type group struct {
	listed []neighbour
	// The exact and the possible ones that are only counted.
	more, morePossible int
}

// A neighbourhood is what it takes, besides its source, to change a target.
type neighbourhood struct {
	groups [roles]group
	// elsewhere are the callers and the tests in other files.
	elsewhere [roles]group
	// searched is set if users were looked for, and finding none is news.
	searched bool
	routes   []route
	unseen   []string
	// across are the files that its strings lead to, such as the templates that it renders.
	across []string
	// mentions are only the likely ones, and nil if none were looked for.
	mentions *mention.List
}

// A gatherer collects the neighbourhood of one excerpt.
type gatherer struct {
	snapshot *index.Snapshot
	graph    *graph.Graph
	file     *index.File
	// span is the bytes whose needs are wanted.
	span facts.Span
}

// gather returns the neighbourhood of an excerpt. Of a symbol that
// comes as a list of segments, only the signature's needs count.
func gather(ctx context.Context, snapshot *index.Snapshot, g *graph.Graph, e excerpt) (neighbourhood, error) {
	var n neighbourhood
	match := e.whole
	if match.Form == locate.Symbol && !match.Source.Language.IsIndexed() {
		if !graph.IsNamedByText(match.Source.Facts(), match.Index) {
			return n, nil
		}
		found, err := g.Namers(ctx, match.Path, match.Source.Facts(), match.Index, nil)
		n.mentions = likely(found, "")
		return n, err
	}
	file, err := match.Indexed(snapshot)
	if err != nil {
		n.unseen = []string{err.Error()}
		return n, nil
	}
	c := gatherer{snapshot, g, file, e.match.Span()}
	if e.Segments != nil {
		c.span.End = match.Symbol().HeadEnd
	}
	var refs []graph.Reference
	if match.Form != locate.Symbol || !match.Source.Language.IsIndexed() {
		refs = g.References(file, c.span)
		c.aroundRoutes(match, &n)
	} else if refs, err = c.aroundSymbol(ctx, match, &n); err != nil {
		return n, err
	}
	links := g.Imports(file)
	used := importsUsed(match.Source, c.span, refs, links)
	n.groups[imports].listed = used[:min(len(used), imports.limit())]
	n.groups[imports].more = len(used) - len(n.groups[imports].listed)
	n.groups[callees] = c.callees(refs, links)
	for _, ref := range refs {
		if ref.Relation == facts.AsBridge && ref.To.File == nil {
			n.across = distinct(append(n.across, ref.External))
		}
	}
	return n, nil
}

func likely(found graph.Sightings, owner string) *mention.List {
	found.Mentions = slices.DeleteFunc(found.Mentions, func(m graph.Mention) bool { return !m.Likely })
	return mention.New(found, owner)
}

// aroundSymbol adds a symbol's users to n, and returns what the span refers to.
func (c gatherer) aroundSymbol(ctx context.Context, match locate.Match, n *neighbourhood) ([]graph.Reference, error) {
	decl, err := match.Decl(c.snapshot)
	if err != nil {
		return nil, err
	}
	users, err := c.graph.Users(ctx, decl)
	if err != nil {
		return nil, err
	}
	n.groups[callers], n.groups[tests] = c.users(decl, users.Refs)
	n.routes = routesOf(c.graph.RoutesTo(decl))
	others := slices.DeleteFunc(slices.Clone(users.Refs), func(ref graph.Reference) bool { return ref.File == c.file })
	n.elsewhere[callers], n.elsewhere[tests] = c.users(decl, others)
	n.elsewhere[callers].listed = slices.DeleteFunc(n.elsewhere[callers].listed, func(twin neighbour) bool { return twin.Path == "" })
	n.searched, n.unseen = !decl.Symbol().Has(facts.Test), users.Caveats()
	found, err := c.graph.Sightings(ctx, decl, users.Refs)
	if err != nil {
		return nil, err
	}
	n.mentions = likely(found, decl.Symbol().OwnerName())
	uses, err := c.graph.Uses(ctx, decl)
	return slices.DeleteFunc(uses.Refs, func(ref graph.Reference) bool { return ref.File == c.file && !c.span.Holds(ref.At) }), err
}

// callees returns the signatures of what the span calls, of the types that it
// names and of the shared values that it reads, in that order.
func (c gatherer) callees(refs []graph.Reference, links []graph.Link) group {
	alternatives := map[int]int{}
	for _, ref := range refs {
		alternatives[ref.At]++
	}
	refs = slices.DeleteFunc(slices.Clone(refs), func(ref graph.Reference) bool {
		if ref.To.File == nil || ref.To.File == c.file && c.span.Holds(ref.To.Symbol().NameAt) {
			return true
		}
		kind, isCalled := ref.To.Symbol().Kind, ref.Relation == facts.AsCall
		if ref.Exact {
			return kind == facts.Field && !isCalled
		}
		// A guess is worth a line only if it is near, and the one method that could be meant.
		isNear := ref.To.File == c.file || slices.ContainsFunc(links, func(l graph.Link) bool { return slices.Contains(l.Files, ref.To.File) })
		return !isCalled || kind != facts.Method || alternatives[ref.At] > 1 || !isNear
	})
	rank := func(ref graph.Reference) int {
		symbol := ref.To.Symbol()
		return when(!ref.Exact, 4) + when(symbol.Kind.IsType(), 1) + when(isValue(symbol) && ref.Relation != facts.AsCall, 2)
	}
	slices.SortStableFunc(refs, func(a, b graph.Reference) int { return rank(a) - rank(b) })
	seen := map[*facts.Symbol]bool{}
	refs = slices.DeleteFunc(refs, func(ref graph.Reference) bool {
		known := seen[ref.To.Symbol()]
		seen[ref.To.Symbol()] = true
		return known
	})
	return choose(refs, callees, func(ref graph.Reference) neighbour {
		n := c.declaration(ref.To)
		n.Note = noteOf(ref.Relation)
		return n
	})
}

func (c gatherer) declaration(d index.Decl) neighbour {
	n := neighbour{Path: c.pathOf(d.File), Line: d.Symbol().Line, Text: d.Symbol().Name}
	if source, err := c.snapshot.Source(d.File); err == nil && source.Facts() == d.Facts {
		n.Text = locate.Signature(source, d.Symbol(), calleeWidth-when(isValue(d.Symbol()), calleeWidth-valueWidth))
	}
	return n
}

func (c gatherer) pathOf(file *index.File) string {
	if file == c.file {
		return ""
	}
	return file.Path
}

// users returns the lines that use a symbol, outside tests and in them. Its
// other declarations come first, since they must change with it.
func (c gatherer) users(decl index.Decl, refs []graph.Reference) (inCode, inTests group) {
	inCode, inTests = c.usersOutside(decl.Symbol().Span, refs)
	var twins []neighbour
	for _, twin := range c.graph.Twins(decl) {
		if twin.Symbol().Kind == decl.Symbol().Kind || twin.Symbol().Has(facts.Prototype) {
			n := c.declaration(twin)
			n.Note = "also declares it"
			twins = append(twins, n)
		}
	}
	inCode.listed = append(twins[:min(len(twins), callers.limit())], inCode.listed...)
	return inCode, inTests
}

// usersOutside returns a line for each reference that is not in a span of the target's file.
func (c gatherer) usersOutside(own facts.Span, refs []graph.Reference) (inCode, inTests group) {
	var code, testing []graph.Reference
	type lineKey struct {
		file *index.File
		line int
	}
	seen := map[lineKey]bool{}
	for _, ref := range spread(refs) {
		key := lineKey{ref.File, ref.Line}
		if ref.Relation == facts.AsImport || ref.Flags&facts.Echo != 0 || seen[key] || ref.File == c.file && own.Holds(ref.At) {
			continue
		}
		if seen[key] = true; ref.File.Test || ref.From.File != nil && ref.From.Symbol().Has(facts.Test) {
			testing = append(testing, ref)
		} else {
			code = append(code, ref)
		}
	}
	return choose(code, callers, c.use), choose(testing, tests, c.use)
}

// spread orders references so that the first few show the most: exact ones,
// the far side of a bridge, then one of each file, then one of each user.
func spread(refs []graph.Reference) []graph.Reference {
	type user struct {
		file  *index.File
		index int
	}
	type ranked struct {
		graph.Reference
		ofFile, ofUser int
	}
	ofFile, ofUser := map[*index.File]int{}, map[user]int{}
	all := make([]ranked, len(refs))
	for i, ref := range refs {
		who := user{ref.File, ref.From.Index - when(ref.From.File == nil, 1)}
		all[i] = ranked{ref, ofFile[ref.File], ofUser[who]}
		if ref.Relation != facts.AsImport {
			ofFile[ref.File]++
			ofUser[who]++
		}
	}
	rank := func(r ranked) int {
		return when(!r.Exact, 4) + when(r.Relation != facts.AsBridge, 1) + when(r.Relation == facts.AsValue && r.File.Test, 1)
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		return cmp.Or(rank(a)-rank(b), a.ofUser-b.ofUser, a.ofFile-b.ofFile, strings.Compare(a.File.Path, b.File.Path))
	})
	sorted := make([]graph.Reference, len(all))
	for i, r := range all {
		sorted[i] = r.Reference
	}
	return sorted
}

func (c gatherer) use(ref graph.Reference) neighbour {
	n := neighbour{Path: c.pathOf(ref.File), Line: ref.Line, Note: noteOf(ref.Relation)}
	if ref.From.File != nil {
		n.From = ref.From.Symbol().Name
	}
	if source, err := c.snapshot.Source(ref.File); err == nil {
		n.Text = locate.LineText(source, ref.At, callWidth)
	}
	return n
}

// noteOf names the relations that a line's text does not show.
func noteOf(relation facts.Relation) string {
	if relation == facts.Overrides || relation == facts.Implements || relation == facts.AsBridge {
		return relation.String()
	}
	return ""
}

// choose lists the first references, whose exact ones come first, and counts
// the others. Possible ones are listed only where exact ones leave room.
func choose(refs []graph.Reference, r role, describe func(graph.Reference) neighbour) group {
	var g group
	possibles := 0
	for _, ref := range refs {
		switch hasRoom := len(g.listed) < r.limit(); {
		case ref.Exact && !hasRoom:
			g.more++
		case !ref.Exact && (!hasRoom || possibles == maxPossible):
			g.morePossible++
		default:
			n := describe(ref)
			n.Possible = !ref.Exact
			possibles += when(n.Possible, 1)
			g.listed = append(g.listed, n)
		}
	}
	return g
}
