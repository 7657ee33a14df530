package edit

import (
	"fmt"
	"testing"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/search/locate"
)

// FuzzEdit checks that no text makes an edit panic, or leave broken a file that
// was not.
func FuzzEdit(f *testing.F) {
	for op := range uint8(12) {
		f.Add(uint8(0), "package a\n\nimport \"os\"\n\nconst (\n\tA = 1\n)\n\ntype T struct{ a int }\n", op, op, "func (T) f() {}", "")
		f.Add(uint8(1), "import os\nclass A:\n    def f(self): pass\n", op, op, "def g():\n    pass\n", "pass")
		f.Add(uint8(3), "import { a, b } from 'a'\nenum E { A, B }\nconst o = {\n  f() {},\n}", op, op, "C // c", "")
	}
	f.Fuzz(func(t *testing.T, language uint8, src string, op, where uint8, text, old string) {
		extension := lexers.All[int(language)%len(lexers.All)].Extensions[0]
		d := &workspace.Draft{Original: rewrite.NewDocument(index.NewSource("a"+extension, src))}
		selectors := []string{"", fmt.Sprint(where / 4), fmt.Sprintf("%d-%d", where/4, where/4+1)}
		for i := range d.Original.Symbols() {
			selectors = append(selectors, locate.Name(d.Original.Deep(), i))
		}
		r, err := newRequest(Edit{Target: "a", Op: []Op{Replace, Before, After, Append, Delete, Import}[op%6], Text: &text, Old: old, All: op%7 == 6, Regex: op%11 == 10})
		matches, _ := locate.In(d.Original.Source, selectors[int(where)%len(selectors)])
		if err != nil || len(matches) == 0 {
			return
		}
		made, err := target{Draft: d, Match: matches[0], seen: d.Original}.make(r)
		if err != nil || d.Check() != nil {
			return
		}
		out := made.outcome()
		if made.report(&out); d.Original.Problem() == nil && d.Current().Problem() != nil {
			t.Errorf("left %q", d.Current().Text)
		}
	})
}

func FuzzParseBatch(f *testing.F) {
	f.Add(`[{"target": "a.py:f", "op": "delete"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if edits, err := ParseBatch(text); (err == nil) == (len(edits) == 0) {
			t.Errorf("%d edits and error %v", len(edits), err)
		}
	})
}
