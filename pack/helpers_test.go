package pack

import (
	"encoding/json"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/internal/testrepo"
	"code-mcp/internal/tokens"
	"code-mcp/search/locate"
)

// A project is a real folder with its index.
type project struct {
	t        *testing.T
	snapshot *index.Snapshot
}

func newProject(t *testing.T, files map[string]string) project {
	t.Helper()
	dir := testrepo.New(t, "")
	for name, text := range files {
		testrepo.Write(t, dir, name, text)
	}
	repo, err := index.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := repo.Refresh(t.Context(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snapshot.Close)
	return project{t, snapshot}
}

func (p project) fresh() (*index.Snapshot, error) { return p.snapshot, nil }

func (p project) resolve(targets ...string) []locate.Result {
	p.t.Helper()
	results, err := locate.Resolver{Repo: p.snapshot.Repo(), Snapshot: p.fresh}.ResolveAll(targets)
	if err != nil {
		p.t.Fatal(err)
	}
	return results
}

// printed returns what is sent for a reply that must have fitted itself.
func printed(t *testing.T, budget reply.Budget, r reply.Reply) string {
	t.Helper()
	text := budget.Print(r)
	if !budget.Fits(r) || !tokens.Fits(text, budget.Tokens) {
		t.Errorf("did not fit itself to %+v:\n%s", budget, text)
	}
	return text
}

func decoded[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
