// Package tokens counts text in OpenAI's o200k tokens.
//
// The vocabulary is the tiktoken-go library's. Loading it takes longer than a
// whole query should, so it is turned once into a table that later processes
// only have to read. The counting is done here: in version 0.10 the library's
// takes six times as long on source, drops DEL, and splits wrongly at a blank
// line that holds spaces. Text is split into pieces as o200k's expression would,
// and a piece that is no token is merged up from its bytes.
package tokens

import (
	"math"
	"unicode/utf8"
)

// Count returns the number of tokens in s.
func Count(s string) int { return countUpTo(s, math.MaxInt) }

// Fits reports whether s has at most budget tokens. A budget of 0 or less is no limit.
func Fits(s string, budget int) bool {
	if budget <= 0 {
		return true
	}
	tooShortToExceed := len(s) <= budget && utf8.ValidString(s)
	return tooShortToExceed || countUpTo(s, budget) <= budget
}

// Preload starts loading the vocabulary in the background.
func Preload() { go vocabulary() }

// countUpTo stops counting once it is past limit.
func countUpTo(s string, limit int) int {
	if s == "" {
		return 0
	}
	if !utf8.ValidString(s) {
		s = string([]rune(s)) // a model is sent U+FFFD for each stray byte
	}
	m, count := merger{table: vocabulary()}, 0
	for s != "" && count <= limit {
		piece := s[:pieceLength(s)]
		s = s[len(piece):]
		if len(piece) == 1 || m.table.rank(piece) != noRank {
			count++
		} else {
			count += m.count(piece)
		}
	}
	return count
}
