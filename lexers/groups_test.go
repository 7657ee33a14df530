package lexers

import (
	"strings"
	"testing"

	"code-mcp/lexers/facts"
)

func TestGroupsAreFoundByOffset(t *testing.T) {
	const src = "f(a[0], ')' /* ( */, `x${b}`, {})"
	d := Named("javascript").ScanDeep(src).Detail
	text := func(g *facts.Group) string {
		if g == nil {
			return ""
		}
		return src[g.Start:g.End]
	}
	for _, c := range []struct{ at, around, opening, closing string }{
		{"f", "", "", ""},
		{"(a", "", src[1:], ""},
		{"[0", src[1:], "[0]", ""},
		{"0]", "[0]", "", ""},
		{"], ", "[0]", "", "[0]"},
		{")' ", src[1:], "", ""},
		{"( */", src[1:], "", ""},
		{"b}", "${b}", "", ""},
		{"})", "{}", "", "{}"},
	} {
		at := strings.Index(src, c.at)
		got := [3]string{text(d.GroupAround(at)), text(d.GroupOpening(at)), text(d.GroupClosing(at))}
		if want := [3]string{c.around, c.opening, c.closing}; got != want {
			t.Errorf("at %q: got %q, want %q", c.at, got, want)
		}
	}
}
