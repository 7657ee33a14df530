// Package data scans the formats of keys and values: JSON, YAML, TOML, XML, INI,
// properties and .env.
//
// Every entry is a [facts.DataKey] below its owner, an item of a list being named
// by its position from 0. Its span runs from the comments above it to the end of
// its value, without a comma, and its Body is the value.
//
// TOML and XML are read by their libraries. Those of JSON and YAML stop at the
// first error, and YAML's gives no ends, so these two have scanners of their own,
// which also read a broken file or a template. Whether an edit leaves a file valid
// is always a library's word.
package data

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const blanks = " \t\r\n"

// openKey begins an entry whose key, as its format decodes it, is name.
func openKey(o *scan.Outline, name string, start int) *facts.Symbol {
	if strings.ContainsAny(name, "\r\n\t") {
		name = strings.Join(strings.Fields(name), " ")
	}
	if name == "" {
		name = `""`
	}
	s := o.Open(facts.DataKey, name, start)
	if s.Start == o.Start() { // a comment that opens the file is about the file
		s.Start = start
	}
	return s
}

// openItem begins item n of a list.
func openItem(o *scan.Outline, n, start int) *facts.Symbol {
	s := openKey(o, strconv.Itoa(n), start)
	s.Flags |= facts.Item
	return s
}

// closeKey ends the innermost entry, whose value begins at valueAt.
func closeKey(o *scan.Outline, valueAt, end int) {
	o.Innermost().Body = facts.Span{Start: min(valueAt, end), End: end}
	o.Close(end)
}

// quotedEnd returns the end of the string that opens at start, in which a
// backslash guards the next byte. One that is not closed ends at a byte of stops.
func quotedEnd(src string, start int, stops string) (end int, closed bool) {
	special := src[start:start+1] + `\` + stops
	for at := start + 1; at < len(src); at += 2 {
		n := strings.IndexAny(src[at:], special)
		if n < 0 {
			break
		}
		if at += n; src[at] == src[start] {
			return at + 1, true
		} else if src[at] != '\\' {
			return at, false
		}
	}
	return len(src), false
}

// A parser returns what is wrong with a whole file, or nil.
type parser func(src string) *facts.Problem

// staysValid returns the check that holds a file to the first of some parsers
// that took it before the edit. A new file is held to the last, the most lenient.
func staysValid(parsers ...parser) func(before, after string) *facts.Problem {
	return func(before, after string) *facts.Problem {
		before, after = strings.TrimPrefix(before, textfile.BOM), strings.TrimPrefix(after, textfile.BOM)
		if strings.Trim(before, blanks) == "" {
			if strings.Trim(after, blanks) == "" {
				return nil
			}
			return parsers[len(parsers)-1](asUTF8(after))
		}
		for _, parse := range parsers {
			if parse(asUTF8(before)) == nil {
				return parse(asUTF8(after))
			}
		}
		return nil
	}
}

// asUTF8 lets a parser judge the syntax of a file in a legacy encoding.
func asUTF8(src string) string { return textfile.Detect(src).Decode(src) }

func problemAt(src string, offset int, message string) *facts.Problem {
	return &facts.Problem{Line: textfile.LineAt(src, max(0, min(offset, len(src)-1))), Message: message}
}

// sameLengthUTF8 returns src for a library that takes nothing but UTF-8, with a
// letter for every other byte, so that offsets hold.
func sameLengthUTF8(src string) []byte {
	text := []byte(src)
	if utf8.Valid(text) {
		return text
	}
	for at, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[at:], "\uFFFD") {
			text[at] = 'x'
		}
	}
	return text
}
