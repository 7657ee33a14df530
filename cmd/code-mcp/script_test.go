package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"code-mcp/internal/testrepo"
	"code-mcp/internal/tokens"
)

// TestScripts runs testdata/cli/*.txtar. Besides testscript's own commands a
// script has these:
//
//	status N ARGS...   run code-mcp and expect exit status N; a --json reply
//	                   must be one object that states its own cost
//	within N           the last standard output costs at most N tokens
//	commit             commit the current folder, making it a repository if need be
//	unescape FILE...   turn Go escapes such as \r and \x1b into their bytes
//
// CODE_MCP_UPDATE=1 rewrites the files that a failing cmp compares with.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/cli",
		UpdateScripts: os.Getenv("CODE_MCP_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			home := t.TempDir() // outside the script's folder, which is a root
			env.Setenv("CODE_MCP_HOME", filepath.Join(home, "code-mcp"))
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": positive(scriptStatus), "within": positive(scriptWithin),
			"commit": positive(scriptCommit), "unescape": positive(scriptUnescape),
		},
	})
}

func positive(command func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		command(ts, args)
	}
}

func scriptStatus(ts *testscript.TestScript, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(binary, args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
	for _, arg := range args {
		if arg == "--json" {
			ts.Check(checkJSON(ts.ReadFile("stdout")))
		}
	}
}

func scriptWithin(ts *testscript.TestScript, args []string) {
	limit, err := strconv.Atoi(args[0])
	ts.Check(err)
	if cost := tokens.Count(ts.ReadFile("stdout")); cost > limit {
		ts.Fatalf("the reply costs %d tokens, over %d", cost, limit)
	}
}

func scriptCommit(ts *testscript.TestScript, _ []string) {
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-q", "--allow-empty", "-m", "test"}} {
		git := testrepo.GitCommand("", args...)
		ts.Check(ts.Exec(git.Path, git.Args[1:]...))
	}
}

func scriptUnescape(ts *testscript.TestScript, names []string) {
	for _, name := range names {
		text, err := strconv.Unquote(`"` + strings.NewReplacer(`"`, `\"`, "\n", `\n`).Replace(ts.ReadFile(name)) + `"`)
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
	}
}
