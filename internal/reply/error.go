package reply

import "strings"

// minErrorTokens is what an error may cost under any budget: cut shorter, it
// would no longer name its cause.
const minErrorTokens = 30

// PrintError returns the bytes to print for an error.
func (b Budget) PrintError(code, message string) string {
	if b.Tokens == 0 {
		return b.Print(errorReply(code, message))
	}
	b.Tokens = max(b.Tokens, minErrorTokens)
	if whole := errorReply(code, message); !b.JSON || b.Fits(whole) {
		return b.Print(whole)
	}
	// Cut the message rather than the object, so that the code survives.
	cutTo := func(limit int) Reply {
		return errorReply(code, strings.TrimSuffix(Budget{Tokens: limit}.Print(Reply{Text: message}), "\n"))
	}
	return b.Print(cutTo(max(1, largest(b.Tokens, func(limit int) bool { return b.Fits(cutTo(limit)) }))))
}

func errorReply(code, message string) Reply {
	type detail struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	return Reply{Text: message, Data: map[string]detail{"error": {code, message}}}
}
