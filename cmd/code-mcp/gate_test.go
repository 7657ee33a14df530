package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/internal/testrepo"
)

// lingering is a project whose one step starts a grandchild, and waits for ever.
func lingering(t *testing.T, timeout int) string {
	if runtime.GOOS != "linux" {
		t.Skip("the test reads /proc")
	}
	return testrepo.New(t, fmt.Sprintf(`-- .code-mcp.toml --
[[gate.steps]]
name = "slow"
command = "cat; echo started; (sleep 600 & echo $! > pid.new; mv pid.new pid; wait) & wait"
timeout = %d
-- a.py --
def ready(): pass
`, timeout))
}

// grandchild waits for the lingering step, and returns a test of whether its grandchild is gone.
func grandchild(t *testing.T, root string) (gone func() bool) {
	var pid int
	eventually(t, "the step has started", func() bool {
		text, _ := os.ReadFile(filepath.Join(root, "pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid > 0
	})
	return func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || strings.Contains(string(stat), ") Z ")
	}
}

func TestATimeOutEndsTheStepsWholeTree(t *testing.T) {
	root := lingering(t, 2)
	mustContain(t, connect(t, root).answer("gate", nil), "slow: timeout in 2", "started", "log: ")
	eventually(t, "the grandchild has ended", grandchild(t, root))
}

func TestOtherToolsAnswerDuringAGateUntilItIsCancelled(t *testing.T) {
	root := lingering(t, 600)
	c := connect(t, root)
	ctx, cancel := context.WithCancel(t.Context())
	go func() { _, _ = c.CallTool(ctx, &mcp.CallToolParams{Name: "gate"}) }()
	gone := grandchild(t, root)
	mustContain(t, c.answer("find", arguments{"query": "ready"}), "a.py")
	if gone() {
		t.Error("the step ended by itself")
	}
	cancel()
	eventually(t, "the grandchild has ended", gone)
}

func TestAnInterruptEndsTheStepsWholeTree(t *testing.T) {
	root := lingering(t, 600)
	cmd := command(root, "gate")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	gone := grandchild(t, root)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if cmd.Wait() == nil {
		t.Error("an interrupted gate passed")
	}
	eventually(t, "the grandchild has ended", gone)
}

func TestAChangeThatNoTestReachesIsNoPass(t *testing.T) {
	root := testrepo.New(t, `-- go.mod --
module m
go 1.22
-- tested/a_test.go --
package tested
import "testing"
func TestA(t *testing.T) {}
`)
	testrepo.Commit(t, root)
	testrepo.Write(t, root, "untested/b.go", "package untested\n")
	var got struct{ Passed bool }
	if status := runJSON(t, root, &got, "gate", "--affected"); status != 1 || got.Passed {
		t.Errorf("exit status %d, passed %v", status, got.Passed)
	}
	mustContain(t, run(t, root, "gate", "--affected").stdout, "no test reaches the change", "gate failed: no tests ran")
}
