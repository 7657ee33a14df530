package server

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// FuzzTransport checks that any input ends, and yields only lines of JSON.
func FuzzTransport(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n{\"id\":\"a\",\n")
	f.Add(`[{"jsonrpc":"2.0","id":1,"method":"a"},{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}},2]`)
	f.Fuzz(func(t *testing.T, input string) {
		var out bytes.Buffer
		conn, err := newTransport(strings.NewReader(input), &out, func() {}).Connect(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for message, err := conn.Read(t.Context()); err == nil; message, err = conn.Read(t.Context()) {
			if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != listen {
				if err := conn.Write(t.Context(), &jsonrpc.Response{ID: request.ID, Result: []byte("{}")}); err != nil {
					t.Fatal(err)
				}
			}
		}
		for line := range bytes.Lines(out.Bytes()) {
			if !json.Valid(line) {
				t.Errorf("wrote %q", line)
			}
		}
	})
}
