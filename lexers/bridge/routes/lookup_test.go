package routes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"code-mcp/lexers/bridge"
)

func TestALookupLosesNoRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	path := func(parts ...string) string {
		var text strings.Builder
		for range random.IntN(4) {
			text.WriteString("/" + parts[random.IntN(len(parts))])
		}
		return text.String()
	}
	var all []*Route
	for range 200 {
		pattern := tidy(path("a", "ab", "B", "a.js", "{id}", "{id?}", "{rest...}", "{n}.js", "a(/b)", Unknown))
		all = append(all, &Route{Method: "GET", Pattern: pattern, hasFormat: random.IntN(2) == 0, ignoresCase: random.IntN(2) == 0, isSubtree: random.IntN(4) == 0})
	}
	l := newLookup(all)
	for range 300 {
		u, anywhere := parseURL(path("a", "ab", "b", "B", "a.js", "7", bridge.Hole, "a"+bridge.Hole, bridge.Hole+".js")), random.IntN(2) == 0
		if got, want := fitting(l.mayFit(u, anywhere), u, anywhere), fitting(all, u, anywhere); !slices.Equal(got, want) {
			t.Fatalf("%q fits %d routes through the lookup, and %d without", u.segments, len(got), len(want))
		}
	}
}

func TestALookupTriesOnlyWhatMayFit(t *testing.T) {
	var all []*Route
	for i := range 5000 {
		all = append(all, &Route{Method: "GET", Pattern: fmt.Sprintf("/api/things%d/{id}", i)})
	}
	l := newLookup(all)
	for _, text := range []string{"/api/things77/" + bridge.Hole, "things77/12"} {
		if tried := l.mayFit(parseURL(text), true); !slices.Equal(tried, all[77:78]) {
			t.Errorf("%q tries %d routes", text, len(tried))
		}
	}
}
