package search

import (
	"os"
	"testing"

	"code-mcp/index"
)

// benchRepo opens the project that CODE_MCP_BENCH_ROOT names, else the fixture.
func benchRepo(b *testing.B) *index.Repo {
	repo := shop(b)
	if root := os.Getenv("CODE_MCP_BENCH_ROOT"); root != "" {
		var err error
		if repo, err = index.Open(root); err != nil {
			b.Fatal(err)
		}
	}
	return repo
}

func BenchmarkColdIndex(b *testing.B) {
	repo := benchRepo(b)
	for b.Loop() {
		snapshot, err := repo.Refresh(b.Context(), index.Options{Rebuild: true, Companion: NewIndexer})
		if err != nil {
			b.Fatal(err)
		}
		snapshot.Close()
	}
}

// BenchmarkFind includes the check for changed files, as every query does.
func BenchmarkFind(b *testing.B) {
	repo := benchRepo(b)
	find(b, repo, Query{Text: "warm"})
	for name, query := range map[string]Query{
		"name":   {Text: "ReadFile"},
		"common": {Text: "Close"},
		"words":  {Text: "read the request header with a timeout"},
		"files":  {Text: "read the request header with a timeout", Files: true},
		"typo":   {Text: "RaedFile"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b, repo, query)
			}
		})
	}
}
