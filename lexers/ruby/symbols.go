package ruby

import (
	"iter"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A name is one that a symbol or a string spells.
type name struct {
	text string
	at   int
}

// literalName returns the name in the symbol or plain string at c.
func literalName(c scan.Cursor) (name, bool) {
	if c.Kind() != scan.String {
		return name{}, false
	}
	text, quoted := c.Unquote()
	if !quoted {
		var isSymbol bool
		if text, isSymbol = strings.CutPrefix(c.Text(), ":"); !isSymbol {
			return name{}, false
		}
	}
	ok := text != "" && !strings.ContainsAny(text, " \t\r\n.:\"'")
	return name{text, c.Offset() + strings.Index(c.Text(), text)}, ok
}

// literalNames yields the names in a symbol, a string or a list of them.
func literalNames(c scan.Cursor) iter.Seq[name] {
	return func(yield func(name) bool) {
		text := c.Text()
		if strings.HasPrefix(text, "%i") || strings.HasPrefix(text, "%w") {
			at := len("%i[")
			for word := range strings.FieldsSeq(text[min(at, len(text)-1) : len(text)-1]) {
				at += strings.Index(text[at:], word)
				if !yield(name{word, c.Offset() + at}) {
					return
				}
				at += len(word)
			}
			return
		}
		if c.Is("[") {
			c = c.Inside()
		}
		for item := range c.Split(",") {
			if n, ok := literalName(item); ok && item.After().Done() && !yield(n) {
				return
			}
		}
	}
}

// referTo notes that a literal names a method of receiver, and returns its call.
func (g *grammar) referTo(n name, receiver *facts.Expr) *facts.Expr {
	x := &facts.Expr{Op: facts.Member, Name: n.text, At: n.at, X: receiver}
	g.Refer(x, facts.AsCall, facts.Quoted)
	return facts.Wrap(facts.Call, x)
}

// mention is referTo for a literal that does not have the method called.
func (g *grammar) mention(n name, receiver *facts.Expr) {
	g.Refer(&facts.Expr{Op: facts.Member, Name: n.text, At: n.at, X: receiver}, facts.AsValue, facts.Quoted)
}

// defined returns what a def at c would add to.
func (g *grammar) defined(c scan.Cursor) *facts.Expr {
	if g.singleton {
		return &facts.Expr{Op: facts.SelfType, At: c.Offset()}
	}
	return &facts.Expr{Op: facts.Self, At: c.Offset()}
}

// namedMethods makes references of the arguments that name methods, in a call
// of the member of receiver at c.
func (g *grammar) namedMethods(c scan.Cursor, receiver *facts.Expr, arguments scan.Cursor) {
	first, isLiteral := literalName(arguments)
	switch method := c.Text(); method {
	case "send", "__send__", "public_send", "try", "try!":
		if isLiteral {
			g.referTo(first, receiver)
		}
	case "method", "public_method", "respond_to?", "stub", "stubs", "expects":
		if isLiteral {
			g.mention(first, receiver)
		}
	case "instance_method", "method_defined?":
		if isLiteral {
			g.mention(first, facts.Wrap(facts.Instance, receiver))
		}
	case "assert_predicate", "refute_predicate", "assert_not_predicate", "assert_respond_to", "refute_respond_to":
		if second, ok := literalName(arguments.Find(",").After()); ok {
			g.referTo(second, nil)
		}
	case "receive", "have_received": // RSpec names the receiver in another call
		if isLiteral {
			g.mention(first, nil)
		}
	default:
		if g.class != nil && g.method == nil && !isDot(c.Before().Text()) {
			g.callbacks(c, arguments)
		}
	}
}

// callbacks makes references of the methods that a macro of a class names.
func (g *grammar) callbacks(c, arguments scan.Cursor) {
	macro, self := c.Text(), g.defined(c)
	kind, _, _ := strings.Cut(macro, "_")
	calls := slices.Contains([]string{"before", "after", "around", "prepend", "append", "validate", "setup", "teardown"}, kind)
	mentions := slices.Contains([]string{"skip", "validates", "memoize", "ruby2"}, kind) ||
		c.IsAny("helper_method", "undef_method", "remove_method", "module_function")
	for item := range arguments.Split(",") {
		option := ""
		if isLabel(item) {
			option = item.Take().Text()
		}
		for n := range literalNames(item) {
			switch {
			case option == "" && calls, option == "if:", option == "unless:", option == "with:" && kind == "rescue", option == "to:" && kind == "delegate":
				g.referTo(n, self)
			case option == "" && mentions, (option == "only:" || option == "except:") && strings.HasSuffix(macro, "_action"):
				g.mention(n, self)
			case option == "" && (kind == "delegate" || strings.HasPrefix(macro, "def_delegator")):
				g.referTo(n, nil)
			}
		}
	}
}
