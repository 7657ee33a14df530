package data

import (
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/scan"
)

// A yamlScanner finds YAML's entries and where they end. It resolves no tag and
// follows no alias.
type yamlScanner struct {
	*scan.Outline
	template
	at        int
	end       int // of the latest token
	lineStart int // of the line that skip last came to
	inKey     int // how many keys that are collections lie around; they have no symbols
}

// template is what shows that a file only looks like YAML.
type template struct {
	directives bool // lines such as {{- if a }}
	holes      bool // values such as {{ a }}
}

// complexKey names an entry whose key is itself a collection.
const complexKey = "?"

func parseYAML(o *scan.Outline) template {
	y := &yamlScanner{Outline: o, at: o.Start(), lineStart: o.Start()}
	for y.skip(); y.at < len(y.Src); y.skip() {
		switch {
		case y.atMarker():
			y.take(len("---"))
		case y.Src[y.at] == '%' && y.column() == 0:
			y.takeLine()
		default:
			y.node(-1, false)
			if y.skip(); !y.atEnd() {
				y.stray()
			}
		}
	}
	return y.template
}

// Problem keeps quiet in a template, whose branches need not fit together.
func (y *yamlScanner) Problem(at int, message string) {
	if !y.directives && !y.holes {
		y.Outline.Problem(at, message)
	}
}

func (y *yamlScanner) take(n int)       { y.at, y.end = y.at+n, y.at+n }
func (y *yamlScanner) takeLine()        { y.take(max(1, textfile.LineEnd(y.Src, y.at)-y.at)) }
func (y *yamlScanner) column() int      { return y.at - y.lineStart }
func (y *yamlScanner) startsLine() bool { return y.lineStart >= y.end }
func (y *yamlScanner) atMarker() bool   { return y.column() == 0 && isMarker(y.Src, y.at) }
func (y *yamlScanner) atEnd() bool      { return y.at == len(y.Src) || y.atMarker() }

func (y *yamlScanner) atIndicator(c byte) bool { return isIndicator(y.Src, y.at, c) }

func isBlankAt(src string, at int) bool { return at >= len(src) || src[at] <= ' ' }

func isIndicator(src string, at int, c byte) bool {
	return at < len(src) && src[at] == c && isBlankAt(src, at+1)
}

// isMarker reports whether the line that starts here begins or ends a document.
func isMarker(src string, at int) bool {
	hasSigns := strings.HasPrefix(src[at:], "---") || strings.HasPrefix(src[at:], "...")
	return hasSigns && isBlankAt(src, at+3)
}

// skip moves past blanks, comments and a template's directives.
func (y *yamlScanner) skip() {
	for y.at < len(y.Src) {
		switch c := y.Src[y.at]; {
		case c == '\n':
			y.at++
			y.lineStart = y.at
		case c <= ' ':
			y.at++
		case c == '#':
			end := textfile.LineEnd(y.Src, y.at)
			y.Comment(y.at, end)
			y.at = end
		case !y.startsLine() || !y.skipDirective():
			return
		}
	}
}

var directiveClosers = map[string]string{"{{": "}}", "{%": "%}", "{#": "#}", "<%": "%>"}

// skipDirective moves past a line that starts with a directive and has no key.
func (y *yamlScanner) skipDirective() bool {
	const longest = 4000
	rest := y.Src[y.at:min(len(y.Src), y.at+longest)]
	if len(rest) < 2 || !strings.Contains("{<", rest[:1]) || directiveClosers[rest[:2]] == "" {
		return false
	}
	n := strings.Index(rest, directiveClosers[rest[:2]])
	if n < 0 {
		return false
	}
	end := textfile.LineEnd(y.Src, y.at+n)
	if tail := y.Src[y.at+n:end] + " "; strings.Contains(tail, ": ") {
		y.holes = true
		return false
	}
	y.at, y.directives = end, true
	return true
}

// stray passes over a line that fits nowhere.
func (y *yamlScanner) stray() {
	y.Problem(y.at, "the line is neither an entry nor indented as part of one")
	y.takeLine()
}

// node reads the value of an entry at column owner, and returns where it begins.
// After a key, a list may stand at the key's own column, and no collection can
// begin on the key's line.
func (y *yamlScanner) node(owner int, afterKey bool) (start int) {
	for start = -1; ; {
		y.skip()
		isLevelList := afterKey && y.column() == owner && y.atIndicator('-')
		isOutside := y.startsLine() && y.column() <= owner && !isLevelList
		if start < 0 {
			start = y.at
		}
		mayNest := y.startsLine() || !afterKey
		switch {
		case y.atEnd() || isOutside:
		case mayNest && y.atIndicator('-'):
			y.sequence(owner)
		case mayNest && y.atEntry():
			y.mapping(owner)
		case y.Src[y.at] == '&' || y.Src[y.at] == '!':
			y.take(propertyEnd(y.Src, y.at, false) - y.at)
			continue
		default:
			y.leaf(owner)
		}
		return start
	}
}

// leaf reads a scalar, or a collection in brackets.
func (y *yamlScanner) leaf(owner int) {
	switch c := y.Src[y.at]; {
	case strings.HasPrefix(y.Src[y.at:], "{{"):
		y.holes = true
		y.takeLine()
	case c == '|' || c == '>':
		y.blockScalar(owner)
	case c == '"' || c == '\'':
		y.quoted()
	case c == '[' || c == '{':
		y.flow()
	default:
		y.plain(owner)
	}
}

func (y *yamlScanner) atEntry() bool {
	return y.atIndicator('?') || keyEnd(y.Src, y.at) >= 0
}

// continues moves to the next entry of the collection at a column, past any line
// that is none, and reports whether there is one. Its owner is at column owner.
func (y *yamlScanner) continues(owner, column int, atEntry func() bool) bool {
	for y.skip(); !y.atEnd(); y.skip() {
		switch {
		case !y.startsLine():
		case y.column() < column:
			return false
		case atEntry():
			if y.column() > column {
				y.Problem(y.at, "the entry is indented unlike those before it")
			}
			return true
		case y.column() == owner:
			return false
		}
		y.stray()
	}
	return false
}

func (y *yamlScanner) sequence(owner int) {
	column, atItem := y.column(), func() bool { return y.atIndicator('-') }
	for n, more := 0, true; more; n, more = n+1, y.continues(owner, column, atItem) {
		y.openItem(n, y.at)
		y.take(1)
		y.closeKey(y.node(column, false))
	}
}

func (y *yamlScanner) mapping(owner int) {
	column := y.column()
	for more := true; more; more = y.continues(owner, column, y.atEntry) {
		if y.atIndicator('?') {
			y.explicitEntry(column)
			continue
		}
		colon := keyEnd(y.Src, y.at)
		y.openKey(yamlKey(y.Src[y.at:colon]), y.at)
		y.take(colon + 1 - y.at)
		y.closeKey(y.node(column, true))
	}
}

// explicitEntry reads "? key", and the ": value" that may follow.
func (y *yamlScanner) explicitEntry(column int) {
	start := y.at
	y.take(1)
	y.enterKey()
	keyAt := y.node(column, y.levelListFollows())
	y.inKey--
	key := y.Src[min(keyAt, y.end):y.end]
	if isIndicator(key, 0, '-') || isIndicator(key, 0, '?') || keyEnd(key, 0) >= 0 {
		y.openKey(complexKey, start)
	} else {
		y.openKey(yamlKey(key), start)
	}
	valueAt := y.end
	if y.skip(); y.column() == column && y.atIndicator(':') {
		y.take(1)
		valueAt = y.node(column, y.levelListFollows())
	}
	y.closeKey(valueAt)
}

// levelListFollows reports whether the node after an indicator is on a later line,
// where a list may stand level with the indicator.
func (y *yamlScanner) levelListFollows() bool {
	y.skip()
	return y.startsLine()
}

// enterKey begins a part that has no symbols, and so no other bound on its depth.
func (y *yamlScanner) enterKey() {
	if y.inKey++; y.inKey > scan.MaxDepth {
		y.GiveUp(y.at)
	}
}

func (y *yamlScanner) openKey(name string, start int) {
	if y.inKey > 0 {
		y.enterKey()
		return
	}
	openKey(y.Outline, name, start)
}

func (y *yamlScanner) openItem(n, start int) {
	if y.inKey > 0 {
		y.enterKey()
		return
	}
	openItem(y.Outline, n, start)
}

func (y *yamlScanner) closeKey(valueAt int) {
	if y.inKey > 0 {
		y.inKey--
		return
	}
	closeKey(y.Outline, valueAt, y.end)
}
