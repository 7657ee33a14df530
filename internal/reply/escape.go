package reply

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape makes text safe for a terminal. Tabs and line ends stay, CRLF becomes
// LF, and other control characters and invalid bytes are spelled out, as \x1b.
func Escape(text string) string {
	return escape(strings.ReplaceAll(text, "\r\n", "\n"), "\t\n")
}

// Inline is [Escape] for a path or name that must stay on one line.
func Inline(text string) string {
	return escape(text, "\t")
}

func escape(text, allowed string) string {
	var out strings.Builder
	copied := 0
	for i, r := range text {
		invalid := r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError))
		harmless := !unicode.IsControl(r) || strings.ContainsRune(allowed, r)
		if harmless && !invalid {
			continue
		}
		out.WriteString(text[copied:i])
		if invalid || r < utf8.RuneSelf {
			fmt.Fprintf(&out, `\x%02x`, text[i])
			copied = i + 1
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
			copied = i + utf8.RuneLen(r)
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}
