// Package dockerfile scans Dockerfiles. Each stage is a section, under its own
// name or else that of its image.
package dockerfile

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is the Dockerfile.
var Language = &scan.Language{
	Name:       "dockerfile",
	Extensions: []string{"Dockerfile", "Containerfile", ".dockerfile", ".containerfile"},
	Patterns:   []string{"Dockerfile.*", "Dockerfile-*", "Containerfile.*"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `#(?<=(?:\A(?:xxx)?|\n)[ \t]{0,80}#)`, Action: comment},
			{Pattern: `\\[ \t]*\r?\n`, Action: func(l *scan.Lexer) { l.SetGap(l.Gap() | scan.Spaced | scan.Marked) }},
			{Pattern: `<<(?<=\s<<)-?["']?[A-Za-z_]\w*["']?`, Action: heredoc},
		}}
	},
	Prepare: prepare,
	Syntax:  scan.Syntax{Letters: "-."},
	Grammar: scan.Simple(stages),
}

func comment(l *scan.Lexer) { l.Comment(l.LineEnd(l.Start)) }

// prepare joins the lines that a backslash continues, over comments and empty lines.
func prepare(l *scan.Lexer) {
	scan.NoBrackets(l)
	for i := range l.Tokens {
		if t := &l.Tokens[i]; t.Flags&scan.Marked != 0 {
			t.Flags &^= scan.NewLine
		}
	}
}

func heredoc(l *scan.Lexer) {
	marker := strings.Trim(l.Match(), `<-"'`)
	l.Emit(scan.Punct, l.Start, l.Pos)
	l.AtLineEnd(func(l *scan.Lexer) {
		l.Start = l.Pos
		scan.Quote{Raw: true}.Heredoc(l, scan.Alone(marker))
	})
}

func stages(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	c.Each(func(c *scan.Cursor) {
		line := c.Line()
		if strings.EqualFold(line.Text(), "FROM") {
			from(p, line)
		}
		for ; !line.Done(); line.Next() {
			if name := line.After().After(); line.IsAny("--from", "from") && line.After().Is("=") && name.IsWord() {
				name.Name()
			}
		}
	})
	if stage := p.Open(); stage != nil {
		stage.Finish(c.End())
	}
}

// from ends the stage before, and begins that of `FROM --flag image AS name`.
func from(p *scan.Parser, line scan.Cursor) {
	if stage := p.Open(); stage != nil {
		stage.Finish(line)
	}
	rest := line.After()
	for strings.HasPrefix(rest.Text(), "--") {
		rest.Run()
	}
	name := rest.Run()
	if image := name; image.IsWord() && image.After().Done() {
		image.Name()
	}
	if strings.EqualFold(rest.Take().Text(), "AS") {
		name = rest.Run()
	}
	p.DeclareTitle(facts.Section, line, name.Raw(), name.Offset()).EndHead(line.End())
}
