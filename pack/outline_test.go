package pack

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/reply"
)

func manyClasses() string {
	var text strings.Builder
	for class := range 10 {
		fmt.Fprintf(&text, "class Shape%d:\n", class)
		for method := range 10 {
			fmt.Fprintf(&text, "    def area%d(self, scale: float, unit: str) -> float:\n        return 1\n", method)
		}
	}
	return text.String()
}

func TestAnOutlineLosesSignaturesThenDepthThenSymbols(t *testing.T) {
	source := index.NewSource("shapes.py", manyClasses())
	outline := func(limit int) string {
		budget := reply.Budget{Tokens: limit}
		return printed(t, budget, FileOutline(source, budget))
	}
	if whole := outline(0); strings.Count(whole, "scale: float") != 100 || strings.Contains(whole, "cut") {
		t.Errorf("whole:\n%s", whole)
	}
	if names := outline(1200); strings.Count(names, "area") != 100 || !strings.Contains(names, " signatures]") {
		t.Errorf("without signatures:\n%s", names)
	}
	mustContain(t, outline(200), "class Shape9 +10\n", "[cut: signatures and ")
	if few := outline(70); strings.Contains(few, "Shape9") || !strings.Contains(few, "Shape0") {
		t.Errorf("without symbols:\n%s", few)
	}
}

func TestAJSONOutlineCountsWhatItLeavesOut(t *testing.T) {
	source := index.NewSource("shapes.py", manyClasses())
	for _, limit := range []int{0, 80, 500, 2000, 6000} {
		budget := reply.Budget{Tokens: limit, JSON: true}
		file := decoded[struct{ Files []fileData }](t, printed(t, budget, FileOutline(source, budget))).Files[0]
		if len(file.Symbols)+file.OmittedSymbols != 110 {
			t.Errorf("at %d tokens: %d symbols and %d omitted", limit, len(file.Symbols), file.OmittedSymbols)
		}
	}
}

func manyFiles() map[string]string {
	files := map[string]string{"README.md": "hello\n", "zz/toolbox.py": "def rarely():\n    pass\n\ndef everywhere_used():\n    pass\n"}
	for i := range 120 {
		files[fmt.Sprintf("area%d/part%d/mod%d.py", i%4, i%7, i)] = fmt.Sprintf(
			"from zz.toolbox import everywhere_used\n\ndef work%d():\n    everywhere_used()\n", i)
	}
	return files
}

func TestAMapAccountsForEveryFileAtAnyBudget(t *testing.T) {
	p := newProject(t, manyFiles())
	for _, limit := range []int{0, 50, 200, 1000, 5000} {
		budget := reply.Budget{Tokens: limit, JSON: true}
		got := decoded[struct {
			Files   []fileData
			Folders []folderData
		}](t, printed(t, budget, Outline(p.resolve("."), OutlineOptions{Snapshot: p.snapshot}, budget)))
		total := len(got.Files)
		for _, folder := range got.Folders {
			total += folder.Files
		}
		if total != 122 || limit == 0 && len(got.Folders) > 0 {
			t.Errorf("at %d tokens: %d files, %d of them listed", limit, total, len(got.Files))
		}
	}
}

func TestAMapFavoursWhatIsWidelyUsed(t *testing.T) {
	p := newProject(t, manyFiles())
	budget := reply.Budget{Tokens: 90}
	text := printed(t, budget, Outline(p.resolve("."), OutlineOptions{Snapshot: p.snapshot}, budget))
	mustContain(t, text, "122 files, 121 python", "zz/toolbox.py: everywhere_used rarely\n", "area3/ ")
}

func TestALargeMapOnlyCountsWhatIsBesideThePoint(t *testing.T) {
	files := map[string]string{
		".editorconfig": "", ".gitattributes": "", "README.md": "",
		"lib/core.py":  "T = TypeVar('T')\nT_hook = TypeVar('T_hook')\nLIMIT = 3\nclass Engine: pass\n",
		"docs/conf.py": "project = 'x'\n", "docs/index.md": "",
		"lib/Tag.vue": "<template><b /></template>\n<script setup>\nconst local = 1\n</script>\n",
	}
	for i := range 15 {
		files[fmt.Sprintf("lib/part%d.py", i)] = "from lib.core import Engine, LIMIT, T\n"
		files[fmt.Sprintf("examples/show%d.py", i)] = "def show(): pass\n"
		files[fmt.Sprintf("tests/test_%d.py", i)] = "def test_it(): pass\n"
	}
	p, budget := newProject(t, files), reply.Budget{Tokens: 2000}
	outline := func(folder string) string {
		return printed(t, budget, Outline(p.resolve(folder), OutlineOptions{Snapshot: p.snapshot}, budget))
	}
	mustContain(t, outline("."), "README.md\n", "docs/ 2 files\n", "examples/ 15 files\n", "tests/ 15 files\n", "lib/core.py: Engine LIMIT +2\n", "lib/Tag.vue\n", "./ +2 more\n")
	mustContain(t, outline("examples"), "examples/show3.py: show\n")
}

func TestAMapSaysWhereProgramsStartAndWhatFoldersAreFor(t *testing.T) {
	const java = "api/src/main/java/com/example/demo/"
	files := map[string]string{
		"cmd/shop/main.go": "package main\n\nfunc main() {}\n", "examples/hello/main.go": "package main\n\nfunc main() {}\n",
		"jobs/run.py": "if __name__ == '__main__':\n    pass\n", "web/package.json": `{"bin": {"web": "./cli.js"}, "main": 1}`, "web/cli.js": "",
		"store/zdoc.go":    "// Copyright the authors.\n\n// Package store keeps the orders. It has no cache.\npackage store\n",
		"store/a.go":       "// This file is about something else.\npackage store\n",
		"mail/__init__.py": "\"\"\"Sends the daily letters.\"\"\"\n",
		java + "App.java":  "package com.example.demo;\nclass App { public static void main(String[] a) {} }\n",
	}
	for i := range 20 {
		files[fmt.Sprintf("store/part%d.go", i)] = fmt.Sprintf("package store\n\nfunc F%d() {}\n", i)
		files[fmt.Sprintf("mail/part%d.py", i)] = "def send(): pass\n"
		files[fmt.Sprintf("plain/part%d.py", i)] = "def f(): pass\n" + strings.Repeat("\n", i)
	}
	p, budget := newProject(t, files), reply.Budget{Tokens: 2000}
	mustContain(t, printed(t, budget, Outline(p.resolve("."), OutlineOptions{Snapshot: p.snapshot}, budget)),
		"starts at web/cli.js cmd/shop/main.go:main "+java+"App.java:main jobs/run.py\n",
		": keeps the orders\n", ": Sends the daily letters\n", ": part19 part18 ")
}
