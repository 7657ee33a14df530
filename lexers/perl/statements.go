package perl

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type grammar struct{ *scan.Parser }

func file(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	(&grammar{p}).code(c.Until("__END__", "__DATA__"))
}

// beginsStatement reports whether a statement may begin at c.
func beginsStatement(c scan.Cursor) bool {
	last := c.Before()
	followsHeredoc := last.Kind() == scan.String && c.Has(scan.NewLine)
	return c.Passed() == 0 || last.IsAny(";", "{", "}") || followsHeredoc
}

func isBareword(c scan.Cursor) bool { return c.IsWord() && !isVariable(c.Text()) }

func isPackage(c scan.Cursor) bool {
	return c.Is("package") && isBareword(c.After()) && beginsStatement(c)
}

func (g *grammar) code(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		switch next := c.After(); {
		case c.Kind() == scan.Open:
			g.code(c.Group())
		case !c.IsWord():
		case isPackage(*c):
			g.defineClass(c)
		case c.Is("sub") && isBareword(next) && !c.Before().Is("->"):
			g.sub(c)
		case c.IsAny("use", "require") && beginsStatement(*c):
			g.use(c)
		case c.IsAny("has", "extends", "with") && beginsStatement(*c) && g.class() != nil && !next.Is("=>"):
			g.attribute(c)
		case c.Is("@ISA") && next.Is("="):
			g.bases(next.After().One())
		case g.Deep:
			g.reference(c)
		}
	})
}

// class returns the package whose top level is being read, or nil.
func (g *grammar) class() *scan.Decl {
	if d := g.Open(); d != nil && d.Kind == facts.Class {
		return d
	}
	return nil
}

func (g *grammar) defineClass(c *scan.Cursor) {
	start, name := c.Take(), c.Take()
	if name.Is("main") {
		return
	}
	full := dotted(name.Text())
	d := g.DeclareAs(facts.Class, start, full, name.Offset()+strings.LastIndexByte(name.Text(), ':')+1)
	d.Name, d.InnerDots, d.Flags = full, nil, facts.Exported
	if c.Until(";", "{"); c.Is("{") {
		g.code(d.Block(c))
	} else {
		d.EndHead(*c)
		c.Next()
		body := *c
		for !c.Done() && !isPackage(*c) {
			c.Next()
		}
		d.Body = body.To(*c).Span()
		g.code(body.To(*c))
	}
	d.Finish(*c)
}

func (g *grammar) sub(c *scan.Cursor) {
	start, name := c.Take(), c.Take()
	full := dotted(name.Text())
	d := g.DeclareAs(facts.Function, start, full, name.Offset()+strings.LastIndexByte(name.Text(), ':')+1)
	if d.Outer != nil && d.Outer.Kind == facts.Class {
		d.Kind = facts.Method
	}
	if strings.Contains(full, ".") {
		d.Name = full
	}
	d.Set(facts.Exported, !strings.HasPrefix(full, "_"))
	g.code(c.Until("{", ";"))
	if c.Is("{") {
		g.code(d.Block(c))
	} else {
		d.Flags |= facts.Prototype
		c.Next()
	}
	d.Finish(*c)
}

// A word is one in a string or a qw list, or a bare one.
type word struct {
	text string
	at   int
}

// words returns the literal words of a range, at any depth.
func words(c scan.Cursor) (list []word) {
	c.Tokens(func(c scan.Cursor) {
		text, at := c.Text(), c.Offset()
		if rest, ok := strings.CutPrefix(text, "qw"); ok && c.Kind() == scan.String {
			text, at = rest, at+len("qw")
		} else if isLiteral := c.Kind() == scan.String || isBareword(c); !isLiteral || c.Before().Is("-") {
			return
		}
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && isNameByte(text[end]) {
				end++
			}
			if isMarked := start > 0 && strings.IndexByte("-$@%", text[start-1]) >= 0; end > start && !isMarked {
				list = append(list, word{text[start:end], at + start})
			}
			start = end
		}
	})
	return list
}

// use reads a use or a require, up to its arguments.
func (g *grammar) use(c *scan.Cursor) {
	rest := *c
	statement := rest.Statement()
	whole, module := c.To(rest), statement.After()
	if file, ok := module.Unquote(); ok {
		g.Import(facts.Import{Path: file, Name: facts.All}, module, whole)
		return
	}
	if !isBareword(module) {
		return
	}
	c.Next()
	c.Next()
	arguments := module.After()
	switch {
	case module.IsAny("parent", "base") || strings.HasSuffix(module.Text(), "::Base"):
		g.bases(arguments)
	case module.Is("constant"):
		g.constants(whole, arguments)
		*c = rest
		return
	}
	if !scan.IsCapitalised(module.Text()) { // a pragma
		return
	}
	imp := facts.Import{Path: module.Text()}
	if takesNothing := arguments.Is("(") && arguments.Inside().Done(); whole.Is("use") && !takesNothing {
		imp.Name = facts.All
	}
	g.Import(imp, module.One(), whole)
	owner := g.qualified(word{module.Text(), module.Offset()}, facts.AsImport, 0)
	for _, name := range words(arguments) {
		g.Refer(&facts.Expr{Op: facts.Member, X: owner, Name: name.text, At: name.at, Form: facts.AsKey}, facts.AsImport, 0)
	}
}

func (g *grammar) bases(c scan.Cursor) {
	for _, name := range words(c) {
		if class := g.class(); class != nil && scan.IsCapitalised(name.text) {
			class.Bases = append(class.Bases, facts.Wrap(facts.Instance, g.qualified(name, facts.Extends, facts.Quoted)))
		}
	}
}

// constants reads `NAME => value`, or a hash of them.
func (g *grammar) constants(whole, c scan.Cursor) {
	declare := func(start, name scan.Cursor, flags facts.Flags) {
		if isBareword(name) && name.After().Is("=>") {
			d := g.Declare(facts.Constant, start, name)
			d.Flags |= facts.Exported | flags
			g.code(name.After())
			d.Finish(start.End())
		}
	}
	declare(whole, c, 0)
	for entry := range c.Inside().Split(",") {
		declare(entry, entry, facts.Listed)
	}
}

// attribute reads the `has name => …` or `extends "Base"` of Moose and its like.
func (g *grammar) attribute(c *scan.Cursor) {
	start := *c
	arguments := c.Statement().After()
	if !start.Is("has") {
		g.bases(arguments)
		return
	}
	first := arguments
	if first.Is("(") {
		first = first.Inside()
	}
	names := words(first.One())
	for i, name := range names {
		d := g.DeclareAs(facts.Field, start, name.text, name.at)
		if d.Flags |= facts.Exported; i == len(names)-1 {
			g.code(arguments.After())
		}
		d.Finish(*c)
	}
}

// absolute returns the expression of A::B::name.
func absolute(name word) *facts.Expr {
	const longest = 50
	x, at := &facts.Expr{Op: facts.Root}, name.at
	for _, part := range strings.SplitN(name.text, "::", longest) {
		if part != "" && part != "main" {
			x = &facts.Expr{Op: facts.Member, X: x, Name: part, At: at}
		}
		at += len(part) + len("::")
	}
	return x
}

// qualified adds the reference of the last part of A::B::name, and returns it.
func (g *grammar) qualified(name word, relation facts.Relation, flags facts.RefFlags) *facts.Expr {
	x := absolute(name)
	if x.Op == facts.Member {
		g.Refer(x, relation, flags)
	}
	return x
}

// reference reads the word at c, unless it is a variable or a key.
func (g *grammar) reference(c *scan.Cursor) {
	last, next := c.Before(), c.After()
	text, isMarked := strings.CutPrefix(c.Text(), "&")
	name := word{text, c.Offset() + len(c.Text()) - len(text)}
	isSubscript := last.Is("{") && next.Done() && !last.Has(scan.Spaced)
	isKey := isSubscript || next.Is("=>")
	switch {
	case strings.HasPrefix(text, "@EXPORT") && next.Is("="):
		for _, exported := range words(next.After().One()) {
			g.Refer(&facts.Expr{Name: exported.text, At: exported.at}, facts.AsValue, facts.Quoted)
		}
	case isVariable(text), text == "":
	case last.Is("->"):
		receiver := receiverOf(last.Before())
		if method, ok := strings.CutPrefix(text, "SUPER::"); ok {
			receiver, name = &facts.Expr{Op: facts.Super, At: name.at}, word{method, name.at + len("SUPER::")}
		}
		g.Refer(&facts.Expr{Op: facts.Member, X: receiver, Name: name.text, At: name.at}, facts.AsCall, 0)
	case isKey && !isMarked, !c.IsName():
	case next.Is("->") && scan.IsCapitalised(text):
		g.qualified(name, facts.AsValue, 0)
	case strings.Contains(text, "::"):
		g.qualified(name, facts.AsCall, 0)
	default:
		g.ReferTo(text, name.at, facts.AsCall)
	}
}

// receiverOf returns what stands before an arrow, if it is a class or by custom self.
func receiverOf(c scan.Cursor) *facts.Expr {
	switch {
	case c.IsAny("$self", "$class", "__PACKAGE__"):
		return &facts.Expr{Op: facts.Self, At: c.Offset()}
	case !isBareword(c) || c.Before().Is("->") || !scan.IsCapitalised(c.Text()):
		return nil
	}
	return absolute(word{c.Text(), c.Offset()})
}

func isNameByte(b byte) bool { return scan.IsLetter(b) || b == ':' }
