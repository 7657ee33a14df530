package rewrite

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v4"

	"code-mcp/index"
	"code-mcp/internal/fixture"
	"code-mcp/lexers/facts"
)

var dataFolder = flag.String("data", "", "a folder of real data files to edit, in place of the fixtures")

// A dataFormat is how a library reads a format, and how a test writes in it.
type dataFormat struct {
	decode func(text string) (any, error)
	entry  string // a key, whose name goes in, with the value "new"
	item   string
}

var dataFormats = map[string]dataFormat{
	"json":  {decodeJSON, `%q: "new"`, `"new"`},
	"jsonc": {decodeJSON, `%q: "new"`, `"new"`},
	"yaml":  {decodeYAML, `%q: new`, `new`},
	"toml":  {decodeTOML, `%q = "new"`, `"new"`},
	"xml":   {decodeXML, `<%s>new</%[1]s>`, ""},
}

func decodeJSON(text string) (value any, err error) {
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err == nil {
		err = json.Unmarshal(standard, &value)
	}
	return value, err
}

func decodeYAML(text string) (value any, err error) {
	if !strings.HasSuffix(text, "\n") { // or a last block of text would gain its line ending with a neighbour
		text += "\n"
	}
	if err = yaml.Unmarshal([]byte(text), &value); value == nil {
		value = map[string]any{}
	}
	return value, err
}

func decodeTOML(text string) (any, error) {
	value := map[string]any{}
	err := toml.Unmarshal([]byte(text), &value)
	return value, err
}

// decodeXML gives the path, the attributes and the words of each element, in order.
func decodeXML(text string) (any, error) {
	var elements, path []string
	var open []int
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			path, open = append(path, token.Name.Local), append(open, len(elements))
			elements = append(elements, fmt.Sprint(path, token.Attr))
		case xml.EndElement:
			path, open = path[:len(path)-1], open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				elements[open[len(open)-1]] += Squeeze(string(token))
			}
		case nil:
			return nil, err
		}
	}
}

// changed returns a value as an operation on the entry at a path must leave it, and
// false if the path is not the library's, as that of a merged key is not.
func changed(value any, path []string, op string) (any, bool) {
	switch value := value.(type) {
	case map[string]any:
		value = maps.Clone(value)
		inner, ok := value[path[0]]
		switch {
		case len(path) > 1 && ok:
			value[path[0]], ok = changed(inner, path[1:], op)
		case op == "delete":
			delete(value, path[0])
		case op == "replace":
			value[path[0]] = "new"
		default:
			value["added"] = "new"
		}
		return value, ok
	case []any:
		i, err := strconv.Atoi(path[0])
		ok := err == nil && i < len(value)
		switch value = slices.Clone(value); {
		case !ok:
		case len(path) > 1:
			value[i], ok = changed(value[i], path[1:], op)
		case op == "delete":
			value = slices.Delete(value, i, i+1)
		case op == "replace":
			value[i] = "new"
		case op == "before":
			value = slices.Insert(value, i, "new")
		default:
			value = slices.Insert(value, i+1, "new")
		}
		return value, ok
	}
	return nil, false
}

// changedElements is changed for XML, whose elements are in the order of the symbols.
func changedElements(d *Document, elements []string, i int, op string) []string {
	end := i + 1
	for end < len(elements) && d.isInside(end, i) {
		end++
	}
	path, _, _ := strings.Cut(elements[i], "]")
	added := path[:strings.LastIndexByte(path, ' ')] + " added] []new"
	switch elements = slices.Clone(elements); op {
	case "delete":
		return slices.Delete(elements, i, end)
	case "replace":
		return slices.Replace(elements, i, end, added)
	case "before":
		return slices.Insert(elements, i, added)
	}
	return slices.Insert(elements, end, added)
}

// editKey makes one edit, and reports whether there was one to judge.
func editKey(t *testing.T, d *Document, before any, i int, op string) bool {
	format, s, editor := dataFormats[d.Language.Name], d.Symbol(i), d.EditorOf(i)
	name := "added"
	elements, isXML := before.([]string)
	if op == "replace" && !isXML {
		name = s.ShortName()
	}
	text := fmt.Sprintf(format.entry, name)
	if s.Has(facts.Item) {
		text = format.item
	}
	want, ok := changed(before, s.Parts(), op)
	if isXML && s.Parent >= 0 {
		want, ok = changedElements(d, elements, i, op), true
	}
	isHeader := d.EditorOf(i).(keys).hasHeader(s)
	hasImplicitOwner := s.Parent >= 0 && d.Symbol(s.Parent).Has(facts.Implicit)
	takesOwnerAlong := op == "delete" && hasImplicitOwner && len(d.children(s.Parent)) == 1
	isAmbiguous, needsHeader := !isXML && d.CountNamed(s.Name, s.Kind) > 1, isHeader && op != "delete"
	if !ok || isAmbiguous || takesOwnerAlong || needsHeader {
		return false
	}
	var c *Change
	var err error
	switch op {
	case "delete":
		c, err = editor.DeleteSymbol(i)
	case "replace":
		c, err = editor.ReplaceSymbol(i, text)
	default:
		c, err = editor.InsertBeside(i, text, op == "after")
	}
	if err != nil {
		t.Errorf("%s %s:%s: %v", op, d.Path, s.Name, err)
		return true
	}
	after, err := format.decode(strings.TrimPrefix(c.After.Text, "\uFEFF"))
	if err != nil || !reflect.DeepEqual(after, want) {
		t.Errorf("%s %s:%s (%v) gives another change:\n%.600s", op, d.Path, s.Name, err, c.After.Text[c.After.LineStart(max(0, c.Focus.Start-150)):])
	}
	for _, comment := range d.Deep().Detail.Comments {
		isOnItsLines := d.WholeLines(s.Span).Holds(comment.Start)
		if _, kept := (History{c}).Offset(comment.Start); !kept && !isOnItsLines {
			t.Errorf("%s %s:%s loses the comment on line %d", op, d.Path, s.Name, d.LineAt(comment.Start))
		}
	}
	return true
}

func dataFiles(t *testing.T) map[string]string {
	files := map[string]string{}
	if *dataFolder == "" {
		for _, c := range fixture.All(t, "../../testdata", fixture.Symbols) {
			for _, file := range c.Files {
				files[c.Name+"/"+file.Name] = string(file.Data)
				for _, variant := range fixture.Variants {
					files[c.Name+"/"+variant.Name+"/"+file.Name] = variant.Of(string(file.Data))
				}
			}
		}
		return files
	}
	err := filepath.WalkDir(*dataFolder, func(path string, entry fs.DirEntry, err error) error {
		if language := index.NewSource(path, "").Language; err != nil || language == nil || language.IsIndexed() || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// After an edit of any key, a library sees that change and no other.
func TestAKeyChangesAlone(t *testing.T) {
	const mostKeys, largest = 12, 30_000
	files, random, edits := dataFiles(t), rand.New(rand.NewPCG(1, 2)), 0
	for _, path := range slices.Sorted(maps.Keys(files)) {
		d := NewDocument(index.NewSource(path, files[path]))
		if d.Language == nil || dataFormats[d.Language.Name].decode == nil || len(d.Text) > largest || d.Problem() != nil {
			continue
		}
		// A change to an anchor shows in its aliases too, and only a first document is decoded.
		isTangled := d.Language.Name == "yaml" && slices.ContainsFunc([]string{" &", "\n---", "{{"}, func(sign string) bool { return strings.Contains(d.Code(), sign) })
		before, err := dataFormats[d.Language.Name].decode(strings.TrimPrefix(d.Text, "\uFEFF"))
		if err != nil || isTangled {
			continue
		}
		order := random.Perm(len(d.Symbols()))
		for _, i := range order[:min(len(order), mostKeys)] {
			for _, op := range []string{"replace", "before", "after", "delete"} {
				if editKey(t, d, before, i, op) {
					edits++
				}
			}
		}
	}
	if t.Logf("%d edits", edits); edits < 500 {
		t.Errorf("only %d edits were judged", edits)
	}
}
