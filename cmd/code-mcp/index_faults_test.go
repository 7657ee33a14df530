package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"code-mcp/internal/testrepo"
)

// indexFiles returns the files under the cache folder whose names match.
func indexFiles(t *testing.T, pattern string) (paths []string) {
	noError(t, filepath.WalkDir(os.Getenv("CODE_MCP_HOME"), func(path string, entry fs.DirEntry, err error) error {
		if matches, _ := filepath.Match(pattern, filepath.Base(path)); err == nil && matches && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	if len(paths) == 0 {
		t.Fatalf("the index has no %s", pattern)
	}
	return paths
}

func rewrite(path string, change func([]byte) []byte) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, change(data), 0o600)
}

func TestDamagedIndexIsRebuilt(t *testing.T) {
	dir := testrepo.New(t, "-- a.go --\n"+goFunction("Apple")+"-- b.go --\n"+goFunction("Melon"))
	server := connect(t, dir)
	want := server.answer("find", arguments{"query": "apples melons"})
	mustContain(t, want, "func Apple", "func Melon")
	for name, damage := range map[string]func(path string) error{
		"deleted":   os.Remove,
		"truncated": func(path string) error { return rewrite(path, func(b []byte) []byte { return b[:len(b)/2] }) },
		"garbled": func(path string) error {
			return rewrite(path, func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("l"), []byte("m")) })
		},
		"zeroed in secret": func(path string) error {
			before, err := os.Stat(path)
			noError(t, err)
			noError(t, rewrite(path, func(b []byte) []byte { clear(b[len(b)/8 : len(b)/2]); return b }))
			return os.Chtimes(path, before.ModTime(), before.ModTime())
		},
	} {
		for _, pattern := range []string{"*", "manifest", "data", "*.zap", "*.bolt"} {
			for door, ask := range map[string]func() string{
				"server":  func() string { return server.answer("find", arguments{"query": "apples melons"}) },
				"command": func() string { got := run(t, dir, "find", "apples melons"); return got.stdout + got.stderr },
			} {
				for _, path := range indexFiles(t, pattern) {
					noError(t, damage(path))
				}
				if got := ask(); got != want {
					t.Errorf("%s %s, from the %s:\n%s", pattern, name, door, got)
				}
			}
		}
	}
}

func TestKillAtAnyMomentOfIndexing(t *testing.T) {
	const files, functions = 100, 100
	dir := testrepo.New(t, "")
	for file := range files {
		var text strings.Builder
		for function := range functions {
			fmt.Fprintf(&text, "\n// Step%dOf%d does one step.\nfunc Step%[1]dOf%[2]d() {}\n", function, file)
		}
		testrepo.Write(t, dir, fmt.Sprintf("f%d.go", file), "package p\n"+text.String())
	}
	start := time.Now()
	run(t, dir, "index")
	whole := time.Since(start)

	const moments = 10
	for moment := range time.Duration(moments) {
		name := fmt.Sprintf("Moment%d", moment)
		testrepo.Write(t, dir, "moment.go", goFunction(name))
		victim := command(dir, "index", "--rebuild")
		noError(t, victim.Start())
		time.Sleep(whole * (moment + 1) / moments)
		_ = victim.Process.Kill() // it may have finished
		_ = victim.Wait()

		expectDeclared(t, dir, name, "moment.go")
		var reply struct{ Symbols int }
		if runJSON(t, dir, &reply, "index"); reply.Symbols != files*functions+1 {
			t.Errorf("%d symbols after a kill at moment %d", reply.Symbols, moment)
		}
	}
}

// Each process edits its own function of one file, and must then find its edit.
func TestEightProcessesQueryAndEditAtOnce(t *testing.T) {
	const processes, rounds = 8, 5
	function := func(process, round int) string {
		return fmt.Sprintf("func Worker%d(round%dOf%[1]d int) {}", process, round)
	}
	file := func(round int) string {
		text := "package p\n"
		for process := range processes {
			text += "\n" + function(process, round) + "\n"
		}
		return text
	}
	dir := testrepo.New(t, "-- a.go --\n"+file(0))

	var workers sync.WaitGroup
	for process := range processes {
		edit := func(target, text string) string {
			got := run(t, dir, "edit", target, "--text", text)
			return got.stdout + got.stderr
		}
		find := func(name string) string { got := run(t, dir, "find", name); return got.stdout + got.stderr }
		if process%2 == 0 {
			server := connect(t, dir)
			edit = func(target, text string) string {
				return server.answer("edit", arguments{"target": target, "text": text})
			}
			find = func(name string) string { return server.answer("find", arguments{"query": name}) }
		}
		workers.Go(func() {
			name := fmt.Sprint("Worker", process)
			for round := 1; round <= rounds; round++ {
				mustContain(t, edit(name, function(process, round)), "a.go")
				mustContain(t, find(name), strings.TrimSuffix(function(process, round), " {}"))
			}
		})
	}
	workers.Wait()
	if got := testrepo.Read(t, dir, "a.go"); got != file(rounds) {
		t.Errorf("an edit was lost:\n%s", got)
	}
}
