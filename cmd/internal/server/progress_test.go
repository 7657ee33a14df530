package server

import (
	"context"
	"fmt"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/cmd/internal/tool"
)

func TestProgressOnlyGrowsAndEndsWithTheCall(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	server.AddTool(&mcp.Tool{Name: "work", InputSchema: tool.Schema{Type: "object"}},
		func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			p := newProgress(ctx, req)
			p.update("indexing", 3, 10)
			p.update("indexing", 2, 10)
			p.update("indexing", 10, 10)
			p.update("tests", 0, 2)
			p.close()
			p.update("tests", 2, 2)
			return &mcp.CallToolResult{}, req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: "end"})
		})
	heard := make(chan string, 10)
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
			heard <- fmt.Sprintf("%v %s %v/%v", req.Params.ProgressToken, req.Params.Message, req.Params.Progress, req.Params.Total)
		},
	})
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := client.Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	params := &mcp.CallToolParams{Name: "work"}
	params.SetProgressToken("t")
	if _, err := session.CallTool(t.Context(), params); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"t indexing 3/10", "t indexing 10/10", "t tests 11/13", "end  0/0"} {
		if got := <-heard; got != want {
			t.Fatalf("heard %q, want %q", got, want)
		}
	}
}
