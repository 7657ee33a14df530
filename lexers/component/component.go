// Package component scans the files of Vue, Svelte and Astro: scripts in
// TypeScript, and a template whose tags and expressions use what they declare.
//
// The template is one symbol, which is the file's default export unless a script
// has one of its own.
package component

import (
	"slices"

	"code-mcp/lexers/javascript"
	"code-mcp/lexers/scan"
)

// A flavour is one of the three languages.
type flavour uint8

const (
	vue flavour = iota
	svelte
	astro
)

// The languages.
var (
	Vue    = language("vue", vue)
	Svelte = language("svelte", svelte)
	Astro  = language("astro", astro)
)

// The states of the rule table, besides those of the scripts.
const (
	atStart  = "start"
	inMarkup = "markup"
)

func language(name string, f flavour) *scan.Language {
	l := javascript.Dialect(name, func() scan.Rules { return rules(f) }, "."+name)
	l.Start, l.Prepare = atStart, closeElements
	l.Grammar = func(p *scan.Parser) scan.Grammar {
		return &grammar{Parser: p, Embedded: javascript.Embed(p), flavour: f}
	}
	return l
}

// rules returns a table for one Lexer, whose actions share their state.
func rules(f flavour) scan.Rules {
	m, table := &markup{}, javascript.JSXRules()
	table[atStart] = []scan.Rule{{Action: func(l *scan.Lexer) {
		*m = markup{Lexer: l, flavour: f, patience: 8 * len(l.Src)}
		m.start()
	}}}
	table[inMarkup] = []scan.Rule{{Action: func(*scan.Lexer) { m.read() }}}

	angle := &table[scan.Code][slices.IndexFunc(table[scan.Code], func(r scan.Rule) bool { return r.Pattern == "<" })]
	jsx := angle.Action
	angle.Action = func(l *scan.Lexer) {
		switch {
		case m.inScript && m.jsx:
			jsx(l)
		case !m.inScript && f == astro && m.beginsElement():
			m.nest()
		default:
			l.Plain()
		}
	}
	return table
}

// closeElements ends those that are open at the end of the file, as HTML does.
func closeElements(l *scan.Lexer) {
	open := 0
	for _, t := range l.Tokens {
		if t.Bracket == scan.Markup && t.Kind == scan.Open {
			open++
		} else if t.Bracket == scan.Markup {
			open--
		}
	}
	for end := max(textEnd(l.Src, len(l.Src)), int(l.Back(1).End)); open > 0; open-- {
		l.EmitBracket(scan.Close, scan.Markup, end, end)
	}
}
