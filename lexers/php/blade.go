package php

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// isMarkup reports whether the string at c is text outside of the PHP tags.
func isMarkup(c scan.Cursor) bool { return c.Before().Done() || c.Before().Is("?>") }

// template makes references of the names in a Blade template's {{ … }}, {!! … !!},
// @if(…) and @php … @endphp. Such text may as well be meant for the browser, so
// it is never parsed, and only a class is a certain reference.
func (g *grammar) template(text string, offset int) {
	for at := 0; at < len(text); at++ {
		if b := text[at]; b == '{' || b == '@' {
			if n := bladeCode(text[at:]); n > 0 {
				g.templateNames(docReader{g: g, text: text[at : at+n], offset: offset + at})
				at += n - 1
			}
		}
	}
}

// bladeCode returns the length of the code that text begins with, or 0.
func bladeCode(text string) int {
	for _, pair := range [...][2]string{{"{{", "}}"}, {"{!!", "!!}"}, {"@php\n", "@endphp"}, {"@php\r", "@endphp"}, {"@php ", "@endphp"}} {
		if strings.HasPrefix(text, pair[0]) {
			code, _, _ := strings.Cut(text, pair[1])
			return len(code)
		}
	}
	r := docReader{text: text, at: 1}
	directive := r.word()
	if r.blanks(); text[0] != '@' || directive == "" || !r.accept("(") {
		return 0
	}
	for depth := 1; depth > 0 && r.at < len(text); r.at++ {
		switch text[r.at] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return r.at
}

// templateNames finds ->member, Class::member and function(…) outside of strings.
func (g *grammar) templateNames(r docReader) {
	refer := func(x *facts.Expr) {
		relation := facts.AsValue
		if r.accept("(") {
			relation = facts.AsCall
		}
		if x.Name != "" {
			g.Refer(x, relation, facts.Uncertain)
		}
	}
	member := func(owner *facts.Expr) {
		at := r.offset + r.at
		refer(&facts.Expr{Op: facts.Member, Name: r.name(), At: at, X: owner})
	}
	for r.at < len(r.text) && !strings.HasPrefix(r.text, "{{--") {
		switch b, at := r.text[r.at], r.offset+r.at; {
		case r.accept("->"):
			member(nil)
		case r.accept("'"):
			r.skipPast("'")
		case r.accept("$") || r.accept("@"):
			r.name()
		case scan.IsLetter(b) || b == '\\':
			if word := r.name(); r.accept("::") {
				member(r.class(word, at))
			} else if strings.HasPrefix(r.text[r.at:], "(") {
				refer(&facts.Expr{Name: word, At: at})
			}
		default:
			r.at++
		}
	}
}

// name reads a name that may be qualified.
func (r *docReader) name() string {
	start := r.at
	for r.at < len(r.text) && (scan.IsLetter(r.text[r.at]) || r.text[r.at] == '\\') {
		r.at++
	}
	return r.text[start:r.at]
}
