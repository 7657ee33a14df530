package index

import (
	"reflect"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

const project = `
-- a.go --
package p

import "example.org/lib/store"

// Open is quoted in "notes".
func Open() { store.Get() }
-- pkg/b.py --
from . import sibling

class Lease:
    def Open(self): pass
-- pkg/deep/c.txt --
open the store
-- pkg.txt --
notes on a-b
`

func TestLookups(t *testing.T) {
	s := fresh(t, newRepo(t, project))
	expect(t, "declaring", paths(s.Declaring("Open")), "a.go pkg/b.py")
	expect(t, "declaring what is only used", paths(s.Declaring("Get")), "")
	expect(t, "mentioning", paths(s.Mentioning("notes")), "a.go pkg.txt")
	expect(t, "mentioning in one case", paths(s.Mentioning("open")), "pkg/deep/c.txt")
	expect(t, "mentioning two words", paths(s.Mentioning("store.Get")), "a.go")
	expect(t, "mentioning no word", paths(s.Mentioning("+")), "a.go pkg/b.py")
	expect(t, "count", s.MentionCount("store"), 2)
	expect(t, "importing", paths(s.Importing("store")), "a.go")
	expect(t, "importing a name", paths(s.Importing("sibling")), "pkg/b.py")
	expect(t, "importing no word", paths(s.Importing("")), "pkg/b.py")
	expect(t, "under", paths(s.Under("pkg")), "pkg/b.py pkg/deep/c.txt")
	expect(t, "names", strings.Join(s.Names(func(name string) bool { return len(name) > 3 }), " "), "Lease Open")
	expect(t, "lines", s.File("a.go").Lines, 6)
}

func TestStoredFactsAreThoseOfAScan(t *testing.T) {
	repo := newRepo(t, project)
	s := fresh(t, repo)
	for _, f := range s.Files() {
		read, err := repo.Read(f.Path)
		must(t, err)
		got, want := s.Facts(f), read.Facts()
		if len(got.Symbols)+len(want.Symbols) > 0 && !reflect.DeepEqual(got.Symbols, want.Symbols) {
			t.Errorf("%s: got %+v, want %+v", f.Path, got, want)
		}
	}
}

func TestSourceAgreesWithItsOwnFacts(t *testing.T) {
	repo := newRepo(t, project)
	s := fresh(t, repo)
	same, err := s.Source(s.File("pkg/b.py"))
	must(t, err)
	expect(t, "reuses the stored facts", same.Facts(), s.Facts(s.File("pkg/b.py")))
	expect(t, "outdated", s.Outdated(), false)

	testrepo.Write(t, repo.Root, "a.go", goFile("Later"))
	changed, err := s.Source(s.File("a.go"))
	must(t, err)
	expect(t, "symbol", changed.Facts().Symbols[0].Name, "Later")
	expect(t, "outdated", s.Outdated(), true)
}

func TestSettingsApplyAtTheNextRefresh(t *testing.T) {
	repo := newRepo(t, project)
	fresh(t, repo)
	testrepo.Write(t, repo.Root, ".code-mcp.toml", "[project]\nexclude = [\"pkg\", \".*\"]\n")
	expect(t, "files", paths(fresh(t, repo).Files()), "a.go pkg.txt")
}

func TestFirstWordAfterAByteOrderMarkIsFound(t *testing.T) {
	repo := newRepo(t, "")
	testrepo.Write(t, repo.Root, "a.py", "\ufeffstart()\r\n# caf\xe9\r\n")
	expect(t, "mentioning", paths(fresh(t, repo).Mentioning("start")), "a.py")
}
