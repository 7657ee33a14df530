//go:build !windows

package server

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/internal/testrepo"
)

// slowGate has a step that counts its runs, and passes once the file "go" exists.
const slowGate = `
-- .code-mcp.toml --
[[gate.steps]]
name = "slow"
command = "echo run >>runs; until [ -e go ]; do sleep 0.02; done"
`

func TestAFurtherCallCollectsALongGate(t *testing.T) {
	root := testrepo.New(t, slowGate)
	session := serve(t, Options{Root: root, IndexWait: time.Minute, Patience: 50 * time.Millisecond})
	text := ""
	for range 2 {
		if text = call(t, session, "gate", nil); !strings.Contains(text, "still running") {
			t.Fatalf("while it runs: %s", text)
		}
	}
	testrepo.Write(t, root, "go", "")
	for strings.Contains(text, "still running") {
		text = call(t, session, "gate", nil)
	}
	if !strings.Contains(text, "slow: passed") || !strings.Contains(text, "from the call begun") || testrepo.Read(t, root, "runs") != "run\n" {
		t.Errorf("after %q: %s", testrepo.Read(t, root, "runs"), text)
	}
}

func TestASilentStepStillSendsProgress(t *testing.T) {
	root := testrepo.New(t, slowGate)
	var heard []float64
	session := serveTo(t, Options{Root: root, IndexWait: time.Minute, Patience: 40 * time.Millisecond}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
			if len(heard) > 0 && req.Params.Progress <= heard[len(heard)-1] {
				t.Errorf("progress of %v after %v", req.Params.Progress, heard)
			}
			if heard = append(heard, req.Params.Progress); len(heard) == 10 {
				_ = os.WriteFile(filepath.Join(root, "go"), nil, 0o600) // or the step times out
			}
		},
	})
	params := &mcp.CallToolParams{Name: "gate"}
	params.SetProgressToken("gate")
	result, err := session.CallTool(t.Context(), params)
	if err != nil || !strings.HasPrefix(result.Content[0].(*mcp.TextContent).Text, "slow: passed") {
		t.Errorf("%+v, %v", result, err)
	}
}
