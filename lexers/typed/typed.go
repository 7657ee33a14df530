// Package typed reads what the languages that write a type before a name have
// in common: types, parameters, local variables, statements, casts and lambdas.
// Such a language embeds a [Grammar] in its own and adds its declarations.
package typed

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Style is the part of a language's statements and types that is plain data.
type Style struct {
	Arrow string // between a lambda's parameters and its body
	Root  string // names the global namespace before "::"

	Primitives []string // reserved words that are types
	Inferred   []string // stand for a type that the value gives: var
	Modifiers  []string // may precede a parameter or a local variable
	Variadic   string   // the modifier that stands for "..."

	Headed []string // begin `keyword (header) statement`, besides if, catch and switch
	Bare   []string // begin `keyword statement`

	// Nullable is set if T? and T* are types, and Tuples if (A, B) is one.
	Nullable, Tuples bool
	// OpenConditions is set if what an if's condition declares outlives it.
	// Otherwise it does so only when the condition is negated.
	OpenConditions bool
}

// A Dialect is the part of a language that is code.
type Dialect interface {
	// Annotations reads any annotations at c, and returns their names.
	Annotations(c *scan.Cursor) []string
	// Statement reads a statement that is special to the language, if one is at c.
	Statement(c *scan.Cursor) bool
	// Pattern reads all of c, which is matched against subject, as after `case`.
	Pattern(c scan.Cursor, subject *facts.Expr)
	// Declares reports whether the token at c, inside a function, may be part of
	// a symbol's declaration. Code without such a token is skipped by a scan
	// that is not deep.
	Declares(c scan.Cursor) bool
}

// A Grammar reads the shared forms, and asks its Dialect about the rest.
type Grammar struct {
	*scan.Parser
	Style   *Style
	Dialect Dialect

	result *facts.Expr // what the function being read must return
}

// matters reports whether code inside a function has to be read.
func (g *Grammar) matters(c scan.Cursor) bool { return g.Deep || Holds(c, g.Dialect.Declares) }
