package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"code-mcp/cmd/internal/tool"
	"code-mcp/internal/testrepo"
)

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{%s},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}`

// A wire speaks to a server line by line, as no well-behaved client would.
type wire struct {
	t      *testing.T
	server *exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	lines  *bufio.Reader
}

func openWire(t *testing.T, dir, capabilities string) *wire {
	t.Helper()
	server := command(dir, "serve")
	server.Stderr = os.Stderr
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	// Turns a hang into a failed read.
	watchdog := time.AfterFunc(patience, func() { _ = server.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	w := &wire{t, server, in, out, bufio.NewReader(out)}
	w.ask(fmt.Sprintf(handshake, capabilities), `"protocolVersion":"2025-03-26"`)
	return w
}

func (w *wire) send(line string) {
	w.t.Helper()
	if _, err := io.WriteString(w.in, line+"\n"); err != nil {
		w.t.Fatal(err)
	}
}

// expect reads one line, which must be JSON and hold every part.
func (w *wire) expect(parts ...string) {
	w.t.Helper()
	line, err := w.lines.ReadString('\n')
	if err != nil || !json.Valid([]byte(line)) {
		w.t.Fatalf("waiting for %q: got %q, %v", parts, line, err)
	}
	mustContain(w.t, line, parts...)
}

func (w *wire) ask(line string, parts ...string) {
	w.t.Helper()
	w.send(line)
	w.expect(parts...)
}

func (w *wire) close(end io.Closer) {
	w.t.Helper()
	if err := end.Close(); err != nil {
		w.t.Fatal(err)
	}
}

func (w *wire) mustExitCleanly() {
	w.t.Helper()
	if err := w.server.Wait(); err != nil {
		w.t.Errorf("the server ended with: %v", err)
	}
}

func callLine(id int, name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, name, arguments)
}

const ping = `{"jsonrpc":"2.0","id":"ping","method":"ping"}`

func TestServerAnswersBadMessagesAndGoesOn(t *testing.T) {
	w := openWire(t, testrepo.New(t, ""), "")
	for line, want := range map[string]string{
		`{"jsonrpc":"2.0","id":1,`:               `"id":null,"error":{"code":-32700`,
		"\x00\xff":                               `"id":null,"error":{"code":-32700`,
		strings.Repeat("[", 100_000):             `"id":null,"error":{"code":-32700`,
		`42`:                                     `"id":null,"error":{"code":-32600`,
		`[]`:                                     `"id":null,"error":{"code":-32600`,
		`{"id":2,"method":"ping"}`:               `"id":2,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":{},"method":"x"}`: `"id":null,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":3,"method":"nope"}`: `"id":3,"error":{"code":-32601`,

		`{"jsonrpc":"2.0","id":4,"method":"tools/call"}`:               `"id":4,"error"`,
		`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":null}`: `"id":5,"error"`,
		`{"jsonrpc":"2.0","id":6,"method":"tools/call","params":7}`:    `"id":6,"error"`,

		callLine(7, "nope", `{}`):                   `unknown tool`,
		callLine(8, "find", `"text"`):               `must be a JSON object`,
		callLine(9, "find", `{"query":{"a":1}}`):    `query must be a string`,
		callLine(10, "gate", `{"command":"false"}`): `unknown argument`,

		callLine(11, "find", `{"query":"`+strings.Repeat("a", tool.MaxInput)+`"}`): `"id":11,"error":{"code":-32600,"message":"the message is over the limit`,
	} {
		w.ask(line, want)
		w.ask("\r\n"+ping+"\r", `"id":"ping","result"`)
	}
	w.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":[]}}`)
	w.send(`{"jsonrpc":"2.0","id":99,"result":{}}`)
	w.ask("["+ping+",7,"+ping+"]", `[{`, `"id":"ping","result"`, `"id":null,"error"`, "the id is in use")
	w.close(w.in)
	w.mustExitCleanly()
}

func TestRepliesOutliveTheEndOfInput(t *testing.T) {
	dir := testrepo.New(t, "-- notes.txt --\nthe answer\n")
	lines := []string{fmt.Sprintf(handshake, "")}
	for id := 1; id <= 100; id++ {
		lines = append(lines, callLine(id, "find", `{"query":"answer","files":true}`))
	}
	server := command(dir, "serve")
	server.Stdin = strings.NewReader(strings.Join(lines, "\n")) // and no final newline
	if got := finish(t, server); got.status != 0 || strings.Count(got.stdout, "notes.txt") != 100 {
		t.Errorf("%+v", got)
	}
}

func TestHandshakeTouchesNoIndex(t *testing.T) {
	w := openWire(t, testrepo.New(t, "-- a.go --\npackage a\n"), "")
	w.ask(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, "slice_symbol")
	if _, err := os.Stat(filepath.Join(os.Getenv("CODE_MCP_HOME"), "indexes")); !os.IsNotExist(err) {
		t.Errorf("the folder of indexes exists: %v", err)
	}
}

func TestClientThatNeverNamesItsRoots(t *testing.T) {
	w := openWire(t, testrepo.New(t, "-- a.txt --\nhere\n"), `"roots":{}`)
	w.ask(callLine(1, "slice_symbol", `{"target":"a.txt"}`), "roots/list")
	var rest string
	for !strings.Contains(rest, `"id":1,"result"`) {
		line, err := w.lines.ReadString('\n')
		if rest = line; err != nil {
			t.Fatal(err)
		}
	}
	mustContain(t, rest, "here")
}
