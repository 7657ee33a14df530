//go:build unix

package process

import (
	"crypto/rand"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// A tree is a command and all that it started.
type tree struct {
	leader int
	// mark is a variable that the command's descendants inherit. It finds
	// those that left both their process group and their parent.
	mark string
}

// A member is a running process.
type member struct {
	pid, parent int
	marked      bool
}

// shell passes files as parameters, which the shell never reads as syntax.
func shell(line string, files []string) *exec.Cmd {
	if len(files) > 0 {
		line = strings.ReplaceAll(line, FilesMark, `"$@"`)
	}
	return exec.Command("/bin/sh", append([]string{"-c", line, "sh"}, files...)...)
}

func start(cmd *exec.Cmd) (*tree, error) {
	t := &tree{mark: "CODE_MCP_RUN_" + rand.Text() + "=1"}
	cmd.Env = append(cmd.Env, t.mark)
	// A session of its own is a group to signal, and has no terminal to prompt on.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t.leader = cmd.Process.Pid
	return t, nil
}

// end asks the tree to stop, then forces it to.
func (t *tree) end(exited <-chan struct{}) {
	// Look first: once a parent is gone, nothing leads to its children.
	known := t.descendants()
	t.signal(syscall.SIGTERM, known)
	select {
	case <-exited:
	case <-time.After(grace):
	}
	t.signal(syscall.SIGKILL, append(known, t.descendants()...))
}

// release ends what the command left in its group. A daemon that detached on
// purpose, as a build server does, survives a command that ended by itself.
func (t *tree) release() { t.signal(syscall.SIGKILL, nil) }

// signal ignores errors: a process may have exited since it was listed.
func (t *tree) signal(sig syscall.Signal, pids []int) {
	_ = syscall.Kill(-t.leader, sig)
	for _, pid := range pids {
		if group, err := syscall.Getpgid(pid); err == nil && group != t.leader {
			_ = syscall.Kill(pid, sig)
		}
	}
}

func (t *tree) descendants() []int {
	found := []int{t.leader}
	children := map[int][]int{}
	for _, m := range t.candidates() {
		switch {
		case m.pid == t.leader:
		case m.marked:
			found = append(found, m.pid)
		default:
			children[m.parent] = append(children[m.parent], m.pid)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}
