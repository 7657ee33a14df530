package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// loneMacro moves past a macro that has a line to itself and no semicolon,
// unless it seems to be an attribute or the type of the declaration below it.
func (g *grammar) loneMacro(c *scan.Cursor) bool {
	next := c.After()
	hasGroup, group := opens(next, scan.Parens), next.Inside()
	if hasGroup {
		next.Next()
	}
	if !next.Has(scan.NewLine) && !next.Done() || !c.IsName() || c.Is(g.in.class) {
		return false
	}
	spelling, following := spellingOf(c.Text()), pastDirectives(next)
	switch {
	case opens(following, scan.Braces), following.Kind() == scan.Punct && !following.IsAny("~", "."):
		return false
	case spelling == ordinary && !hasGroup && !g.isApart(next):
		return false
	case next.Done(), g.isApart(next), isMarker(c.Text()), next.IsAny("namespace", "template", "using", "typedef", "public", "protected", "private"):
	case !hasGroup, spelling == underscored, isAnnotation(c.Text()), group.Kind() == scan.String, group.Kind() == scan.Number:
		return false
	case spelling == capitals && next.IsName() && opens(next.After(), scan.Parens) && spellingOf(next.Text()) != capitals && !next.Is(c.Text()):
		return false // API(int), and then the name
	case spelling == ordinary && !oldParameters(&following, group).Done():
		return false
	}
	g.values(c.To(next))
	*c = next
	return true
}

// isApart reports whether c is a directive, or a blank line or a comment is above it.
func (g *grammar) isApart(c scan.Cursor) bool {
	return isDirective(c) || strings.Count(g.Src[c.Passed():c.Offset()], "\n") > 1
}

// isMarker reports whether a macro's name says that it is complete in itself.
func isMarker(name string) bool {
	for part := range strings.SplitSeq(name, "_") {
		switch part {
		case "BEGIN", "END", "OBJECT", "GADGET", "PUSH", "POP", "BODY":
			return true
		}
	}
	return false
}

// isAnnotation reports whether a macro is known to describe what follows it.
func isAnnotation(name string) bool {
	switch name {
	case "UCLASS", "USTRUCT", "UENUM", "UINTERFACE", "UPROPERTY", "UFUNCTION":
		return true
	}
	return strings.Contains(name, "DEPRECATED") || strings.Contains(name, "ATTRIBUTE_")
}

// invocation reads the rest of a declaration that is a name and its arguments,
// with no type before them.
func (g *grammar) invocation(c *scan.Cursor, h *head, d declarator) {
	ahead := *c
	isOld := !oldParameters(&ahead, d.group).Done()
	skipDirectives(&ahead)
	if spellingOf(d.last.Text()) == ordinary && (isOld || g.shapeOf(d.group) == parameters && opens(ahead, scan.Braces)) ||
		d.isQualified() && opens(ahead, scan.Braces) || c.Is(":") {
		g.function(c, h, d) // it returns int, or is a constructor that a macro has renamed
		return
	}
	call := d.whole
	if g.Deep {
		g.NewCall(g.path(call)).N = -1
	}
	if opens(ahead, scan.Braces) {
		*c = ahead
		g.generatedFunction(c, h, d)
		return
	}
	list := g.declarators(c, d)
	if word, ok := generatedVariable(d.last.Text(), d.group); ok {
		v := g.declare(g.kindOf(h, &initialized{declarator: declarator{name: word}}), h, word)
		v.Set(facts.Prototype, strings.HasPrefix(d.last.Text(), "DECLARE_PER_CPU") || h.traits&isExtern != 0)
		g.values(d.group)
		g.Ignore(word.last)
		v.Finish(*c)
	} else {
		g.values(d.group)
	}
	g.values(list[0].rest)
}

// generatedVariable returns the variable that one of the well-known macros declares.
func generatedVariable(macro string, arguments scan.Cursor) (name, bool) {
	switch macro {
	case "DEFINE_MUTEX", "DEFINE_SPINLOCK", "DEFINE_RAW_SPINLOCK", "DEFINE_RWLOCK", "DEFINE_SEMAPHORE", "DEFINE_IDA",
		"DEFINE_IDR", "DEFINE_XARRAY", "DEFINE_HASHTABLE", "DEFINE_TIMER", "DEFINE_STATIC_KEY_FALSE", "DEFINE_STATIC_KEY_TRUE",
		"DECLARE_BITMAP", "DECLARE_HASHTABLE", "DECLARE_RWSEM", "DECLARE_WORK", "DECLARE_DELAYED_WORK", "DECLARE_COMPLETION",
		"DECLARE_WAIT_QUEUE_HEAD", "DECLARE_KFIFO", "LIST_HEAD", "HLIST_HEAD", "LLIST_HEAD":
	default:
		if !strings.HasPrefix(macro, "DEFINE_PER_CPU") && !strings.HasPrefix(macro, "DECLARE_PER_CPU") && macro != "DECLARE_FLEX_ARRAY" {
			return name{}, false
		}
		arguments = arguments.Find(",").After()
	}
	word := arguments.To(arguments.After())
	return name{word, word}, word.IsName()
}

// generatedFunction reads a body that follows a macro, as in TEST(a, b) { }.
func (g *grammar) generatedFunction(c *scan.Cursor, h *head, d declarator) {
	macro, first := d.last.Text(), d.group
	second := first.Find(",").After()
	isTest := strings.Contains(macro, "TEST") || macro == "SCENARIO"
	prefix, _, isSyscall := strings.Cut(macro, "SYSCALL_DEFINE")
	text, at := macro, d.last
	switch quoted, isQuoted := first.Unquote(); {
	case isSyscall && first.IsWord():
		text, at = strings.ToLower(prefix)+"sys_"+first.Text(), first
	case isQuoted && identifier(quoted) != "":
		text, at = identifier(quoted), first
	case isTest && first.IsWord() && second.IsWord():
		text, at = first.Text()+"."+second.Text(), second
	case first.IsName():
		text, at = first.Text(), first
	}
	f := g.DeclareAs(facts.Function, h.start, text, at.Offset())
	f.Flags |= facts.Implicit
	f.Set(facts.Unscoped, !isSyscall)
	f.Set(facts.Exported, isSyscall)
	f.Set(facts.Test, isTest)
	g.BeginFunction(d.group)
	if g.Deep {
		g.generatedParameters(macro, d.group, isTest)
	}
	g.body(f.Block(c))
	g.End(*c)
	f.Finish(*c)
}

// generatedParameters reads the arguments of a macro that begins a function: a
// test's fixture, or a name and then parameters.
func (g *grammar) generatedParameters(macro string, c scan.Cursor, isTest bool) {
	switch {
	case !c.IsWord():
	case isTest && (strings.HasSuffix(macro, "_F") || strings.HasSuffix(macro, "_P") || strings.HasPrefix(macro, "TYPED_") || g.fixtures[c.Text()]):
		fixture := g.typ(&c)
		g.Ignore(c)
		g.Implicit(facts.Receiver, fixture)
	case isTest:
		g.Ignore(c)
	case strings.Contains(macro, "SYSCALL_DEFINE") || strings.HasPrefix(macro, "BPF_CALL"):
		for c.Skip(); c.Accept(","); {
			written := c.Until(",")
			c.Next()
			g.Hoist(c.Take(), g.typ(&written))
		}
	default:
		c.Skip()
		g.parameters(c)
	}
}

// identifier makes a name of a test's description.
func identifier(description string) string {
	return strings.Join(strings.FieldsFunc(description, func(r rune) bool { return r < 0x80 && !scan.IsLetter(byte(r)) }), "_")
}
