package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// listen is a call that lasts as long as the session, so no reply is owed.
const listen = "subscriptions/listen"

// outbox writes whole lines, and knows which replies are still owed.
type outbox struct {
	owed sync.WaitGroup // one for each entry of calls

	mu    sync.Mutex
	calls map[jsonrpc.ID]*openCall

	writeMu sync.Mutex
	out     io.Writer
}

type openCall struct {
	line      *replyLine
	cancelled bool
}

// A replyLine gathers the responses to one line of input, which holds one
// message or a batch.
type replyLine struct {
	isBatch   bool
	waiting   int
	responses [][]byte
}

func newOutbox(out io.Writer) *outbox {
	return &outbox{out: out, calls: map[jsonrpc.ID]*openCall{}}
}

// expect decodes the parts of one line, and notes the replies owed for them.
func (o *outbox) expect(parts []json.RawMessage, isBatch bool) ([]jsonrpc.Message, error) {
	line := &replyLine{isBatch: isBatch}
	var messages []jsonrpc.Message
	o.mu.Lock()
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		if request, ok := message.(*jsonrpc.Request); ok {
			err = o.note(request, line)
		}
		if err != nil {
			line.responses = append(line.responses, errorResponse(part, jsonrpc.CodeInvalidRequest, fmt.Sprintf("invalid request: %.200v", err)))
			continue
		}
		messages = append(messages, message)
	}
	complete := line.bytes()
	o.mu.Unlock()
	return messages, o.write(complete)
}

// note records a request. o.mu is held.
func (o *outbox) note(request *jsonrpc.Request, line *replyLine) error {
	switch {
	case !request.IsCall():
		if call := o.calls[cancelledID(request)]; call != nil {
			call.cancelled = true
		}
	case o.calls[request.ID] != nil:
		return errors.New("the id is in use")
	case request.Method != listen:
		o.calls[request.ID] = &openCall{line: line}
		o.owed.Add(1)
		line.waiting++
	}
	return nil
}

// cancelledID returns the call that a notification cancels, or the zero ID.
func cancelledID(notification *jsonrpc.Request) jsonrpc.ID {
	var params struct{ RequestID any }
	if notification.Method != "notifications/cancelled" || json.Unmarshal(notification.Params, &params) != nil {
		return jsonrpc.ID{}
	}
	id, _ := jsonrpc.MakeID(params.RequestID) // zero on error
	return id
}

// send writes a message of the SDK's. It drops the response to a cancelled
// call, and holds back one that is part of a batch until all are there.
func (o *outbox) send(message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	if response, ok := message.(*jsonrpc.Response); ok {
		o.mu.Lock()
		if call := o.calls[response.ID]; call != nil {
			defer o.owed.Done()
			delete(o.calls, response.ID)
			call.line.waiting--
			if !call.cancelled {
				call.line.responses = append(call.line.responses, data)
			}
			data = call.line.bytes()
		}
		o.mu.Unlock()
	}
	return o.write(data)
}

// bytes returns the line to write, or nil if there is none yet.
func (l *replyLine) bytes() []byte {
	switch {
	case l.waiting > 0 || len(l.responses) == 0:
		return nil
	case l.isBatch:
		return fmt.Appendf(nil, "[%s]", bytes.Join(l.responses, []byte(",")))
	default:
		return l.responses[0]
	}
}

func (o *outbox) write(line []byte) error {
	if line == nil {
		return nil
	}
	o.writeMu.Lock()
	defer o.writeMu.Unlock()
	_, err := o.out.Write(append(line, '\n'))
	return err
}
