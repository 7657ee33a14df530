package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

// BenchmarkServerGrowth reports what a warm server gains in memory and open
// files over 10,000 calls, one in ten of them an edit.
func BenchmarkServerGrowth(b *testing.B) {
	c := connect(b, testrepo.New(b, `
-- a.py --
def rate():
    return 0
-- b.py --
from a import rate

def total():
    return rate()
`))
	calls := func(n int) {
		for i := range n / 10 {
			c.answer("edit", arguments{"target": "a.py:rate", "text": fmt.Sprintf("def rate():\n    return %d", i)})
			c.answer("index", arguments{})
			c.answer("outline", arguments{})
			c.answer("outline", arguments{"target": "a.py"})
			c.answer("find", arguments{"query": "rate"})
			c.answer("find", arguments{"query": fmt.Sprint("word", i)})
			c.answer("slice_symbol", arguments{"target": "total"})
			c.answer("pack", arguments{"target": "rate", "force": true})
			c.answer("impact", arguments{"target": "rate"})
			c.call("impact", arguments{"target": "rate", "depth": "deep"})
		}
	}
	calls(1000)
	kilobytes, files := footprint(b, c.server.Process.Pid)
	for b.Loop() {
		calls(10_000)
	}
	kilobytesAfter, filesAfter := footprint(b, c.server.Process.Pid)
	b.ReportMetric(float64(kilobytesAfter), "KB-resident")
	b.ReportMetric(float64(kilobytesAfter-kilobytes), "KB-gained")
	b.ReportMetric(float64(filesAfter-files), "files-gained")
}

func footprint(t testing.TB, pid int) (kilobytes, files int) {
	t.Helper()
	dir := fmt.Sprint("/proc/", pid)
	_, resident, _ := strings.Cut(testrepo.Read(t, dir, "status"), "VmRSS:")
	if _, err := fmt.Sscan(resident, &kilobytes); err != nil {
		t.Fatal(err)
	}
	open, err := os.ReadDir(dir + "/fd")
	if err != nil {
		t.Fatal(err)
	}
	return kilobytes, len(open)
}
