// Package tokens counts text in OpenAI's o200k tokens.
//
// The vocabulary is the tiktoken-go library's. Loading it takes longer than a
// whole query should, so it is turned once into a table that later processes
// only have to read. The counting is done here: the library's is slow, drops
// DEL, and splits wrongly at a blank line that holds spaces.
package tokens

import (
	"math"
	"unicode/utf8"
)

// Count returns the number of tokens in s.
func Count(s string) int { return countUpTo(s, math.MaxInt) }

// Fits reports whether s has at most budget tokens. A budget of 0 or less is no limit.
func Fits(s string, budget int) bool {
	return budget <= 0 || len(s) <= budget && utf8.ValidString(s) || countUpTo(s, budget) <= budget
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
