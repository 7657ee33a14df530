//go:build unix

package main

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

// A limit on the size of files fails a write just as a full disk does.
func TestAFullDiskLeavesEveryFileOfABatch(t *testing.T) {
	big := strings.Repeat("line\n", 10_000)
	// The journal holds the old texts, so it is the first not to fit when one is big.
	for failing, c := range map[string]struct{ old, new string }{".code-mcp-journal": {big, "x"}, "c.txt": {"small\n", big}} {
		dir := testrepo.New(t, "-- a.txt --\nsmall\n-- c.txt --\n"+c.old)
		limited := exec.Command("sh", "-c", `ulimit -f 8 && exec "$0" edit --batch -`, binary)
		limited.Dir = dir
		limited.Stdin = strings.NewReader(`[{"target": "a.txt:1-1", "text": "x"}, {"target": "new/b.txt", "op": "append", "text": "x"},
			{"target": "c.txt:1-1", "text": ` + strconv.Quote(c.new) + `}]`)
		got := finish(t, limited)
		mustContain(t, got.stderr, "nothing was written", failing, "file too large")
		entries, _ := os.ReadDir(dir)
		if got.status != 2 || len(entries) != 2 || testrepo.Read(t, dir, "a.txt") != "small\n" || testrepo.Read(t, dir, "c.txt") != c.old {
			t.Errorf("status %d, entries %v, a.txt %q", got.status, entries, testrepo.Read(t, dir, "a.txt"))
		}
	}
}
