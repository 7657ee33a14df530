package convention

import "code-mcp/lexers/facts"

// Content is what the tools that change data and documents ask of their format.
//
// A key's Body is its value. It is [facts.Listed] if commas part it from its
// neighbours, and [facts.Implicit] if it is only spelt in the names of the keys
// below it, as the a of a.b = 1 is. An [facts.Item] is named by its position.
type Content struct {
	// HasKeys is set for data. A document has sections.
	HasKeys bool
	// Check returns what a real parser has against a file after an edit, or nil.
	// A file that was not valid before passes, so that it can be repaired, and so
	// does a template. A new file was "" before. Check may be nil.
	Check func(before, after string) *facts.Problem
	// Opened returns the splice that gives room for entries to a key that has none,
	// and the offset in its text where they go. It is asked only where the value
	// is no pair of brackets, and may be nil.
	Opened func(src string, key *facts.Symbol) (at facts.Span, text string, inside int)
	// Emptied returns what must follow a key that loses this last entry, for it to
	// stay the collection that it was. It may be nil.
	Emptied func(src string, entry *facts.Symbol) string
	// Nests is set if entries are indented below their owner.
	Nests bool
	// Heading goes above text that is to be a section and has none. It may be "".
	Heading string
}

// A Wrapper is a file format that holds text which is better read without it.
// Every tool sees that text in place of the file.
type Wrapper struct {
	// Unwrap returns the text, each line at its number in the file as far as can
	// be, or false if the file is broken.
	Unwrap func(stored string) (string, bool)
	// Wrap returns the file with other text in it, and all else as it was.
	Wrap func(stored, text string) (string, error)
	// Broken names the language in which a broken file is read and repaired.
	Broken string
}
