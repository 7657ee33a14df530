package grep

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxChoices bounds the literals that are sought side by side.
const maxChoices = 64

// oddCases are the two letters outside ASCII that are a case of one inside it:
// the Kelvin sign and the long s. Text that has one cannot be narrowed by a
// literal that ignores case.
var oddCases = []string{"\u212a", "\u017f"}

// needs is what a line must hold to match: a literal of every choice.
// `(Get|Put)\w+Item` needs Get or Put, and Item.
type needs struct {
	choices []choice // the most telling first
	anyCase bool     // some part of the pattern ignores case
}

// A choice is literals of which one must occur.
type choice []string

// weight is how telling a choice is: as much as its shortest literal.
func (c choice) weight() int {
	return len(slices.MinFunc(c, func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
}

func byWeight(a, b choice) int { return cmp.Compare(b.weight(), a.weight()) }

func needsOf(tree *syntax.Regexp) needs {
	var n needs
	n.choices = n.required(tree)
	slices.SortStableFunc(n.choices, byWeight)
	return n
}

func (n *needs) required(re *syntax.Regexp) (all []choice) {
	switch re.Op {
	case syntax.OpLiteral:
		anyCase := re.Flags&syntax.FoldCase != 0
		n.anyCase = n.anyCase || anyCase
		unsure := func(r rune) bool {
			hasOtherCase := anyCase && r >= utf8.RuneSelf && unicode.SimpleFold(r) != r
			return hasOtherCase || r == utf8.RuneError // which matches any stray byte
		}
		for literal := range strings.FieldsFuncSeq(string(re.Rune), unsure) {
			all = append(all, choice{literal})
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range re.Sub {
			all = append(all, n.required(part)...)
		}
	case syntax.OpRepeat:
		if re.Min > 0 {
			return n.required(re.Sub[0])
		}
	case syntax.OpAlternate:
		var either choice
		for _, branch := range re.Sub {
			own := n.required(branch)
			if len(own) == 0 {
				return nil
			}
			either = append(either, slices.MinFunc(own, byWeight)...)
		}
		if len(either) <= maxChoices {
			return []choice{either}
		}
	}
	return all
}

// spansLines reports whether the pattern asks for a line break that it cannot do without.
func spansLines(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return slices.Contains(re.Rune, '\n')
	case syntax.OpQuest, syntax.OpStar:
		return false
	}
	return slices.ContainsFunc(re.Sub, spansLines)
}

// metBy reports whether a line may match. It does not try where case is ignored.
func (n needs) metBy(line string) bool {
	has := func(literal string) bool { return strings.Contains(line, literal) }
	return n.anyCase || !slices.ContainsFunc(n.choices, func(c choice) bool { return !slices.ContainsFunc(c, has) })
}

// finder returns a function that gives the first offset, at or after from, that
// may lie on a matching line; or len(text). Its argument must never decrease.
func (n needs) finder(text string) func(from int) int {
	hasOddCase := n.anyCase && slices.ContainsFunc(oddCases, func(odd string) bool { return strings.Contains(text, odd) })
	if len(n.choices) == 0 || hasOddCase {
		return func(from int) int { return from }
	}
	literals := slices.Clone(n.choices[0])
	if n.anyCase {
		text = lowerASCII(text)
		for i := range literals {
			literals[i] = lowerASCII(literals[i])
		}
	}
	ahead := slices.Repeat([]int{-1}, len(literals)) // where each next occurs
	return func(from int) int {
		for i, literal := range literals {
			if ahead[i] >= from {
				continue
			}
			if at := strings.Index(text[from:], literal); at >= 0 {
				ahead[i] = from + at
			} else {
				ahead[i] = len(text)
			}
		}
		return slices.Min(ahead)
	}
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if c-'A' <= 'Z'-'A' {
			c += 'a' - 'A'
		}
		lower[i] = c
	}
	return string(lower)
}
