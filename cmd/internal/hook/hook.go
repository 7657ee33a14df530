// Package hook answers a client's event about one of the agent's own tools.
//
// Whatever the client and the tool, an event comes down to a reading of a whole
// file, a search, or nothing of interest. For the first two the agent gets a tip,
// the call that would have served it better, and its own call goes ahead. Only
// Claude Code's Read can be answered with an outline in place of the file.
// Nothing is ever approved: that would skip the user's own prompt.
package hook

import (
	"encoding/json"
	"fmt"
	"io"
)

// An event that comes after a tool holds all of its output.
const maxEvent = 8 << 20

// Advice is the answer to an event. At most one of its fields is set.
type Advice struct {
	Outline string // to show instead of the file
	JSON    string // a tip, as the client takes it on standard output
}

// Advise reads one event. After an error the agent's call should go ahead.
func Advise(in io.Reader) (Advice, error) {
	var e event
	if err := json.NewDecoder(io.LimitReader(in, maxEvent)).Decode(&e); err != nil {
		return Advice{}, fmt.Errorf("the input is not a hook's event: %w", err)
	}
	// Cursor also runs Claude Code's hooks, but before a tool it takes only a verdict.
	if e.fromCursor() && e.Name != cursorAfterTool {
		return Advice{}, nil
	}
	readings, searches := e.intents()
	for _, r := range readings {
		switch file, err := e.largeFile(r); {
		case err != nil:
			return Advice{}, err
		case file == nil:
		case e.Tool == claudeRead:
			return Advice{Outline: file.outline()}, nil
		default:
			return e.tip("read", fmt.Sprintf("%s costs %d tokens whole. outline lists its symbols, and slice_symbol (%s) reads one.",
				file.Path, file.cost, file.example())), nil
		}
	}
	for _, s := range searches {
		if topic, call := s.betterCall(); call != "" && e.searchesProject(s) {
			return e.tip(topic, call), nil
		}
	}
	return Advice{}, nil
}
