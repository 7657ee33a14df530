package scan

import "code-mcp/lexers/facts"

// A Token is a word, a literal, an operator or a bracket. Comments are kept
// apart, so a grammar never meets one.
type Token struct {
	Start, End int32
	pair       int32 // of a bracket: the index of its partner
	Kind       Kind
	// Bracket is the kind of group that an Open or Close token belongs to.
	Bracket Bracket
	Flags   TokenFlags
}

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	None Kind = iota // past the end
	Word
	Number
	String
	Punct
	Open
	Close
)

// Bracket is the kind of a group.
type Bracket = facts.Bracket

// The kinds of group.
const (
	Parens  = facts.Parens
	Squares = facts.Squares
	Braces  = facts.Braces
	Hole    = facts.Hole
	Markup  = facts.Markup
	Words   = facts.Words
)

// TokenFlags say how a token stands to the one before it.
type TokenFlags uint8

// The flags of a token.
const (
	NewLine TokenFlags = 1 << iota // a line break lies between them
	Spaced                         // anything lies between them
	Joined                         // it goes on with the same string
	Marked                         // free for a language's own use
)

// brackets holds, for each bracket character, the kind of its group.
var brackets = [256]Bracket{'(': Parens, ')': Parens, '[': Squares, ']': Squares, '{': Braces, '}': Braces}
