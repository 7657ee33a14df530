// Package tokens counts text in OpenAI's o200k tokens.
package tokens

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

var library = sync.OnceValue(codec.NewO200kBase)

// Count returns the number of tokens in s.
func Count(s string) int {
	n, err := library().Count(s)
	if err != nil {
		return len(s)
	}
	return n
}

// Fits reports whether s has at most budget tokens. A budget of 0 or less is no limit.
func Fits(s string, budget int) bool {
	return budget <= 0 || len(s) <= budget || Count(s) <= budget
}

// Preload starts loading the vocabulary in the background.
func Preload() { go library() }
