package ruby

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/inflect"
	"code-mcp/lexers/scan"
)

// associated returns what reading an association of Rails gives: a record of the
// class that its options or its name say, or a relation of such records.
func (g *grammar) associated(macro scan.Cursor, n name, arguments scan.Cursor) *facts.Expr {
	isMany := strings.HasSuffix(macro.Text(), "many")
	noun := n.text
	var class *facts.Expr
	for item := range arguments.Split(",") {
		switch value := item.After(); item.Text() {
		case "polymorphic:":
			return nil
		case "class_name:", "source_type:":
			if class = g.quotedClass(value); class == nil {
				return nil
			}
		case "source:":
			if source, ok := literalName(value); ok {
				noun = source.text
			}
		}
	}
	if class == nil {
		if isMany {
			noun = inflect.Singular(noun)
		}
		class = &facts.Expr{Name: inflect.Pascal(noun), At: n.at, Form: facts.AsKey}
	}
	value := facts.Wrap(facts.Instance, class)
	if isMany { // a relation also has the scopes of its class
		value = &facts.Expr{Op: facts.Both, Args: []*facts.Expr{class, facts.BuiltinType(facts.List, value)}}
	}
	return &facts.Expr{Op: facts.Func, X: value}
}

// quotedClass returns the reference that a string such as "Shop::Order" makes.
func (g *grammar) quotedClass(c scan.Cursor) *facts.Expr {
	text, ok := c.Unquote()
	if !ok || len(text) > scan.MaxDepth || !scan.IsCapitalised(strings.TrimPrefix(text, "::")) {
		return nil
	}
	var x *facts.Expr
	at := c.Offset() + strings.Index(c.Text(), text)
	for part := range strings.SplitSeq(text, "::") {
		switch {
		case part == "":
			x = &facts.Expr{Op: facts.Root}
		case x == nil:
			x = &facts.Expr{Name: part, At: at}
		default:
			x = &facts.Expr{Op: facts.Member, Name: part, At: at, X: x}
		}
		if at += len(part) + len("::"); part != "" {
			g.Refer(x, facts.AsValue, facts.Quoted)
		}
	}
	return x
}
