package rewrite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
)

// White space within a line, and across lines.
const (
	spaces = " \t"
	blanks = " \t\r\n\f"
)

// IsBlank reports whether text is only white space.
func IsBlank(text string) bool { return strings.TrimLeft(text, blanks) == "" }

// ToLF returns text with the line endings that callers see.
func ToLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Squeeze removes all white space, so that texts compare by their tokens.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// indentOf returns the spaces and tabs that text starts with.
func indentOf(text string) string { return text[:len(text)-len(strings.TrimLeft(text, spaces))] }

// trimBlankLines removes the blank lines around text and its final line ending,
// but not the first line's indentation.
func trimBlankLines(text string) string {
	text = strings.TrimRight(text, blanks)
	lead := len(text) - len(strings.TrimLeft(text, blanks))
	return text[strings.LastIndexByte(text[:lead], '\n')+1:]
}

// IsWordByte reports whether a byte can be part of a name.
func IsWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= utf8.RuneSelf || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
}

// IsWordAt reports whether word stands at an offset of text, and is not part
// of a longer word.
func IsWordAt(text string, at int, word string) bool {
	end := at + len(word)
	if word == "" || !strings.HasPrefix(text[at:], word) {
		return false
	}
	joinsLeft := at > 0 && IsWordByte(text[at-1]) && IsWordByte(word[0]) && !strings.HasSuffix(text[:at], textfile.BOM)
	joinsRight := end < len(text) && IsWordByte(text[end]) && IsWordByte(word[len(word)-1])
	return !joinsLeft && !joinsRight
}

func refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }

// Occurrences returns every offset of part in text, overlapping ones too.
func Occurrences(text, part string) []int {
	var found []int
	for at := 0; at < len(text); at++ {
		n := strings.Index(text[at:], part)
		if n < 0 {
			break
		}
		at += n
		found = append(found, at)
	}
	return found
}

// Brief shortens text to a few words on one line, for a message.
func Brief(text string) string {
	const maxRunes = 50
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}
