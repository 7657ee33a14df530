// Package server serves the tool table over MCP on standard input and output.
// It is the only package that knows MCP.
//
// The SDK does the handshake and dispatch. Beneath it a transport reads lines and
// an outbox tracks the replies that are owed. Above it, roots decides which
// repository a call is about, and the call runs as it does from the command line.
package server

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/cmd/internal/tool"
	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
)

// instructions may be all that a model sees until it asks for a tool.
const instructions = `Find, read and change code for fewer tokens than grep, Read and sed; always current. Independent calls belong in one turn.
grep: find with regex (context adds lines). Name unknown: find in words; with source you need no second call. Reading a file: slice_symbol of what you need, with match for a few lines of a long one. Callers: impact, with context to edit them unread; what it reaches: impact with match or to. sed, Edit: edit, one batch. git diff: not needed after edit.
target: Name, Class.method, path:Class.method (@2 for the second), path:120 (symbol at that line), path:10-40, a path, path:data.key, path:Heading, or a route (PUT /v1/items/12). A unique name needs no path. All but edit take several, comma-separated.
Optional on every tool: budget (max reply tokens), root (another worktree).`

const (
	// IndexWait leaves a partial answer time to arrive within the 60 seconds
	// that clients give a call.
	IndexWait = 20 * time.Second
	// Patience is how long such a client may be left without a word.
	Patience = 45 * time.Second
	// maxReaders bounds the memory that a flood of queries can take.
	maxReaders = 32
)

// Options configure [Serve].
type Options struct {
	// Root, if set, is the default root and confines the root of every call.
	Root    string
	Version string
	// IndexWait is how long a call waits for the index before it answers from
	// the part that is done.
	IndexWait time.Duration
	// Patience is how long a call runs before it is answered with "still running",
	// if its client takes no progress. One that does hears several times meanwhile.
	Patience time.Duration
}

type server struct {
	life      context.Context // ends when the calls in flight must stop
	indexWait time.Duration
	roots     *roots
	readers   chan struct{} // a semaphore
	long      *longCalls
}

// Serve answers one client until its input ends, its output breaks or ctx is
// cancelled. It touches no index before the first call.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	roots, err := newRoots(options.Root)
	if err != nil {
		return err
	}
	defer roots.close()
	life, stop := context.WithCancel(ctx)
	long := &longCalls{life: life, patience: cmp.Or(options.Patience, Patience), waiting: map[callKey]*longCall{}}
	defer long.running.Wait() // for the programs that they started to end
	defer stop()
	s := &server{life, options.IndexWait, roots, make(chan struct{}, maxReaders), long}
	protocol := mcp.NewServer(&mcp.Implementation{Name: "code-mcp", Version: options.Version}, &mcp.ServerOptions{
		Instructions:            instructions,
		Capabilities:            &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		RootsListChangedHandler: func(context.Context, *mcp.RootsListChangedRequest) { roots.forgetClient() },
	})
	for _, t := range tool.All() {
		protocol.AddTool(describe(t), s.handler(t))
	}
	tokens.Preload()
	session, err := protocol.Connect(ctx, newTransport(in, out, stop), nil)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = session.Close() })()
	// A session ends only because the client left, which is no failure.
	_ = session.Wait()
	return nil
}

func describe(t tool.Tool) *mcp.Tool {
	described := &mcp.Tool{
		Name:        t.MCPName(),
		Description: t.Description,
		InputSchema: t.Schema(),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly},
		// Without this, Claude Code shows a model only the tool's name.
		Meta: mcp.Meta{"anthropic/alwaysLoad": true},
	}
	if t.ReadOnly {
		described.Annotations.OpenWorldHint = new(false)
	}
	return described
}

// handler sends text alone: given structured content too, some clients would
// show only that.
func (s *server) handler(t tool.Tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if question := s.roots.question(req); question != nil {
			return question, nil
		}
		result, err := s.answer(ctx, t, req)
		if err != nil {
			return nil, err
		}
		return &mcp.CallToolResult{
			Content: []mcp.Content{&mcp.TextContent{Text: result.Output}},
			IsError: result.Status == reply.Failed,
		}, nil
	}
}

// answer runs a call in a way that its client will wait for.
func (s *server) answer(ctx context.Context, t tool.Tool, req *mcp.CallToolRequest) (tool.Result, error) {
	if t.ReadOnly || req.Params.GetProgressToken() != nil {
		return s.call(ctx, t, req), nil
	}
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(req.Params.Arguments, &arguments) // the call reports what is malformed
	sorted, _ := json.Marshal(arguments)
	key := callKey{t.Name, s.roots.ofClient(ctx, req), string(sorted)}
	return s.long.run(ctx, key, func(ctx context.Context) tool.Result { return s.call(ctx, t, req) })
}

func (s *server) call(ctx context.Context, t tool.Tool, req *mcp.CallToolRequest) tool.Result {
	deadline := time.Now().Add(s.indexWait)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()

	call := t.NewCall(tool.MCP)
	if err := call.SetJSON(req.Params.Arguments); err != nil {
		return call.Fail(err)
	}
	if t.ReadOnly {
		select {
		case s.readers <- struct{}{}:
			defer func() { <-s.readers }()
		case <-ctx.Done():
			return call.Fail(ctx.Err())
		}
	}
	progress := newProgress(ctx, req)
	defer progress.close()
	go progress.keepAlive(s.long.patience / 4)
	return call.Run(ctx, tool.Host{
		Open:     func(root string) (*index.Repo, error) { return s.roots.open(ctx, req, root) },
		Progress: progress.update,
		Deadline: deadline,
	})
}
