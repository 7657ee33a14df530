// Package bridge joins code that no name joins: a string on one side, such as a
// command or a URL, leads to a function on the other, often in another language.
//
// A place where such a string is offered or used is an [End]. A [Bridge] knows one
// convention: which ends a symbol has, and which other ends each one meets. It
// reads a deep scan's calls and values, so no grammar knows of it, and it sees
// the project through a [Tree], so the graph knows none in particular. Each
// lives in a folder below this one, and has a line in lexers.Bridges.
//
// Nothing is stored. A bridge is made for one query, and must be quick to find
// that a project does not use its convention.
package bridge

import "code-mcp/lexers/facts"

// A Bridge is one convention for joining code by strings.
type Bridge interface {
	// Ends returns a symbol's ends of one role: those that it answers at, wherever
	// they are written, or else those in its code.
	Ends(s Symbol, role Role) []End
	// Partners returns the ends that e meets.
	Partners(e End) []End
}

// A Strict bridge expects each thing that is asked for to be answered in the tree.
type Strict interface {
	Bridge
	// Offered returns the names that f answers to. It may be a file's earlier text.
	Offered(f *File) []string
	// Unanswered returns the ends in f that ask for what nothing answers.
	Unanswered(f *File) []Fault
}

// A ToFiles bridge leads to whole files, which no symbol stands for.
type ToFiles interface {
	Bridge
	// EndsIn returns the ends in part of a file.
	EndsIn(f *File, span facts.Span) []End
	// Naming returns the ends that lead to the file at a path.
	Naming(path string) []End
}

// WholeFile is the offset of an end that is all of its file.
const WholeFile = -1

// A Fault is an end that leads nowhere, with the words to say so.
type Fault struct {
	End
	Message string
}

// An End is one side of a join.
type End struct {
	Role Role
	Name string // the command, event or URL
	File *File
	At   int // the string, or else the name that stands for it
	// Handler is what runs at an end that answers. It has no File if it is no symbol.
	Handler Symbol
	// Guessed marks a partner that has the name, but is not seen to be used as an end.
	Guessed bool
}

// Line returns the line of the end.
func (e End) Line() int { return e.File.Line(e.At) }

// Role is what an [End] does.
type Role = facts.BridgeRole

// The roles. What asks is a user of what answers, and the two ends of an event
// each count as a user of the other.
const (
	Answers = facts.Command
	Asks    = facts.Invoke
	Emits   = facts.Emit
	Listens = facts.Listen
)

// Opposite returns the role that r meets.
func Opposite(r Role) Role {
	return [...]Role{Answers: Asks, Asks: Answers, Emits: Listens, Listens: Emits}[r]
}
