package component

import (
	"slices"
	"strings"

	"code-mcp/lexers/scan"
)

// A markup cuts a template into tokens, and hands its code to the engine.
//
// Each stretch of the template, and each element in it, is a Markup group that
// is Marked. It holds the names of components as words, and a Hole for each piece
// of code, whose opening token says what the code is for: {{, v-for, {#each.
type markup struct {
	*scan.Lexer
	flavour flavour

	open  []element
	roots []int // for each template inside an Astro expression: len(open) at its start
	// inTemplate is set while the group of a stretch of the template is open.
	inTemplate bool
	inScript   bool
	quote      string // what ends the attribute value that is being read
	jsx        bool   // the script may hold JSX
	// closer is the token that ends the code which the engine is reading.
	closer   struct{ start, end int }
	patience int // how many more bytes may be searched in vain
}

// An element is one whose end tag has not been met.
type element struct {
	name    string
	inTag   bool // its attributes are being read
	raw     bool // what it holds is plain text
	grouped bool
}

const blanks = " \t\r\n"

func textEnd(src string, end int) int { return len(strings.TrimRight(src[:end], blanks)) }

func (m *markup) rest() string { return m.Src[m.Pos:] }

func (m *markup) skipBlanks() { m.Pos = len(m.Src) - len(strings.TrimLeft(m.rest(), blanks)) }

// find returns the offset of the next text, or the end of the file.
func (m *markup) find(text string) int {
	if n := strings.Index(m.rest(), text); n >= 0 {
		return m.Pos + n
	}
	return len(m.Src)
}

// skipPast moves past the next text, or to the end of the file.
func (m *markup) skipPast(text string) { m.Pos = min(m.find(text)+len(text), len(m.Src)) }

func (m *markup) start() {
	const fence = "---"
	m.Switch(inMarkup)
	m.Pos = len(m.Src) - len(strings.TrimPrefix(m.Src, "\uFEFF"))
	if m.skipBlanks(); m.flavour == astro && strings.HasPrefix(m.rest(), fence) {
		m.Pos += len(fence)
		m.script(m.Pos-len(fence), m.find("\n"+fence), "\n"+fence)
	}
}

// read goes on until the engine has code to read, or the file ends.
func (m *markup) read() {
	if m.closer.end > 0 {
		m.Pos = max(m.Pos, m.closer.start)
		if !m.inScript {
			m.EmitBracket(scan.Close, scan.Hole, m.Pos, max(m.Pos, m.closer.end))
		}
		m.Pos, m.closer.end, m.inScript = max(m.Pos, m.closer.end), 0, false
	}
	for m.Pos < len(m.Src) && m.State() == inMarkup {
		switch n := len(m.open); {
		case m.quote != "":
			m.quotedText()
		case n > m.root() && m.open[n-1].inTag:
			m.attribute(&m.open[n-1])
		default:
			m.content()
		}
	}
}

// root returns how many elements are open around the innermost expression.
func (m *markup) root() int {
	if len(m.roots) == 0 {
		return 0
	}
	return m.roots[len(m.roots)-1]
}

// content reads one piece of what lies between tags.
func (m *markup) content() {
	m.skipBlanks()
	switch rest := m.rest(); {
	case rest == "":
	case strings.HasPrefix(rest, "<!--"):
		m.Start = m.Pos
		m.skipPast("-->")
		m.Comment(m.Pos)
		m.leaveNested()
	case strings.HasPrefix(rest, "</"):
		m.endTag()
	case isTag(rest):
		m.startTag()
	case m.flavour == vue && len(m.open) == 0:
		m.Pos++
	default:
		if m.beginTemplate(); rest[0] == '{' && m.interpolation() {
			return
		}
		if n := strings.IndexAny(rest[1:], "<{"); n >= 0 {
			m.Pos += n + 1
		} else {
			m.Pos = len(m.Src)
		}
	}
}

func isTag(text string) bool {
	return len(text) > 1 && text[0] == '<' && (text[1]|0x20-'a' < 26 || text[1] == '>')
}

func (m *markup) openGroup() {
	m.SetGap(scan.Marked | scan.NewLine)
	m.EmitBracket(scan.Open, scan.Markup, m.Pos, m.Pos)
}

func (m *markup) closeGroup() {
	at, end := m.Pos, max(textEnd(m.Src, m.Pos), int(m.Back(1).End))
	m.EmitBracket(scan.Close, scan.Markup, end, end)
	m.Pos = at
}

func (m *markup) beginTemplate() {
	if !m.inTemplate {
		m.inTemplate = true
		m.openGroup()
	}
}

// endTemplate closes every group, so that a script stands at the top level.
func (m *markup) endTemplate() {
	for i := range m.open {
		if m.open[i].grouped {
			m.open[i].grouped = false
			m.closeGroup()
		}
	}
	if m.inTemplate {
		m.inTemplate = false
		m.closeGroup()
	}
}

func (m *markup) tagName(at int) string {
	end := at
	for end < len(m.Src) && (scan.IsLetter(m.Src[end]) || strings.IndexByte("-.:$", m.Src[end]) >= 0) {
		end++
	}
	return m.Src[at:end]
}

func (m *markup) startTag() {
	const deepest = 100 // deeper elements are read as their parent's content
	name := m.tagName(m.Pos + 1)
	if name == "script" || name == "style" || m.flavour == vue && len(m.open) == 0 {
		if m.block(name) {
			return
		}
	}
	m.beginTemplate()
	if len(m.open) >= deepest && len(m.roots) == 0 {
		m.closeFrom(deepest - 1)
	}
	m.openGroup()
	m.open = append(m.open, element{name: name, inTag: true, grouped: true})
	m.componentName(m.Pos+1, name, 0)
}

// componentName moves past the name of a tag, with a word for it unless it is HTML's.
func (m *markup) componentName(at int, name string, flags scan.TokenFlags) {
	if name != "" && !strings.Contains(name, ":") && (scan.IsCapitalised(name) || strings.Contains(name, ".") || m.flavour == vue && strings.Contains(name, "-")) {
		m.SetGap(flags)
		m.Emit(scan.Word, at, at+len(name))
	}
	m.Pos = at + len(name)
}

// endStartTag moves past the > of the innermost element's start tag.
func (m *markup) endStartTag(selfClosing bool) {
	const void = "area base br col embed hr img input link meta source track wbr"
	last := len(m.open) - 1
	e := &m.open[last]
	m.skipPast(">")
	switch e.inTag = false; {
	case selfClosing || e.name != "" && scan.Among(e.name, void):
		m.closeFrom(last)
		m.leaveNested()
	case e.raw:
		m.Pos = m.find("</" + e.name)
	}
}

func (m *markup) endTag() {
	m.Pos += len("</")
	name, root := m.tagName(m.Pos), m.root()
	for i, e := range slices.Backward(m.open[root:]) {
		if e.name == name {
			m.beginTemplate()
			m.componentName(m.Pos, name, scan.Marked)
			m.skipPast(">")
			m.closeFrom(root + i)
			m.leaveNested()
			return
		}
	}
}

// closeFrom ends the ith open element and those inside it.
func (m *markup) closeFrom(i int) {
	for _, e := range m.open[i:] {
		if e.grouped {
			m.closeGroup()
		}
	}
	if m.open = m.open[:i]; i == 0 && m.flavour == vue {
		m.endTemplate()
	}
}

// beginsElement reports whether the < that the engine has met in an expression
// is that of a tag.
func (m *markup) beginsElement() bool {
	last, rest := m.Back(1), m.Src[m.Start:]
	isOperand := last.Kind == scan.Open || last.Kind == scan.Punct || last.Bracket == scan.Markup || m.Text(last) == "return"
	return isOperand && (isTag(rest) || strings.HasPrefix(rest, "<!--"))
}

// nest reads one element inside an expression.
func (m *markup) nest() {
	if len(m.open) > scan.MaxDepth {
		m.Problem(m.Start, scan.TooComplex)
		return
	}
	m.roots, m.Pos = append(m.roots, len(m.open)), m.Start
	m.Push(inMarkup)
	m.read()
}

// leaveNested returns to the expression once its element has ended.
func (m *markup) leaveNested() {
	if n := len(m.roots); n > 0 && m.roots[n-1] == len(m.open) {
		m.roots = m.roots[:n-1]
		m.Pop()
	}
}
