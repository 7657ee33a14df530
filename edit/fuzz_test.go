package edit

import (
	"fmt"
	"testing"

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
		d := &draft{original: newPage(index.NewSource("a"+extension, src))}
		selectors := []string{"", fmt.Sprint(where / 4), fmt.Sprintf("%d-%d", where/4, where/4+1)}
		for i := range d.original.symbols() {
			selectors = append(selectors, locate.Name(d.original.Deep(), i))
		}
		r, err := newRequest(Edit{Target: "a", Op: []Op{Replace, Before, After, Append, Delete, Import}[op%6], Text: &text, Old: old})
		matches, _ := locate.In(d.original.Source, selectors[int(where)%len(selectors)])
		if err != nil || len(matches) == 0 {
			return
		}
		rec := &record{site: site{draft: d, Match: matches[0], seen: d.original}, op: r.op}
		if rec.make(r) != nil || d.check() != nil {
			return
		}
		out := rec.outcome()
		if rec.concerns(&out); d.original.problem() == nil && d.current().problem() != nil {
			t.Errorf("left %q", d.current().Text)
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
