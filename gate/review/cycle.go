package review

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// An edge is an import that loads a file before the importer can run.
type edge struct {
	to  *index.File
	via facts.Import
}

// importCycles reports one cycle for each tangle of files that import each
// other. In a change, only a file that newly joins one is to blame.
func importCycles(r *review, report reporter) error {
	g := &loadGraph{review: r, nodes: map[*index.File]*node{}}
	reported := map[*node]bool{}
	for _, f := range r.files {
		if language := lexers.Named(f.Language); language != nil && !language.Conventions.Files.LoadInOrder {
			continue // its compiler sees all files at once
		}
		edges := g.node(f).edges
		isOld := func(e edge) bool { return !r.whole && r.changeOf[f.Path].imported(e.via) }
		if !slices.ContainsFunc(edges, func(e edge) bool { return !isOld(e) }) {
			continue
		}
		tangle := g.tangle(f)
		back := slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return g.tangle(e.to) != tangle })
		if len(back) > 0 && !reported[tangle] && !slices.ContainsFunc(back, isOld) {
			reported[tangle] = true
			report(f.Path, back[0].via.Line, "%s", strings.Join(append([]string{f.Path}, g.route(back[0].to, f)...), " -> "))
		}
	}
	return nil
}

// imported reports whether the file loaded this module before the change.
func (c *FileChange) imported(imp facts.Import) bool {
	return slices.ContainsFunc(c.before.Facts().Imports, func(old facts.Import) bool {
		return old.Path == imp.Path && old.Name == imp.Name && loads(old)
	})
}

func loads(imp facts.Import) bool {
	return imp.Flags&(facts.TypeOnly|facts.Lazy) == 0 && imp.Scope.Empty()
}

// A loadGraph finds strongly connected files by Tarjan's method, reading only
// the files that it reaches.
type loadGraph struct {
	*review
	nodes   map[*index.File]*node
	stack   []*node
	visited int
}

type node struct {
	edges      []edge
	order, low int   // 0 until visited
	tangle     *node // the first visited of its component, once that is known
}

func (g *loadGraph) node(f *index.File) *node {
	if n := g.nodes[f]; n != nil {
		return n
	}
	n := &node{}
	for _, link := range g.graph.Imports(f) {
		for _, to := range link.Files {
			if loads(link.Import) && to != f && (!to.Test || f.Test && len(link.Files) == 1) {
				n.edges = append(n.edges, edge{to, link.Import})
			}
		}
	}
	g.nodes[f] = n
	return n
}

func (g *loadGraph) tangle(f *index.File) *node {
	n := g.node(f)
	if n.order == 0 {
		g.visit(n)
	}
	return n.tangle
}

func (g *loadGraph) visit(n *node) {
	g.visited++
	n.order, n.low = g.visited, g.visited
	base := len(g.stack)
	g.stack = append(g.stack, n)
	for _, e := range n.edges {
		next := g.node(e.to)
		if next.order == 0 {
			g.visit(next)
		}
		if next.tangle == nil {
			n.low = min(n.low, next.low)
		}
	}
	if n.low == n.order {
		for _, member := range g.stack[base:] {
			member.tangle = n
		}
		g.stack = g.stack[:base]
	}
}

// route is a shortest chain of imports between two files of one tangle.
func (g *loadGraph) route(from, to *index.File) []string {
	previous := map[*index.File]*index.File{from: nil}
	for queue := []*index.File{from}; len(queue) > 0 && previous[to] == nil; queue = queue[1:] {
		for _, e := range g.node(queue[0]).edges {
			if _, seen := previous[e.to]; !seen {
				previous[e.to] = queue[0]
				queue = append(queue, e.to)
			}
		}
	}
	var paths []string
	for f := to; f != nil; f = previous[f] {
		paths = append(paths, f.Path)
	}
	slices.Reverse(paths)
	return paths
}
