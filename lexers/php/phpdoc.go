package php

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A doc is a PHPDoc comment. Its types are read only by a deep scan.
type doc struct {
	g    *grammar
	text string
	tags []tag
}

// A tag is one such as `@param Type $name`.
type tag struct {
	kind, variable string
	value          *facts.Expr
}

// docOf returns the comment above c, and makes references of the classes in it.
func (g *grammar) docOf(c scan.Cursor) doc {
	if !c.Has(scan.Spaced) || c.Offset()-c.Passed() < len("/** @var A */") {
		return doc{}
	}
	if g.lastDoc.g != nil && g.lastDocOf.Same(c) {
		return g.lastDoc
	}
	text, offset := g.DocComment(c)
	if !strings.HasPrefix(text, "/**") {
		return doc{}
	}
	d := doc{g: g, text: text}
	for r := (docReader{g: g, text: text, offset: offset}); g.Deep && r.skipPast("@"); {
		if t, ok := r.tag(); ok {
			d.tags = append(d.tags, t)
		}
	}
	g.lastDoc, g.lastDocOf = d, c
	return d
}

func (d doc) has(kind string) bool { return strings.Contains(d.text, kind) }

// documented returns the type that the last tag of this kind gives a variable.
// A tag that names none applies to any.
func (d doc) documented(kind, variable string) (value *facts.Expr, ok bool) {
	const most = 300 // keeps a function with very many parameters linear
	for _, t := range d.tags[:min(len(d.tags), most)] {
		if t.kind == kind && (variable == "" || t.variable == variable || t.variable == "" && kind == "@var") {
			value, ok = t.value, true
		}
	}
	return value, ok
}

// refine returns the documented type where the written one is missing or says
// less: PHP cannot write what an array holds.
func (d doc) refine(written *facts.Expr, kind, variable string) *facts.Expr {
	if !d.has(kind) {
		return written
	}
	value, _ := d.documented(kind, variable)
	switch generic := value != nil && value.X != nil && value.X.Op == facts.Generic; {
	case !d.g.Deep && kind != "@param":
		return d.g.Infer(nil)
	case value != nil && (written == nil || written == anyArray || generic):
		return value
	}
	return written
}

// templates returns the type parameters that @template declares.
func (d doc) templates() []facts.Param {
	var params []facts.Param
	for r := (docReader{text: d.text}); r.skipPast("template"); {
		if before := r.text[r.at-len("template")-1]; before == '@' || before == '-' {
			if variance := r.word(); variance == "" || strings.HasSuffix(variance, "variant") {
				r.blanks()
				params = append(params, facts.Param{Name: r.word()})
			}
		}
	}
	return params
}

// annotatedVariable applies `/** @var Type $a */` from the statement at c on.
func (g *grammar) annotatedVariable(c scan.Cursor) {
	for _, t := range g.docOf(c).tags {
		if t.kind == "@var" && t.variable != "" {
			g.NarrowName(t.variable, t.value, c)
		}
	}
}

// A docReader is a place in a comment that begins at offset.
type docReader struct {
	g          *grammar
	text       string
	offset, at int
	depth      int
}

func (r *docReader) skipPast(text string) bool {
	n := strings.Index(r.text[r.at:], text)
	if n >= 0 {
		r.at += n + len(text)
	}
	return n >= 0
}

func (r *docReader) blanks() {
	for r.at < len(r.text) && (r.text[r.at] == ' ' || r.text[r.at] == '\t') {
		r.at++
	}
}

func (r *docReader) accept(text string) bool {
	ok := strings.HasPrefix(r.text[r.at:], text)
	if ok {
		r.at += len(text)
	}
	return ok
}

// word reads a name such as class-string, $a or \A\B.
func (r *docReader) word() string {
	start := r.at
	for r.at < len(r.text) && (scan.IsLetter(r.text[r.at]) || strings.IndexByte(`-$\`, r.text[r.at]) >= 0) {
		r.at++
	}
	return r.text[start:r.at]
}

// tag reads what follows an @, if it is a tag that has a type.
func (r *docReader) tag() (tag, bool) {
	kind := strings.TrimPrefix(strings.TrimPrefix(r.word(), "phpstan-"), "psalm-")
	switch kind {
	case "param", "return", "var", "throws", "property", "property-read", "property-write", "mixin", "extends", "implements", "use":
	default:
		return tag{}, false
	}
	t := tag{kind: "@" + kind}
	if r.blanks(); !strings.HasPrefix(r.text[r.at:], "$") || strings.HasPrefix(r.text[r.at:], "$this") {
		t.value = r.union()
	}
	r.blanks()
	r.accept("&")
	r.accept("...")
	if word := r.word(); strings.HasPrefix(word, "$") {
		t.variable = word
	}
	return t, true
}

func (r *docReader) union() *facts.Expr {
	const deepest = 20
	if r.depth++; r.depth > deepest {
		return nil
	}
	choices := []*facts.Expr{r.single()}
	for r.accept("|") || r.accept(" | ") || r.accept("&") {
		choices = append(choices, r.single())
	}
	r.depth--
	return scan.Either(choices...)
}

func (r *docReader) single() *facts.Expr {
	var value *facts.Expr
	if r.accept("?"); r.accept("(") {
		if value = r.union(); !r.accept(")") {
			value = nil // a conditional type
		}
	} else {
		value = r.named()
	}
	for n := 0; n < scan.MaxDepth && r.accept("[]"); n++ {
		value = facts.BuiltinType(facts.List, value)
	}
	return value
}

func (r *docReader) named() *facts.Expr {
	at := r.offset + r.at
	word := r.word()
	var args []*facts.Expr
	if r.accept("<") {
		args = r.list(">")
	} else if r.accept("{") || r.accept("(") { // a shape, or a function's parameters
		r.list("})")
	}
	switch {
	case len(args) > 0 && (strings.HasSuffix(word, "array") || strings.HasSuffix(word, "list") || word == "iterable"):
		return facts.BuiltinType(facts.List, args[len(args)-1])
	case len(args) > 0 && word == "class-string":
		return facts.Wrap(facts.TypeOf, args[0])
	}
	if value, ok := builtinType(word, at); ok {
		return value
	}
	class := r.class(word, at)
	if class != nil && args != nil {
		class = &facts.Expr{Op: facts.Generic, X: class, Args: args}
	}
	return facts.Wrap(facts.Instance, class)
}

// list reads types up to one of the closers. Keys and their colons are passed over.
func (r *docReader) list(closers string) []*facts.Expr {
	var values []*facts.Expr
	for r.at < len(r.text) && r.text[r.at] != '@' {
		if b := r.text[r.at]; scan.IsLetter(b) || b == '\\' {
			start := r.at
			if r.word(); r.accept(":") || r.accept("?:") {
				continue
			}
			r.at = start
			if values = append(values, r.union()); r.at == start {
				r.word()
			}
		} else if r.at++; strings.IndexByte(closers, b) >= 0 {
			break
		}
	}
	return values
}

// class returns the reference that a class's name at an offset makes, or nil if
// the word is none.
func (r *docReader) class(word string, at int) *facts.Expr {
	x := className(word, at)
	if x != nil {
		r.g.Refer(x, facts.AsType, facts.Quoted)
	}
	return x
}

// className returns the class that a word at an offset names, or nil.
func className(word string, at int) *facts.Expr {
	last := word[strings.LastIndexByte(word, '\\')+1:]
	if !scan.IsCapitalised(last) || strings.ContainsAny(word, "-$") || len(word) > scan.MaxDepth {
		return nil
	}
	var x *facts.Expr
	for part := range strings.SplitSeq(word, `\`) {
		switch {
		case x != nil:
			x = &facts.Expr{Op: facts.Member, Name: part, At: at, X: x}
		case part == "":
			x = &facts.Expr{Op: facts.Root}
		default:
			x = &facts.Expr{Name: part, At: at}
		}
		at += len(part) + 1
	}
	return x
}
