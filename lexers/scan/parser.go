package scan

import (
	"slices"

	"code-mcp/lexers/facts"
)

// A Parser collects what a [Grammar] finds in one file.
type Parser struct {
	Src string
	// File takes the package, the imports and the exports directly.
	File facts.File
	// Deep is set when function bodies matter. A grammar must declare the same
	// symbols either way, but may skip whatever declares none.
	Deep bool

	lexer   *Lexer
	tokens  []Token
	words   *wordTable
	grammar Grammar
	// narrower is the grammar if it is one, and the scan is deep.
	narrower Narrower
	fuel     int
	depth    int

	decls []*Decl
	open  *Decl // the innermost declaration that has not ended
	spare []Decl

	scope  *scope
	locals []local
	detail facts.Detail
	refs   []facts.Ref
	refOf  []int32 // for each token: 1 + its index in refs, 0, or notRef
	noRef  facts.Ref

	keep     bool // build expressions although the scan is not deep
	exprs    []facts.Expr
	sealed   int32
	expected expectation
}

// fuelPerToken bounds a grammar's steps. Ordinary code takes under a tenth.
const fuelPerToken = 600

func newParser(language *Language, lexer *Lexer, deep bool) *Parser {
	p := &Parser{
		Src: lexer.Src, Deep: deep, File: facts.File{Language: language.Name},
		lexer: lexer, tokens: lexer.Tokens, words: lexer.words,
		fuel:  fuelPerToken*min(len(lexer.Tokens), 50_000) + fuelPerToken/6*len(lexer.Tokens) + 1000,
		scope: &scope{end: len(lexer.Src)},
	}
	if deep {
		p.refOf = make([]int32, len(p.tokens))
	}
	if p.grammar = language.Grammar(p); deep {
		p.narrower, _ = p.grammar.(Narrower)
	}
	return p
}

func (p *Parser) all() Cursor { return Cursor{p, 0, int32(len(p.tokens)), -1} }

func (p *Parser) spend(at int32) {
	if p.fuel--; p.fuel < 0 {
		p.giveUp(at)
	}
}

// enter counts one level of recursion; the caller lowers depth again.
func (p *Parser) enter(at int32) {
	if p.depth++; p.depth > 4*MaxDepth {
		p.giveUp(at)
	}
}

func (p *Parser) giveUp(at int32) {
	p.fuel = 1 << 40 // finishing the file still needs cursors
	panic(tooComplex{Cursor{p: p, at: at}.Passed()})
}

// Nest bounds a grammar's recursion where no bracket does, as in a type inside
// a type: defer p.Nest(c)().
func (p *Parser) Nest(c Cursor) func() {
	p.enter(c.at)
	return p.leave
}

func (p *Parser) leave() { p.depth-- }

// Problem notes that the source does not scan at c.
func (p *Parser) Problem(c Cursor, message string) { p.lexer.Problem(c.Offset(), message) }

// Line returns the line that holds the byte at offset.
func (p *Parser) Line(offset int) int { return p.lexer.Line(offset) }

// Preamble notes that what lies before c must stay above the first import.
func (p *Parser) Preamble(c Cursor) { p.detail.Preamble = max(p.detail.Preamble, c.Passed()) }

// Import adds an import that was read from item, inside statement. No name in
// item is a reference. Inside a function it is visible to that function alone.
func (p *Parser) Import(imp facts.Import, item, statement Cursor) {
	imp.Item, imp.Statement = item.Span(), statement.Span()
	imp.Line = p.Line(max(imp.NameAt, imp.Item.Start))
	p.Ignore(item)
	if p.InFunction() {
		p.scope.function.imports = append(p.scope.function.imports, len(p.File.Imports))
	}
	p.File.Imports = append(p.File.Imports, imp)
}

// Export offers a value under a name.
func (p *Parser) Export(name string, value *facts.Expr) {
	p.File.Exports = append(p.File.Exports, facts.Export{Name: name, Value: value})
}

func (p *Parser) finish() *facts.File {
	p.fuel = 1 << 40
	for p.scope.parent != nil {
		p.End(p.all().End())
	}
	file := p.File
	file.Symbols = p.symbols()
	p.releaseSemicolons(&file)
	file.Problem = p.lexer.problem
	if p.Deep {
		detail := p.detail
		detail.Preamble = max(detail.Preamble, p.lexer.preamble)
		detail.Preamble = p.pastInnerDocs(detail.Preamble)
		detail.Refs, detail.Locals, detail.Statements = p.references(), p.finishLocals(), p.statements()
		detail.Groups, detail.Calls, detail.ParamLists = p.lexer.groups(), p.lexer.written.finishCalls(), p.paramLists()
		detail.Comments, detail.Strings = slices.Clone(p.lexer.comments), p.lexer.strings
		file.Detail = &detail
	}
	return &file
}
