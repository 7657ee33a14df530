package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
	"code-mcp/lexers/facts"
)

// declOf returns the symbol "path:name" of a new project.
func declOf(t *testing.T, archive, target string) (*Graph, index.Decl) {
	t.Helper()
	snap := snapshot(t, testrepo.New(t, archive))
	path, name, _ := strings.Cut(target, ":")
	stored := snap.Facts(snap.File(path))
	i := slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("no symbol %s", target)
	}
	return New(snap), index.Decl{File: snap.File(path), Facts: stored, Index: i}
}

func TestUsesTellsTheTreeFromOutsideAndFromNothing(t *testing.T) {
	g, d := declOf(t, `
-- a.py --
import os
import b
class Base:
    def run(self): pass
class Job(Base):
    def run(self, other):
        b.here(os.getcwd(), other)
        b.gone()
        other.run()
-- b.py --
def here(): pass
`, "a.py:Job.run")
	usage, err := g.Uses(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range usage.Refs {
		to := r.External
		if r.To.File != nil {
			to = r.To.Symbol().Name
		}
		got = append(got, fmt.Sprint(r.Name, " ", r.Relation, " ", to, " exact=", r.Exact, " unbound=", r.Unbound))
	}
	want := []string{
		"run overrides Base.run exact=true unbound=false",
		"here call here exact=true unbound=false",
		"os value os exact=true unbound=false",
		"getcwd call os.getcwd exact=true unbound=false",
		"gone call  exact=false unbound=true",
		"run call Base.run exact=false unbound=false",
		"run call Job.run exact=false unbound=false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestUsersSaysWhatItCouldNotSee(t *testing.T) {
	g, d := declOf(t, `
-- a.js --
import { Stream } from 'stream'
export class Pipe extends Stream { write() {} }
-- broken.js --
x.write((
-- lib.min.js --
x.write()
-- other.min.js --
x.writes()
`, "a.js:Pipe.write")
	usage, err := g.Users(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"only partly scanned: broken.js", "not indexed: lib.min.js", "it may override a member of stream.Stream, outside the tree"}
	if diff := cmp.Diff(want, usage.Unseen); diff != "" {
		t.Error(diff)
	}
}

func TestUsersDoubtsASkippedFileThatLoadsTheModule(t *testing.T) {
	g, d := declOf(t, `
-- utils.js --
export function pad() {}
-- loads.min.js --
import * as all from './utils.js'
-- other.min.js --
const utils = 1
-- .yarn/tool.min.js --
pad()
`, "utils.js:pad")
	usage, err := g.Users(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"not indexed: loads.min.js"}, usage.Unseen); diff != "" {
		t.Error(diff)
	}
}

func TestUsersAdmitsThatOperatorsAreNotFollowed(t *testing.T) {
	g, d := declOf(t, "-- a.cc --\nstruct V { V operator+(V); };\nV twice(V v) { return v + v; }\n", "a.cc:V.operator+")
	if usage, err := g.Users(t.Context(), d); err != nil || !slices.Equal(usage.Unseen, []string{"uses that are written as an operator"}) {
		t.Errorf("got %v, %v", usage.Unseen, err)
	}
}

func TestCyclesEnd(t *testing.T) {
	g, d := declOf(t, `
-- a.ts --
export * from './b'
export { loop } from './b'
class A extends B { run() {} }
class B extends A {}
type T = U; type U = T
const x = y, y = x
function f() { return f().run() }
function use(t: T, b: B) { t.run(); x.run(); b.run() }
-- b.ts --
export * from './a'
export { loop } from './a'
import { loop, nothing } from './a'
loop.run(nothing.run())
`, "a.ts:A.run")
	usage, err := g.Users(t.Context(), d)
	exact := slices.DeleteFunc(slices.Clone(usage.Refs), func(r Reference) bool { return !r.Exact })
	if err != nil || len(usage.Refs) != 6 || len(exact) != 1 {
		t.Errorf("got %d references, %d exact, and %v; want 6 and 1", len(usage.Refs), len(exact), err)
	}
}

func TestUsersInMoreFilesThanOneBatch(t *testing.T) {
	const files = 50
	padding := strings.Repeat("#", 3*index.ScanWindow/files)
	archive := "-- a.py --\nclass A:\n    def f(self): pass\nshared = A()\n"
	for i := range files {
		archive += fmt.Sprintf("-- m%d.py --\nfrom a import shared\ndef g():\n    a = shared\n    a.f()\n%s\n", i, padding)
	}
	g, d := declOf(t, archive, "a.py:A.f")
	usage, err := g.Users(t.Context(), d)
	if err != nil || len(usage.Refs) != files || slices.ContainsFunc(usage.Refs, func(r Reference) bool { return !r.Exact }) {
		t.Errorf("got %d references and %v, want %d exact ones", len(usage.Refs), err, files)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Users(ctx, d); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestAFamilyIsSearchedForInOnePass(t *testing.T) {
	const members = 30
	archive := "-- base.py --\nclass Base:\n    def run(self): pass\ndef any(x): x.run()\n"
	for i := range members {
		archive += fmt.Sprintf("-- m%d.py --\nfrom base import Base\nclass M(Base):\n    def run(self): pass\nM().run()\n", i)
	}
	g, d := declOf(t, archive, "base.py:Base.run")
	family, _ := g.Family(d)
	usage, err := g.UsersOfAny(t.Context(), family)
	calls := slices.DeleteFunc(usage.Refs, func(r Reference) bool { return r.Relation != facts.AsCall })
	if err != nil || len(calls) != members+1 {
		t.Fatalf("got %d calls and %v, want each of %d once", len(calls), err, members+1)
	}
	for _, call := range calls {
		if isUnknown := call.File == d.File; call.Exact == isUnknown || call.To.File != call.File {
			t.Errorf("the call in %s means %s, exact %v", call.File.Path, call.To.File.Path, call.Exact)
		}
	}
}

func TestConflict(t *testing.T) {
	const project = `
-- go.mod --
module m
-- a.go --
package m
type Base struct{ size int }
type T struct{ Base }
func (T) old() {}
func f() {}
func sibling() {}
-- b.go --
package m
import "fmt"
func g(local int) { f(); fmt.Println(len("")) }
`
	for _, test := range []struct{ target, name, want string }{
		{"f", "fresh", ""},
		{"f", "sibling", "already declared at a.go:6"},
		{"f", "g", "already declared at b.go:3"},
		{"f", "local", ""},
		{"f", "fmt", "already means something at b.go"},
		{"T.old", "size", "Base.size is already declared"},
		{"T.old", "sibling", ""},
	} {
		g, d := declOf(t, project, "a.go:"+test.target)
		if err := g.Conflict(d, test.name); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s to %s: got %v, want %q", test.target, test.name, err, test.want)
		}
	}
}

func TestHandedTo(t *testing.T) {
	for use, want := range map[string]string{
		"func use() { s := New(); lib.Use(s) }":            "example.org/lib.Use",
		"var _ lib.Storage = (*Store)(nil)":                "example.org/lib.Storage",
		"func use() lib.Storage {\nreturn &Store{}\n}":     "example.org/lib.Storage",
		"func use(s *Store, l lib.Log) { l.Put(s.Get()) }": "",
	} {
		g, d := declOf(t, `
-- a.go --
package m
import "example.org/lib"
type Store struct{}
func New() *Store { return nil }
func (s *Store) Get() string { return "" }
`+use, "a.go:Store.Get")
		if got, err := g.HandedTo(t.Context(), d, func(string) bool { return true }); got != want || err != nil {
			t.Errorf("%s: got %q, %v", use, got, err)
		}
	}
}
