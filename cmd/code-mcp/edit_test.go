package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"code-mcp/internal/testrepo"
)

func TestEditsFromTwoKindsOfProcessAllLand(t *testing.T) {
	const writers = 10
	var before, after strings.Builder
	for i := range writers {
		fmt.Fprintf(&before, "def f%d():\n    pass\n", i)
		fmt.Fprintf(&after, "def f%d():\n    a()\n    b()\n", i)
	}
	dir := testrepo.New(t, "-- a.py --\n"+before.String())
	server := connect(t, dir)
	var group sync.WaitGroup
	for i := range writers {
		target, text := fmt.Sprintf("f%d", i), fmt.Sprintf("def f%d():\n    a()\n    b()", i)
		group.Go(func() {
			if i%2 == 0 {
				server.answer("edit", arguments{"target": target, "text": text})
			} else if got := run(t, dir, "edit", "a.py:"+target, "--text", text); got.status != 0 {
				t.Errorf("%s: %+v", target, got)
			}
		})
	}
	if group.Wait(); testrepo.Read(t, dir, "a.py") != after.String() {
		t.Errorf("got:\n%s", testrepo.Read(t, dir, "a.py"))
	}
}

func TestEditExpectsWhatSliceHashed(t *testing.T) {
	dir := testrepo.New(t, "")
	testrepo.Write(t, dir, "a.py", "\xef\xbb\xbfclass A:\r\n    # caf\xe9\r\n    def f(self):\r\n        return 1\r\n\r\n")
	for _, target := range []string{"A.f", "a.py:1-5", "a.py:4-4"} {
		var sliced struct{ Slices []struct{ Hash, Text string } }
		var edited struct{ Edits []struct{ Hash string } }
		before := testrepo.Read(t, dir, "a.py")
		runJSON(t, dir, &sliced, "slice", target)
		text := strings.Replace(sliced.Slices[0].Text, "return 1", "return 11", 1)
		if status := runJSON(t, dir, &edited, "edit", target, "--text", text, "--expect", sliced.Slices[0].Hash); status != 0 {
			t.Fatalf("%s: status %d", target, status)
		}
		runJSON(t, dir, &sliced, "slice", target)
		if got := testrepo.Read(t, dir, "a.py"); got != strings.Replace(before, "return 1", "return 11", 1) || edited.Edits[0].Hash != sliced.Slices[0].Hash {
			t.Errorf("%s: text %q, hash %s, sliced again %s", target, got, edited.Edits[0].Hash, sliced.Slices[0].Hash)
		}
	}
}

func TestEditBatchOverMCP(t *testing.T) {
	dir := testrepo.New(t, "-- a.py --\na = 1\nb = 1\n")
	server := connect(t, dir)
	good, bad := arguments{"target": "a.py:a", "text": "a = 2"}, arguments{"target": "a.py:b", "text": "b = ("}
	if text, isError := server.call("edit", arguments{"edits": []arguments{good, bad}}); !isError || !strings.Contains(text, "edit 2 of 2") {
		t.Errorf("got %q", text)
	}
	server.answer("edit", arguments{"edits": []arguments{{"target": "a.py:b", "op": "delete"}}})
	if got := testrepo.Read(t, dir, "a.py"); got != "a = 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestEditNamesAnotherWorktree(t *testing.T) {
	dir := testrepo.New(t, "-- a.py --\na = 1\n")
	testrepo.Commit(t, dir)
	linked := filepath.Join(testrepo.New(t, ""), "linked")
	testrepo.Git(t, dir, "worktree", "add", "-q", linked)
	server := connect(t, dir, "--root", dir)
	mustContain(t, server.answer("edit", arguments{"root": linked, "target": "a", "text": "a = 2"}), linked)
	if text := server.answer("edit", arguments{"root": dir, "target": "a", "text": "a = 3"}); strings.Contains(text, dir) {
		t.Errorf("the usual root is named: %s", text)
	}
	if testrepo.Read(t, linked, "a.py") != "a = 2\n" || testrepo.Read(t, dir, "a.py") != "a = 3\n" {
		t.Error("an edit went to the wrong tree")
	}
}

func TestAKilledEditLeavesTheOldFileOrTheNew(t *testing.T) {
	const kills = 20
	filler := strings.Repeat("a line of text to make the write take a while\n", 20_000)
	dir := testrepo.New(t, "-- big.txt --\nold\n"+filler)
	args := []string{"edit", "big.txt:1-1", "--text", "new"}
	start := time.Now()
	run(t, dir, args...)
	whole := time.Since(start)
	for i := range kills {
		testrepo.Write(t, dir, "big.txt", "old\n"+filler)
		cmd := command(dir, args...)
		noError(t, cmd.Start())
		time.Sleep(whole * time.Duration(i) / kills)
		_ = cmd.Process.Kill() // it may have finished
		_ = cmd.Wait()
		if got := testrepo.Read(t, dir, "big.txt"); got != "old\n"+filler && got != "new\n"+filler {
			t.Fatalf("kill %d left %d bytes", i, len(got))
		}
	}
	if got := run(t, dir, "edit", "big.txt:1-1", "--text", "last"); got.status != 0 {
		t.Errorf("after the kills: %+v", got)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) != 1 {
		t.Errorf("the next edit left %v", left)
	}
}
