package scan

import (
	"slices"
	"strings"
)

// Syntax is the part of a language's expressions that is plain data. Each
// string is a list of tokens with spaces between them.
type Syntax struct {
	// Operators are the punctuation of more than one byte. Leave out ">>", so
	// that nested generics close one at a time.
	Operators string
	// Letters are the bytes, besides letters, digits and _, that a name may hold.
	Letters string

	Keywords string // reserved words that no list below has
	Literals string // true and false
	Null     string
	Self     string
	SelfType string
	Super    string

	Dots         string // reach a member: . ?. -> ::
	Prefixes     string // leave their operand's members as they are: new await & *
	Suffixes     string // the same, after it: ! ++
	Infixes      string // words that are binary operators: in instanceof
	Alternatives string // the value is either side: || ??
	Conditions   string // the value is the right side: && =
	Stops        string // end an expression, as , ; and : do
	Spreads      string // make the number of arguments unknown: ...

	// InnerDocs begin the comments that document what is around them, and so
	// belong to nothing below: //!
	InnerDocs string

	// Label follows a name that labels an argument: "=" or ":".
	Label string
	// Ternary is set if a ? b : c is an expression.
	Ternary bool
	// Operations is set if what an operator gives is wanted, as a [facts.Operation].
	Operations bool
	// Flows is set if it is noted where each value goes, as a [facts.Flow].
	Flows bool
	// Lines is set if a line break ends an expression, outside of ( ) and [ ],
	// unless the next line begins with one of Continues.
	Lines     bool
	Continues string
}

// A role is what a word or an operator does in an expression.
type role uint16

const (
	keyword role = 1 << iota
	literal
	null
	self
	selfType
	super
	dot
	prefix
	suffix
	infix
	alternative
	condition
	stop
	spread
	continues
	testCall // no role in an expression: see [Tests]

	reserved = keyword | literal | null | self | selfType | super
)

// A wordTable is a Syntax arranged for look-ups by a token's first byte, which
// are several times quicker than a map's.
type wordTable struct {
	*Syntax
	roles     [256][]wordRole
	operators [256][]string // longest first
	letters   [256]bool
}

type wordRole struct {
	text string
	role role
}

func newWordTable(s *Syntax, tests *Tests) *wordTable {
	t := &wordTable{Syntax: s}
	for r, list := range map[role]string{
		keyword: s.Keywords, literal: s.Literals, null: s.Null, self: s.Self, selfType: s.SelfType,
		super: s.Super, dot: s.Dots, prefix: s.Prefixes, suffix: s.Suffixes, infix: s.Infixes,
		alternative: s.Alternatives, condition: s.Conditions, stop: s.Stops + " , ; :",
		spread: s.Spreads, continues: s.Continues, testCall: tests.Calls,
	} {
		for text := range strings.FieldsSeq(list) {
			t.add(text, r)
		}
	}
	operators := strings.Fields(s.Operators)
	slices.SortFunc(operators, func(a, b string) int { return len(b) - len(a) })
	for _, text := range operators {
		t.operators[text[0]] = append(t.operators[text[0]], text)
	}
	for b := range t.letters {
		t.letters[b] = IsLetter(byte(b)) || strings.IndexByte(s.Letters, byte(b)) >= 0
	}
	return t
}

func (t *wordTable) add(text string, r role) {
	list := t.roles[text[0]]
	if i := slices.IndexFunc(list, func(w wordRole) bool { return w.text == text }); i >= 0 {
		list[i].role |= r
		return
	}
	t.roles[text[0]] = append(list, wordRole{text, r})
}

func (t *wordTable) role(text string) role {
	if text != "" {
		for _, w := range t.roles[text[0]] {
			if w.text == text {
				return w.role
			}
		}
	}
	return 0
}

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
