package server

import (
	"context"
	"fmt"
	"sync"
	"time"

	"code-mcp/cmd/internal/tool"
)

// longCalls lets work outlive a client that gives up on a call after a minute and
// takes no progress. Such a call is answered in time with "still running", and
// the same call made again collects its result.
type longCalls struct {
	life     context.Context
	patience time.Duration
	running  sync.WaitGroup

	mu      sync.Mutex
	waiting map[callKey]*longCall // those that no request is waiting for
}

// A callKey is what makes two calls the same.
type callKey struct{ tool, defaultRoot, arguments string }

type longCall struct {
	began  time.Time
	stop   context.CancelFunc
	done   chan struct{}
	result tool.Result
}

// run does the work, or takes up the same work where an earlier call left it. It
// fails only if ctx ends, and the work then ends too.
func (l *longCalls) run(ctx context.Context, key callKey, work func(context.Context) tool.Result) (tool.Result, error) {
	call, resumed := l.take(key)
	if !resumed {
		call = l.start(work)
	}
	select {
	case <-call.done:
	case <-ctx.Done():
		call.stop()
		<-call.done
		return tool.Result{}, ctx.Err()
	case <-time.After(l.patience):
		l.leave(key, call)
		return tool.Result{Output: fmt.Sprintf("no result yet: still running after %s; make the same call again to collect it\n", call.age())}, nil
	}
	if resumed {
		call.result.Output = fmt.Sprintf("from the call begun %s ago; it may not cover changes since\n%s", call.age(), call.result.Output)
	}
	return call.result, nil
}

func (c *longCall) age() time.Duration { return time.Since(c.began).Round(time.Second) }

func (l *longCalls) start(work func(context.Context) tool.Result) *longCall {
	ctx, stop := context.WithCancel(l.life)
	call := &longCall{began: time.Now(), stop: stop, done: make(chan struct{})}
	l.running.Go(func() {
		defer stop()
		defer close(call.done)
		call.result = work(ctx)
	})
	return call
}

func (l *longCalls) take(key callKey) (*longCall, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	call, ok := l.waiting[key]
	delete(l.waiting, key)
	return call, ok
}

func (l *longCalls) leave(key callKey, call *longCall) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if twin := l.waiting[key]; twin != nil {
		twin.stop() // only one can be collected
	}
	l.waiting[key] = call
}
