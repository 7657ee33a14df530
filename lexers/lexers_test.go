package lexers

import (
	"slices"
	"strings"
	"testing"

	"code-mcp/lexers/scan"
)

func TestDetect(t *testing.T) {
	for _, test := range []struct{ path, head, want string }{
		{"a/b.go", "", "go"},
		{"types.d.mts", "", "typescript"},
		{"OLD.JAVA", "", "java"},
		{"a.H", "", "cpp"},
		{"a.C", "", "cpp"},
		{"a.c", "", "c"},
		{"stub.pyi", "", "python"},
		{"bin/run", "#!/usr/bin/python3.11\n", "python"},
		{"bin/run", "#!/usr/bin/env -S NODE_ENV=test node --flag\r\n", "javascript"},
		{"bin/run", "#!/bin/sh\n# node\n", "shell"},
		{"bin/run", "#!", ""},
		{"README.txt", "# python\n", ""},
		{".env.local", "", "env"},
		{".env.yml", "", "yaml"},
		{"a/tsconfig.build.json", "", "jsonc"},
		{"launch.json", "", "jsonc"},
		{"package.json", "", "json"},
	} {
		got := ""
		if language := Detect(test.path, []byte(test.head)); language != nil {
			got = language.Name
		}
		if got != test.want {
			t.Errorf("Detect(%q, %q) = %q, want %q", test.path, test.head, got, test.want)
		}
	}
}

func TestIsTest(t *testing.T) {
	for path, want := range map[string]bool{
		"a_test.go": true, "pkg/test_a.py": true, "src/a.spec.ts": true, "src/__tests__/a.js": true, "Tests/data.json": true,
		"latest.go": false, "src/testing/tools.py": false, "src/contest.ts": false,
	} {
		if got := IsTest(path); got != want {
			t.Errorf("IsTest(%q) = %v", path, got)
		}
	}
}

func TestNoBreakSpacesAreBlanks(t *testing.T) {
	for language, src := range map[string]string{
		"java":   "class A {\n  void b() {}\n}\n",
		"python": "class A:\n  def b(self): pass\n",
	} {
		var names []string
		for _, s := range checkScan(t, Named(language), strings.ReplaceAll(src, " ", "\u00A0")).Symbols {
			names = append(names, s.Name)
		}
		if !slices.Equal(names, []string{"A", "A.b"}) {
			t.Errorf("%s declares %q", language, names)
		}
	}
}

func TestAFaultOutsideTheGrammarIsAProblem(t *testing.T) {
	faulty := &Language{Rules: Named("go").Rules, Grammar: func(*scan.Parser) scan.Grammar { panic("no grammar") }}
	file := faulty.ScanDeep("a")
	if file.Problem == nil || !strings.Contains(file.Problem.Message, "no grammar") || file.Detail == nil {
		t.Errorf("got %+v", file)
	}
}
