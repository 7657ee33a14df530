package rust

import (
	"iter"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// An attribute is #[path::name(arguments)] or #[name = arguments].
type attribute struct{ whole, name, arguments scan.Cursor }

func skipAttributes(c *scan.Cursor) {
	for c.Is("#") && c.After().Is("[") {
		c.Next()
		c.Next()
	}
}

func (g *grammar) innerAttribute(c *scan.Cursor) {
	c.Next()
	c.Next()
	g.Ignore(c.Group())
}

// leadingAttributes reads the attributes of something that is no symbol.
func (g *grammar) leadingAttributes(c *scan.Cursor) {
	start := *c
	skipAttributes(c)
	g.attributes(lead{start: start, head: *c})
}

// all yields the attributes, with those inside a cfg_attr or an unsafe in its place.
func (l lead) all() iter.Seq[attribute] {
	return func(yield func(attribute) bool) {
		for c := l.start.To(l.head); c.Accept("#") && yieldAttribute(c.Group(), yield); {
		}
	}
}

func (l lead) isConditional() bool {
	for a := range l.all() {
		if a.name.Is("cfg") {
			return true
		}
	}
	return false
}

func yieldAttribute(c scan.Cursor, yield func(attribute) bool) bool {
	a := attribute{whole: c, name: c}
	for c.Next(); c.Accept(separator); {
		a.name = c.Take()
	}
	if a.arguments = c.Inside(); c.Accept("=") {
		a.arguments = c
	}
	if !a.name.IsAny("cfg_attr", "unsafe") {
		return yield(a)
	}
	if a.name.Is("cfg_attr") {
		a.arguments.Until(",")
	}
	for inner := range a.arguments.Split(",") {
		if !yieldAttribute(inner, yield) {
			return false
		}
	}
	return true
}

// attributes reads those of l and returns what they say of its symbol.
func (g *grammar) attributes(l lead) (flags facts.Flags) {
	if l.start.Same(l.head) {
		return 0
	}
	g.Ignore(l.start.To(l.head))
	for a := range l.all() {
		a.whole.Annotate()
		switch name := a.name.Text(); name {
		case "cfg":
			if requiresTest(a.arguments) {
				flags |= facts.Test
			}
		case "doc", "inline", "must_use", "warn", "deny", "forbid", "deprecated", "repr", "cold", "track_caller",
			"non_exhaustive", "macro_use", "path", "ignore", "should_panic":
		case "allow", "expect":
			if !a.arguments.Find("dead_code", "unused", "unused_macros").Done() {
				flags |= facts.Implicit
			}
		case "macro_export":
			flags |= facts.Exported
		case "proc_macro":
			flags |= facts.Implicit | facts.Expands
		case "proc_macro_derive":
			flags |= facts.Implicit | facts.Expands
			if name := l.head.Find("fn").After(); name.IsName() && a.arguments.IsName() {
				g.Export(a.arguments.Text(), &facts.Expr{Op: facts.Declared, At: name.Offset()})
			}
		case "derive":
			g.derive(a.arguments)
		default: // a macro or the linker may use the item without naming it
			if flags |= facts.Implicit; isTestAttribute(name) {
				flags |= facts.Test
			}
			g.customAttribute(a)
		}
	}
	return flags
}

func isTestAttribute(name string) bool {
	return strings.HasSuffix(name, "test") || name == "bench" || name == "test_case" || name == "quickcheck"
}

func requiresTest(condition scan.Cursor) bool {
	return condition.Is("test") || condition.Is("all") && !condition.After().Inside().Find("test").Done()
}

func (g *grammar) derive(traits scan.Cursor) {
	for ; g.Deep && !traits.Done(); traits.Next() {
		if startsPath(traits) {
			g.Ref(g.Relate(g.path(&traits, true), facts.Implements)).Flags |= facts.Derives
		}
	}
}

func (g *grammar) customAttribute(a attribute) {
	if !g.Deep || !startsPath(a.whole) {
		return
	}
	// A bare name that is not imported is a derive's helper, such as serde or error.
	const most = 500
	imports := g.Parser.File.Imports
	if !a.whole.Same(a.name) || slices.ContainsFunc(imports[:min(most, len(imports))], func(imp facts.Import) bool { return a.name.Is(imp.Alias) }) {
		g.Relate(g.path(&a.whole, false), facts.AsCall)
	}
	g.attributeArguments(a.arguments)
}

// attributeArguments reads the values among a macro's own words.
func (g *grammar) attributeArguments(c scan.Cursor) {
	for item := range c.Split(",") {
		switch next := item.After(); {
		case next.Is("="):
			if value := next.After(); item.IsAny("default", "with", "serialize_with", "deserialize_with", "skip_serializing_if", "getter", "from", "try_from", "into") {
				g.quotedPath(value)
			}
			g.macroInput(next.After())
		case next.Is("(") && !scan.IsCapitalised(item.Text()):
			g.attributeArguments(next.Inside())
		case next.Is(separator) || scan.IsCapitalised(item.Text()):
			g.macroInput(item)
		}
	}
}

// quotedPath notes the references in a string such as serde's "a::b".
func (g *grammar) quotedPath(c scan.Cursor) {
	const longest = 200
	text, ok := c.Unquote()
	if !ok || len(text) > longest || strings.ContainsAny(text, "<( ") {
		return
	}
	var x *facts.Expr
	at := c.Offset() + 1
	for name := range strings.SplitSeq(text, separator) {
		switch {
		case name == "crate" || name == "super" || name == "self":
			x = imported(text[:at-c.Offset()-1]+name, at)
		case name == "Self":
			x = &facts.Expr{Op: facts.SelfType, At: at}
		case x == nil:
			x = &facts.Expr{Name: name, At: at}
		default:
			x = &facts.Expr{Op: facts.Member, Name: name, At: at, X: x, Form: facts.Scoped}
		}
		if scan.Named(x) != nil {
			g.Refer(x, facts.AsValue, facts.Quoted)
		}
		at += len(name) + len(separator)
	}
}

// pathAttributes returns the files that #[path] gives a module.
func pathAttributes(l lead) []string {
	var paths []string
	for a := range l.all() {
		if path, ok := a.arguments.Unquote(); ok && a.name.Is("path") {
			paths = append(paths, path)
		}
	}
	return paths
}
