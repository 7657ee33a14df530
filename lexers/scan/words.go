package scan

import "strings"

// IsLetter reports whether b can be part of a name in every language.
func IsLetter(b byte) bool {
	return b|0x20-'a' < 26 || IsDigit(b) || b == '_' || b >= 0x80
}

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' < 10 }

// IsCapital reports whether b is an ASCII capital.
func IsCapital(b byte) bool { return b-'A' < 26 }

// IsCapitalised reports whether name begins with an ASCII capital.
func IsCapitalised(name string) bool { return name != "" && IsCapital(name[0]) }

// Among reports whether word is in a list that has white space between its words.
func Among(word, list string) bool {
	if !strings.Contains(list, word) { // the common case, and the faster search
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}
