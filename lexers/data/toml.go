package data

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// TOML is TOML. A table holds the tables below it that follow it directly; one
// whose parts are scattered is a symbol for each run of them.
var TOML = &scan.Language{
	Name:       "toml",
	Extensions: []string{".toml", "Pipfile", "Cargo.lock", "poetry.lock", "uv.lock", "pdm.lock"},
	Standing:   scan.Content,
	Parse:      parseTOML,
	Content:    &convention.Content{HasKeys: true, Check: staysValid(validTOML)},
}

func validTOML(src string) *facts.Problem {
	err := toml.Unmarshal([]byte(src), new(map[string]any))
	if err == nil {
		return nil
	}
	problem := &facts.Problem{Line: 1, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		problem.Line, _ = failure.Position()
	}
	return problem
}

type tomlScanner struct {
	*scan.Outline
	base  int            // the offset at which the parser began
	end   int            // of the latest header or value
	open  []string       // the names of the open symbols
	table int            // how many of them the latest header opened
	items map[string]int // how many tables each array of tables has so far
}

// A step is one part of a dotted key, or the position that follows an array's name.
type step struct {
	name  string
	at    int
	flags facts.Flags
}

func parseTOML(o *scan.Outline) {
	const mostErrors = 20
	t := &tomlScanner{Outline: o, base: o.Start(), items: map[string]int{}}
	src := sameLengthUTF8(o.Src)
	for range mostErrors {
		var parser unstable.Parser
		for parser.Reset(src[t.base:]); parser.NextExpression(); {
			t.expression(parser.Expression())
		}
		failure, ok := errors.AsType[*unstable.ParserError](parser.Error())
		if !ok {
			break
		}
		at := len(src)
		if len(failure.Highlight) > 0 {
			at = t.base + int(parser.Range(failure.Highlight).Offset)
		}
		t.Problem(at, failure.Message)
		t.base = textfile.NextLine(o.Src, at)
		t.closeTo(t.table)
		t.end = max(t.end, t.base-1)
	}
	t.closeTo(0)
}

// next returns the first token from at on, and notes the comments before it.
func (t *tomlScanner) next(at int, passed string) int {
	for {
		at = len(t.Src) - len(strings.TrimLeft(t.Src[at:], passed))
		if !strings.HasPrefix(t.Src[at:], "#") {
			return at
		}
		end := textfile.LineEnd(t.Src, at)
		t.Comment(at, end)
		at = end
	}
}

func (t *tomlScanner) expression(node *unstable.Node) {
	start := t.next(max(t.end, t.base), blanks)
	if node.Kind == unstable.KeyValue {
		t.keyValue(node, start, t.table, 0)
		return
	}
	written, keyEnd := t.steps(node)
	var path []step
	id := ""
	for i, part := range written {
		path, id = append(path, part), id+"\x00"+part.name
		if node.Kind == unstable.ArrayTable && i == len(written)-1 {
			t.items[id]++
		}
		if n := t.items[id]; n > 0 {
			path = append(path, step{strconv.Itoa(n - 1), part.at, facts.Item})
			id += "\x00" + strconv.Itoa(n-1)
		}
	}
	t.openPath(path, start, 0)
	t.end, t.table = t.next(keyEnd, " \t")+len("]"), len(t.open)
	if node.Kind == unstable.ArrayTable {
		t.end++
	}
}

// steps returns the parts of a key, and where it ends.
func (t *tomlScanner) steps(node *unstable.Node) (path []step, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		at := t.base + int(part.Raw.Offset)
		path, end = append(path, step{name: string(part.Data), at: at}), at+int(part.Raw.Length)
		if written := t.Src[at:end]; !utf8.ValidString(written) {
			path[len(path)-1].name = strings.Trim(written, `"'`)
		}
	}
	return path, end
}

// openPath opens the symbols of a dotted key below the first depth open ones. It
// goes on with the owners that are open already.
func (t *tomlScanner) openPath(path []step, start, depth int) {
	for len(path) > 1 && depth < len(t.open) && t.open[depth] == path[0].name {
		path, depth = path[1:], depth+1
	}
	t.closeTo(depth)
	for i, part := range path {
		s := openKey(t.Outline, part.name, start)
		s.NameAt, s.Flags, t.open = part.at, s.Flags|part.flags, append(t.open, part.name)
		if i < len(path)-1 {
			s.Flags, s.Summary = s.Flags|facts.Implicit, part.name
		}
	}
}

func (t *tomlScanner) closeTo(depth int) {
	for ; len(t.open) > depth; t.open = t.open[:len(t.open)-1] {
		t.Close(t.end)
	}
}

func (t *tomlScanner) keyValue(node *unstable.Node, start, depth int, flags facts.Flags) {
	path, keyEnd := t.steps(node)
	for i := range path {
		path[i].flags = flags
	}
	t.openPath(path, start, depth)
	t.value(node.Value(), t.next(keyEnd, " \t="))
}

// value reads the value that begins at start, and closes its entry.
func (t *tomlScanner) value(node *unstable.Node, start int) {
	depth := len(t.open)
	if node.Kind == unstable.Array || node.Kind == unstable.InlineTable {
		t.end = start + 1
		for n, children := 0, node.Children(); children.Next(); n++ {
			if at := t.next(t.end, blanks+","); node.Kind == unstable.InlineTable {
				t.keyValue(children.Node(), at, depth, facts.Listed)
			} else {
				t.openPath([]step{{strconv.Itoa(n), at, facts.Item | facts.Listed}}, at, depth)
				t.value(children.Node(), at)
			}
		}
		t.closeTo(depth)
		t.end = t.next(t.end, blanks+",") + 1
	} else {
		t.end = t.base + int(node.Raw.Offset+node.Raw.Length)
	}
	t.Innermost().Body = facts.Span{Start: start, End: t.end}
	t.closeTo(depth - 1)
}
