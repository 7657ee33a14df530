package data

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

const flowSigns = ",[]{}"

// propertyEnd returns the end of the anchor, alias or tag at start.
func propertyEnd(src string, start int, inFlow bool) int {
	isVerbatim := strings.HasPrefix(src[start:], "!<")
	at := start + 1
	for ; !isBlankAt(src, at); at++ {
		if inFlow && !isVerbatim && strings.IndexByte(flowSigns, src[at]) >= 0 {
			break
		}
	}
	return at
}

// pastProperties returns where a node begins after its anchor and its tag.
func pastProperties(src string, at int) int {
	for n := 0; n < 2 && at < len(src) && strings.IndexByte("&!", src[at]) >= 0; n++ {
		at = propertyEnd(src, at, false)
		at = len(src) - len(strings.TrimLeft(src[at:], " \t"))
	}
	return at
}

// yamlQuotedEnd is quotedEnd for either of YAML's quotes.
func yamlQuotedEnd(src string, start int) (end int, closed bool) {
	if src[start] == '"' {
		return quotedEnd(src, start, "")
	}
	for at := start + 1; ; at++ { // '' is a quote
		n := strings.IndexByte(src[at:], '\'')
		if n < 0 {
			return len(src), false
		}
		if at += n + 1; !strings.HasPrefix(src[at:], "'") {
			return at, true
		}
	}
}

// plainEnd returns where plain text stops on its line: at a comment, at a colon
// that ends a key, or in brackets at one of their signs.
func plainEnd(src string, start int, inFlow bool) int {
	for at := start; at < len(src); at++ {
		switch src[at] {
		case '\n', '\r':
			return at
		case '#':
			if at > start && isBlankAt(src, at-1) {
				return at
			}
		case ':':
			if isBlankAt(src, at+1) {
				return at
			} else if inFlow && strings.IndexByte(flowSigns, src[at+1]) >= 0 {
				return at
			}
		case ',', '[', ']', '{', '}':
			if inFlow {
				return at
			}
		}
	}
	return len(src)
}

// keyEnd returns the offset of the colon after the key at start, or -1.
func keyEnd(src string, start int) int {
	const longest = 1100 // the format allows 1024 characters
	line := src[start:min(len(src), start+longest)]
	line = line[:textfile.NextLine(line, 0)]
	at := pastProperties(line, 0)
	if at == len(line) {
		return -1
	}
	switch line[at] {
	case '"', '\'':
		at, _ = yamlQuotedEnd(line, at)
	case '[', '{':
		at = bracketsEnd(line, at)
	case '*':
		at = propertyEnd(line, at, false)
	case '|', '>', '#':
		return -1
	}
	if at = plainEnd(line, at, false); at == len(line) || !isIndicator(src, start+at, ':') {
		return -1
	}
	return start + at
}

// bracketsEnd returns the end of the brackets that open at start, or of the line.
func bracketsEnd(line string, start int) int {
	depth := 0
	for at := start; at < len(line); at++ {
		switch line[at] {
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '"', '\'':
			if strings.IndexByte(flowSigns+": ", line[at-1]) >= 0 {
				end, _ := yamlQuotedEnd(line, at)
				at = end - 1
			}
		}
	}
	return len(line)
}

// yamlKey returns the name of a key as it is written.
func yamlKey(written string) string {
	key := strings.Trim(written[pastProperties(written, 0):], blanks)
	switch {
	case key == "" || strings.HasPrefix(key, "{{"):
		return key
	case key[0] == '[' || key[0] == '{':
		return complexKey
	case strings.IndexByte(`"'|>`, key[0]) < 0:
		return key
	case len(key) > 1 && !strings.ContainsAny(key[1:len(key)-1], "\\'\n") && key[len(key)-1] == key[0]:
		return key[1 : len(key)-1]
	}
	var decoded string
	if yaml.Unmarshal([]byte(key), &decoded) != nil {
		return key
	}
	return decoded
}

func (y *yamlScanner) quoted() {
	end, closed := yamlQuotedEnd(y.Src, y.at)
	if !closed {
		y.Problem(y.at, "the string is not closed")
		y.takeLine()
		return
	}
	y.take(end - y.at)
}

// takeText takes the bytes up to end, less the blanks before that, but at least one.
func (y *yamlScanner) takeText(end int) {
	y.take(max(1, len(strings.TrimRight(y.Src[y.at:end], blanks))))
}

// nextText returns the start and the first text of the next line that has any.
func nextText(src string, at int) (lineStart, text int) {
	text = len(src) - len(strings.TrimLeft(src[textfile.NextLine(src, at):], blanks))
	return textfile.LineStart(src, text), text
}

// plain reads a scalar without quotes, which goes on over more indented lines.
func (y *yamlScanner) plain(owner int) {
	for {
		stop := plainEnd(y.Src, y.at, false)
		if isIndicator(y.Src, stop, ':') { // not YAML, but the value all the same
			y.takeLine()
			return
		}
		if y.takeText(stop); strings.HasPrefix(y.Src[stop:], "#") {
			return
		}
		lineStart, text := nextText(y.Src, y.at)
		if text == len(y.Src) || indentOf(y.Src, lineStart) <= owner || y.Src[text] == '#' || isMarker(y.Src, lineStart) {
			return
		}
		if isIndicator(y.Src, plainEnd(y.Src, text, false), ':') {
			return
		}
		y.at = text
	}
}

func indentOf(src string, lineStart int) int {
	return len(src) - lineStart - len(strings.TrimLeft(src[lineStart:], " "))
}

// blockScalar reads a | or a > with the lines below it.
func (y *yamlScanner) blockScalar(owner int) {
	header := y.Src[y.at:propertyEnd(y.Src, y.at, false)]
	y.take(len(header))
	indent := -1
	if digit := strings.IndexAny(header, "123456789"); digit >= 0 {
		indent = max(owner, 0) + int(header[digit]-'0')
	}
	for {
		lineStart, text := nextText(y.Src, y.at)
		if indent < 0 {
			indent = max(indentOf(y.Src, lineStart), owner+1)
		}
		if text == len(y.Src) || indentOf(y.Src, lineStart) < indent || isMarker(y.Src, lineStart) {
			return
		}
		y.at = text
		y.takeLine()
	}
}

// flow reads a collection in brackets.
func (y *yamlScanner) flow() {
	opener := y.at
	y.take(1)
	for n := 0; ; n++ {
		if y.skip(); y.atEnd() {
			y.Problem(opener, y.Src[opener:opener+1]+" is not closed")
			return
		}
		switch {
		case y.Src[y.at] == ']' || y.Src[y.at] == '}':
			y.take(1)
			return
		case y.Src[opener] == '{':
			y.flowPair(true)
		default:
			y.flowItem(n)
		}
		if y.skip(); y.isAt(",") {
			y.take(1)
		} else if !y.atEnd() && !y.isAt("]}") {
			y.Problem(y.at, "a comma is missing")
		}
	}
}

func (y *yamlScanner) isAt(signs string) bool {
	return y.at < len(y.Src) && strings.IndexByte(signs, y.Src[y.at]) >= 0
}

func (y *yamlScanner) markListed() {
	if y.inKey == 0 {
		y.Innermost().Flags |= facts.Listed
	}
}

// flowItem reads an item of a list in brackets, which may be one key and its value.
func (y *yamlScanner) flowItem(n int) {
	start := y.at
	y.openItem(n, start)
	y.markListed()
	if y.atIndicator('?') || y.atFlowKey() {
		y.flowPair(false)
	} else {
		y.flowNode()
	}
	y.closeKey(start)
}

// atFlowKey reports whether a colon follows the node here, on its line.
func (y *yamlScanner) atFlowKey() bool {
	const longest = 1100
	line := y.Src[y.at:min(len(y.Src), y.at+longest)]
	at := pastProperties(line, 0)
	switch {
	case at == len(line):
	case line[at] == '"' || line[at] == '\'':
		at, _ = yamlQuotedEnd(line, at)
	case line[at] == '[' || line[at] == '{':
		at = bracketsEnd(line, at)
	default:
		at = plainEnd(line, at, true)
	}
	return strings.HasPrefix(strings.TrimLeft(line[at:], " \t"), ":")
}

func (y *yamlScanner) flowPair(isListed bool) {
	start := y.at
	if y.atIndicator('?') {
		y.take(1)
		y.skip()
	}
	keyAt := y.at
	y.enterKey()
	y.flowNode()
	y.inKey--
	if y.openKey(yamlKey(y.Src[min(keyAt, y.end):y.end]), start); isListed {
		y.markListed()
	}
	valueAt := y.end
	if y.skip(); y.isAt(":") {
		y.take(1)
		y.skip()
		valueAt = y.at
		y.flowNode()
	}
	y.closeKey(valueAt)
}

// flowNode reads a node in brackets, which may be empty.
func (y *yamlScanner) flowNode() {
	for ; y.isAt("&!"); y.skip() {
		y.take(propertyEnd(y.Src, y.at, true) - y.at)
	}
	switch {
	case y.isAt(`"'`):
		y.quoted()
	case y.isAt("[{"):
		y.flow()
	default:
		for ; !y.atEnd(); y.skip() {
			stop := plainEnd(y.Src, y.at, true)
			if stop == y.at {
				return
			}
			y.takeText(stop)
		}
	}
}
