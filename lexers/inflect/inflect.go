// Package inflect makes one name of another, as frameworks do by convention.
package inflect

import (
	"strings"
	"unicode/utf8"

	"code-mcp/lexers/scan"
)

// Singular is right for regular English nouns, and the few others that resources are named by.
func Singular(noun string) string {
	for _, ending := range [][2]string{
		{"people", "person"}, {"children", "child"}, {"movies", "movie"}, {"series", "series"}, {"news", "news"}, {"statuses", "status"},
		{"aliases", "alias"}, {"ies", "y"}, {"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"ss", "ss"}, {"us", "us"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(noun, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return noun
}

// Plural is as right as Singular is.
func Plural(noun string) string {
	stem, endsInY := strings.CutSuffix(noun, "y")
	switch {
	case Singular(noun) != noun:
		return noun
	case endsInY && stem != "" && !strings.Contains("aeiou", stem[len(stem)-1:]):
		return stem + "ies"
	case scan.Among(noun[max(0, len(noun)-2):], "ss us sh ch") || strings.HasSuffix(noun, "x"):
		return noun + "es"
	}
	return noun + "s"
}

// Pascal turns line_item into LineItem.
func Pascal(name string) string {
	var joined strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		_, first := utf8.DecodeRuneInString(word)
		joined.WriteString(strings.ToUpper(word[:first]) + word[first:])
	}
	return joined.String()
}

// Camel turns line_item and LineItem into lineItem.
func Camel(name string) string {
	name = Pascal(name)
	_, first := utf8.DecodeRuneInString(name)
	return strings.ToLower(name[:first]) + name[first:]
}

// Snake turns LineItem into line_item.
func Snake(name string) string {
	var parted []byte
	for i := range len(name) {
		if i > 0 && scan.IsCapital(name[i]) {
			parted = append(parted, '_')
		}
		parted = append(parted, name[i])
	}
	return strings.ToLower(string(parted))
}
