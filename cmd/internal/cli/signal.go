package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"code-mcp/cmd/internal/tool"
	"code-mcp/internal/reply"
)

// windDown is how long cancelled work may take to stop.
const windDown = 5 * time.Second

// untilSignal returns a context that the first signal cancels, so that child
// processes end and no batch of edits is left half done. A second signal, or
// work that does not stop, ends the process.
func untilSignal() context.Context {
	signals := make(chan os.Signal, 2)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		select {
		case <-signals:
		case <-time.After(windDown):
		}
		os.Exit(int(reply.Failed))
	}()
	return ctx
}

// readStdin reads all of in, but gives up when ctx is cancelled.
func readStdin(ctx context.Context, in io.Reader) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = tool.ReadAll(in)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
