package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/fixture"
	"code-mcp/internal/testrepo"
)

// TestRoutes lists each route with its registration, its handler, its middleware
// in brackets, and after an arrow what asks for it, with ? if only possibly.
func TestRoutes(t *testing.T) {
	for _, c := range fixture.All(t, "../../testdata", fixture.Routes) {
		t.Run(c.Name, func(t *testing.T) {
			listing := func(variant func(string) string) string {
				dir := testrepo.New(t, "")
				for _, f := range c.Files {
					testrepo.Write(t, dir, f.Name, variant(string(f.Data)))
				}
				return describeRoutes(New(snapshot(t, dir)))
			}
			plain := listing(func(src string) string { return src })
			c.Check(t, fixture.Routes, plain)
			for _, variant := range fixture.Variants {
				if got := listing(variant.Of); got != plain {
					t.Errorf("with %s:\n%s", variant.Name, got)
				}
			}
		})
	}
}

func describeRoutes(g *Graph) string {
	var out strings.Builder
	for _, r := range g.Routes() {
		fmt.Fprintf(&out, "%s %s:%d", r.Name, r.File.Path, r.Line)
		if r.Handler.File != nil {
			out.WriteString(" " + r.Handler.Symbol().Name)
			// A query about the handler alone must find the route too.
			if !slices.ContainsFunc(New(g.snap).RoutesTo(r.Handler), func(other Route) bool { return other.Name == r.Name }) {
				out.WriteString(" (NOT FOUND FROM ITS HANDLER)")
			}
		}
		if len(r.Middleware) > 0 {
			fmt.Fprintf(&out, " [%s]", strings.Join(r.Middleware, ", "))
		}
		for _, client := range g.Clients(r) {
			if client.File != r.File || client.Line != r.Line {
				fmt.Fprintf(&out, " <- %s:%d%s", client.File.Path, client.Line, map[bool]string{false: "?"}[client.Exact])
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// A file is cut short while it is being typed, and its routes are asked for then too.
func TestRoutesOfFilesCutShort(t *testing.T) {
	const cuts = 12
	for _, c := range fixture.All(t, "../../testdata", fixture.Routes) {
		t.Run(c.Name, func(t *testing.T) {
			random, dir := rand.New(rand.NewPCG(1, 0)), testrepo.New(t, "")
			for range cuts {
				for _, f := range c.Files {
					testrepo.Write(t, dir, f.Name, string(f.Data[:len(f.Data)-random.IntN(len(f.Data))*random.IntN(2)]))
				}
				g := New(snapshot(t, dir))
				for _, r := range g.Routes() {
					if g.Clients(r); strings.ContainsRune(r.Name, 0) || r.Span.End > int(r.File.Size) {
						t.Errorf("%q lies at %v of %s", r.Name, r.Span, r.File.Path)
					}
				}
			}
		})
	}
}
