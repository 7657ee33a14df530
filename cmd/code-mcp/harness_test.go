package main

// The tests of this package drive the real binary. This file holds what they
// share: run and runJSON for a command, connect for an MCP client.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/internal/tokens"
)

// binary is the path of code-mcp, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "code-mcp-test")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "code-mcp")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	// No test may reach the user's own cache or project.
	if err := errors.Join(
		os.Setenv("CODE_MCP_HOME", filepath.Join(dir, "home")),
		os.Unsetenv("CLAUDE_PROJECT_DIR"),
	); err != nil {
		return err
	}
	m.Run()
	return nil
}

// command prepares the binary to run in dir.
func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = dir
	return cmd
}

// An outcome is what a finished command left behind.
type outcome struct {
	stdout, stderr string
	status         int
}

// run runs the binary in dir. It may be called from any goroutine.
func run(t testing.TB, dir string, args ...string) outcome {
	t.Helper()
	return finish(t, command(dir, args...))
}

// finish runs a prepared command to its end.
func finish(t testing.TB, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && cmd.ProcessState == nil {
		t.Errorf("%v: %v", cmd.Args, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// runJSON runs a tool with --json, decodes its reply into the pointer into, and
// returns the exit status.
func runJSON(t testing.TB, dir string, into any, args ...string) int {
	t.Helper()
	got := run(t, dir, append(args[:len(args):len(args)], "--json")...)
	if err := errors.Join(checkJSON(got.stdout), json.Unmarshal([]byte(got.stdout), into)); err != nil {
		t.Errorf("%v: %v\n%s%s", args, err, got.stdout, got.stderr)
	}
	return got.status
}

// checkJSON checks that printed is one object that states its own cost.
func checkJSON(printed string) error {
	var object struct {
		ResponseTokens int `json:"response_tokens"`
	}
	if err := json.Unmarshal([]byte(printed), &object); err != nil {
		return err
	}
	if want := tokens.Count(printed); object.ResponseTokens != want {
		return fmt.Errorf("response_tokens is %d, want %d", object.ResponseTokens, want)
	}
	return nil
}

// A client is the SDK's MCP client, connected to a server process.
type client struct {
	*mcp.ClientSession
	t      testing.TB
	server *exec.Cmd
}

// arguments are those of one MCP call.
type arguments map[string]any

// connect starts "serve" with these flags in dir. The test's end closes it.
func connect(t testing.TB, dir string, flags ...string) *client {
	t.Helper()
	return connectAs(t, newSDKClient(nil), nil, command(dir, append([]string{"serve"}, flags...)...))
}

func newSDKClient(options *mcp.ClientOptions) *mcp.Client {
	return mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options)
}

// connectAs is connect for a test that sets up the client or the process.
func connectAs(t testing.TB, sdk *mcp.Client, options *mcp.ClientSessionOptions, server *exec.Cmd) *client {
	t.Helper()
	server.Stderr = os.Stderr
	session, err := sdk.Connect(t.Context(), &mcp.CommandTransport{Command: server}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return &client{session, t, server}
}

// call returns a tool's text and isError. It may be called from any goroutine.
func (c *client) call(name string, args arguments) (text string, isError bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: args})
	if err != nil || len(result.Content) != 1 || result.StructuredContent != nil {
		c.t.Errorf("%s %v: want one text, got %+v, %v", name, args, result, err)
		return "", true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

// answer is call for a call that must not fail.
func (c *client) answer(name string, args arguments) string {
	c.t.Helper()
	text, isError := c.call(name, args)
	if isError {
		c.t.Errorf("%s %v: %s", name, args, text)
	}
	return text
}

// mustContain fails the test unless text holds every part.
func mustContain(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// patience is how long a test waits for what should happen at once.
const patience = time.Minute

// eventually waits until done returns true.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// symlink makes a link, or skips the test where that needs a privilege.
func symlink(t testing.TB, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
}
