package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
	"code-mcp/internal/tokens"
)

// hookProject has a large and a small source file, and a large one of prose.
func hookProject(t *testing.T) (dir, large string) {
	dir, large = testrepo.New(t, "-- small.go --\npackage p\n\nfunc Small() {}\n"), "package p\n"
	for i := range 40 {
		large += fmt.Sprintf("\nfunc Step%d(n int) {\n%s}\n", i, strings.Repeat("\tprintln(n, n+1, n+2)\n", 10))
	}
	testrepo.Write(t, dir, "src/large.go", large)
	testrepo.Write(t, dir, "large.md", large)
	testrepo.Commit(t, dir)
	return dir, large
}

// readEvent is what Claude Code sends for a read. extra continues tool_input.
func readEvent(cwd, path, extra string) string {
	return fmt.Sprintf(`{"cwd": %q, "tool_name": "Read", "tool_input": {"file_path": %q%s}}`, cwd, path, extra)
}

func runHook(t *testing.T, event string, args ...string) outcome {
	t.Helper()
	cmd := command(t.TempDir(), args...)
	cmd.Stdin = strings.NewReader(event)
	got := finish(t, cmd)
	if got.stdout != "" {
		t.Errorf("the hook must decide nothing on standard output: %s", got.stdout)
	}
	return got
}

func TestHookAnswersWithTheOutline(t *testing.T) {
	dir, large := hookProject(t)
	event := readEvent(filepath.Join(dir, "src"), filepath.Join(dir, "src", "large.go"), `, "offset": null`)
	blocked, advised := runHook(t, event, "hook", "--enforce"), runHook(t, event, "hook")
	if blocked.status != 2 || advised.status != 0 || advised.stderr != blocked.stderr {
		t.Errorf("enforced: %+v\nadvised: %+v", blocked, advised)
	}
	mustContain(t, blocked.stderr, "slice_symbol (target src/large.go:Step0,", "offset and limit", "func Step39(n int)")
	if tokens.Count(blocked.stderr) > tokens.Count(large)/2 {
		t.Errorf("the outline saves too little:\n%s", blocked.stderr)
	}
	if _, err := os.Stat(filepath.Join(os.Getenv("CODE_MCP_HOME"), "indexes")); err == nil {
		t.Error("the hook built an index")
	}
	mustContain(t, run(t, dir, "slice", "src/large.go:Step0").stdout, "func Step0")
}

func TestHookLetsEverythingElsePass(t *testing.T) {
	dir, _ := hookProject(t)
	large := filepath.Join(dir, "src", "large.go")
	whole := readEvent(dir, large, "")
	for name, event := range map[string]string{
		"offset":              readEvent(dir, large, `, "offset": 0`),
		"limit":               readEvent(dir, large, `, "limit": "5"`),
		"small file":          readEvent(dir, filepath.Join(dir, "small.go"), ""),
		"prose":               readEvent(dir, filepath.Join(dir, "large.md"), ""),
		"missing file":        readEvent(dir, filepath.Join(dir, "none.go"), ""),
		"folder":              readEvent(dir, dir, ""),
		"outside the project": readEvent(t.TempDir(), large, ""),
		"another tool":        strings.Replace(whole, `"Read"`, `"Edit"`, 1),
		"no input":            "",
		"cut short":           whole[:len(whole)-1],
		"wrong type":          `{"tool_name": "Read", "tool_input": {"file_path": 1}}`,
		"deep nesting":        strings.Repeat("[", 100_000),
	} {
		if got := runHook(t, event, "hook", "--enforce"); got.status != 0 || strings.Contains(got.stderr, "Step0") {
			t.Errorf("%s: %+v", name, got)
		}
	}
	for _, args := range [][]string{{"hook", "--enforce", "--typo"}, {"hook", "--enforce=maybe"}, {"hook", "--enforce", "x"}, {"--typo", "hook"}} {
		if got := runHook(t, whole, args...); got.status != 0 || !strings.Contains(got.stderr, "the read goes ahead") {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestHookFollowsTheConfiguration(t *testing.T) {
	dir, _ := hookProject(t)
	for _, c := range []struct {
		config, file string
		status       int
	}{
		{"[hook]\nmin_tokens = 3", "small.go", 2},
		{"[hook]\nmin_tokens = 100000", "src/large.go", 0},
		{"[hook]\nmin_tokens = 'broken'", "src/large.go", 0},
	} {
		testrepo.Write(t, dir, ".code-mcp.toml", c.config)
		if got := runHook(t, readEvent(dir, filepath.Join(dir, c.file), ""), "hook", "--enforce"); got.status != c.status {
			t.Errorf("%q: %+v", c.config, got)
		}
	}
}

func TestHookNamesAnotherWorktree(t *testing.T) {
	dir, _ := hookProject(t)
	topic := filepath.Join(testrepo.New(t, ""), "topic")
	testrepo.Git(t, dir, "worktree", "add", "-q", topic)
	t.Setenv("CLAUDE_PROJECT_DIR", dir)
	got := runHook(t, readEvent(topic, filepath.Join(topic, "src", "large.go"), ""), "hook", "--enforce")
	mustContain(t, got.stderr, "target src/large.go:Step0, root "+topic)
}

func TestWhatInitRegistersRuns(t *testing.T) {
	dir, _ := hookProject(t)
	t.Setenv("PATH", "")
	mustContain(t, run(t, dir, "init", "--client", "claude").stdout, "not on the PATH")
	var file struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	if err := json.Unmarshal([]byte(testrepo.Read(t, dir, ".mcp.json")), &file); err != nil {
		t.Fatal(err)
	}
	entry := file.MCPServers["code-mcp"]
	server := exec.Command(entry.Command, entry.Args...)
	server.Dir = dir
	mustContain(t, connectAs(t, newSDKClient(nil), nil, server).answer("slice_symbol", arguments{"target": "small.go:Small"}), "func Small")
}
