// Package makefile scans Makefiles. A target is a function, with its recipe.
package makefile

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is the Makefile.
var Language = &scan.Language{
	Name:         "make",
	Extensions:   []string{"Makefile", "makefile", "GNUmakefile", "Makefile.am", "Makefile.in", ".mk", ".mak"},
	Standing:     scan.Auxiliary,
	Interpreters: []string{"make"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {{Pattern: `#`, Action: comment}, scan.Continuation}}
	},
	Prepare: scan.NoBrackets,
	Syntax:  scan.Syntax{Operators: ":= ::= :::= ?= += != :: &:", Letters: "-./%"},
	Grammar: scan.Simple(lines),
	Semantics: &binding.Semantics{
		Family:   "make",
		Resolver: binding.ByFile{}.Resolver,
	},
	Conventions: convention.Conventions{Files: convention.Files{Sees: convention.AnyFile}, Names: convention.Names{Inner: "-./"}},
}

// comment leaves the # of a recipe to the shell.
func comment(l *scan.Lexer) {
	if l.Src[l.LineStart(l.Start)] == '\t' {
		l.Emit(scan.Punct, l.Start, l.Pos)
		return
	}
	l.Comment(l.LineEnd(l.Start))
}

func lines(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	assigned := map[string]bool{}
	c.Each(func(c *scan.Cursor) {
		line := c.Line()
		rest := line
		for rest.IsAny("export", "override", "private") && rest.After().IsWord() {
			rest.Next()
		}
		switch operator := findOperator(rest); {
		case rest.Is("define") && rest.After().IsWord():
			d := declare(p, facts.Macro, line, rest.After().To(rest.After().After()))
			d.EndHead(line.End())
			skipDefine(c)
			d.Finish(*c)
		case rest.IsAny("include", "-include", "sinclude"):
			includes(p, line)
		case isConditional(rest), operator.Done(), operator.Same(rest):
		case !operator.IsAny(":", "::", "&:"):
			if name := rest.To(operator); operator.Is("+=") && assigned[name.Raw()] {
				name.Name()
			} else {
				assigned[name.Raw()] = true
				declare(p, facts.Variable, line, name).Finish(*c)
			}
		default:
			rule(p, line, operator, c)
		}
	})
	if p.Deep {
		c.Tokens(expansion)
	}
}

func declare(p *scan.Parser, kind facts.Kind, start, name scan.Cursor) *scan.Decl {
	d := p.DeclareTitle(kind, start, name.Raw(), name.Offset())
	d.Flags |= facts.Exported | facts.Implicit // people and other programs name it too
	return d
}

func isConditional(c scan.Cursor) bool {
	return c.IsAny("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
}

// findOperator returns the colon or the assignment that no expansion holds.
func findOperator(c scan.Cursor) scan.Cursor {
	for depth := 0; !c.Done(); c.Next() {
		switch c.Text() {
		case "(", "{":
			depth++
		case ")", "}":
			depth--
		case ":", "::", "&:", "=", ":=", "::=", ":::=", "?=", "+=", "!=":
			if depth <= 0 {
				return c
			}
		}
	}
	return c
}

func skipDefine(c *scan.Cursor) {
	for depth := 1; depth > 0 && !c.Done(); {
		switch c.Line().Text() {
		case "define":
			depth++
		case "endef":
			depth--
		}
	}
}

func includes(p *scan.Parser, line scan.Cursor) {
	for rest := line.After(); !rest.Done(); {
		item := rest.Run()
		path := item.Raw()
		if path = strings.TrimPrefix(path[strings.LastIndexAny(path, ")}")+1:], "/"); path != "" {
			p.Import(facts.Import{Path: path, Name: facts.All, Flags: facts.Reexported}, item, line)
		}
	}
}

// rule reads the line of a rule, and its recipe at c. Several targets share the span.
func rule(p *scan.Parser, line, colon scan.Cursor, c *scan.Cursor) {
	setsVariable := strings.HasSuffix(findOperator(colon.After()).Text(), "=")
	for rest := colon.After(); !rest.Done() && !rest.Is(";") && !setsVariable; {
		if name := rest.Run(); name.IsWord() && name.After().Done() {
			p.Relate(name.Name(), facts.AsCall)
		}
	}
	skipRecipe(c)
	isSpecial := len(line.Text()) > 1 && line.Text()[0] == '.' && scan.IsCapital(line.Text()[1]) // .PHONY
	if isSpecial || setsVariable {
		return
	}
	for targets := line.To(colon); !targets.Done(); {
		d := declare(p, facts.Function, line, target(&targets))
		d.EndHead(line.End())
		d.Finish(*c)
	}
}

// target moves past one target, whose expansions may hold blanks.
func target(c *scan.Cursor) scan.Cursor {
	start := *c
	for depth := 0; !c.Done(); {
		text := c.Run().Raw()
		if depth += strings.Count(text, "(") - strings.Count(text, ")"); depth <= 0 {
			break
		}
	}
	return start.To(*c)
}

// skipRecipe moves past the lines that begin with a tab, and the conditionals among them.
func skipRecipe(c *scan.Cursor) {
	depth := 0
	for ahead := *c; !ahead.Done(); {
		switch line := ahead.Line(); {
		case strings.HasPrefix(line.Indentation(), "\t"):
		case !isConditional(line), depth == 0 && line.IsAny("else", "endif"):
			return
		case line.Is("endif"):
			depth--
		case !line.Is("else"):
			depth++
		}
		if depth == 0 {
			*c = ahead
		}
	}
}

// expansion reads $(NAME), $(call NAME), `ifdef NAME` or `$(MAKE) target` if the name is at c.
func expansion(c scan.Cursor) {
	if !c.IsWord() {
		return
	}
	last := c.Before()
	isExpanded := last.IsAny("(", "{") && last.Before().Is("$") && c.After().IsAny(")", "}", ":")
	isMade := last.IsAny(")", "}") && last.Before().Is("MAKE") && c.Text()[0] != '-' && !c.Has(scan.NewLine)
	if isExpanded || isMade || last.IsAny("call", "ifdef", "ifndef") {
		c.Name()
	}
}
