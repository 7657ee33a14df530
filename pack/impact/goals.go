package impact

// This file picks the chains that end in a goal, from all that a tracer reached.

import (
	"iter"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// isGoal reports whether a symbol is, or lies in, one of the places of [Options.To].
func (t *tracer) isGoal(n *node) bool {
	file, symbol := n.decl.File.Path, n.decl.Symbol()
	return slices.ContainsFunc(t.To, func(goal locate.Match) bool {
		switch goal.Form {
		case locate.Folder:
			return goal.Path == "." || strings.HasPrefix(file, goal.Path+"/")
		case locate.Symbol:
			isMember := goal.Symbol().Kind.IsType() && symbol.Qualifier() == goal.Symbol().Name && path.Dir(file) == path.Dir(goal.Path) && symbol.Parent < 0
			isInside := file == goal.Path && goal.Span().Contains(symbol.Span)
			return isMember || isInside
		}
		return file == goal.Path && symbol.StartLine <= goal.EndLine && goal.StartLine <= symbol.EndLine
	})
}

// shortest returns a shortest chain from the start to a node.
func (t *tracer) shortest(n *node) chain {
	c := chain{start: t.order[0]}
	for ; n.from != nil; n = n.from.from {
		c.calls = append(c.calls, n.from)
	}
	slices.Reverse(c.calls)
	return c
}

// chainsToLines returns a chain for each line of code that matches, in the
// symbols that were reached. Of a caller only the head and the call count: its
// other lines have nothing to do with the start.
func (t *tracer) chainsToLines() []chain {
	var chains []chain
	seen := map[place]bool{}
	search := func(n *node, way chain, span facts.Span) {
		if t.To != nil && !t.isGoal(n) {
			return
		}
		for line, text := range t.matchingLines(n.decl, span) {
			if key := (place{file: n.decl.File, line: line}); !seen[key] {
				seen[key], way.line, way.text = true, line, text
				chains = append(chains, way)
			}
		}
	}
	for _, n := range t.order {
		symbol := n.decl.Symbol()
		span := facts.Span{Start: symbol.Decorators, End: symbol.End}
		onlyHead := t.In || symbol.Kind.IsType() // to make a type does not run its methods
		if n.from != nil && onlyHead {
			span.End = symbol.HeadEnd
		}
		search(n, t.shortest(n), span)
		for _, c := range n.calls {
			if t.In && !isOverride(c.relation) {
				way := t.shortest(n)
				way.calls = append(way.calls, c)
				search(c.to, way, facts.Span{Start: c.at, End: c.at + 1})
			}
		}
	}
	return chains
}

// matchingLines yields the number and text of each line in part of a symbol that matches outside comments.
func (t *tracer) matchingLines(d index.Decl, span facts.Span) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		source, err := t.snapshot.Source(d.File)
		if err != nil || source.Facts() != d.Facts {
			return
		}
		text := source.Text
		line := d.Symbol().StartLine + strings.Count(text[d.Symbol().Start:max(d.Symbol().Start, span.Start)], "\n")
		for at := span.Start; at < span.End; at, line = textfile.NextLine(text, at), line+1 {
			start, end := textfile.LineStart(text, at), textfile.LineEnd(text, at)
			found := t.Match.FindStringIndex(locate.Decode(source, text[start:end]))
			if found == nil || inComment(source, start, found[0]) {
				continue
			}
			if !yield(line, locate.LineText(source, min(start+found[0], end), signatureWidth)+sequel(source, start+found[1], end)) {
				return
			}
		}
	}
}

// sequel returns the next line of a string in which a match ends its line, as the
// table after a lone DELETE FROM; otherwise "".
func sequel(source *index.Source, matchEnd, lineEnd int) string {
	next := textfile.NextLine(source.Text, lineEnd)
	goesOn := slices.ContainsFunc(source.Deep().Detail.Strings, func(s facts.Span) bool { return s.Holds(lineEnd) && s.Holds(next) })
	if matchEnd < lineEnd || !goesOn {
		return ""
	}
	return " " + locate.LineText(source, next, signatureWidth)
}

// inComment reports whether a column of the line that begins at start lies in a comment.
func inComment(source *index.Source, start, column int) bool {
	at := start + max(column, len(textfile.Indent(source.Text, start)))
	return slices.ContainsFunc(source.Deep().Detail.Comments, func(comment facts.Span) bool { return comment.Holds(at) })
}

// chainsToGoals returns enough chains to show every call that is on the way to
// a goal. All of them could be exponentially many.
func (t *tracer) chainsToGoals() []chain {
	onward := t.waysOnward()
	shown := map[*call]bool{}
	var chains []chain
	for _, n := range t.order {
		for _, next := range n.calls {
			if _, leadsThere := onward[next.to]; !leadsThere || shown[next] {
				continue
			}
			c := t.shortest(n)
			for step := next; step != nil; step = onward[step.to] {
				c.calls = append(c.calls, step)
			}
			if c.loops() {
				continue
			}
			for _, step := range c.calls {
				shown[step] = shown[step] || c.isExact() || !step.exact
			}
			chains = append(chains, c)
		}
	}
	slices.SortStableFunc(chains, func(a, b chain) int { return len(a.calls) - len(b.calls) })
	return chains
}

// waysOnward gives each node that leads to a goal its next call on the way, and a goal nil.
func (t *tracer) waysOnward() map[*node]*call {
	onward, into := map[*node]*call{}, map[*node][]*call{}
	var reached []*node
	for i, n := range t.order {
		// The start is a goal only for a chain that comes back to it.
		mayBeGoal := i > 0 || len(t.To) == 1
		if mayBeGoal && t.isGoal(n) {
			onward[n], reached = nil, append(reached, n)
		}
		for _, c := range n.calls {
			into[c.to] = append(into[c.to], c)
		}
	}
	for _, mayGuess := range []bool{false, true} {
		for i := 0; i < len(reached); i++ {
			for _, c := range into[reached[i]] {
				counts := c.exact || mayGuess
				if _, known := onward[c.from]; !known && counts {
					onward[c.from], reached = c, append(reached, c.from)
				}
			}
		}
	}
	return onward
}

// loops reports whether a chain passes a symbol twice before it ends.
func (c chain) loops() bool {
	seen := map[*node]bool{}
	for _, step := range c.calls {
		if seen[step.from] {
			return true
		}
		seen[step.from] = true
	}
	return false
}
