package graph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fixture"
	"code-mcp/internal/testrepo"
	"code-mcp/lexers/facts"
)

func snapshot(t *testing.T, dir string) *index.Snapshot {
	t.Setenv("GOROOT", t.TempDir()) // the fixtures are about the tree alone
	t.Helper()
	repo, err := index.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	snap, err := repo.Refresh(t.Context(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snap.Close)
	return snap
}

// TestFixtures lists, for each file, where its imports lead and the users of each
// of its symbols: place, relation and enclosing symbol, with ? if only possible
// and = if under a name that a rename must leave.
func TestFixtures(t *testing.T) {
	for _, c := range fixture.All(t, "../../testdata", fixture.References) {
		t.Run(c.Name, func(t *testing.T) {
			dir := testrepo.New(t, "")
			for _, f := range c.Files {
				testrepo.Write(t, dir, f.Name, string(f.Data))
			}
			snap := snapshot(t, dir)
			var out strings.Builder
			for _, f := range snap.Files() {
				if text := describeImports(t, snap, f) + describeUsers(t, snap, f); text != "" {
					out.WriteString(f.Path + "\n" + text)
				}
			}
			c.Check(t, fixture.References, out.String())
		})
	}
}

func describeImports(t *testing.T, snap *index.Snapshot, f *index.File) string {
	var paths []string
	for _, link := range New(snap).Imports(f) {
		for _, to := range link.Files {
			if !slices.Contains(paths, to.Path) {
				paths = append(paths, to.Path)
			}
			if to != f && !slices.ContainsFunc(New(snap).Importers(to), func(l Link) bool { return l.From == f }) {
				t.Errorf("%s imports %s but is not among its importers", f.Path, to.Path)
			}
		}
		if link.Files == nil && !link.External {
			paths = append(paths, link.Import.Path+"?")
		}
	}
	if paths == nil {
		return ""
	}
	return "  imports " + strings.Join(paths, " ") + "\n"
}

func describeUsers(t *testing.T, snap *index.Snapshot, f *index.File) string {
	var out strings.Builder
	stored := snap.Facts(f)
	for i, s := range stored.Symbols {
		usage, err := New(snap).Users(t.Context(), index.Decl{File: f, Facts: stored, Index: i})
		if err != nil {
			t.Fatal(err)
		}
		var users []string
		for _, r := range usage.Refs {
			if r.Flags&facts.Echo == 0 && !s.Has(facts.Reopens) {
				users = append(users, describeReference(r, f))
			}
		}
		if users != nil {
			fmt.Fprintf(&out, "  %d %s: %s\n", s.Line, s.Name, strings.Join(users, ", "))
		}
	}
	return out.String()
}

func describeReference(r Reference, home *index.File) string {
	text := fmt.Sprintf("%d %s", r.Line, r.Relation)
	if r.File != home {
		text = r.File.Path + ":" + text
	}
	if !r.Exact {
		text += "?"
	}
	if r.Flags&facts.Aliased != 0 {
		text += "="
	}
	if r.From.File != nil {
		text += " " + r.From.Symbol().Name
	}
	return text
}
