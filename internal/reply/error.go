package reply

import (
	"strings"

	"code-mcp/internal/tokens"
)

// roomyError is the budget from which a cut error can spare the words to say
// how much it lost. Below it, they go to naming the cause.
const roomyError = 40

// PrintError returns the bytes to print for an error. Over the budget the
// message is cut, never the JSON object around it, so that the code survives.
func (b Budget) PrintError(code, message string) string {
	whole := errorReply(code, message)
	if b.Fits(whole) {
		return b.draft(whole).String()
	}
	b.Notice = ""
	shortened := func(keep int) Reply {
		kept := message[:runeStart(message, keep)]
		if b.Tokens < roomyError {
			return errorReply(code, kept+"…")
		}
		if end := strings.LastIndexByte(kept, '\n'); end > 0 {
			kept = kept[:end+1]
		}
		return errorReply(code, kept+cutNote(tokens.Count(message[len(kept):])))
	}
	return b.draft(shortened(largest(len(message)-1, func(keep int) bool { return b.Fits(shortened(keep)) }))).String()
}

func errorReply(code, message string) Reply {
	type detail struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	return Reply{Text: message, Data: map[string]detail{"error": {code, message}}}
}
