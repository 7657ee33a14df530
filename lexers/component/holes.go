package component

import (
	"strings"

	"code-mcp/lexers/scan"
)

// attribute reads one attribute of e, or the end of its start tag.
func (m *markup) attribute(e *element) {
	m.skipBlanks()
	start, rest := m.Pos, m.rest()
	switch {
	case rest == "":
		return
	case rest[0] == '>' || strings.HasPrefix(rest, "/>"):
		m.endStartTag(rest[0] == '/')
		return
	case rest[0] == '{' && m.flavour != vue:
		if m.SetGap(scan.Marked); m.interpolation() { // marked as an attribute of its own
			return
		}
		m.SetGap(0)
	}
	for m.Pos++; m.Pos < len(m.Src) && strings.IndexByte(blanks+"=>/", m.Src[m.Pos]) < 0; {
		m.Pos++
	}
	name := m.Src[start:m.Pos]
	e.raw = e.raw || name == "v-pre" || name == "is:raw"
	if m.skipBlanks(); !strings.HasPrefix(m.rest(), "=") {
		m.directive(start, name)
		return
	}
	m.Pos++
	m.skipBlanks()
	m.value(start, name)
}

// directive adds an empty Hole for an attribute whose name may refer to something.
func (m *markup) directive(start int, name string) {
	if m.flavour == vue && isVueCode(name) || m.flavour == svelte && strings.Contains(name, ":") {
		at := m.Pos
		m.EmitBracket(scan.Open, scan.Hole, start, start+len(name))
		m.EmitBracket(scan.Close, scan.Hole, m.Pos, m.Pos)
		m.Pos = at
	}
}

func isVueCode(attribute string) bool {
	return strings.IndexByte(":@#.", attribute[0]) >= 0 || strings.HasPrefix(attribute, "v-") || attribute == "slot-scope" || attribute == "ref"
}

// value reads that of the attribute whose name is at start.
func (m *markup) value(start int, name string) {
	rest := m.rest()
	switch {
	case rest == "" || rest[0] == '>':
	case rest[0] == '{' && m.flavour == svelte:
		if end, ok := m.codeEnd(m.Pos+1, len(m.Src)); ok {
			m.code(start, start+len(name), m.Pos+1, end, end+1)
		}
	case rest[0] == '{' && m.flavour == astro:
	case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`' && m.flavour == astro:
		m.Pos++
		m.quotedValue(start, name, rest[:1])
	default:
		for m.Pos < len(m.Src) && strings.IndexByte(blanks+">", m.Src[m.Pos]) < 0 {
			m.Pos++
		}
	}
}

func (m *markup) quotedValue(start int, name, quote string) {
	if m.flavour == svelte || quote == "`" {
		m.quote = quote
		return
	}
	from, end := m.Pos, m.find(quote)
	if m.flavour == vue && isVueCode(name) && end < len(m.Src) {
		if closed, _ := m.codeEnd(from, end); closed == end {
			m.code(start, start+len(name), from, end, end+1)
			return
		}
	}
	m.skipPast(quote)
}

// quotedText reads on in a value that may have interpolations.
func (m *markup) quotedText() {
	n := strings.IndexAny(m.rest(), m.quote+"{")
	if n < 0 {
		m.Pos = len(m.Src)
		return
	}
	if m.Pos += n; m.Src[m.Pos] != '{' {
		m.Pos, m.quote = m.Pos+1, ""
	} else if !m.interpolation() {
		m.Pos++
	}
}

// interpolation reads the code in the braces at Pos, if they hold code.
func (m *markup) interpolation() bool {
	start, from := m.Pos, m.Pos+1
	switch rest := m.Src[from:]; {
	case m.flavour == astro && m.quote == "":
		return m.astroExpression()
	case m.flavour == vue && !strings.HasPrefix(rest, "{"):
		return false
	case m.flavour == vue:
		from++
	case rest != "" && strings.IndexByte("#:/@", rest[0]) >= 0 && m.WordEnd(from+1) > from+1:
		from = m.WordEnd(from + 1) // {#each, {:else, {/each, {@const
	}
	end, ok := m.codeEnd(from, len(m.Src))
	if m.flavour == vue {
		if ok = ok && strings.HasPrefix(m.Src[end:], "}}"); ok {
			m.code(start, from, from, end, end+len("}}"))
		}
	} else if ok {
		m.code(start, from, from, end, end+1)
	}
	return ok
}

// astroExpression has the engine find the end of the code, which may hold markup.
func (m *markup) astroExpression() bool {
	for at, depth := m.Pos, 0; at < len(m.Src) && m.spend(); at++ {
		switch m.Src[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				m.Start, m.Pos = m.Pos, m.Pos+1
				scan.OpenHole(m.Lexer)
				return true
			}
		}
	}
	return false
}

// code opens a Hole with the token from start up to label, and has the engine
// read from from up to end. The Hole's closer runs from there up to after.
func (m *markup) code(start, label, from, end, after int) {
	if len(m.roots) > 0 { // the engine cannot embed inside a hole of its own
		m.Pos = after
		return
	}
	m.EmitBracket(scan.Open, scan.Hole, start, label)
	m.Pos, m.closer.start, m.closer.end = from, end, after
	m.Embed(end)
}

func (m *markup) spend() bool {
	if m.patience--; m.patience < 0 {
		m.Problem(m.Pos, scan.TooComplex)
	}
	return m.patience >= 0
}

// codeEnd returns the offset of the } that ends the code at an offset. Failing
// that it returns limit if all up to there is balanced, and otherwise 0. Asking
// first keeps a stray brace or quote from reaching the engine.
func (m *markup) codeEnd(at, limit int) (end int, closed bool) {
	var closers []byte
	for src, last := m.Src[:limit], byte('('); at < limit && m.spend(); at++ {
		b, n := src[at], len(closers)-1
		switch {
		case n >= 0 && closers[n] == '`':
			at, closers = templateText(src, at, closers)
		case b == '(' || b == '[' || b == '{' || b == '`':
			closers = append(closers, ")]}`"[strings.IndexByte("([{`", b)])
		case n < 0 && b == '}':
			return at, true
		case n >= 0 && b == closers[n]:
			closers = closers[:n]
		case b == ')' || b == ']' || b == '}':
			return 0, false
		case b == '"' || b == '\'' || b == '/':
			if at = m.literalEnd(src, at, last); at < 0 {
				return 0, false
			}
		}
		if b > ' ' {
			last = b
		}
	}
	if len(closers) > 0 || at != limit {
		return 0, false
	}
	return limit, false
}

// templateText passes one piece of a template literal's text.
func templateText(src string, at int, closers []byte) (int, []byte) {
	switch {
	case src[at] == '`':
		return at, closers[:len(closers)-1]
	case strings.HasPrefix(src[at:], "${"):
		return at + 1, append(closers, '}')
	case src[at] == '\\':
		return at + 1, closers
	}
	return at, closers
}

// literalEnd returns the last byte of the string, comment or regular expression
// at an offset, or -1 if it does not end. before is the code before it.
func (m *markup) literalEnd(src string, at int, before byte) int {
	closer, isComment := src[at:at+1], true
	switch {
	case strings.HasPrefix(src[at:], "/*"):
		closer = "*/"
	case strings.HasPrefix(src[at:], "//"):
		closer = "\n"
	case src[at] == '/' && strings.IndexByte("(,=:[!&|?", before) < 0:
		return at
	default:
		isComment = false
	}
	for at++; at < len(src) && m.spend(); at++ {
		switch {
		case strings.HasPrefix(src[at:], closer):
			return at + len(closer) - 1
		case isComment:
		case src[at] == '\n':
			return -1
		case src[at] == '\\':
			at++
		}
	}
	if closer == "\n" {
		return len(src) - 1
	}
	return -1
}
