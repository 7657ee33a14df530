package setup

import (
	"fmt"
	"strings"
)

const (
	beginMark = "<!-- code-mcp:begin -->"
	endMark   = "<!-- code-mcp:end -->"
)

// guidance is read on every turn of every session, so it stays short.
const guidance = beginMark + `
Work on code by symbol with the code-mcp tools, not by reading whole files:
- find locates code, outline shows a file or folder, slice_symbol reads one symbol.
- Before changing a symbol, pack gives its context and impact its users. Then edit, review and gate.
- find with exact or regex replaces grep. Use plain reads for small files.
` + endMark

func addGuidance(text string) (string, error) {
	start, end, err := findGuidance(text)
	switch {
	case err != nil:
		return "", err
	case start < 0:
		return appendBlock(text, guidance), nil
	}
	return text[:start] + withNewlines(guidance, text) + text[end:], nil
}

func removeGuidance(text string) (string, error) {
	start, end, err := findGuidance(text)
	if err != nil || start < 0 {
		return text, err
	}
	return cutBlock(text, start, end), nil
}

// findGuidance returns the span from mark to mark; start is -1 if there is
// none. A mark counts only on a line of its own.
func findGuidance(text string) (start, end int, err error) {
	start, marks, at := -1, "", 0
	for line := range strings.Lines(string(parseable(text))) {
		switch strings.TrimSpace(line) {
		case beginMark:
			start, marks = at+strings.Index(line, beginMark), marks+"("
		case endMark:
			end, marks = at+strings.Index(line, endMark)+len(endMark), marks+")"
		}
		at += len(line)
	}
	if marks != "" && marks != "()" {
		return 0, 0, fmt.Errorf("expected one %s and, after it, one %s", beginMark, endMark)
	}
	return start, end, nil
}
