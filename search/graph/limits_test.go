package graph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

// repeat fills in format with each number below n and the one after it.
func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("<n>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format))
	}
	return out.String()
}

// TestBinderLimits checks inputs that are too long, or too broken, for a marker.
// Past a limit a name is possible, and never certain or lost.
func TestBinderLimits(t *testing.T) {
	const cat = "-- a.ts --\nclass Cat { talk() {} }\n"
	variables := func(n int) string {
		return cat + "function f(v0: Cat) {\n" + repeat(n, "const v<next> = v<n>\n") + fmt.Sprintf("v%d.talk()\n}\n", n)
	}
	lineage := func(n int) string {
		return cat + "class C0 extends Cat {}\n" + repeat(n, "class C<next> extends C<n> {}\n") + fmt.Sprintf("new C%d().talk()\n", n)
	}
	union := func(n int) string {
		return cat + repeat(n, "class C<n> {}\n") + "function f(v: Cat" + repeat(n, " | C<n>") + ") { v.talk() }\n"
	}
	// Each level asks twice for the one below it, with type arguments that no cache holds.
	doubling := func(n int) string {
		return cat + "type T0<X> = X\n" + repeat(n, "type T<next><X> = T<n><X> | T<n><X>\n") + fmt.Sprintf("function f(v: T%d<Cat>) { v.talk() }\n", n)
	}
	headers := "-- h0.h --\nvoid talk(void);\n" + repeat(70, "-- h<next>.h --\n#include \"h<n>.h\"\nvoid talk(void);\n")
	for _, c := range []struct {
		name, tree, file string
		want             []string
	}{
		{"some variables", variables(50), "a.ts", []string{"Cat.talk"}},
		{"too many variables", variables(500), "a.ts", []string{"Cat.talk?"}},
		{"some bases", lineage(50), "a.ts", []string{"Cat.talk"}},
		{"too many bases", lineage(120), "a.ts", []string{"Cat.talk?"}},
		{"some choices", union(50), "a.ts", []string{"Cat.talk"}},
		{"too many choices", union(70), "a.ts", []string{"Cat.talk?"}},
		{"some steps", doubling(4), "a.ts", []string{"Cat.talk"}},
		{"too many steps", doubling(16), "a.ts", []string{"Cat.talk?"}},
		{"many headers that are not included", headers + "-- a.c --\nstatic void f(void) { talk(); }\n", "a.c", slices.Repeat([]string{"talk?"}, 71)},
		{"a module that is partly scanned", "-- a.ts --\nimport { talk } from './b'\n-- b.ts --\nfunction f( {\n", "a.ts", nil},
		{"a module that is not indexed", "-- a.ts --\nimport { talk } from './b'\n-- b.ts --\n\x00\n", "a.ts", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			snap := snapshot(t, testrepo.New(t, c.tree))
			source, err := snap.Source(snap.File(c.file))
			if err != nil {
				t.Fatal(err)
			}
			w := newWitness(t, snap, nil, "talk")
			got := w.meaning(spot{c.file, strings.LastIndex(source.Text, "talk")})
			if c.want != nil { // only the symbols matter
				got = slices.DeleteFunc(got, func(answer string) bool { return answer == "unbound" })
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("talk -> %q; want %q", got, c.want)
			}
		})
	}
}
