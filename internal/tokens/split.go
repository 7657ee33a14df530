package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a set of the kinds of character that o200k's splitting tells apart.
type class uint8

const (
	capital class = 1 << iota
	small
	caseless // a letter without case
	mark     // a combining mark, which can act as a letter or as a symbol
	digit
	newline
	blank
	symbol

	head = capital | caseless | mark // can be in the first half of a word
	tail = small | caseless | mark   // can be in its second half
)

// pieceLength returns the length of the first piece of s, which is not empty.
// No token spans two pieces. It follows o200k's regular expression, whose
// alternatives are, in order:
//
//	lead? head* tail+ contraction?     lead is a mark, a blank or a symbol
//	lead? head+ tail* contraction?
//	one to three digits
//	" "? (symbol|mark)+ [\r\n/]*
//	white space up to its last newline
//	white space, but for a last character that comes before something else
func pieceLength(s string) int {
	first, width := classAt(s, 0)
	if end := wordEnd(s, first, width); end > 0 {
		return end + contractionLength(s[end:])
	}
	if first == digit {
		end := width
		for range 2 {
			if c, width := classAt(s, end); c == digit {
				end += width
			}
		}
		return end
	}
	start := len(s) - len(strings.TrimPrefix(s, " "))
	if end := skip(s, start, symbol|mark); end > start {
		for end < len(s) && strings.IndexByte("\r\n/", s[end]) >= 0 {
			end++
		}
		return end
	}
	return spaceEnd(s, width)
}

// wordEnd returns the end of the word that starts s, or 0.
func wordEnd(s string, first class, width int) int {
	start := 0
	if first&(mark|blank|symbol) != 0 {
		start = width
	}
	at, lastTail := start, 0
	if first == mark { // if no tail follows it, the mark is the word's own tail
		lastTail = width
	}
	c, width := classAt(s, at)
	for ; c&head != 0; c, width = classAt(s, at) {
		if at += width; c&tail != 0 {
			lastTail = at
		}
	}
	switch {
	case c == small:
		return skip(s, at, tail)
	case lastTail > 0:
		return lastTail
	case at > start:
		return at
	}
	return 0
}

func contractionLength(s string) int {
	if !strings.HasPrefix(s, "'") {
		return 0
	}
	for _, ending := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d", "'ſ"} {
		if len(s) >= len(ending) && strings.EqualFold(s[:len(ending)], ending) {
			return len(ending)
		}
	}
	return 0
}

func spaceEnd(s string, firstWidth int) int {
	end := skip(s, 0, blank|newline)
	if last := strings.LastIndexAny(s[:end], "\r\n"); last >= 0 {
		return last + 1
	}
	if end == len(s) || end == firstWidth {
		return end
	}
	_, width := utf8.DecodeLastRuneInString(s[:end])
	return end - width
}

// skip returns where the run of characters of the given classes ends.
func skip(s string, at int, classes class) int {
	for {
		c, width := classAt(s, at)
		if c&classes == 0 {
			return at
		}
		at += width
	}
}

// classAt returns the class and the width of a character; at the end, no class.
func classAt(s string, at int) (class, int) {
	if at == len(s) {
		return 0, 0
	}
	switch b := s[at]; {
	case 'a' <= b && b <= 'z':
		return small, 1
	case b >= utf8.RuneSelf:
		r, width := utf8.DecodeRuneInString(s[at:])
		return classOf(r), width
	case 'A' <= b && b <= 'Z':
		return capital, 1
	case '0' <= b && b <= '9':
		return digit, 1
	case b == '\n' || b == '\r':
		return newline, 1
	case b == ' ', '\t' <= b && b <= '\f':
		return blank, 1
	}
	return symbol, 1
}

func classOf(r rune) class {
	switch {
	case unicode.IsLower(r):
		return small
	case unicode.IsUpper(r) || unicode.IsTitle(r):
		return capital
	case unicode.IsLetter(r):
		return caseless
	case unicode.IsMark(r):
		return mark
	case unicode.IsNumber(r):
		return digit
	case unicode.IsSpace(r):
		return blank
	}
	return symbol
}
