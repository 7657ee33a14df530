package search

import (
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// The most bytes to show of a line and of a signature.
const (
	excerptWidth   = 100
	signatureWidth = 140
)

func (by *matcher) hit(m *match) Hit {
	hit, text := Hit{File: m.file.File, Symbol: m.symbol}, m.file.source.Text
	hit.Named = m.exactness == identical || m.symbol == nil && m.exactness == respelt
	var shown conceptSet
	if m.symbol != nil {
		hit.Signature = signature(text, m.symbol)
		inSignature, _ := by.matchName(hit.Signature)
		shown = m.inName | m.inOwner | inSignature
	}
	if m.exactness == inexact && m.line.concepts&^shown != 0 {
		at := m.line.at
		before := strings.TrimLeft(text[textfile.LineStart(text, at):at], " \t")
		before, after := decode(text, before), decode(text, text[at:max(at, textfile.LineEnd(text, at))])
		hit.Text = strings.Join(strings.Fields(clip(before+after, len(before), excerptWidth)), " ")
		hit.TextLine = textfile.LineAt(text, at)
		if strings.Contains(hit.Signature, hit.Text) {
			hit.Text, hit.TextLine = "", 0
		}
	}
	return hit
}

func signature(file string, s *facts.Symbol) string {
	return clip(decode(file, s.Signature(file)), 0, signatureWidth)
}

// decode returns part of a file as UTF-8. Most parts spare it a look at the file.
func decode(file, part string) string {
	if strings.ToValidUTF8(part, "") == part {
		return part
	}
	return textfile.Detect(file).Decode(part)
}

// clip returns about width bytes of line around an offset, and marks its cuts.
func clip(line string, at, width int) string {
	start := max(0, min(at-width/4, len(line)-width))
	end := min(len(line), start+width)
	clipped := strings.ToValidUTF8(line[start:end], "")
	if start > 0 {
		clipped = "…" + clipped
	}
	if end < len(line) {
		clipped += "…"
	}
	return clipped
}
