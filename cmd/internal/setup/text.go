package setup

import (
	"strings"
	"unicode/utf8"

	"code-mcp/internal/textfile"
)

// withNewlines gives added text the line endings of the file it goes into.
func withNewlines(added, file string) string {
	return strings.ReplaceAll(added, "\n", textfile.Detect(file).Newline)
}

// parseable returns a copy of text with the same offsets, in which neither a
// byte order mark nor a Latin-1 byte can upset a parser.
func parseable(text string) []byte {
	data := []byte(text)
	if strings.HasPrefix(text, textfile.BOM) {
		copy(data, "   ")
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			data[i] = '?'
		}
	}
	return data
}

// appendBlock adds lines after a blank one. The file ends with a newline only
// if it did before, so that cutBlock can restore it.
func appendBlock(text, block string) string {
	switch {
	case strings.TrimPrefix(text, textfile.BOM) == "":
		return text + block + "\n"
	case strings.HasSuffix(text, "\n"):
		return text + withNewlines("\n"+block+"\n", text)
	}
	return text + withNewlines("\n\n"+block, text)
}

// cutBlock removes the lines from start to end, and a blank line before them
// that would separate nothing.
func cutBlock(text string, start, end int) string {
	before, after := text[:textfile.LineStart(text, start)], text[textfile.NextLine(text, end):]
	if after == "" && !strings.HasSuffix(text, "\n") {
		return trimNewline(trimNewline(before))
	}
	if shorter := trimNewline(before); strings.HasSuffix(shorter, "\n") && (after == "" || after[0] == '\n' || after[0] == '\r') {
		before = shorter
	}
	return before + after
}

func trimNewline(text string) string {
	if line, ok := strings.CutSuffix(text, "\n"); ok {
		return strings.TrimSuffix(line, "\r")
	}
	return text
}
