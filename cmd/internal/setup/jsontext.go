package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/internal/textfile"
)

const whitespace = " \t\r\n"

// A node is a value in a JSON file, which may have comments and trailing
// commas. Its editing methods return the file's new text.
type node struct {
	*hujson.Value
	text   string
	parent *node
	key    string
	start  int // of the key, if it has one
}

// parseJSON returns the top-level object. An empty file counts as one.
func parseJSON(text string) (*node, error) {
	if len(bytes.TrimSpace(parseable(text))) == 0 {
		text += withNewlines("{}\n", text)
	}
	value, err := hujson.Parse(parseable(text))
	if err != nil {
		return nil, fmt.Errorf("not valid JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	root := &node{Value: &value, text: text, key: "the top level"}
	return root, root.expect('{')
}

func (n *node) kind() hujson.Kind { return n.Value.Value.Kind() }

func (n *node) expect(kind hujson.Kind) error {
	if n.kind() != kind {
		what := map[hujson.Kind]string{'{': "an object", '[': "an array"}[kind]
		return fmt.Errorf("line %d: %s must be %s", textfile.LineAt(n.text, n.StartOffset), n.key, what)
	}
	return nil
}

// children returns an object's or an array's values; none for a nil node.
func (n *node) children() (children []*node) {
	if n == nil {
		return nil
	}
	switch v := n.Value.Value.(type) {
	case *hujson.Object:
		for i, m := range v.Members {
			key := (&node{Value: &m.Name}).str()
			children = append(children, &node{&v.Members[i].Value, n.text, n, key, m.Name.StartOffset})
		}
	case *hujson.Array:
		for i, e := range v.Elements {
			children = append(children, &node{&v.Elements[i], n.text, n, "", e.StartOffset})
		}
	}
	return children
}

// child returns the member called key, or nil. Of two, clients take the last.
func (n *node) child(key string) *node {
	for _, c := range slices.Backward(n.children()) {
		if c.key == key {
			return c
		}
	}
	return nil
}

// str returns a string's value, and "" for anything else.
func (n *node) str() string {
	if n == nil || n.kind() != '"' {
		return ""
	}
	return n.Value.Value.(hujson.Literal).String()
}

// quote returns s as a JSON string, which is also a TOML one.
func quote(s string) string { return string(hujson.String(s)) }

// member returns the JSON of an object with one member.
func member(key, value string) string { return "{" + quote(key) + ": " + value + "}" }

func (n *node) replace(value string) string {
	return n.text[:n.StartOffset] + value + n.text[n.EndOffset:]
}

// comma returns the offset of the comma after n, or -1.
func (n *node) comma() int {
	if at := n.EndOffset + len(n.AfterExtra); n.text[at] == ',' {
		return at
	}
	return -1
}

func (n *node) multiline() bool { return strings.Contains(n.text[n.StartOffset:n.EndOffset], "\n") }

// add appends a value, with its key if n is an object. An empty container that
// is written on one line stays so, which tells prune that it was the user's.
func (n *node) add(key, value string) string {
	children, closing := n.children(), n.EndOffset-1
	if n.parent == nil && len(children) == 0 && !n.multiline() {
		item := n.itemText(key, value, n.indentUnit())
		return n.text[:closing] + withNewlines("\n"+n.indentUnit()+item+"\n", n.text) + n.text[closing:]
	}
	indent := textfile.Indent(n.text, n.StartOffset) + n.indentUnit()
	if len(children) > 0 {
		indent = textfile.Indent(n.text, children[len(children)-1].start)
	}
	var item string
	switch {
	case n.multiline():
		item = "\n" + indent + n.itemText(key, value, indent)
	case len(children) > 0:
		item = " " + n.itemText(key, value, indent)
	default:
		item = n.label(key) + value
	}
	at := len(strings.TrimRight(n.text[:closing], whitespace))
	head, item := n.text[:at], withNewlines(item, n.text)
	if len(children) > 0 {
		if last := children[len(children)-1]; last.comma() >= 0 {
			item += ","
		} else {
			head = head[:last.EndOffset] + "," + head[last.EndOffset:]
		}
	}
	return head + item + n.text[at:]
}

// addIf is add for a node that the user may have made something else of.
func (n *node) addIf(kind hujson.Kind, key, value string) (string, error) {
	if err := n.expect(kind); err != nil {
		return "", err
	}
	return n.add(key, value), nil
}

func (n *node) label(key string) string {
	if n.kind() == '[' {
		return ""
	}
	return quote(key) + ": "
}

func (n *node) itemText(key, value, indent string) string {
	var laidOut bytes.Buffer
	_ = json.Indent(&laidOut, []byte(value), indent, n.indentUnit()) // value is our own JSON
	return n.label(key) + laidOut.String()
}

// indentUnit returns the indentation of the file's first key.
func (n *node) indentUnit() string {
	for n.parent != nil {
		n = n.parent
	}
	if children := n.children(); len(children) > 0 {
		return cmp.Or(textfile.Indent(n.text, children[0].start), "  ")
	}
	return "  "
}

// prune removes n, together with the containers that were made for it. It
// returns "" if nothing is left of the file.
func (n *node) prune() string {
	for n.parent != nil && n.aloneIn(n.parent) {
		n = n.parent
	}
	if n.parent != nil {
		return n.remove()
	}
	if strings.Trim(n.text[:n.StartOffset]+n.text[n.EndOffset:], whitespace) == "" {
		return ""
	}
	return n.replace("{}")
}

// aloneIn reports whether parent holds no other value and no comment, and is
// laid out as add lays out new containers.
func (n *node) aloneIn(parent *node) bool {
	lead, trail := n.text[parent.StartOffset+1:n.start], n.text[n.EndOffset:parent.EndOffset-1]
	return strings.Contains(lead, "\n") && strings.Trim(lead+trail, whitespace+",") == ""
}

// remove takes out n and one comma, and leaves the comments around it.
func (n *node) remove() string {
	head, tail := n.text[:n.start], n.text[max(n.EndOffset, n.comma()+1):]
	trimmed, rest := strings.TrimRight(head, whitespace), strings.TrimLeft(tail, " \t")
	if !strings.Contains(head[len(trimmed):], "\n") || rest[0] == '\n' || rest[0] == '\r' || !n.followsComment() && n.comma() < 0 {
		head = trimmed
	} else { // what follows on the line takes n's place
		tail = rest
	}
	if siblings := n.parent.children(); n.comma() < 0 && len(siblings) > 1 {
		comma := siblings[len(siblings)-2].comma()
		head = head[:comma] + head[comma+1:]
	}
	return head + tail
}

// followsComment reports whether a comment comes between n and the comma or bracket before it.
func (n *node) followsComment() bool {
	from := n.parent.StartOffset
	for _, sibling := range n.parent.children() {
		if sibling.start < n.start {
			from = sibling.comma()
		}
	}
	return strings.Contains(n.text[from:n.start], "/")
}
