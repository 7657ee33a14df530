package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
	"code-mcp/internal/tokens"
)

// TestEveryToolKeepsItsBudget asks questions whose full answers are long.
func TestEveryToolKeepsItsBudget(t *testing.T) {
	dir := testrepo.New(t, "-- .code-mcp.toml --\n[[gate.steps]]\nname = 'clean'\ncommand = 'git diff --exit-code'\n")
	testrepo.Write(t, dir, "a.py", "def rate():\n    return 1\n")
	testrepo.Commit(t, dir)
	source := "def rate():\n    return 1\n"
	for i := range 60 {
		source += fmt.Sprintf("\n\ndef _rate_%d(price):\n    return rate() * price + %d  # 寿司\n", i, i)
		testrepo.Write(t, dir, fmt.Sprintf("images/picture_%d.png", i), "\x00")
	}
	testrepo.Write(t, dir, "a.py", source)

	for _, line := range []string{
		"index", "find rate --limit 60", "outline a.py", "slice a.py", "pack rate --force", "impact rate",
		"edit rate --op rename --text pace --dry-run", "review", "gate",
	} {
		for _, budget := range []int{12, 150} {
			args := append(strings.Fields(line), "--budget", strconv.Itoa(budget))
			if got := run(t, dir, args...); got.status > 1 || got.stdout == "" || tokens.Count(got.stdout) > budget {
				t.Errorf("%v: %+v", args, got)
			}
			var object struct {
				Tokens int `json:"response_tokens"`
			}
			if status := runJSON(t, dir, &object, args...); status > 1 || object.Tokens > budget {
				t.Errorf("%v as JSON: status %d, %d tokens", args, status, object.Tokens)
			}
		}
	}
}
