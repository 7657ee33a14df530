// Package process runs a repository's commands so that they can neither
// outlive a call nor reach the server's standard input and output.
//
// A command starts as the root of a tree: a group of processes that the system
// can end together, by the means in the file for each system. File names reach
// it as arguments, never as shell text: see [FileArgs].
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// grace is how long a process may take to end when asked to, and how long its
// output is still read after it has exited.
const grace = 500 * time.Millisecond

// FilesMark is the place in a shell line where file names go.
const FilesMark = "{files}"

// A Command is a program with its arguments, or a line for the system's shell.
type Command struct {
	Args    []string
	Shell   string   // used when Args is empty
	Files   []string // from [FileArgs]; they stand in for [FilesMark] in Shell
	Dir     string
	Env     []string // added to our own environment
	Timeout time.Duration
	// Stdout and Stderr may be one writer, which then sees both in order.
	Stdout, Stderr io.Writer
}

// A Result says how a command ended.
type Result struct {
	ExitCode int    // -1 if a signal ended it
	State    string // in words: "exit status 1", "signal: killed"
	TimedOut bool
	Elapsed  time.Duration
}

// Run runs the command with no input and waits for it. A time-out or the end
// of ctx ends it and all that it started. The error is for a command that
// could not start, or is that of ctx.
func Run(ctx context.Context, c Command) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	cmd := c.prepare()
	began := time.Now()
	tree, err := start(cmd)
	if errors.Is(err, exec.ErrNotFound) {
		return Result{}, fmt.Errorf("%s is not installed", cmd.Args[0])
	} else if err != nil {
		return Result{}, err
	}
	defer tree.release()

	var waitErr error
	exited := make(chan struct{})
	go func() {
		waitErr = cmd.Wait()
		close(exited)
	}()
	timer := time.NewTimer(c.Timeout)
	defer timer.Stop()

	var result Result
	select {
	case <-exited:
	case <-timer.C:
		result.TimedOut = true
		tree.end(exited)
	case <-ctx.Done():
		tree.end(exited)
	}
	<-exited
	if cmd.ProcessState == nil {
		return Result{}, waitErr
	}
	result.ExitCode, result.State = cmd.ProcessState.ExitCode(), cmd.ProcessState.String()
	result.Elapsed = time.Since(began)
	return result, ctx.Err()
}

func (c Command) prepare() *exec.Cmd {
	var cmd *exec.Cmd
	if len(c.Args) > 0 {
		cmd = exec.Command(c.Args[0], c.Args[1:]...)
	} else {
		cmd = shell(c.Shell, c.Files)
	}
	cmd.Dir = c.Dir
	// Keep tools from watching, colouring, holding back their output, and
	// leaving caches in the tree.
	cmd.Env = append(cmd.Environ(), "CI=true", "NO_COLOR=1", "PYTHONUNBUFFERED=1", "PYTHONDONTWRITEBYTECODE=1")
	cmd.Env = append(cmd.Env, c.Env...)
	cmd.Stdout, cmd.Stderr = c.Stdout, c.Stderr
	// A child left running keeps the output open for as long as it likes.
	cmd.WaitDelay = grace
	return cmd
}
