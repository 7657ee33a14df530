package main

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"code-mcp/internal/testrepo"
)

var kills = flag.Int("kills", 12, "how many edits TestAKilledEditIsAllOrNothing kills")

// textOf returns every file under a folder by its path, and "/" for a folder.
func textOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if files[path] = "/"; err == nil && !entry.IsDir() {
			files[path] = testrepo.Read(t, dir, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func usersOfOneFunction(t *testing.T) string {
	const users = 40
	dir := testrepo.New(t, "-- lib/core.py --\ndef old(): return 1\n-- lib/__init__.py --\n")
	var batch []string
	for i := range users {
		name := fmt.Sprintf("app/u%d.py", i)
		testrepo.Write(t, dir, name, "from lib.core import old\nold()\n")
		batch = append(batch, fmt.Sprintf(`{"target": %q, "op": "append", "text": "x = 1"}, {"target": "new/%s", "op": "append", "text": "y = 1"}`, name, name))
	}
	testrepo.Write(t, dir, "batch.json", "["+strings.Join(batch, ",")+"]")
	return dir
}

// startWriting starts an edit, and returns once it has begun to write or has ended.
// The channel closes when it ends.
func startWriting(t *testing.T, dir string, args []string) (*os.Process, <-chan struct{}) {
	cmd, ended := command(dir, args...), make(chan struct{})
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = cmd.Wait(); close(ended) }()
	for {
		if _, err := os.Stat(filepath.Join(dir, ".code-mcp-journal")); err == nil {
			return cmd.Process, ended
		}
		select {
		case <-ended:
			return cmd.Process, ended
		case <-time.After(100 * time.Microsecond):
		}
	}
}

func TestAKilledEditIsAllOrNothing(t *testing.T) {
	edits := [][]string{
		{"edit", "lib/core.py:old", "--op", "rename", "--text", "fresh"},
		{"edit", "--batch", "batch.json"},
		{"edit", "app", "--all", "--old", "old()", "--text", "old(1)"},
		{"edit", "lib/core.py:old", "--op", "move", "--text", "lib/numbers/one.py"},
		{"edit", "lib/core.py", "--op", "move", "--text", "lib/inner/base.py"},
		{"edit", "lib/", "--op", "move", "--text", "shared/base"},
	}
	random, halfMade := rand.New(rand.NewPCG(1, 2)), 0
	for n, args := range edits {
		dir := usersOfOneFunction(t)
		before := textOf(t, dir)
		_, ended := startWriting(t, dir, args)
		start := time.Now()
		<-ended
		writing, after := time.Since(start), textOf(t, dir)
		if maps.Equal(before, after) {
			t.Fatalf("%v changed nothing", args)
		}
		for kill := n; kill < *kills; kill += len(edits) {
			dir := usersOfOneFunction(t)
			process, ended := startWriting(t, dir, args)
			if round := kill / len(edits); round%2 == 0 {
				time.Sleep(time.Duration(random.Int64N(int64(writing))))
			} else { // the replacements are the last and shortest phase
				awaitChange(dir, ended)
			}
			_ = process.Kill() // it may have ended
			<-ended
			left := textOf(t, dir)
			maps.DeleteFunc(left, func(path, text string) bool { return text == "/" || strings.Contains(path, ".code-mcp-") })
			isPartOf := func(whole map[string]string) bool {
				return !slices.ContainsFunc(slices.Collect(maps.Keys(whole)), func(path string) bool { return whole[path] != "/" && whole[path] != left[path] })
			}
			said := run(t, dir, "outline", "app/u0.py").stdout
			if !isPartOf(before) && !isPartOf(after) {
				halfMade++
				mustContain(t, said, "was undone")
			}
			if now := textOf(t, dir); !maps.Equal(now, before) && !maps.Equal(now, after) {
				t.Errorf("kill %d of %v left a mixed tree; the next call said %q", kill, args, said)
			}
		}
	}
	t.Logf("%d kills, %d of them with some files replaced and others not", *kills, halfMade)
}

// awaitChange returns when the first of the users has been replaced.
func awaitChange(dir string, ended <-chan struct{}) {
	path := filepath.Join(dir, "app", "u0.py")
	old, _ := os.Stat(path)
	for {
		select {
		case <-ended:
			return
		default:
			if now, err := os.Stat(path); err != nil || now.Size() != old.Size() {
				return
			}
		}
	}
}

func TestWritersWithDifferentHomesLoseNothing(t *testing.T) {
	const writers, rounds = 8, 10
	dir := testrepo.New(t, "-- inner/log.txt --\nstart\n")
	var workers sync.WaitGroup
	for writer := range writers {
		home, root, target := t.TempDir(), dir, "inner/log.txt"
		if writer%2 == 0 { // roots can nest
			root, target = filepath.Join(dir, "inner"), "log.txt"
		}
		workers.Go(func() {
			for round := range rounds {
				cmd := command(root, "edit", target, "--root", root, "--op", "append", "--text", fmt.Sprint(writer, round))
				cmd.Env = append(cmd.Environ(), "CODE_MCP_HOME="+home)
				mustContain(t, finish(t, cmd).stdout, "added")
			}
		})
	}
	workers.Wait()
	if lines := strings.Count(testrepo.Read(t, dir, "inner/log.txt"), "\n"); lines != 1+writers*rounds {
		t.Errorf("%d lines", lines)
	}
}
