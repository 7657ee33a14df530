package main

import (
	"slices"
	"testing"

	"code-mcp/index"
)

func TestOnlyWhatTheProjectDoesNotNameIsPassedOver(t *testing.T) {
	for _, c := range []struct{ path, text, dictated string }{
		{"a.py", "class A:\n    def __init__(self): ...\n    def __len__(self): ...\n    def size(self): ...\n", "A.__len__"},
		{"a.go", "package main\n\nfunc main() {}\n\nfunc run() {}\n", "main"},
		{"a.rs", "trait T { fn own(&self); }\nimpl T for A { fn own(&self) {} }\nimpl Drop for A { fn drop(&mut self) {} }\n", "A.drop"},
		{"A.java", "interface T { void own(); }\nclass A implements T, Runnable { @Override public void own() {} @Override public void run() {} }\n", "A.run"},
	} {
		source, own := index.NewSource(c.path, c.text), ownMembers{}
		var edits []trialEdit
		for i, s := range source.Facts().Symbols {
			edits = append(edits, trialEdit{Target: s.Name, isDictated: own.read(source, source.Facts().Symbols, i)})
		}
		free, passed := passOverDictated(edits, len(edits))
		if passed != 1 || slices.ContainsFunc(free, func(e trialEdit) bool { return e.Target == c.dictated }) {
			t.Errorf("%s: passed over %d and kept %v, want all but %s", c.path, passed, free, c.dictated)
		}
	}
}
