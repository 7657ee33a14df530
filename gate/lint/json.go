package lint

import (
	"encoding/json"
	"errors"
	"iter"
	"strings"
)

var errUnreadable = errors.New("its output is not in the expected format")

// jsonStarts yields the output from each line on that begins with opening.
// Linters and their wrappers print other things around their JSON.
func jsonStarts(output, opening string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest, more := output, true; more; _, rest, more = strings.Cut(rest, "\n") {
			if strings.HasPrefix(rest, opening) && !yield(rest) {
				return
			}
		}
	}
}

// decode reads the JSON value at the start of text and ignores what follows.
func decode[T any](text string, into *T) error {
	return json.NewDecoder(strings.NewReader(text)).Decode(into)
}

func decodeFirst[T any](output, opening string, into *T) error {
	for text := range jsonStarts(output, opening) {
		if decode(text, into) == nil {
			return nil
		}
	}
	return errUnreadable
}
