package ruby

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

// erbGrammar is Ruby's, and also knows a view's partials and its blocks of content.
type erbGrammar struct{ *grammar }

func (g erbGrammar) File(c scan.Cursor) {
	g.grammar.File(c)
	g.views(c)
}

// views imports what `render "a/b"` names, and declares `content_for :a do … end`.
func (g erbGrammar) views(c scan.Cursor) {
	defer g.Nest(c)()
	for ; !c.Done(); c.Next() {
		arguments := c.After()
		if arguments.Is("(") {
			arguments = arguments.Inside()
		}
		switch {
		case c.Kind() == scan.Open:
			g.views(c.Inside())
		case c.Is("render"):
			g.partial(c, arguments)
		case c.Is("content_for"):
			g.content(c, arguments)
		}
	}
}

func (g erbGrammar) partial(call, arguments scan.Cursor) {
	if scan.Among(strings.Trim(arguments.Text(), ":"), "partial template layout") {
		arguments.Next()
		arguments.AcceptAny(":", "=>")
	}
	if name, _ := arguments.Unquote(); name != "" && arguments.Kind() == scan.String {
		statement := facts.Span{Start: call.Offset(), End: arguments.After().Passed()}
		g.Parser.File.Imports = append(g.Parser.File.Imports, template.Import(name, statement, g.Line(statement.Start)))
	}
}

func (g erbGrammar) content(call, arguments scan.Cursor) {
	block := call.After().After()
	name := strings.Trim(arguments.Text(), `:"'`)
	if block.Kind() != scan.Open || !block.Is("do") || name == "" {
		return
	}
	d := g.DeclareTitle(facts.Section, call, name, arguments.Offset()+strings.Index(arguments.Text(), name))
	d.Finish(block.After())
	// The section is its tags, and not only the Ruby in them.
	opener, head, tail := strings.LastIndex(g.Src[:d.Head], "<%"), g.Src[block.Offset():d.End], g.Src[d.End:]
	if opener < 0 || strings.Trim(g.Src[opener+len("<%"):d.Head], "=- ") != "" || !strings.HasPrefix(strings.TrimLeft(tail, " -"), "%>") {
		d.Drop()
		return
	}
	d.Decorators, d.Head = opener, opener
	d.HeadEnd, d.End = block.Offset()+strings.Index(head, "%>")+len("%>"), d.End+strings.Index(tail, "%>")+len("%>")
}
