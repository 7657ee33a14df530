package pack

import (
	"errors"
	"os"
	"slices"
	"testing"

	"code-mcp/index"
)

func TestALargeTreeIsNeverIndexedForAnOutline(t *testing.T) {
	p := newProject(t, shop(0))
	repo := p.snapshot.Repo()
	search := importerSearch{repo: repo, largeTree: 2, maxSuspects: 1, fresh: func() (*index.Snapshot, error) {
		t.Error("the index was refreshed")
		return nil, errors.ErrUnsupported
	}}
	find := func(path string) Importers {
		found, err := search.find(t.Context(), p.resolve(path)[0].Matches)
		if err != nil {
			t.Fatal(err)
		}
		return found[path]
	}
	if got := find("rates.py"); !slices.Equal(got.Paths, []string{"tax.py"}) || got.Caveat != "as last indexed" {
		t.Errorf("from the stored index: %+v", got)
	}
	mustContain(t, find("tax.py").Caveat, "not resolved", "2 files")

	p.snapshot.Close()
	if err := os.RemoveAll(repo.Dir()); err != nil {
		t.Fatal(err)
	}
	mustContain(t, find("rates.py").Caveat, "unknown until")
}

func TestAnOutlineOutlivesAnIndexThatCannotBeWritten(t *testing.T) {
	p := newProject(t, shop(0))
	full := func() (*index.Snapshot, error) { return nil, errors.New("the disk is full") }
	found, err := FindImporters(t.Context(), p.snapshot.Repo(), full, p.resolve("tax.py")[0].Matches)
	if err != nil || found["tax.py"].Caveat != "unknown: the disk is full" {
		t.Errorf("got %+v, %v", found, err)
	}
}
