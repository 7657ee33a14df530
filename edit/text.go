package edit

import (
	"strings"
	"unicode/utf8"
)

// White space within a line, and across lines.
const (
	spaces = " \t"
	blanks = " \t\r\n\f"
)

func isBlank(text string) bool { return strings.TrimLeft(text, blanks) == "" }

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// squeeze removes all white space, so that texts compare by their tokens.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// indentOf returns the spaces and tabs that text starts with.
func indentOf(text string) string { return text[:len(text)-len(strings.TrimLeft(text, spaces))] }

// trimBlankLines removes the blank lines around text and its final line ending,
// but not the first line's indentation.
func trimBlankLines(text string) string {
	text = strings.TrimRight(text, blanks)
	lead := len(text) - len(strings.TrimLeft(text, blanks))
	return text[strings.LastIndexByte(text[:lead], '\n')+1:]
}

func isWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= utf8.RuneSelf || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// isWordAt reports whether word stands at an offset of text, and is not part
// of a longer word.
func isWordAt(text string, at int, word string) bool {
	end := at + len(word)
	if word == "" || !strings.HasPrefix(text[at:], word) {
		return false
	}
	joinsLeft := at > 0 && isWordByte(text[at-1]) && isWordByte(word[0]) && !strings.HasSuffix(text[:at], "\ufeff")
	return !joinsLeft && (end == len(text) || !isWordByte(text[end]) || !isWordByte(word[len(word)-1]))
}

// occurrences returns every offset of part in text, overlapping ones too.
func occurrences(text, part string) []int {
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

func isOpener(b byte) bool { return b == '(' || b == '[' || b == '{' }

func isCloser(b byte) bool { return b == ')' || b == ']' || b == '}' }

// nesting is how a byte of code changes the depth of brackets.
func nesting(b byte) int {
	switch {
	case isOpener(b):
		return 1
	case isCloser(b):
		return -1
	}
	return 0
}

// brief shortens text to a few words on one line, for a message.
func brief(text string) string {
	const maxRunes = 50
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}
