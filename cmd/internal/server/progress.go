package server

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const progressInterval = 250 * time.Millisecond

// progress sends the notifications of one call, if the client asked for them.
type progress struct {
	ctx     context.Context
	session *mcp.ServerSession

	mu    sync.Mutex
	token any // nil when nothing is to be sent
	task  string
	// MCP wants progress to grow, so each task counts on from the last.
	base, sent int
	sentAt     time.Time
}

func newProgress(ctx context.Context, req *mcp.CallToolRequest) *progress {
	return &progress{ctx: ctx, session: req.Session, token: req.Params.GetProgressToken(), sent: -1}
}

func (p *progress) update(task string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if task != p.task {
		p.task, p.base, p.sentAt = task, p.sent+1, time.Time{}
	}
	tooSoon := done < total && time.Since(p.sentAt) < progressInterval
	if p.token == nil || p.base+done <= p.sent || tooSoon {
		return
	}
	p.send(p.base+done, p.base+total)
}

// keepAlive notifies at each interval until the call ends, since a client gives
// up on one that is silent, as a long test run is.
func (p *progress) keepAlive(interval time.Duration) {
	for ticks := time.Tick(interval); ; {
		select {
		case <-p.ctx.Done():
			return
		case <-ticks:
		}
		p.mu.Lock()
		if p.token != nil {
			p.base++
			p.send(p.sent+1, 0)
		}
		p.mu.Unlock()
	}
}

// send leaves out a total of 0. p.mu is held.
func (p *progress) send(done, total int) {
	p.sent, p.sentAt = done, time.Now()
	// A failed write ends the session, and this call with it.
	_ = p.session.NotifyProgress(p.ctx, &mcp.ProgressNotificationParams{
		ProgressToken: p.token, Message: p.task, Progress: float64(done), Total: float64(total),
	})
}

// close stops the notifications: indexing may go on after the reply.
func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.token = nil
}
