package php

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// isName reports whether the name of a class, function or constant begins at c.
func isName(c scan.Cursor) bool {
	return c.IsWord() && !isVariable(c) || c.Is(`\`) && c.After().IsWord()
}

// name reads A, A\B, \A\B or namespace\A.
func (g *grammar) name(c *scan.Cursor) *facts.Expr {
	var x *facts.Expr
	if c.Is("namespace") && c.After().Is(`\`) {
		*c = c.After().After()
	}
	if c.Accept(`\`) {
		x = c.Member(&facts.Expr{Op: facts.Root})
	} else {
		x = c.Name()
	}
	for n := 0; n < scan.MaxDepth && c.Is(`\`) && !c.Has(scan.Spaced) && c.After().IsWord(); n++ {
		g.Ignore(c.Before().To(*c)) // a namespace, though a class may have its name
		c.Next()
		x = c.Member(x)
	}
	return x
}

// namedType reads the name of a type, and returns a value of it.
func (g *grammar) namedType(c *scan.Cursor) *facts.Expr {
	if value, ok := builtinType(keyword(*c), c.Offset()); ok && !c.After().Is(`\`) {
		c.Skip()
		return value
	}
	return g.Node(facts.Expr{Op: facts.Instance, X: g.Relate(g.name(c), facts.AsType)})
}

// builtinType returns a value of one of the language's types, written at an offset.
func builtinType(name string, at int) (*facts.Expr, bool) {
	switch name {
	case "int", "integer", "float", "double", "string", "bool", "boolean", "true", "false", "resource":
		return scan.Scalar, true
	case "null", "void", "never":
		return scan.Null, true
	case "array", "iterable":
		return anyArray, true
	case "mixed", "object", "callable":
		return nil, true
	case "self", "static", "$this":
		return &facts.Expr{Op: facts.Self, At: at}, true
	case "parent":
		return &facts.Expr{Op: facts.Super, At: at}, true
	}
	return nil, false
}

var anyArray = facts.BuiltinType(facts.List, nil)

// writtenType reads a type, if one is at c, and returns a value of it.
func (g *grammar) writtenType(c *scan.Cursor) *facts.Expr {
	var choices []*facts.Expr
	for c.Accept("?"); isName(*c) || c.Is("("); {
		choices = append(choices, g.intersection(c))
		if !c.Accept("|") {
			break
		}
	}
	return scan.Either(choices...)
}

func (g *grammar) intersection(c *scan.Cursor) *facts.Expr {
	if c.Is("(") {
		inside := c.Group()
		return g.writtenType(&inside)
	}
	first := g.namedType(c)
	if !c.Is("&") || !isName(c.After()) {
		return first
	}
	all := &facts.Expr{Op: facts.Both, Args: []*facts.Expr{first}}
	for c.Is("&") && isName(c.After()) {
		c.Next()
		all.Args = append(all.Args, g.namedType(c))
	}
	return all
}
