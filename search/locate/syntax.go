package locate

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// toEnd is the last line of a range that is left open, as in "10-".
const toEnd = math.MaxInt

// parseLines reads "10-40", "10-" or "120", whose last line is returned as -1.
// A column, as compilers print it after the line, is ignored.
func parseLines(selector string) (first, last int, ok bool) {
	from, to, isRange := strings.Cut(selector, "-")
	if !isRange {
		line, column, hasColumn := strings.Cut(strings.TrimSuffix(selector, ":"), ":")
		if _, isNumber := number(column); hasColumn && !isNumber {
			return 0, 0, false
		}
		first, ok = number(line)
		return first, -1, ok
	}
	if first, ok = number(from); !ok || to == "" {
		return first, toEnd, ok
	}
	last, ok = number(to)
	return first, last, ok
}

// number reads a run of digits. One too large for an int gives the largest.
func number(text string) (int, bool) {
	if text == "" || strings.Trim(text, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return math.MaxInt, true
	}
	return n, true
}

// cutOrdinal splits "name@2". Without an ordinal it returns -1.
func cutOrdinal(selector string) (name string, ordinal int) {
	if at := strings.LastIndexByte(selector, '@'); at > 0 {
		if n, ok := number(selector[at+1:]); ok {
			return selector[:at], n
		}
	}
	return selector, -1
}

// spellings returns the dotted names that a written name may mean, the most
// literal first: symbols such as #secret and operator() hold the very
// characters that others use as punctuation.
func spellings(name string) []string {
	dotted := strings.TrimLeft(strings.NewReplacer("::", ".", `\`, ".", "/", ".").Replace(name), ".")
	if receiver, method, ok := strings.Cut(dotted, ")."); ok { // Go's (*Client).Do
		dotted = strings.NewReplacer("(", "", "*", "").Replace(receiver) + "." + method
	}
	all := []string{name, strings.ReplaceAll(name, "::", "."), dotted}
	if at := strings.LastIndexByte(dotted, '#'); at > 0 && dotted[at-1] != '.' {
		all = append(all, dotted[:at]+"."+dotted[at+1:], dotted[:at]+"."+dotted[at:])
	}
	asTitle := strings.ReplaceAll(strings.TrimLeft(name, "# "), "`", "")   // ## The `find` tool
	asKey := strings.NewReplacer("[", ".", "]", "", `"`, "").Replace(name) // jobs["a"].steps[0]
	all = append(all, strings.TrimSuffix(dotted, "()"), asTitle, strings.TrimLeft(asKey, "$."))
	return slices.DeleteFunc(slices.Compact(all), func(spelling string) bool { return spelling == "" })
}

// hasTail reports whether a dotted name is tail, or ends with its parts.
func hasTail(name, tail string) bool {
	rest, ok := strings.CutSuffix(name, tail)
	return ok && (rest == "" || rest[len(rest)-1] == '.')
}

// isBareWord reports whether text reads as well as a name as it does as a path.
func isBareWord(text string) bool { return !strings.ContainsAny(text, `./\`) }
