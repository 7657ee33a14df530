package template

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// tag reads a {% tag %} of Jinja, Django or Twig.
func (r *reader) tag(whole facts.Span, w words) int {
	switch keyword := w.next().text; keyword {
	case "block", "partialdef":
		r.block(whole, w, "end"+keyword)
	case "macro":
		r.declare(facts.Macro, w.next(), whole, "endmacro")
	case "endblock", "endmacro", "endpartialdef":
		if !r.end(keyword, whole) {
			r.Problem(whole.Start, keyword+" ends nothing")
		}
	case "extends", "include", "import", "from", "embed", "use":
		r.extends = r.extends || keyword == "extends"
		r.includes(whole, w)
	case "comment", "raw", "verbatim":
		end := r.find("end"+keyword, whole.End)
		if end < 0 {
			break
		}
		if keyword == "comment" {
			r.Comment(whole.Start, end)
		}
		return end
	default:
		r.calls(whole, w)
	}
	return whole.End
}

func (r *reader) block(whole facts.Span, w words, closer string) {
	name := w.name()
	if name.text == "" {
		return
	}
	if r.extends {
		r.refer(name, facts.Member, facts.Overrides)
	}
	r.declare(facts.Section, name, whole, closer)
	w.skip("-+~")
	rest := w.next()
	isExpression := rest.text != "" && !scan.Among(rest.text, "scoped required inline")
	if rest.quoted || isExpression {
		r.end(closer, whole) // Twig's {% block title page.title %} has no end
	}
}

// includes notes the template that a tag names, or each of a list of them.
func (r *reader) includes(whole facts.Span, w words) {
	w.skip("[")
	for name := w.next(); name.quoted; name = w.next() {
		if w.follows("~") || w.follows("|") || w.follows("+") { // only the start of a name
			return
		}
		if r.include(name, whole); !w.follows(",") {
			break
		}
		w.skip(",")
	}
}

// calls notes what an expression calls, which may be a macro.
func (r *reader) calls(whole facts.Span, w words) {
	for previous := ""; !w.done(); {
		name := w.next()
		isCalled := !name.quoted && name.text != "" && scan.IsLetter(name.text[0]) && w.follows("(")
		switch {
		case !isCalled:
		case name.text == "include":
			r.includes(whole, words{w.src, w.at + 1})
		case previous == ".":
			r.refer(name, facts.Member, facts.AsCall)
		default:
			r.refer(name, facts.Name, facts.AsCall)
		}
		previous = name.text
	}
}

// action reads an {{ action }} of Go, or an expression of the others.
func (r *reader) action(whole facts.Span, w words) int {
	if w.follows("/*") {
		if end := r.find("*/", w.at); end >= 0 {
			whole.End = max(whole.End, r.find("}}", end)+len("}}"))
		}
		r.Comment(whole.Start, whole.End)
		return whole.End
	}
	all := w
	keyword := w.next()
	name := w.next()
	// In the others these words are variables, and nothing but an operator follows.
	hasOperand := name.text != "" && (name.quoted || scan.IsLetter(name.text[0]) || strings.Contains(".$(", name.text))
	isSpaced := keyword.at+len(keyword.text) < name.at
	switch {
	case keyword.quoted:
	case name.quoted && scan.Among(keyword.text, "define block") && name.text != "":
		r.declare(facts.Section, name, whole, "end")
	case hasOperand && isSpaced && scan.Among(keyword.text, "if range with"):
		r.begin("end", whole.Start)
	case keyword.text == "end" && strings.Trim(name.text, "-") == "":
		r.end("end", whole)
	}
	r.invocations(whole, all)
	r.calls(whole, all)
	return whole.End
}

// invocations notes the templates that an action runs: {{ template "row" . }}.
func (r *reader) invocations(whole facts.Span, w words) {
	for previous := (word{}); !w.done(); {
		name := w.next()
		if name.quoted && !previous.quoted && scan.Among(previous.text, "template include partial partialCached") {
			r.include(name, whole)
			r.refer(name, facts.Member, facts.AsCall)
		}
		previous = name
	}
}
