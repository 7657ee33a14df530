package ruby

import (
	"strings"

	"code-mcp/lexers/scan"
)

// ERB is a template with Ruby between <% and %>. It is scanned for the helpers,
// constants and methods that it uses.
var ERB = &scan.Language{
	Name:       "erb",
	Extensions: []string{".erb"},
	Rules: func() scan.Rules {
		table := rules()
		table[inText] = []scan.Rule{{Pattern: ``, Action: templateText}}
		return table
	},
	Start:       inText,
	Prepare:     prepare,
	Syntax:      Language.Syntax,
	Grammar:     func(p *scan.Parser) scan.Grammar { return erbGrammar{&grammar{Parser: p}} },
	Semantics:   semantics,
	Conventions: conventions,
}

// inText is the state outside of the tags.
const inText = "template"

// templateText reads text up to the next tag, and has that tag's code read. Each
// counts as a line of its own.
func templateText(l *scan.Lexer) {
	const apart = scan.NewLine | scan.Spaced
	start, end := nextTag(l.Src, l.Pos)
	l.SetGap(apart)
	l.Literal(l.Pos, start)
	l.SetGap(apart)
	switch {
	case start == len(l.Src):
	case l.Src[start] == '#':
		l.Start = start
		l.Comment(end)
	default:
		l.Embed(end)
	}
}

// nextTag returns the code of the first tag from an offset on. It is empty and at
// the end of src if there is none.
func nextTag(src string, at int) (start, end int) {
	for {
		n := strings.Index(src[at:], "<%")
		if n < 0 {
			return len(src), len(src)
		}
		if at += n + len("<%"); !strings.HasPrefix(src[at:], "%") { // <%% is text
			break
		}
	}
	start = len(src) - len(strings.TrimLeft(src[at:], "=-"))
	code, _, _ := strings.Cut(src[start:], "%>")
	return start, start + len(strings.TrimSuffix(code, "-"))
}
