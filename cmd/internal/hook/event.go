package hook

import (
	"cmp"
	"encoding/json"
)

const (
	claudeRead      = "Read"
	cursorAfterTool = "postToolUse"
)

// An event has the fields of every client's dialect.
type event struct {
	Name    string `json:"hook_event_name"`
	Cwd     string `json:"cwd"`
	Session string `json:"session_id"`
	Tool    string `json:"tool_name"`
	Input   input  `json:"tool_input"`

	CursorVersion string `json:"cursor_version"`
	Conversation  string `json:"conversation_id"` // Cursor's session
	VSCodeName    string `json:"hookEventName"`
	VSCodeSession string `json:"sessionId"`
}

// An input is a tool's arguments, left undecoded: any tool may come here.
type input map[string]json.RawMessage

// text returns the first of these arguments that is a string.
func (in input) text(names ...string) (value string) {
	for _, name := range names {
		if json.Unmarshal(in[name], &value) == nil && value != "" {
			break
		}
	}
	return value
}

func (in input) has(names ...string) bool {
	for _, name := range names {
		if value, ok := in[name]; ok && string(value) != "null" {
			return true
		}
	}
	return false
}

func (e event) fromCursor() bool {
	return e.CursorVersion != "" || e.Conversation != "" || e.Name == "preToolUse"
}

// A reading takes a file from its first line.
type reading struct {
	path     string
	lastLine int // 0 for all
}

// intents says what the tool is asked to read whole, and to search for.
func (e event) intents() ([]reading, []search) {
	in := e.Input
	switch e.Tool {
	case claudeRead, "read", "read_file":
		// Some models may edit only what they have read, so a range always passes.
		// Cursor leaves the range out of its event.
		ranged := e.fromCursor() || in.has("offset", "limit", "start_line", "end_line", "startLine", "endLine")
		if path := in.text("file_path", "filePath"); path != "" && !ranged {
			return []reading{{path: path}}, nil
		}
	case "Grep", "grep", "grep_search":
		s := search{patterns: []string{in.text("pattern", "query")}, paths: []string{cmp.Or(in.text("path", "dir_path", "file_path"), ".")}}
		s.ignoreCase = string(in["-i"]) == "true"
		if string(in["isRegexp"]) == "false" || string(in["fixed_strings"]) == "true" {
			s.dialect = fixed
		}
		return nil, []search{s}
	case "Bash", "bash", "Shell", "run_shell_command", "run_in_terminal":
		return shellIntents(in.text("command"), in.text("workdir", "dir_path", "cwd"))
	}
	return nil, nil
}
