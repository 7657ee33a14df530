// Package scan is the engine that every language's scanner runs on. It never
// asks which language that is.
//
// A scan has three stages. A table of [Rule]s on Chroma's engine finds where
// comments, strings and markup begin, and the code between them is cut into
// tokens. Brackets are then paired, once. Last, the language's [Grammar] walks
// the tokens with a [Cursor] and tells the [Parser] what it finds.
//
// The engine bounds nesting and total work, so a grammar need not guard
// against hostile input: a scan always ends, in linear time, with spans that
// nest and lie inside the file.
package scan

import (
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// A Language is everything that is known about one language.
type Language struct {
	Name         string
	Extensions   []string // with the dot; or whole file names, such as "Rakefile"
	Interpreters []string // as a shebang names them, without a version
	// Patterns are file names with a star, such as ".env.*" or "*.blade.php". One
	// that ends in a star yields to a known extension; any other beats it.
	Patterns []string
	// Standing is how much of a project's substance its files are.
	Standing Standing

	// Parse reads a format that is not cut into tokens. It stands in place of
	// Rules, Syntax and Grammar.
	Parse func(*Outline)

	// Rules returns the rule table. Lexing begins in the state Start, or in
	// [Code] if that is empty.
	Rules func() Rules
	Start string
	// Prepare may change the tokens before brackets are paired: to make
	// brackets of keywords, or to drop a branch of the preprocessor.
	Prepare func(*Lexer)

	Syntax  Syntax
	Grammar func(*Parser) Grammar
	Tests   Tests

	// Semantics say what its names mean. Without them, names are matched and not
	// bound: see [binding.Matched].
	Semantics *binding.Semantics
	// Conventions answer the tools that change and review code.
	Conventions convention.Conventions
	// Content is set for data and documents, and answers the tools that change them.
	Content *convention.Content
	// Wrapper is set if tools see another text than the file stores.
	Wrapper *convention.Wrapper
	// IsTest knows test files that the common folder names do not give away.
	IsTest func(path string) bool
	// EmptyBlock is what a block must hold when it holds nothing, as "pass".
	EmptyBlock string

	matched     *binding.Semantics
	matchedOnce sync.Once

	once  sync.Once
	words *wordTable
	mu    sync.Mutex
	idle  []*Lexer // compiled tables, each bound to its own Lexer
}

// Standing keeps what lies around a project's code from crowding it out.
type Standing uint8

// The standings.
const (
	// Program is code.
	Program Standing = iota
	// Auxiliary files, such as templates and style sheets, are indexed as code is,
	// but rank below it.
	Auxiliary
	// Content is data and documents. The index holds only their words, and a file
	// is scanned when a call comes to it.
	Content
)

// IsIndexed reports whether the index stores the facts of the language's files.
// It is false for the nil language.
func (l *Language) IsIndexed() bool { return l != nil && l.Standing != Content }

// A Grammar reads one file's declarations. The engine reads expressions, and
// asks the grammar first at each step.
type Grammar interface {
	// File reads the whole file.
	File(c Cursor)
	// Block reads the statements of a group that stands where an operand may.
	Block(c Cursor)
	// Operand reads an operand that is special to the language, if one is at c.
	Operand(c *Cursor) (*facts.Expr, bool)
	// Suffix reads something special that follows the operand x.
	Suffix(c *Cursor, x *facts.Expr) (*facts.Expr, bool)
}

// Scan returns a file's declarations.
func (l *Language) Scan(src string) *facts.File { return l.scan(src, false) }

// ScanDeep returns the same declarations as Scan, and the file's [facts.Detail].
func (l *Language) ScanDeep(src string) *facts.File { return l.scan(src, true) }

// IsKeyword reports whether word is reserved, and so cannot name a symbol.
func (l *Language) IsKeyword(word string) bool {
	return l.table().role(word)&reserved != 0
}

var unscanned = binding.Matched("")

// Binding returns the semantics that the binder goes by. They are never nil, even
// for the nil language of a file that is not scanned.
func (l *Language) Binding() *binding.Semantics {
	switch {
	case l == nil:
		return unscanned
	case l.Semantics != nil:
		return l.Semantics
	}
	l.matchedOnce.Do(func() { l.matched = binding.Matched(l.Name) })
	return l.matched
}

// SharesNamesWith reports whether code in either language can name the other's
// symbols. Both may be nil, for a file that is not scanned.
func (l *Language) SharesNamesWith(other *Language) bool {
	return l != nil && l.Binding().Family == other.Binding().Family
}

// InLibrary reports whether the standard library is known to have this name.
func (l *Language) InLibrary(name string) bool {
	return l.Binding().Library.ShapeOf(name) != binding.Unknown
}

func (l *Language) table() *wordTable {
	l.once.Do(func() { l.words = newWordTable(&l.Syntax, &l.Tests) })
	return l.words
}

func (l *Language) scan(src string, deep bool) *facts.File {
	if l.Parse != nil {
		return l.parse(src, deep)
	}
	lexer := l.takeLexer()
	defer l.returnLexer(lexer)
	l.lex(lexer, src, deep)
	var file *facts.File
	lexer.guard(func() {
		lexer.pair()
		p := newParser(l, lexer, deep)
		lexer.guard(func() {
			p.grammar.File(p.all())
			p.declareTests(&l.Tests)
		})
		file = p.finish()
	})
	if file == nil {
		if file = (&facts.File{Language: l.Name, Problem: lexer.problem}); deep {
			file.Detail = &facts.Detail{}
		}
	}
	if deep {
		file.Detail.Values = l.values(src, file.Detail)
	}
	return file
}

// lex cuts src into tokens, whose brackets are still to be paired.
func (l *Language) lex(lexer *Lexer, src string, deep bool) {
	lexer.reset(src, deep)
	lexer.guard(func() {
		lexer.run(l.Start)
		if l.Prepare != nil {
			l.Prepare(lexer)
		}
	})
}

// tooComplex is the panic that ends a scan whose work has passed its bound.
type tooComplex struct{ at int }

// The problems of a scan that did not reach the end of the file.
const (
	TooComplex = "too complex to scan"
	BugMessage = "scanner fault" // followed by the panic and its place
)

func (l *Lexer) guard(stage func()) {
	guard(stage, func(at int, message string) {
		l.problem = nil
		l.Problem(at, message)
	})
}

// guard turns a panic into the file's problem: one file must not stop an index.
func guard(stage func(), fail func(at int, message string)) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case tooComplex:
			fail(cause.at, TooComplex)
		default:
			fail(0, fmt.Sprintf("%s: %v at %s", BugMessage, cause, panicPlace()))
		}
	}()
	stage()
}

// panicPlace returns the file and line that panicked, for a bug report.
func panicPlace() string {
	const recovering = 2 // this function and the deferred one
	for skip := recovering; ; skip++ {
		if _, file, line, ok := runtime.Caller(skip); !ok || !strings.Contains(file, "runtime/") {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(file)), path.Base(file), line)
		}
	}
}

func (l *Language) takeLexer() *Lexer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if n := len(l.idle); n > 0 {
		lexer := l.idle[n-1]
		l.idle = l.idle[:n-1]
		return lexer
	}
	return newLexer(l.Rules(), l.table())
}

func (l *Language) returnLexer(lexer *Lexer) {
	lexer.reset("", false)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, lexer)
}
