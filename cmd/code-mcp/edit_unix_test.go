//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

// A limit on the size of files fails a write just as a full disk does.
func TestAFullDiskLeavesEveryFileOfABatch(t *testing.T) {
	big := strings.Repeat("line\n", 10_000)
	dir := testrepo.New(t, "-- a.txt --\nsmall\n-- big.txt --\n"+big)
	limited := exec.Command("sh", "-c", `ulimit -f 8 && exec "$0" edit --batch -`, binary)
	limited.Dir = dir
	limited.Stdin = strings.NewReader(`[{"target": "a.txt:1-1", "text": "x"}, {"target": "new/b.txt", "op": "append", "text": "x"},
		{"target": "big.txt:1-1", "text": "x"}]`)
	got := finish(t, limited)
	mustContain(t, got.stderr, "nothing was written", "big.txt", "file too large")
	entries, _ := os.ReadDir(dir)
	if got.status != 2 || len(entries) != 2 || testrepo.Read(t, dir, "a.txt") != "small\n" || testrepo.Read(t, dir, "big.txt") != big {
		t.Errorf("status %d, entries %v, a.txt %q", got.status, entries, testrepo.Read(t, dir, "a.txt"))
	}
}
