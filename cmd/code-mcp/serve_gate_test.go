package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"code-mcp/internal/testrepo"
)

// startEndlessGate has the server run a step that never ends by itself. The
// returned function waits for the step's process to be gone.
func startEndlessGate(t *testing.T) (w *wire, awaitEnd func()) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the step is a POSIX shell command")
	}
	dir := testrepo.New(t, `
-- .code-mcp.toml --
[[gate.steps]]
name = "endless"
command = "echo $$ > pid; exec sleep 300"
-- a.txt --
here
`)
	w = openWire(t, dir, "")
	w.send(callLine(1, "gate", `{}`))
	var pid int
	eventually(t, "the step starts", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "pid"))
		_, err := fmt.Sscanf(string(text), "%d\n", &pid)
		return err == nil
	})
	return w, func() {
		t.Helper()
		eventually(t, "the step ends", func() bool {
			step, err := os.FindProcess(pid)
			return err != nil || step.Signal(syscall.Signal(0)) != nil
		})
	}
}

func TestCancelledCallEndsAndOthersGoOn(t *testing.T) {
	w, awaitEnd := startEndlessGate(t)
	w.ask(callLine(2, "slice_symbol", `{"target":"a.txt"}`), `"id":2`, "here")
	w.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	awaitEnd()
	w.ask(ping, `"id":"ping"`)
	w.close(w.in)
	if rest, err := io.ReadAll(w.lines); len(rest) > 0 || err != nil {
		t.Errorf("a cancelled call was answered: %s, %v", rest, err)
	}
	w.mustExitCleanly()
}

func TestServerEndsItsWorkWhenTheClientGoes(t *testing.T) {
	for name, leave := range map[string]func(w *wire){
		"both pipes close": func(w *wire) {
			w.close(w.out)
			w.close(w.in)
		},
		"the output closes": func(w *wire) {
			w.close(w.out)
			w.send(ping)
		},
		"a signal": func(w *wire) {
			if err := w.server.Process.Signal(syscall.SIGTERM); err != nil {
				w.t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, awaitEnd := startEndlessGate(t)
			leave(w)
			w.mustExitCleanly()
			awaitEnd()
			if got := run(t, w.server.Dir, "index", "--rebuild"); got.status != 0 {
				t.Errorf("after the server: %+v", got)
			}
		})
	}
}
