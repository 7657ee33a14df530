package component

import (
	"strings"

	"code-mcp/lexers/scan"
)

// block reads an element that holds no markup, if this is one: a script, a
// style, or a block of a Vue file other than a template in HTML.
func (m *markup) block(name string) bool {
	start, tag := m.Pos, m.Src[m.Pos:startTagEnd(m.Src, m.Pos)]
	language := attributeValue(tag, "lang")
	if name == "template" && (language == "" || language == "html") {
		return false
	}
	isTopLevel := len(m.open) == 0 || m.flavour == astro && len(m.roots) == 0
	if isTopLevel && (len(m.open) == 0 || name == "script") {
		m.endTemplate()
	}
	if m.Pos += len(tag); strings.HasSuffix(tag, "/>") {
		m.leaveNested()
		return true
	}
	end := m.find("</" + name)
	switch {
	case name == "script" && isTopLevel && isCode(attributeValue(tag, "type")):
		m.jsx = m.flavour == vue && language != "ts"
		m.script(start, end, "</script>")
		return true
	case name == "template":
		m.Pos = start
		m.words(end)
	case name == "style" && m.flavour == vue && isTopLevel:
		m.styleBindings(end)
	}
	m.Pos = end
	if m.skipPast(">"); isTopLevel && len(m.open) == 0 {
		m.endTemplate()
	}
	m.leaveNested()
	return true
}

func isCode(scriptType string) bool {
	return scriptType == "" || scriptType == "module" || strings.HasSuffix(scriptType, "script")
}

// startTagEnd returns the offset after the tag that begins at an offset.
func startTagEnd(src string, at int) int {
	for ; at < len(src); at++ {
		switch src[at] {
		case '>':
			return at + 1
		case '"', '\'':
			if src[at-1] == '=' {
				at += strings.IndexByte(src[at+1:], src[at]) + 1
			}
		}
	}
	return len(src)
}

// attributeValue returns the first word of an attribute's value in a start tag.
func attributeValue(tag, name string) string {
	for field := range strings.FieldsSeq(tag) {
		if value, ok := strings.CutPrefix(field, name+"="); ok {
			return strings.Trim(value, `"'/>`)
		}
	}
	return ""
}

// script has the engine read the code from Pos up to end, where closer stands.
// What opens it, from start on, becomes an empty Words group.
func (m *markup) script(start, end int, closer string) {
	if end == len(m.Src) {
		m.Problem(start, "unclosed script")
	}
	code := m.Pos
	m.SetGap(scan.Marked | scan.NewLine)
	m.EmitBracket(scan.Open, scan.Words, start, code-1)
	m.EmitBracket(scan.Close, scan.Words, code-1, code)
	m.SetGap(scan.NewLine | scan.Spaced)
	m.inScript, m.closer.start, m.closer.end = true, end, min(end+len(closer), len(m.Src))
	m.Embed(end)
}

// words makes a stretch of the template from Pos up to end, in a language that is
// not read, such as Pug. Its one Hole has an empty opener, and holds every word.
func (m *markup) words(end int) {
	m.beginTemplate()
	m.EmitBracket(scan.Open, scan.Hole, m.Pos, m.Pos)
	for m.Pos < end {
		if next := m.WordEnd(m.Pos); next > m.Pos {
			m.Emit(scan.Word, m.Pos, next)
		} else {
			m.Pos++
		}
	}
	m.EmitBracket(scan.Close, scan.Hole, m.Pos, m.Pos)
}

// styleBindings adds the name in each v-bind(name) from Pos up to end, as a Hole
// outside of the template.
func (m *markup) styleBindings(end int) {
	const opener = "v-bind("
	for m.Pos < end {
		n := strings.Index(m.Src[m.Pos:end], opener)
		if n < 0 {
			return
		}
		m.SetGap(scan.Marked | scan.NewLine)
		m.EmitBracket(scan.Open, scan.Hole, m.Pos+n, m.Pos+n+len(opener))
		if name := end - len(strings.TrimLeft(m.Src[m.Pos:end], `'" `)); m.WordEnd(name) > name {
			m.Emit(scan.Word, name, m.WordEnd(name))
		}
		m.EmitBracket(scan.Close, scan.Hole, m.Pos, m.Pos)
	}
}
