package php

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

// views declares the sections in the markup at c, and imports the Blade views that it names.
func (g *grammar) views(c scan.Cursor) {
	text, offset := c.Text(), c.Offset()
	var open []*scan.Decl
	finish := func(end int) {
		d := open[len(open)-1]
		d.Finish(c.After())
		d.End, open = end, open[:len(open)-1]
	}
	for at := 0; at < len(text); at++ {
		if component, ok := strings.CutPrefix(text[at:], "<x-"); ok {
			name := component[:len(component)-len(strings.TrimLeft(component, "abcdefghijklmnopqrstuvwxyz0123456789-_."))]
			if name != "slot" && name != "" {
				g.view("components."+name, facts.Span{Start: offset + at, End: offset + at + len("<x-") + len(name)})
			}
		}
		if text[at] != '@' {
			continue
		}
		r := docReader{text: text, at: at + 1}
		switch directive := r.name(); {
		case scan.Among(directive, "endsection stop show overwrite append endpush endprepend") && len(open) > 0:
			finish(offset + r.at)
		case scan.Among(directive, "section push prepend extends include includeIf includeWhen includeUnless each component"):
			whole := facts.Span{Start: offset + at, End: offset + at + bladeCode(text[at:])}
			name, nameAt, isLast := firstString(text[at:at+whole.End-whole.Start], strings.HasPrefix(directive, "includeW") || strings.HasPrefix(directive, "includeU"))
			at += max(whole.End-whole.Start-1, 0)
			switch {
			case name == "":
			case !scan.Among(directive, "section push prepend"):
				g.view(name, whole)
			case len(open) < scan.MaxDepth:
				d := g.DeclareTitle(facts.Section, c, name, whole.Start+nameAt)
				d.Decorators, d.Head, d.HeadEnd = whole.Start, whole.Start, whole.End
				if open = append(open, d); !isLast { // @section('title', 'Home') has no end
					finish(whole.End)
				}
			}
		}
	}
	for len(open) > 0 {
		finish(offset + len(strings.TrimRight(text, " \t\r\n")))
	}
}

// firstString returns the plain string that a directive's arguments begin with,
// or that follows its condition, and whether no other argument comes after it.
func firstString(directive string, hasCondition bool) (text string, at int, isLast bool) {
	before := "("
	if hasCondition {
		before = ","
	}
	for rest := directive; ; {
		_, after, found := strings.Cut(rest, before)
		rest = strings.TrimLeft(after, " \t\r\n")
		if isString := strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, `"`); isString {
			text, after, _ = strings.Cut(rest[1:], rest[:1])
			if after = strings.TrimSpace(after); strings.HasPrefix(after, ".") {
				return "", 0, false
			}
			return text, len(directive) - len(rest) + 1, after == ")"
		}
		if !found || !hasCondition {
			return "", 0, false
		}
	}
}

func (g *grammar) view(name string, statement facts.Span) {
	g.Parser.File.Imports = append(g.Parser.File.Imports, template.Import(name, statement, g.Line(statement.Start)))
}
