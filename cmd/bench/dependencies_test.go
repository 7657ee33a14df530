package main

import (
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

func TestDependenciesCountsWhatTheyMakeExact(t *testing.T) {
	repo := testrepo.New(t, `
-- .gitignore --
node_modules
-- package.json --
{"dependencies": {"box": "1"}}
-- node_modules/box/index.d.ts --
export class Box<T> { open(): T }
-- a.ts --
import { Box } from 'box'
export class Cart {
  total() {}
}
new Box<Cart>().open().total()
`)
	testrepo.Commit(t, repo)
	var out strings.Builder
	cmd := dependenciesCommand()
	cmd.SetArgs([]string{repo})
	if cmd.SetOut(&out); cmd.Execute() != nil || !strings.Contains(strings.Join(strings.Fields(out.String()), " "), "in 0 1 1 0 ") {
		t.Error(out.String())
	}
}
