package component

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/scan"
)

// holdsRef reports whether a declaration, from its name on, is that of a ref.
func holdsRef(declaration string) bool {
	const reach = 200
	head, value, _ := strings.Cut(declaration[:min(reach, len(declaration))], "=")
	value = strings.TrimSpace(value)
	return strings.Contains(head, ": Ref<") || strings.HasPrefix(value, "ref(") || strings.HasPrefix(value, "ref<")
}

// options lets the template see the methods of a component that is written as
// an object.
func (g *grammar) options() {
	for _, d := range g.Declared() {
		group := d.Outer
		if group != nil && group.Outer != nil && group.Outer.Outer == nil && d.Kind.IsCallable() &&
			(group.ShortName() == "methods" || group.ShortName() == "computed" || group.ShortName() == "setup") {
			g.Implicit(d.ShortName(), d.Expr())
		}
	}
}

// importGlobal imports a component that the scripts do not declare, as the
// build or the application's start must.
func (g *grammar) importGlobal(name string, at int) {
	const builtIn = "Transition TransitionGroup KeepAlive Teleport Suspense Component RouterLink RouterView"
	if g.known[name] || scan.Among(name, builtIn) {
		return
	}
	g.known[name] = true
	nowhere := facts.Span{Start: at, End: at}
	g.Parser.File.Imports = append(g.Parser.File.Imports, facts.Import{
		Path: javascript.TagPath(name), Name: facts.Default, Alias: name, Flags: facts.Lazy, Line: g.Line(at), Item: nowhere, Statement: nowhere,
	})
}

// loop reads the inside of an element that has a v-for, if this one has. Its
// names are seen by all of the element but the list that they come from.
func (g *grammar) loop(c scan.Cursor) bool {
	hole := c.Find("v-for")
	if hole.Kind() != scan.Open {
		return false
	}
	source := hole.Inside()
	names := source.Until("in", "of")
	if names.Is("(") {
		names = names.Inside()
	}
	if !source.Done() {
		source.Skip()
	}
	item := facts.Wrap(facts.Each, source.Value())
	for _, part := range []scan.Cursor{c.To(hole), hole.After()} {
		g.Begin(part)
		g.Locals(names, item)
		g.children(part)
		g.End(part.End())
	}
	return true
}

// vueHole reads a mustache or a directive, and returns how many scopes it opens.
func (g *grammar) vueHole(hole scan.Cursor) int {
	name, code := hole.Text(), hole.Inside()
	directive, argument, _ := strings.Cut(name, ":")
	g.dynamicArgument(hole)
	switch directive, _, _ = strings.Cut(directive, "."); {
	case name[0] == '#' || directive == "v-slot" || name == "slot-scope":
		g.Begin(hole)
		g.Locals(code, nil)
		return 1
	case name[0] == '@' || directive == "v-on":
		g.Block(code)
		return 0
	case name == "ref":
		if g.Ignore(code); g.known[code.Text()] && code.After().Done() {
			g.quoted(code.Text(), code.Offset())
		}
		return 0
	case code.Done() && (directive == "" || directive == "v-bind") && argument != "":
		argument, _, _ = strings.Cut(argument, ".")
		g.implied(camelCase(argument), hole)
	case strings.HasPrefix(directive, "v-") && g.known[camelCase(directive)]:
		g.implied(camelCase(directive), hole)
	}
	code.Value()
	return 0
}

// dynamicArgument notes the name in :[name] or @[name].
func (g *grammar) dynamicArgument(hole scan.Cursor) {
	before, rest, _ := strings.Cut(hole.Text(), "[")
	if name, _, ok := strings.Cut(rest, "]"); ok && g.known[name] {
		g.quoted(name, hole.Offset()+len(before)+1)
	}
}

func camelCase(kebab string) string {
	first, rest, _ := strings.Cut(kebab, "-")
	return first + javascript.ComponentName(rest)
}
