package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"code-mcp/internal/reply"
)

// quietTime is how long work runs before it earns a progress bar.
const quietTime = 200 * time.Millisecond

// progressBar draws on standard error, if that is a terminal. The bar is only
// decoration, so errors in drawing it are dropped.
type progressBar struct {
	mu    sync.Mutex
	shown bool
	start time.Time
	task  string
	bar   *progressbar.ProgressBar
}

func newProgressBar() *progressBar {
	return &progressBar{shown: term.IsTerminal(int(os.Stderr.Fd())), start: time.Now()}
}

func (p *progressBar) update(task string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.shown || total <= 0 || time.Since(p.start) < quietTime {
		return
	}
	if p.bar == nil || task != p.task || total != p.bar.GetMax() {
		p.clear()
		p.task = task
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(reply.Inline(task)),
			progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done)
}

// close erases the bar for good.
func (p *progressBar) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	p.shown = false
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
