package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// maxPartLength keeps hashes and encoded data out of the dictionary.
const maxPartLength = 40

type class uint8

const (
	separator class = iota
	lower           // also letters that have no case
	upper
	digit
	ideograph // of a script that puts no spaces between words
)

func classAt(text string, at int) (class, int) {
	switch c := text[at]; {
	case 'a' <= c && c <= 'z':
		return lower, 1
	case 'A' <= c && c <= 'Z':
		return upper, 1
	case '0' <= c && c <= '9':
		return digit, 1
	case c < utf8.RuneSelf:
		return separator, 1
	}
	r, size := utf8.DecodeRuneInString(text[at:])
	switch {
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai):
		return ideograph, size
	case unicode.IsUpper(r):
		return upper, size
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower, size
	}
	return separator, size
}

// runEnd returns where the characters of one class that start at an offset end.
func runEnd(text string, at int, of class) int {
	for at < len(text) {
		c, size := classAt(text, at)
		if c != of {
			break
		}
		at += size
	}
	return at
}

// partEnd returns the end of the part that starts at an offset: HTTPServer2 has
// the parts HTTP, Server and 2, and URLs has one.
func partEnd(text string, start int) int {
	first, size := classAt(text, start)
	end := runEnd(text, start, first)
	if first != upper {
		return end
	}
	rest := runEnd(text, end, lower)
	if end == start+size || rest == end || text[end:rest] == "s" {
		return rest
	}
	_, last := utf8.DecodeLastRuneInString(text[:end])
	return end - last
}

// startsPart reports whether a part starts at an offset inside a word.
func startsPart(text string, at int) bool {
	_, before := utf8.DecodeLastRuneInString(text[:at])
	return partEnd(text[:min(len(text), at+3*utf8.UTFMax)], at-before) == at
}

// parts yields the pieces of text that become terms, as written. Ideographs
// give each pair of neighbours, and each one alone if singles is set or it has
// no neighbour.
func parts(text string, singles bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(text); {
			end := partEnd(text, start)
			switch first, _ := classAt(text, start); {
			case first == ideograph:
				if !yieldGrams(text[start:end], singles, yield) {
					return
				}
			case first != separator && end-start <= maxPartLength:
				if !yield(text[start:end]) {
					return
				}
			}
			start = end
		}
	}
}

func yieldGrams(run string, singles bool, yield func(string) bool) bool {
	previous := -1
	for at, r := range run {
		end := at + utf8.RuneLen(r)
		if (singles || end-at == len(run)) && !yield(run[at:end]) || previous >= 0 && !yield(run[previous:end]) {
			return false
		}
		previous = at
	}
	return true
}

// termOf returns the form in which a part is indexed: in lower case and stemmed.
func termOf(part string) string {
	part = strings.ToLower(part)
	if len(part) < 3 || part[0] < 'a' || part[0] > 'z' || !strings.Contains("cdegilmnrsty", part[len(part)-1:]) {
		return part // no English suffix ends otherwise
	}
	stemmer := snowballstem.NewEnv(part)
	english.Stem(stemmer)
	return stemmer.Current()
}

// rootOf returns what every part that has this term starts with. A stem may end
// in a letter that its word lacks: copy gives copi, and caching gives cache.
func rootOf(term string) string {
	if len(term) > 2 && strings.ContainsAny(term[len(term)-1:], "ie") {
		return term[:len(term)-1]
	}
	return term
}

// isNoise reports whether a word is a number or encoded data, whose parts mean
// nothing. Such a word can still be found whole.
func isNoise(word string) bool {
	if len(word) > 2 && word[0] == '0' && word[1]|0x20 == 'x' {
		return true
	}
	digits, runs := 0, 0
	for i := range len(word) {
		if word[i] == '_' || word[i] >= utf8.RuneSelf {
			return false
		}
		if isDigit(word[i]) {
			if digits++; i == 0 || !isDigit(word[i-1]) {
				runs++
			}
		}
	}
	return runs > 3 || digits > 3 && 2*digits > len(word)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isFiller reports whether a word in lower case only holds a sentence together.
func isFiller(word string) bool {
	const fillers = " a about also an and are as at be been but by can do does doesn don for from has have how i if in instead" +
		" into is isn it its no not now of on only or s should so some t than that the their them then there these they this to" +
		" via was we were what when where which while who why will with without "
	return strings.Contains(fillers, " "+word+" ")
}
