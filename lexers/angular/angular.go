// Package angular finds what an Angular template refers to. The template may be
// a file, or a string in its component, so the package reads plain text and
// hands its references to whichever scan asked.
//
// A bare name is a member of the component, unless the template declares it.
// Scopes are not followed: a name that is declared anywhere in the template is
// at best a possible use of the member of that name.
package angular

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

type reader struct {
	src       string // ends where the template does
	at        int
	component *facts.Expr
	// locals has the value that each name was last given.
	locals map[string]*facts.Expr
	refs   []facts.Ref
}

// References returns those of the template in a span of src, in source order
// and without their lines. component is the value whose members it sees.
func References(src string, template facts.Span, component *facts.Expr) []facts.Ref {
	r := &reader{src: src[:template.End], at: template.Start, component: component, locals: map[string]*facts.Expr{}}
	for r.at < len(r.src) {
		r.step()
	}
	for i := range r.refs {
		if _, isLocal := r.locals[r.refs[i].Name]; isLocal && r.refs[i].Expr.X == component {
			r.refs[i].Flags |= facts.Uncertain
		}
	}
	return r.refs
}

func (r *reader) accept(text string) bool {
	found := strings.HasPrefix(r.src[r.at:], text)
	if found {
		r.at += len(text)
	}
	return found
}

func (r *reader) blanks() {
	for r.at < len(r.src) && r.src[r.at] <= ' ' {
		r.at++
	}
}

func isNameByte(b byte) bool { return scan.IsLetter(b) || b == '$' }

func (r *reader) word() string {
	start := r.at
	for r.at < len(r.src) && isNameByte(r.src[r.at]) {
		r.at++
	}
	return r.src[start:r.at]
}

func (r *reader) skipPast(closer string) {
	skipped, _, _ := strings.Cut(r.src[r.at:], closer)
	r.at = min(r.at+len(skipped)+len(closer), len(r.src))
}

// step moves past one thing in the markup.
func (r *reader) step() {
	switch b := r.src[r.at]; {
	case b == '<' && r.accept("<!--"):
		r.skipPast("-->")
	case b == '{' && r.accept("{{"):
		r.expressions("}}", 0)
	case b == '@':
		r.at++
		r.controlFlow()
	case b <= ' ':
		r.blanks()
		r.attribute()
	default:
		r.at++
	}
}

func (r *reader) controlFlow() {
	keyword := r.word()
	if r.blanks(); keyword == "else" && r.accept("if") {
		r.blanks()
	}
	switch {
	case keyword == "let":
		name := r.word()
		r.locals[name] = r.expressions(";", 0)
	case keyword == "for" && r.accept("("):
		r.loop(")")
	case scan.Among(keyword, "if else switch case") && r.accept("("):
		r.expressions(")", 0)
	}
}

// attribute reads one that binds or declares, if that is next.
func (r *reader) attribute() {
	if r.accept("#") || r.accept("let-") {
		r.locals[r.word()] = nil
		return
	}
	if r.at == len(r.src) || strings.IndexByte("[(*", r.src[r.at]) < 0 {
		return
	}
	for r.at < len(r.src) && r.src[r.at] > ' ' && strings.IndexByte("=<>{", r.src[r.at]) < 0 {
		r.at++
	}
	for _, quote := range []string{`"`, "'"} {
		if r.accept("=" + quote) {
			if r.blanks(); r.accept("let ") {
				r.loop(quote)
			} else {
				r.expressions(quote, 0)
			}
			return
		}
	}
}

// loop reads `item of items; track item.id`.
func (r *reader) loop(closer string) {
	r.blanks()
	name := r.word()
	r.locals[name] = nil
	if r.blanks(); r.accept("of") {
		r.blanks()
		items := r.chain(0)
		if r.blanks(); !strings.HasPrefix(r.src[r.at:], "|") {
			r.locals[name] = facts.Wrap(facts.Each, items)
		}
	}
	r.expressions(closer, 0)
}
