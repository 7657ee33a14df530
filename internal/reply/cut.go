package reply

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"code-mcp/internal/tokens"
)

// cutText keeps the first lines of text that fit, or the start of the first.
func (b Budget) cutText(text string) string {
	total := tokens.Count(text)
	withNote := func(kept string) string {
		return kept + cutNote(max(total-tokens.Count(kept), 0)) + "\n"
	}
	lines := strings.SplitAfter(text, "\n")
	firstLines := func(n int) string { return withNote(strings.Join(lines[:n], "")) }
	if n := largest(len(lines), func(n int) bool { return tokens.Fits(firstLines(n), b.Tokens) }); n > 0 {
		return firstLines(n)
	}
	firstBytes := func(n int) string { return withNote(text[:runeStart(text, n)]) }
	n := largest(len(text)-1, func(n int) bool { return tokens.Fits(firstBytes(n), b.Tokens) })
	for _, cut := range []string{firstBytes(n), fmt.Sprintf("+%d\n", total)} {
		if tokens.Fits(cut, b.Tokens) {
			return cut
		}
	}
	return "…\n"
}

func cutNote(lost int) string { return fmt.Sprintf("[cut: %d more tokens]", lost) }

// runeStart moves an offset back to the first byte of its character.
func runeStart(text string, at int) int {
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// cutJSON keeps the first items of each top-level list and the first lines of
// each top-level string of several, and adds "cut", the tokens left out. The
// smallest object says only that, even if the budget is smaller still.
func (b Budget) cutJSON(whole draft) string {
	total := whole.cost()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(whole.head+"0}"), &fields); err != nil {
		panic(fmt.Errorf("a reply's data is not a JSON object: %w", err))
	}
	delete(fields, "response_tokens")
	shorteners, longest := map[string]func(int) string{}, 0
	for name, value := range fields {
		shorten, parts := shortener(value)
		shorteners[name], longest = shorten, max(longest, parts)
	}
	names := slices.Sorted(maps.Keys(fields))
	shortened := func(keep int) draft {
		object := "{}"
		for _, name := range names {
			object = openField(object, name) + shorteners[name](keep) + "}"
		}
		lost := max(total-jsonDraft(object).cost(), 0)
		return jsonDraft(openField(object, "cut") + strconv.Itoa(lost) + "}")
	}
	if cut := shortened(largest(longest, func(keep int) bool { return b.holds(shortened(keep)) })); b.holds(cut) {
		return cut.String()
	}
	return jsonDraft(fmt.Sprintf(`{"cut":%d}`, total)).String()
}

// shortener returns a function that keeps the first parts of a JSON value, and
// how many parts there are.
func shortener(value json.RawMessage) (shorten func(keep int) string, parts int) {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) == nil {
		return func(keep int) string { return marshal(items[:min(keep, len(items))]) }, len(items)
	}
	var text string
	if json.Unmarshal(value, &text) == nil && strings.Contains(text, "\n") {
		lines := strings.SplitAfter(text, "\n")
		return func(keep int) string { return marshal(strings.Join(lines[:min(keep, len(lines))], "")) }, len(lines)
	}
	return func(int) string { return string(value) }, 0
}
