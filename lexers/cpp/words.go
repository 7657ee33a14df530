package cpp

import (
	"strings"

	"code-mcp/lexers/scan"
)

// A class is what a word does in a declaration.
type class uint8

const (
	other     class = iota
	qualifier       // adds nothing that we keep, or one of the traits
	builtin         // is a type of the language, or part of one
	tagWord         // struct and its like
	attribute       // takes a group that is no part of the type
	typeOf          // takes a group that is the type
)

// traits are what the qualifiers of a declaration say.
type traits uint16

const (
	isStatic traits = 1 << iota
	isExtern
	isTypedef
	isConst
	isFriend
	isMutable
	isExplicit
	hasConstBase // a const stands before any *
	isSigned
	isUnsigned
	isShort
	isLong
	isLongLong
)

func classify(c scan.Cursor) (class, traits) {
	switch c.Text() {
	case "static":
		return qualifier, isStatic
	case "extern":
		return qualifier, isExtern
	case "typedef":
		return qualifier, isTypedef
	case "const", "constexpr":
		return qualifier, isConst
	case "inline", "volatile", "register", "restrict", "thread_local", "_Thread_local", "_Noreturn", "_Complex",
		"__inline", "__inline__", "__restrict", "__restrict__", "__volatile__", "__extension__":
		return qualifier, 0
	case "signed":
		return builtin, isSigned
	case "unsigned":
		return builtin, isUnsigned
	case "short":
		return builtin, isShort
	case "long":
		return builtin, isLong
	case "void", "char", "int", "float", "double", "bool", "_Bool", "_BitInt", "auto":
		return builtin, 0
	case "struct", "union", "enum":
		return tagWord, 0
	case "__attribute__", "__attribute", "__declspec", "alignas", "_Alignas", "asm", "__asm", "__asm__":
		return attribute, 0
	case "typeof", "typeof_unqual", "__typeof", "__typeof__", "decltype", "_Atomic":
		return typeOf, 0
	case "char8_t", "char16_t", "char32_t", "wchar_t":
		return unlessName(c, builtin), 0
	case "friend":
		return unlessName(c, qualifier), isFriend
	case "mutable":
		return unlessName(c, qualifier), isMutable
	case "virtual", "typename", "consteval", "constinit":
		return unlessName(c, qualifier), 0
	case "explicit":
		return unlessName(c, attribute), isExplicit
	case "class":
		return unlessName(c, tagWord), 0
	}
	return other, 0
}

func unlessName(c scan.Cursor, keyword class) class {
	if isName(c) {
		return other
	}
	return keyword
}

// isName reports whether the word is a name. One that only C++ reserves is, if
// what follows it could not follow the keyword.
func isName(c scan.Cursor) bool {
	if !c.IsWord() || c.IsName() {
		return c.IsWord()
	}
	switch next := c.After(); c.Text() {
	case "operator":
		return !next.IsWord() && next.Kind() != scan.String && !opens(next.After(), scan.Parens) && !opens(next.After().After(), scan.Parens)
	case "class", "new", "namespace", "private", "protected", "public", "template", "virtual", "export", "friend",
		"explicit", "typename", "mutable", "concept", "using", "try", "not", "and", "or", "xor":
		return next.Done() || next.Kind() == scan.Punct && !next.IsAny("::", "<", "~", "...", "!", "*") ||
			opens(next, scan.Squares) && !isAttribute(next)
	case "delete", "this", "catch", "requires":
		return next.Done() || next.IsAny(";", ",")
	}
	return false
}

func opens(c scan.Cursor, bracket scan.Bracket) bool {
	t := c.Token()
	return t.Kind == scan.Open && t.Bracket == bracket
}

// isAttribute reports whether [[an attribute]] is at c.
func isAttribute(c scan.Cursor) bool {
	return opens(c, scan.Squares) && opens(c.Inside(), scan.Squares)
}

// A spelling says how likely a word is to be a name and not a macro.
type spelling int

const (
	underscored spelling = iota // __init
	capitals                    // EXPORT
	ordinary
)

func spellingOf(word string) spelling {
	if strings.HasPrefix(word, "__") {
		return underscored
	}
	for i := range len(word) {
		if word[i] >= 'a' {
			return ordinary
		}
	}
	if len(word) <= len("T1") {
		return ordinary
	}
	return capitals
}

// isAttributeMacro reports whether the word is a well-known attribute that may
// follow a name that is spelt like it.
func isAttributeMacro(word string) bool {
	switch word {
	case "__packed", "__read_mostly", "__ro_after_init", "__initdata", "__initconst", "__maybe_unused", "__unused",
		"__used", "__weak", "__randomize_layout", "PACKED", "UNUSED":
		return true
	}
	return strings.HasPrefix(word, "___")
}

// angles moves past <template arguments> and returns their inside. Unlike
// [scan.Cursor.Generics] it is for where a comparison cannot stand.
func angles(c *scan.Cursor) (scan.Cursor, bool) {
	const reach = 600 // steps; keeps a long run of < linear
	if !c.Is("<") {
		return c.To(*c), false
	}
	ahead, depth := c.After(), 1
	for n := 0; n < reach && !ahead.Done() && !ahead.Is(";"); n++ {
		if ahead.Is("<") && ahead.Before().IsWord() {
			depth++
		} else if ahead.Is(">") {
			if depth--; depth == 0 {
				inside := c.After().To(ahead)
				*c = ahead.After()
				return inside, true
			}
		}
		ahead.Next()
	}
	return c.To(*c), false
}

// item moves to the next comma or semicolon that is not in template arguments,
// and returns what it passed.
func (g *grammar) item(c *scan.Cursor) scan.Cursor {
	start := *c
	for !c.Done() && !c.Is(",") && !c.Is(";") {
		if !g.onlyC && c.Is("<") && c.Before().IsWord() {
			if _, ok := c.Generics(); ok {
				continue
			}
		}
		c.Next()
	}
	return start.To(*c)
}
