package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/cespare/xxhash/v2"

	"code-mcp/internal/config"
	"code-mcp/internal/reply"
)

// A tip is paid for on every later turn, so a session gets none on the same
// topic for this long.
const quietTime = 15 * time.Minute

// tip puts words where the client shows them to the model and decides nothing.
func (e event) tip(topic, words string) Advice {
	if e.wasTold(topic) {
		return Advice{}
	}
	words = reply.Inline("code-mcp: " + words)
	answer, _ := json.Marshal(map[string]map[string]string{"hookSpecificOutput": { // strings cannot fail
		"hookEventName": cmp.Or(e.Name, e.VSCodeName, "PreToolUse"), "additionalContext": words,
	}})
	if e.fromCursor() {
		answer, _ = json.Marshal(map[string]string{"additional_context": words})
	}
	return Advice{JSON: string(answer) + "\n"}
}

// wasTold reports whether the session has lately had a tip on the topic, and
// notes that it now has. If no note can be kept, tips are only more frequent.
func (e event) wasTold(topic string) bool {
	session := cmp.Or(e.Session, e.Conversation, e.VSCodeSession)
	home, err := config.Home()
	if session == "" || err != nil {
		return false
	}
	dir := filepath.Join(home, "tips")
	_ = os.MkdirAll(dir, 0o700)
	notes, _ := os.ReadDir(dir)
	for _, note := range notes {
		if info, err := note.Info(); err == nil && time.Since(info.ModTime()) > quietTime {
			_ = os.Remove(filepath.Join(dir, note.Name()))
		}
	}
	note, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf("%x-%s", xxhash.Sum64String(session), topic)), os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		_ = note.Close()
	}
	return os.IsExist(err)
}
