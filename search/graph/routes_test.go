package graph

import (
	"fmt"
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
