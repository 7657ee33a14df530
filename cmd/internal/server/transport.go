package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/cmd/internal/tool"
)

// gracePeriod is how long the calls in flight may run on after the end of input.
const gracePeriod = 5 * time.Second

// transport carries one JSON-RPC message a line. Unlike the SDK's own (1.9),
// it answers a bad line with an error and reads on, and at the end of input it
// delivers the replies that are still owed.
type transport struct {
	in        *bufio.Reader
	out       *outbox
	stopCalls func()
	messages  chan jsonrpc.Message
	closed    chan struct{}
	closeOnce sync.Once
}

func newTransport(in io.Reader, out io.Writer, stopCalls func()) *transport {
	return &transport{
		in: bufio.NewReaderSize(in, 64<<10), out: newOutbox(out), stopCalls: stopCalls,
		messages: make(chan jsonrpc.Message), closed: make(chan struct{}),
	}
}

func (t *transport) Connect(context.Context) (mcp.Connection, error) {
	go func() {
		t.readLines()
		t.drain()
		_ = t.Close()
	}()
	return t, nil
}

func (t *transport) SessionID() string { return "" }

func (t *transport) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-t.messages:
		return message, nil
	case <-t.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *transport) Write(_ context.Context, message jsonrpc.Message) error {
	return t.out.send(message)
}

func (t *transport) Close() error {
	t.closeOnce.Do(func() { close(t.closed) })
	return nil
}

// drain waits for the replies that are owed. The client may be gone, so calls
// that outlast the grace period are cancelled.
func (t *transport) drain() {
	defer time.AfterFunc(gracePeriod, t.stopCalls).Stop()
	t.out.owed.Wait()
}

// readLines returns when the input ends or the output breaks.
func (t *transport) readLines() {
	for {
		line, tooLong, readErr := readLine(t.in, tool.MaxInput)
		var writeErr error
		if tooLong {
			text := fmt.Sprintf("the message is over the limit of %d MiB", tool.MaxInput>>20)
			writeErr = t.out.write(errorResponse(line, jsonrpc.CodeInvalidRequest, text))
		} else if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			writeErr = t.accept(line)
		}
		if writeErr != nil {
			t.stopCalls()
		}
		if readErr != nil || writeErr != nil {
			return
		}
	}
}

// readLine reads a whole line, but of one over the limit keeps only the start.
func readLine(in *bufio.Reader, limit int) (line []byte, tooLong bool, err error) {
	for {
		var part []byte
		part, err = in.ReadSlice('\n')
		if tooLong = tooLong || len(line)+len(part) > limit; !tooLong {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}

// accept hands the valid messages of a line to the SDK and answers the others.
func (t *transport) accept(line []byte) error {
	if !json.Valid(line) {
		return t.out.write(errorResponse(nil, jsonrpc.CodeParseError, "the line is not JSON"))
	}
	var parts []json.RawMessage
	isBatch := line[0] == '[' && json.Unmarshal(line, &parts) == nil && len(parts) > 0
	if !isBatch {
		parts = []json.RawMessage{line}
	}
	messages, err := t.out.expect(parts, isBatch)
	for _, message := range messages {
		select {
		case t.messages <- message:
		case <-t.closed:
		}
	}
	return err
}

// errorResponse answers a request that never reaches the SDK.
func errorResponse(request []byte, code int64, text string) []byte {
	detail, _ := json.Marshal(jsonrpc.Error{Code: code, Message: text}) // a number and a string
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":%s}`, requestID(request), detail)
}

// requestID returns the id of a request that may be cut short, or null.
func requestID(request []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(request))
	if open, _ := decoder.Token(); open == json.Delim('{') {
		for {
			var value json.RawMessage
			key, err := decoder.Token()
			if err != nil || decoder.Decode(&value) != nil {
				break
			}
			if key == "id" && bytes.ContainsAny(value[:1], `"-0123456789`) {
				return value
			}
		}
	}
	return json.RawMessage("null")
}
