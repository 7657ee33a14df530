package edit

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

// BenchmarkLongBatch plans many small edits of one file of 300 KB, and reports the
// memory that the process took from the system.
func BenchmarkLongBatch(b *testing.B) {
	var source strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&source, "def g%d():\n    return %[1]d\n\n", i)
	}
	repo, err := index.Open(testrepo.New(b, "-- a.py --\n"+source.String()))
	if err != nil {
		b.Fatal(err)
	}
	defer repo.Close()
	for _, count := range []int{100, 1000} {
		var edits []Edit
		for i := range count {
			edits = append(edits, Edit{Target: fmt.Sprint("a.py:g", i), Old: "return", Text: new("return 1 +")})
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := (Editor{Repo: repo}).Preview(b.Context(), edits); err != nil {
					b.Fatal(err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "MB")
		})
	}
}
