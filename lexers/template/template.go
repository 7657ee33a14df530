// Package template scans HTML, and the templates that hold no code of their
// host: those of Jinja, Django, Twig, Go and Thymeleaf.
//
// All of them may be called .html, so one reader knows them all. It goes by
// what it meets: {% tags %}, {{ actions }} and elements. Blocks and macros are
// the symbols, and includes and layouts the imports. What a template asks of
// its data depends on who renders it, so those names are left to be mentions.
//
// The package also says which file a template's name means, for the languages
// whose own templates are scanned as code: see [Find].
package template

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// The languages, which differ only in name.
var (
	HTML  = language("html", ".html", ".htm", ".xhtml")
	Jinja = language("jinja", ".jinja", ".jinja2", ".j2", ".njk", ".djhtml")
	Twig  = language("twig", ".twig")
	Go    = language("gotemplate", ".gohtml", ".gotmpl", ".tmpl", ".tpl")
)

var semantics = &binding.Semantics{
	Family:   "template",
	Resolver: func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
	Scopes:   binding.Scopes{By: binding.BySpelling},
}

func language(name string, extensions ...string) *scan.Language {
	return &scan.Language{Name: name, Extensions: extensions, Standing: scan.Auxiliary, Parse: Parse, Semantics: semantics}
}

// A reader finds the symbols of one template.
type reader struct {
	*scan.Outline
	// open are the constructs that have not ended, whether or not they are symbols.
	open []construct
	// absent are the closers that are known not to come again.
	absent map[string]bool
	// extends is set once the template has named a layout.
	extends bool
	// tagEnd is the end of the last opening tag of an element.
	tagEnd int
}

// A construct is something that waits for its end.
type construct struct {
	closer   string // "endblock", "end" or "</div"
	at       int
	isSymbol bool
}

// Parse reads a template into an outline.
func Parse(o *scan.Outline) {
	r := &reader{Outline: o, absent: map[string]bool{}}
	for at := o.Start(); ; {
		n := strings.IndexAny(o.Src[at:], "{<")
		if n < 0 {
			break
		}
		at += n
		switch rest := o.Src[at:]; {
		case strings.HasPrefix(rest, "{%"):
			at = r.enclosed(at, "%}", r.tag)
		case strings.HasPrefix(rest, "{{"):
			at = r.enclosed(at, "}}", r.action)
		case strings.HasPrefix(rest, "{#"):
			at = r.enclosed(at, "#}", func(whole facts.Span, _ words) int { o.Comment(whole.Start, whole.End); return whole.End })
		case rest[0] == '<':
			at = r.element(at)
		default:
			at++
		}
	}
	for _, c := range r.open {
		if c.isSymbol && c.closer[0] != '<' { // HTML may leave its ends out
			o.Problem(c.at, "no "+c.closer)
		}
	}
}

// find returns the offset of the next closer from an offset on, or -1.
func (r *reader) find(closer string, at int) int {
	if !r.absent[closer] {
		if n := strings.Index(r.Src[at:], closer); n >= 0 {
			return at + n
		}
	}
	r.absent[closer] = true
	return -1
}

// enclosed has what stands between an opener of two bytes and its closer read,
// and returns where to go on.
func (r *reader) enclosed(at int, closer string, read func(whole facts.Span, inside words) int) int {
	end := r.find(closer, at+2)
	if end < 0 {
		return at + 2
	}
	inside := words{src: r.Src[:end], at: at + 2}
	inside.skip("-+~")
	return read(facts.Span{Start: at, End: end + len(closer)}, inside)
}

// begin notes a construct that is no symbol, but whose end must not be taken for a symbol's.
func (r *reader) begin(closer string, at int) {
	r.open = append(r.open, construct{closer: closer, at: at})
}

// declare begins a symbol whose head is a whole tag.
func (r *reader) declare(kind facts.Kind, name word, head facts.Span, closer string) {
	s := r.Open(kind, name.text, head.Start)
	s.NameAt, s.HeadEnd, s.Body.Start = name.at, head.End, head.End
	r.open = append(r.open, construct{closer, head.Start, true})
}

// end closes the innermost construct that waits for this closer, and the
// elements that were left open in it. It reports whether there was one.
func (r *reader) end(closer string, tag facts.Span) bool {
	const mostSkipped = 50
	at := len(r.open) - 1
	for ; at >= 0 && r.open[at].closer != closer; at-- {
		// An element can begin in one block and end in another.
		isBarrier := closer[0] == '<' && r.open[at].closer[0] != '<'
		if isBarrier || len(r.open)-at > mostSkipped {
			return false
		}
	}
	for at >= 0 && len(r.open) > at {
		last := r.open[len(r.open)-1]
		switch r.open = r.open[:len(r.open)-1]; {
		case !last.isSymbol:
		case len(r.open) == at:
			r.Innermost().Body.End = max(tag.Start, r.Innermost().Body.Start)
			r.Close(tag.End)
		default:
			if r.Close(tag.Start); last.closer[0] != '<' {
				r.Problem(last.at, "no "+last.closer)
			}
		}
	}
	return at >= 0
}

func (r *reader) include(path word, statement facts.Span) {
	if path.text != "" {
		r.File.Imports = append(r.File.Imports, Import(path.text, statement, r.Line(statement.Start)))
	}
}

// refer notes the use of a macro or a block, which may be any template's.
func (r *reader) refer(name word, op facts.Op, relation facts.Relation) {
	if r.Deep && name.text != "" {
		x := &facts.Expr{Op: op, Name: name.text, At: name.at}
		r.Detail.Refs = append(r.Detail.Refs, facts.Ref{Name: x.Name, At: x.At, Line: r.Line(x.At), Expr: x, Relation: relation})
	}
}
