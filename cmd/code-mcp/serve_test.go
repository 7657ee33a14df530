package main

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/internal/testrepo"
	"code-mcp/internal/tokens"
)

// threeProjects each hold a where.txt that names the project.
const threeProjects = `
-- one/where.txt --
in one
-- one/sub/where.txt --
in sub
-- two/where.txt --
in two
-- two words/where.txt --
in two words
`

func where(root string) arguments {
	return arguments{"target": "where.txt:1-1", "root": root}
}

func fileURI(dir string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()
}

// withRoots is the last protocol in which a server calls its client for the roots.
var withRoots = &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"}

func TestStandingCost(t *testing.T) {
	c := connect(t, testrepo.New(t, ""))
	list, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	type sent struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		InputSchema any    `json:"inputSchema"`
	}
	var tools []sent
	var readOnly []string
	for _, tool := range list.Tools {
		tools = append(tools, sent{tool.Name, tool.Description, tool.InputSchema})
		if tool.Annotations.ReadOnlyHint {
			readOnly = append(readOnly, tool.Name)
		}
	}
	encoded, err := json.Marshal(tools)
	if err != nil {
		t.Fatal(err)
	}
	instructions := c.InitializeResult().Instructions
	cost := tokens.Count(string(encoded)) + tokens.Count(instructions)
	t.Logf("%d tokens", cost)
	if len(tools) != 9 || cost > 1600 || instructions == "" || len(instructions) > 2000 {
		t.Errorf("%d tools and %d bytes of instructions cost %d tokens", len(tools), len(instructions), cost)
	}
	if want := []string{"find", "impact", "index", "outline", "pack", "slice_symbol"}; !slices.Equal(readOnly, want) {
		t.Errorf("read-only: %v, want %v", readOnly, want)
	}
}

func TestBothDoorsGiveTheSameText(t *testing.T) {
	dir := testrepo.New(t, "-- a.py --\ndef one():\r\n\treturn '\x1b[2J'\r\n\r\ndef two():\r\n\treturn one()\r\n")
	c := connect(t, dir)
	for _, same := range []struct {
		command string
		tool    string
		args    arguments
	}{
		{"find one --limit 1", "find", arguments{"query": "one", "limit": "1"}},
		{"outline a.py", "outline", arguments{"target": "a.py"}},
		{"slice one a.py:4", "slice_symbol", arguments{"target": "one,a.py:4"}},
		{"slice a.py --budget 12", "slice_symbol", arguments{"target": "a.py", "budget": 12}},
		{"slice absent", "slice_symbol", arguments{"target": "absent"}},
		{"pack one --force", "pack", arguments{"target": "one", "force": true}},
		{"impact one", "impact", arguments{"target": "one", "json": true}},
		{"edit two --op delete --dry-run", "edit", arguments{"target": "two", "op": "delete", "dry_run": true}},
		{"edit absent --op delete", "edit", arguments{"target": "absent", "op": "delete"}},
	} {
		want := run(t, dir, strings.Fields(same.command)...)
		text, isError := c.call(same.tool, same.args)
		if text != want.stdout+want.stderr || isError != (want.status == 2) || strings.ContainsAny(text, "\x1b\r") {
			t.Errorf("%s: MCP gives %q, %v; the command gives %+v", same.command, text, isError, want)
		}
	}
}

func TestEveryProtocolVersion(t *testing.T) {
	dir := filepath.Join(testrepo.New(t, threeProjects), "one")
	for _, version := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"} {
		c := connectAs(t, newSDKClient(nil), &mcp.ClientSessionOptions{ProtocolVersion: version}, command(dir, "serve"))
		if got := c.InitializeResult().ProtocolVersion; got != version {
			t.Errorf("asked for %s, got %s", version, got)
		}
		mustContain(t, c.answer("slice_symbol", where("")), "in one")
	}
}

func TestRootPrecedence(t *testing.T) {
	dir := testrepo.New(t, threeProjects)
	one, two, twoWords := filepath.Join(dir, "one"), filepath.Join(dir, "two"), filepath.Join(dir, "two words")
	testrepo.Commit(t, one)
	start := filepath.Join(one, "sub")
	mustContain(t, connect(t, start).answer("slice_symbol", where("")), "in one")

	t.Setenv("CLAUDE_PROJECT_DIR", two)
	mustContain(t, connect(t, start).answer("slice_symbol", where("")), "in two\n")

	sdk := newSDKClient(nil)
	sdk.AddRoots(&mcp.Root{URI: fileURI(filepath.Join(dir, "absent"))}, &mcp.Root{URI: fileURI(twoWords)})
	c := connectAs(t, sdk, withRoots, command(start, "serve"))
	mustContain(t, c.answer("slice_symbol", where("")), "in two words")
	mustContain(t, c.answer("slice_symbol", where(start)), "in sub")
	mustContain(t, connectAs(t, sdk, withRoots, command(two, "serve", "--root", one)).answer("slice_symbol", where("")), "in one")

	newest := connectAs(t, sdk, nil, command(start, "serve"))
	mustContain(t, newest.answer("slice_symbol", where("")), "in two words")

	sdk.RemoveRoots(fileURI(twoWords))
	mustContain(t, newest.answer("slice_symbol", where("")), "in two\n")
	eventually(t, "the server follows the client's roots", func() bool {
		return strings.Contains(c.answer("slice_symbol", where("")), "in two\n")
	})
}

func TestRootFlagConfinesCalls(t *testing.T) {
	dir := testrepo.New(t, threeProjects)
	one, linked := filepath.Join(dir, "one"), filepath.Join(dir, "linked")
	testrepo.Commit(t, one)
	testrepo.Git(t, one, "worktree", "add", "-q", linked)
	testrepo.Write(t, linked, "where.txt", "in linked\n")
	symlink(t, filepath.Join(dir, "two"), filepath.Join(one, "door"))

	c := connect(t, dir, "--root", one)
	mustContain(t, c.answer("slice_symbol", where("sub")), "in sub")
	mustContain(t, c.answer("slice_symbol", where(linked)), "in linked")
	for _, args := range []arguments{where(dir), where("../two"), where("door"), {"target": "../two/where.txt"}, {"target": "door/where.txt"}} {
		if text, isError := c.call("slice_symbol", args); !isError || strings.Contains(text, "in two") {
			t.Errorf("%v: %s", args, text)
		}
	}
}

func TestServerStartedInTheHomeFolder(t *testing.T) {
	home := testrepo.New(t, threeProjects)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	c := connect(t, home)
	text, isError := c.call("find", arguments{"query": "where"})
	if !isError {
		t.Error("the home folder was not refused")
	}
	mustContain(t, text, "the home folder", "root")
	mustContain(t, c.answer("slice_symbol", where(filepath.Join(home, "one"))), "in one")
}
