package template

import (
	"strings"

	"code-mcp/lexers/scan"
)

// A word is a name, or the inside of a string, with its offset.
type word struct {
	text   string
	at     int
	quoted bool
}

// words reads the inside of a tag, which ends where src does.
type words struct {
	src string
	at  int
}

func isLetterOr(bytes string, b byte) bool {
	return scan.IsLetter(b) || strings.IndexByte(bytes, b) >= 0
}
func isBlankOr(bytes string, b byte) bool { return b <= ' ' || strings.IndexByte(bytes, b) >= 0 }

func (w *words) done() bool { return w.at >= len(w.src) }

// skip moves past blanks, and any of these bytes.
func (w *words) skip(bytes string) {
	for !w.done() && isBlankOr(bytes, w.src[w.at]) {
		w.at++
	}
}

// follows reports whether the text comes next, after blanks.
func (w *words) follows(text string) bool {
	w.skip("")
	return strings.HasPrefix(w.src[min(w.at, len(w.src)):], text)
}

// next returns the next name or string, or else one byte. Its text is "" at the end.
func (w *words) next() word {
	if w.skip(""); w.done() {
		return word{at: len(w.src)}
	}
	start, first := w.at, w.src[w.at]
	w.at++
	if first == '"' || first == '\'' || first == '`' {
		text, _, _ := strings.Cut(w.src[w.at:], string(first))
		w.at = min(w.at+len(text)+1, len(w.src))
		return word{text, start + 1, true}
	}
	for scan.IsLetter(first) && !w.done() && scan.IsLetter(w.src[w.at]) {
		w.at++
	}
	return word{text: w.src[start:w.at], at: start}
}

// name is next for what may also hold hyphens and dots, as the name of a block may.
func (w *words) name() word {
	name := w.next()
	for !name.quoted && !w.done() && isLetterOr("-.", w.src[w.at]) {
		w.at++
		name.text = w.src[name.at:w.at]
	}
	if !name.quoted {
		name.text = strings.TrimRight(name.text, "-") // {% block a-%}
	}
	return name
}
