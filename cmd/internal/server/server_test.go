package server

import (
	"context"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

// serve connects a client to a server in this process, whose Options, unlike
// the binary's, a test can choose.
func serve(t *testing.T, options Options) *mcp.ClientSession {
	t.Helper()
	return serveTo(t, options, nil)
}

func serveTo(t *testing.T, options Options, clientOptions *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	near, far := net.Pipe()
	done := make(chan error)
	go func() { done <- Serve(context.Background(), far, far, options) }()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, clientOptions)
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: near, Writer: near}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = session.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return session
}

func call(t *testing.T, session *mcp.ClientSession, name string, arguments map[string]string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text
}

// holdIndex makes indexing wait, as it does while another process writes.
func holdIndex(t *testing.T, root string) (release func()) {
	t.Helper()
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	testrepo.Write(t, repo.Dir(), "index.lock", "")
	lock := flock.New(filepath.Join(repo.Dir(), "index.lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	return func() {
		if err := lock.Unlock(); err != nil {
			t.Error(err)
		}
	}
}

func TestLongFirstIndex(t *testing.T) {
	root := testrepo.New(t, "-- a.py --\ndef rate():\n    return 1\n")
	release := holdIndex(t, root)
	session := serve(t, Options{Root: root, IndexWait: 200 * time.Millisecond})
	query := map[string]string{"query": "rate"}

	if text := call(t, session, "find", query); !strings.HasPrefix(text, "partial: ") {
		t.Fatalf("not marked as partial: %s", text)
	}
	if text := call(t, session, "edit", map[string]string{"target": "rate", "op": "rename", "text": "pace"}); !strings.Contains(text, "error: still indexing") {
		t.Errorf("a rename from a partial index: %s", text)
	}

	release()
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); !hasStored(repo); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("indexing did not go on after the reply")
		}
	}
	if text := call(t, session, "find", query); !strings.Contains(text, "a.py") {
		t.Errorf("after indexing: %s", text)
	}
}

func hasStored(repo *index.Repo) bool {
	snap, ok := repo.Stored()
	if !ok {
		return false
	}
	defer snap.Close()
	return snap.File("a.py") != nil
}

func TestPathOfURI(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///src/two%20words":  "/src/two words",
		"file://localhost/src/app": "/src/app",
		"untitled:1":               "",
		"%":                        "",
	} {
		if got := pathOfURI(uri); got != filepath.FromSlash(want) {
			t.Errorf("%s gives %q, want %q", uri, got, want)
		}
	}
}
