package lexers

import "testing"

func TestDetect(t *testing.T) {
	for _, test := range []struct{ path, head, want string }{
		{"a/b.go", "", "go"},
		{"types.d.mts", "", "typescript"},
		{"stub.pyi", "", "python"},
		{"bin/run", "#!/usr/bin/python3.11\n", "python"},
		{"bin/run", "#!/usr/bin/env -S NODE_ENV=test node --flag\r\n", "javascript"},
		{"bin/run", "#!/bin/sh\n# node\n", ""},
		{"bin/run", "#!", ""},
		{"README.md", "# python\n", ""},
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
