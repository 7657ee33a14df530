package routes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/bridge"
)

// Unknown stands in a pattern for a prefix that could not be worked out.
const Unknown = "{?}"

// parameter matches each way that a framework writes one. The name is in the
// group that took part.
var parameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\*{0,2}([\w-]+)(?:[^{}]|\{[^{}]*\})*\}` + // {id}, {id:[0-9]{4}}, {*rest}
		`|<(?:[^<>]*:)?(\w+)>` + // <int:id>
		`|:([A-Za-z_]\w*)(?:\([^/:.][^()]*\)|\{[^{}]*\}|<[^<>]*>)?[?*+]?` + // :id, :id(\d+)?
		`|\*+(\w*)`) // *rest
})

// canonical spells a pattern's parameters in one way: {id}, {id?} if it may be
// missing, and {rest...} if it takes the rest of the URL.
func canonical(written string) string {
	written = strings.TrimSuffix(written, "{$}")
	pattern := parameter().ReplaceAllStringFunc(written, func(p string) string {
		name := strings.Join(parameter().FindStringSubmatch(p)[1:], "")
		has := func(marks ...string) bool {
			return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(p, mark) })
		}
		switch {
		case p[0] == '*', strings.HasPrefix(p, "{*"), strings.HasPrefix(p, "<path:"), has("...}", ":path}", ".*}", ".+}", "*", "+"):
			return "{" + name + "...}"
		case has("?", "?}"):
			return "{" + name + "?}"
		}
		return "{" + name + "}"
	})
	return strings.ReplaceAll(pattern, bridge.Hole, Unknown)
}

// fromRegexp turns a regular expression into a pattern, with a parameter for each
// group that has a name or holds more than text.
func fromRegexp(expression string) string {
	var out strings.Builder
	expression = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(expression, "^"), "$"), `\Z`)
	for at := 0; at < len(expression); at++ {
		switch rest := expression[at:]; {
		case rest[0] == '(':
			group := rest[:closer(rest)]
			at += len(group) - 1
			isOptional := strings.HasPrefix(expression[at+1:], "?")
			out.WriteString(fromGroup(strings.TrimSuffix(group[1:], ")"), isOptional))
		case strings.HasPrefix(rest, ".*"), strings.HasPrefix(rest, ".+"):
			out.WriteString("{...}")
			at++
		case rest[0] != '\\' && rest[0] != '?':
			out.WriteByte(rest[0])
		}
	}
	return out.String()
}

func fromGroup(inside string, isOptional bool) string {
	name, body := "", inside
	if named, ok := strings.CutPrefix(inside, "?P<"); ok {
		name, body, _ = strings.Cut(named, ">")
	} else if plain, ok := strings.CutPrefix(inside, "?:"); ok && isOptional {
		return "(" + fromRegexp(plain) + ")"
	}
	if body == ".*" || body == ".+" {
		name += "..."
	}
	return "{" + name + "}"
}

// closer returns the offset after the partner of the parenthesis that text begins with.
func closer(text string) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// join puts a path below a prefix, with one slash between them.
func join(prefix, path string) string {
	if path == "" {
		return prefix
	}
	if isOptional := strings.HasPrefix(path, "(/") || strings.HasPrefix(path, "(."); isOptional {
		return strings.TrimSuffix(prefix, "/") + path
	}
	return strings.TrimRight(prefix, "/") + "/" + strings.TrimLeft(path, "/")
}

// tidy gives a whole pattern its first slash, and no two in a row.
func tidy(pattern string) string {
	for strings.Contains(pattern, "//") {
		pattern = strings.ReplaceAll(pattern, "//", "/")
	}
	pattern = strings.TrimPrefix(pattern, "/")
	for strings.HasPrefix(pattern, Unknown+"/"+Unknown) {
		pattern = pattern[len(Unknown)+1:]
	}
	if rest, ok := strings.CutPrefix(pattern, Unknown); ok {
		return join(Unknown, rest)
	}
	if strings.HasPrefix(pattern, "(/") {
		return pattern
	}
	return "/" + pattern
}

// forms returns a pattern with and without each part in parentheses, in segments.
func forms(pattern string) [][]string {
	const most = 16
	all := []string{pattern}
	for i := 0; i < len(all); {
		open := strings.IndexByte(all[i], '(')
		if open < 0 || len(all) > most {
			i++
			continue
		}
		before, group := all[i][:open], all[i][open:]
		end := closer(group)
		all[i] = before + strings.TrimSuffix(group[1:end], ")") + group[end:]
		all = append(all, before+group[end:])
	}
	var split [][]string
	for _, form := range all {
		split = append(split, segments(form))
	}
	return split
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// A fit is how well a URL matches a pattern.
type fit struct {
	// ranks has a byte for each of the URL's segments, so that a text which is
	// spelt out earlier wins.
	ranks string
	// spelt counts the segments that both spell out, and assumed those where the
	// URL's unknown piece was taken for the pattern's text.
	spelt, assumed int
}

// The ranks of one segment.
const (
	swallowed = "0" // by a parameter that takes the rest, or an unknown prefix
	assumed   = "1"
	filled    = "2" // a parameter
	partly    = "3" // text and a parameter: {name}.json
	spelt     = "4"
)

// match fits the segments of a URL, which may hold holes, to those of a pattern.
func match(pattern, url []string) (fit, bool) {
	const mostSegments = 40 // with the limit on open parts, this bounds the backtracking
	open := 0
	for _, part := range pattern {
		if isOpen(part) || strings.HasSuffix(part, "?}") {
			open++
		}
	}
	if len(url) > mostSegments || open > 4 {
		return fit{}, false
	}
	ranks, ok := rank(pattern, url)
	return fit{ranks, strings.Count(ranks, spelt) + strings.Count(ranks, partly), strings.Count(ranks, assumed)}, ok
}

// isOpen reports whether a segment of a pattern takes any number of a URL's.
func isOpen(part string) bool { return part == Unknown || strings.Contains(part, "...}") }

func rank(pattern, url []string) (string, bool) {
	if len(pattern) == 0 {
		return "", len(url) == 0
	}
	part := pattern[0]
	if isOpen(part) {
		for taken := range len(url) + 1 {
			if rest, ok := rank(pattern[1:], url[taken:]); ok {
				return strings.Repeat(swallowed, taken) + rest, true
			}
		}
		return "", false
	}
	if len(url) > 0 {
		if first, ok := rankSegment(part, url[0]); ok {
			if rest, ok := rank(pattern[1:], url[1:]); ok {
				return first + rest, true
			}
		}
	}
	if part[0] == '{' && strings.HasSuffix(part, "?}") {
		return rank(pattern[1:], url)
	}
	return "", false
}

func rankSegment(part, segment string) (string, bool) {
	if !strings.Contains(part, "{") {
		if part == segment || strings.TrimSuffix(segment, bridge.Hole) == part { // what follows may be a query
			return spelt, true
		}
		return assumed, strings.Contains(segment, bridge.Hole) && glob(strings.Split(segment, bridge.Hole), part)
	}
	texts := literals(part)
	if strings.Join(texts, "") == "" {
		return filled, true
	}
	if segment == bridge.Hole {
		return assumed, true
	}
	return partly, glob(texts, segment)
}

// literals returns the texts around the parameters of a segment.
func literals(part string) []string {
	var texts []string
	for {
		before, rest, found := strings.Cut(part, "{")
		if texts = append(texts, before); !found {
			return texts
		}
		_, part, _ = strings.Cut(rest, "}")
	}
}

// glob reports whether text is the pieces in order, with something between each two.
func glob(pieces []string, text string) bool {
	text, ok := strings.CutPrefix(text, pieces[0])
	for i, piece := range pieces[1:] {
		if !ok || text == "" {
			return false
		}
		if isLast := i == len(pieces)-2; isLast {
			return strings.HasSuffix(text[1:], piece)
		}
		_, text, ok = strings.Cut(text[1:], piece)
	}
	return ok && text == ""
}
