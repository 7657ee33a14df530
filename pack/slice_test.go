package pack

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/internal/reply"
	"code-mcp/internal/textfile"
	"code-mcp/internal/tokens"
)

func (p project) slice(budget reply.Budget, options SliceOptions, targets ...string) string {
	p.t.Helper()
	r, err := Slice(p.resolve(targets...), options, budget)
	if err != nil {
		p.t.Fatal(err)
	}
	return printed(p.t, budget, r)
}

func TestTextIsExactlyTheSpanHoweverTheFileIsSaved(t *testing.T) {
	const source = "# 寿司\nclass A:\n\t@cache\n\tdef f(self):\n\t\treturn 'é'"
	const method = "@cache\n\tdef f(self):\n\t\treturn 'é'"
	for name, save := range map[string]func(string) string{
		"plain": func(s string) string { return s },
		"crlf":  strings.NewReplacer("\n", "\r\n").Replace,
		"latin": strings.NewReplacer("é", "\xe9", "寿司", "").Replace,
	} {
		for _, bom := range []string{"", textfile.BOM} {
			p := newProject(t, map[string]string{"a.py": bom + save(source)})
			got := decoded[sliceData](t, p.slice(reply.Budget{JSON: true}, SliceOptions{}, "a.py:f")).Slices[0]
			stored, err := textfile.Detect(bom + save(source)).Encode(got.Text)
			if isStray := name == "latin" && bom != ""; !isStray && (err != nil || stored != save(method)) {
				t.Errorf("%s: got %q, %v", name, stored, err)
			}
			if got.Hash != textfile.Hash(save(method)) || got.StartLine != 3 || got.EndLine != 5 || got.Name != "A.f" {
				t.Errorf("%s: got %+v", name, got)
			}
			mustContain(t, p.slice(reply.Budget{}, SliceOptions{}, "a.py:f"), "\n\t"+method+"\n")
		}
	}
}

// longFunction has statements of several lines, each under its comment.
func longFunction(statements int) string {
	var text strings.Builder
	text.WriteString("package a\n\n// Long is long.\nfunc Long(n int) {\n")
	for i := range statements {
		fmt.Fprintf(&text, "\t// step %d\n\tif n > %d {\n\t\tprintln(\n\t\t\t\"value number %d of many\",\n\t\t)\n\t\tn++\n\t}\n", i, i, i)
	}
	return text.String() + "}\n"
}

func TestSegmentsCoverALargeSymbolAndStartAtStatements(t *testing.T) {
	source := longFunction(300)
	p := newProject(t, map[string]string{"a.go": source})
	asJSON := reply.Budget{Tokens: 6000, JSON: true}
	whole := decoded[sliceData](t, p.slice(asJSON, SliceOptions{}, "Long")).Slices[0]
	if whole.Text != "" || whole.Signature != "func Long(n int)" || len(whole.Segments) < 4 {
		t.Fatalf("got %+v", whole)
	}
	var parts []string
	for n := 1; n <= len(whole.Segments); n++ {
		text := decoded[sliceData](t, p.slice(asJSON, SliceOptions{Segment: n}, "Long")).Slices[0].Text
		if cost := tokens.Count(text); n > 1 && !strings.HasPrefix(text, "\t// step") || cost > segmentTokens || cost < 300 {
			t.Errorf("segment %d has %d tokens and starts with %.30q", n, cost, text)
		}
		parts = append(parts, text)
	}
	if "package a\n\n"+strings.Join(parts, "\n")+"\n" != source {
		t.Error("the segments do not add up to the symbol")
	}
	if _, err := Slice(p.resolve("Long"), SliceOptions{Segment: len(parts) + 1}, asJSON); err == nil {
		t.Error("a segment past the last is no error")
	}
}

func TestOneHugeStatementIsCutBetweenItsItems(t *testing.T) {
	p := newProject(t, map[string]string{"a.py": "TABLE = [\n" + strings.Repeat("    {\n        'some key': 'and its value',\n    },\n", 500) + "]\n"})
	whole := decoded[sliceData](t, p.slice(reply.Budget{Tokens: 6000, JSON: true}, SliceOptions{}, "TABLE")).Slices[0]
	if len(whole.Segments) < 3 {
		t.Fatalf("got %+v", whole)
	}
	for _, s := range whole.Segments[1:] {
		if s.StartLine%3 != 2 {
			t.Errorf("a segment starts inside an item, on line %d", s.StartLine)
		}
	}
}

func TestACutSliceNamesTheRestAndHasTheHashOfItsLines(t *testing.T) {
	p := newProject(t, map[string]string{"a.go": longFunction(40)})
	for _, limit := range []int{120, 300, 900} {
		budget := reply.Budget{Tokens: limit, JSON: true}
		cut := decoded[sliceData](t, p.slice(budget, SliceOptions{}, "Long")).Slices[0]
		all := decoded[sliceData](t, p.slice(reply.Budget{JSON: true}, SliceOptions{}, "Long", cut.Rest)).Slices
		if cut.Text+"\n"+all[1].Text != all[0].Text || cut.Hash != textfile.Hash(cut.Text) {
			t.Errorf("at %d tokens: %+v", limit, cut)
		}
	}
}

func TestOverBudgetSmallTargetsStayWholeAndAmbiguousOnesAreListed(t *testing.T) {
	p := newProject(t, map[string]string{
		"a/a.go": longFunction(40), "b/b.go": longFunction(40), "c.py": "def tiny():\n    return 1\n",
	})
	text := p.slice(reply.Budget{Tokens: 300}, SliceOptions{}, "a/a.go:Long", "Long", "nothing", "tiny")
	mustContain(t, text, "func Long(n int) {", "lines left out, a/a.go:", "Long has 2 matches:", "b/b.go:Long ",
		"no symbol nothing", "def tiny():\n    return 1\n")
}
