package convention

import (
	"strings"
	"unicode"
)

// Names is how symbols may be named. A plain name is letters, digits, _ and $,
// and does not start with a digit.
type Names struct {
	// Sigils are the signs that may start a name and say who can use it, as the
	// # of a private member does.
	Sigils string
	// Endings are the signs that may end a name, as in empty?.
	Endings string
	// Inner are the signs that may stand inside a name, as in Get-Item.
	Inner string
	// Marks are the signs that may be written before a name without being part of
	// it, as in a destructor's ~A, where a scan may take the name to start.
	Marks string
	// PrivateByConvention is set if a name that is not exported can be used from
	// anywhere all the same.
	PrivateByConvention bool
}

// IsValid reports whether a symbol could have this name, keywords aside.
func (n Names) IsValid(name string) bool {
	letters := strings.TrimRight(strings.TrimLeft(name, n.Sigils), n.Endings)
	if strings.Trim(letters, "_") == "" {
		return false
	}
	isForeign := func(r rune) bool {
		return !strings.ContainsRune("_$"+n.Inner, r) && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	return !strings.ContainsFunc(letters, isForeign) && !unicode.IsDigit([]rune(letters)[0])
}

// SigilOf returns the sigils that a name starts with.
func (n Names) SigilOf(name string) string {
	return name[:len(name)-len(strings.TrimLeft(name, n.Sigils))]
}

// IsMark reports whether the byte is one of the Marks.
func (n Names) IsMark(b byte) bool { return strings.IndexByte(n.Marks, b) >= 0 }
