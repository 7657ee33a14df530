package python

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct {
	*scan.Parser
	context
	yields   int  // how many a deep scan has met
	typeOnly bool // under `if TYPE_CHECKING`
	// typeVars are the names that the file has set to a TypeVar so far.
	typeVars map[string]bool
	// last is the statement that was read last, if it has no block.
	last simpleStatement
	// failed is the condition of the block that was read last, if that is an if or an elif.
	failed *scan.Cursor
}

// context is what the statements being read are directly inside of.
type context struct {
	class  *class          // the class whose body this is, or whose method
	inBody bool            // directly in that class's body
	self   string          // the name of the method's receiver
	shared map[string]bool // declared global or nonlocal
}

func (g *grammar) File(c scan.Cursor) {
	if c.Kind() == scan.String {
		g.Preamble(c.After())
	}
	for !c.Done() {
		if c.Indent() > 0 {
			g.Problem(c, "unexpected indent")
		}
		g.statement(&c)
	}
}

// suite reads what follows the colon of a header that began at start: the rest
// of its line, or the indented lines below. It returns where that begins.
func (g *grammar) suite(c *scan.Cursor, start, rest scan.Cursor) scan.Cursor {
	defer g.Nest(*c)()
	if !rest.Done() {
		g.simpleLine(rest)
		return rest
	}
	first, outer := *c, start.Indent()
	if c.Done() || c.Indent() <= outer {
		g.Problem(start, "expected an indented block")
		return first
	}
	indentation := c.Indentation()
	if !strings.HasPrefix(indentation, start.Indentation()) {
		g.Problem(first, "inconsistent tabs and spaces")
	}
	for !c.Done() && c.Indent() > outer {
		if c.Indentation() != indentation {
			g.Problem(*c, "inconsistent indentation")
		}
		g.statement(c)
	}
	return first
}

func (g *grammar) statement(c *scan.Cursor) {
	start := *c
	var decorators []string
	for c.Is("@") {
		line := c.Line().After()
		decorators = append(decorators, lastName(line))
		if line.Find("(").Done() {
			line.Annotate()
		}
		g.Relate(line.Value(), facts.AsCall)
	}
	line := c.Line()
	head := line
	if line.Is("async") {
		line.Next()
	}
	switch {
	case line.Is("def") && line.After().IsName():
		g.function(c, start, head, line.After(), decorators)
	case line.Is("class") && line.After().IsName():
		g.classDef(c, start, head, line.After())
	case decorators != nil:
		g.Problem(start, "a decorator with nothing to decorate")
		g.simpleLine(head)
	case isCompound(line):
		g.compound(c, head, line)
	default:
		g.simpleLine(head)
		return
	}
	g.last = simpleStatement{}
}

// lastName returns the c of a.b.c(…).
func lastName(c scan.Cursor) string {
	for c.After().Is(".") {
		c = c.After().After()
	}
	return c.Text()
}

func isCompound(line scan.Cursor) bool {
	switch line.Text() {
	case "if", "elif", "else", "for", "while", "try", "except", "finally", "with":
		return true
	case "match", "case": // also ordinary names
		next := line.After()
		header := untilColon(&next)
		return !header.Done() && !header.IsAny("=", ".", ",") && header.Find("=").Done() && next.Is(":") &&
			(line.Is("case") || next.After().Done())
	}
	return false
}

// untilColon moves to the colon that ends a header, past those of lambdas.
func untilColon(c *scan.Cursor) scan.Cursor {
	start := *c
	for c.Until(":", "lambda"); c.Is("lambda"); c.Until(":", "lambda") {
		c.Until(":")
		c.Next()
	}
	return start.To(*c)
}

func (g *grammar) compound(c *scan.Cursor, start, line scan.Cursor) {
	keyword := line.Take()
	header := untilColon(&line)
	if !line.Accept(":") {
		g.Problem(start, "expected a colon")
	}
	typeOnly := g.typeOnly
	g.typeOnly = typeOnly || keyword.Is("if") && lastName(header) == "TYPE_CHECKING"
	if keyword.Is("with") { // its block always runs, so what it assigns stays certain
		g.with(header, start.Is("async"))
		g.suite(c, start, line)
	} else {
		g.branch(c, start, keyword, header, line)
	}
	g.typeOnly = typeOnly
}

func (g *grammar) header(keyword, c scan.Cursor) {
	if !g.Deep {
		return
	}
	switch keyword.Text() {
	case "for":
		targets := c.Until("in")
		g.bind(targets, facts.Wrap(facts.Each, c.After().Value()), g.assigner(c.End()))
	case "except":
		c.Accept("*")
		caught := c.Until("as").Value()
		g.Assign(c.After(), instances(caught), c.End())
	case "case":
		g.pattern(c.Until("if"), nil)
		c.After().Value()
	default:
		c.Value()
		g.Shows(c, true, c.End())
	}
}

func (g *grammar) with(c scan.Cursor, isAsync bool) {
	if !g.Deep {
		return
	}
	method := "__enter__"
	if isAsync {
		method = "__aenter__"
	}
	if c.Is("(") && c.After().Done() {
		c = c.Inside()
	}
	for item := range c.Split(",") {
		value := entered(item.Until("as").Value(), method)
		g.bind(item.After(), value, g.assigner(item.End()))
	}
}

// pattern reads the pattern of a case, in which a bare name captures. In that of a
// class, subject is a value of it.
func (g *grammar) pattern(c scan.Cursor, subject *facts.Expr) {
	for !c.Done() {
		switch {
		case c.Kind() == scan.Open:
			g.pattern(c.Group(), nil)
		case !c.IsName():
			c.Next()
		case c.After().IsAny(".", "("):
			if class := c.Path(); c.Is("(") {
				g.pattern(c.Group(), facts.Wrap(facts.Instance, class))
			}
		case c.After().Is("="):
			field := c.Member(subject)
			if c.Next(); c.IsName() && (c.After().Done() || c.After().Is(",")) {
				g.Assign(c.Take(), field, c)
			}
		default:
			g.Assign(c.Take(), nil, c)
		}
	}
}
