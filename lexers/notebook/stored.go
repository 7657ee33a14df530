package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/tailscale/hujson"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// A file is a stored notebook, of format 4.
type file struct {
	src      string
	list     facts.Span // the array of cells
	cells    []storedCell
	isPython bool
	hasIDs   bool
}

type storedCell struct {
	facts.Span
	cellType string
	text     string
	source   facts.Span // the value that holds the text
}

func read(src string) (*file, bool) {
	var header struct {
		Minor    int `json:"nbformat_minor"`
		Metadata struct {
			Kernel struct{ Language string } `json:"kernelspec"`
			Info   struct{ Name string }     `json:"language_info"`
		}
	}
	// Blanks in place of a byte order mark keep the offsets.
	start := textfile.LineStart(src, 0)
	text := append(bytes.Repeat([]byte(" "), start), src[start:]...)
	if json.Unmarshal(text, &header) != nil {
		return nil, false
	}
	root, err := hujson.Parse(text)
	list := root.Find("/cells")
	if err != nil || list == nil || list.Value.Kind() != '[' {
		return nil, false
	}
	language := cmp.Or(header.Metadata.Kernel.Language, header.Metadata.Info.Name, "python")
	f := &file{src: src, list: spanOf(list), isPython: strings.Contains(strings.ToLower(language), "python"), hasIDs: header.Minor >= 5}
	for _, cell := range list.Value.(*hujson.Array).Elements {
		cellType, source := cell.Find("/cell_type"), cell.Find("/source")
		if cellType == nil || source == nil {
			return nil, false
		}
		c := storedCell{Span: spanOf(&cell), source: spanOf(source), cellType: joined(cellType), text: joined(source)}
		f.cells = append(f.cells, c)
	}
	return f, true
}

func spanOf(value *hujson.Value) facts.Span {
	return facts.Span{Start: value.StartOffset, End: value.EndOffset}
}

// joined returns a string, or an array of strings as one.
func joined(value *hujson.Value) string {
	var text strings.Builder
	for part := range value.All() {
		if literal, ok := part.Value.(hujson.Literal); ok && literal.Kind() == '"' {
			text.WriteString(literal.String())
		}
	}
	return text.String()
}

func unwrap(stored string) (string, bool) {
	f, ok := read(stored)
	if !ok {
		return "", false
	}
	var script strings.Builder
	lines, written := textfile.NewLines(stored), 0
	for i, cell := range f.cells {
		c := scriptCell{position: i + 1, kind: cell.cellType}
		if c.kind == "code" && f.isPython {
			c.kind = ""
		}
		text := strings.Repeat("\n", max(0, lines.At(cell.source.Start)-1-written)) + marker + " " + c.name() + c.label() + "\n"
		if source := toScript(cell.text); source != "" {
			text += source + "\n"
		}
		script.WriteString(text)
		written += strings.Count(text, "\n")
	}
	return script.String(), true
}

// wrap keeps every byte of the notebook but the source of the cells that changed.
func wrap(stored, script string) (string, error) {
	f, ok := read(stored)
	if !ok {
		return "", errors.New("it is no notebook")
	}
	if unchanged, _ := unwrap(stored); script == unchanged {
		return stored, nil
	}
	cells := cellsOf(script)
	beforeCells := script
	if len(cells) > 0 {
		beforeCells = script[:cells[0].marker.Start]
	}
	if strings.TrimSpace(beforeCells) != "" {
		return "", fmt.Errorf("text would stand outside any cell; begin it with a line %q", marker)
	}
	var texts []string
	used := map[int]bool{}
	for _, c := range cells {
		text, cellType := script[c.source.Start:c.source.End], cmp.Or(c.kind, "code")
		isStored := 0 < c.stored && c.stored <= len(f.cells) && !used[c.stored] && f.cells[c.stored-1].cellType == cellType
		if isStored {
			texts, used[c.stored] = append(texts, f.withSource(f.cells[c.stored-1], text)), true
		} else {
			texts = append(texts, f.newCell(cellType, text, c.position))
		}
	}
	return f.withCells(texts), nil
}

// layout returns the line ending with the indentation of a cell, and one level of
// indentation. Both are empty in a notebook on one line.
func (f *file) layout() (newline, unit string) {
	if unit = textfile.Indent(f.src, f.list.Start); unit == "" {
		return "", ""
	}
	return textfile.Detect(f.src).Newline + unit + unit, unit
}

// encode writes a value as Jupyter does, some levels inside a cell.
func (f *file) encode(value any, level int) string {
	var out bytes.Buffer
	newline, unit := f.layout()
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", unit)
	_ = encoder.Encode(value) // strings and lists of them cannot fail
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", newline+strings.Repeat(unit, level))
}

func (f *file) withSource(c storedCell, text string) string {
	if text == toScript(c.text) {
		return f.src[c.Start:c.End]
	}
	lines := fromScript(text + c.text[len(strings.TrimRight(c.text, "\n")):])
	source := f.encode(lines, 1)
	if f.src[c.source.Start] == '"' {
		source = f.encode(strings.Join(lines, ""), 1)
	}
	return f.src[c.Start:c.source.Start] + source + f.src[c.source.End:c.End]
}

func (f *file) newCell(cellType, text string, position int) string {
	cell := map[string]any{"cell_type": cellType, "metadata": struct{}{}, "source": fromScript(text)}
	if cellType == "code" {
		cell["execution_count"], cell["outputs"] = nil, []string{}
	}
	if f.hasIDs {
		cell["id"] = fmt.Sprintf("%08x", uint32(xxhash.Sum64String(f.src)+uint64(position)))
	}
	return f.encode(cell, 0)
}

func (f *file) withCells(texts []string) string {
	newline, unit := f.layout()
	switch {
	case len(texts) == 0:
		return f.src[:f.list.Start] + "[]" + f.src[f.list.End:]
	case len(f.cells) == 0:
		list := "[" + newline + strings.Join(texts, ","+newline) + strings.TrimSuffix(newline, unit) + "]"
		return f.src[:f.list.Start] + list + f.src[f.list.End:]
	}
	between := "," + newline
	if len(f.cells) > 1 {
		between = f.src[f.cells[0].End:f.cells[1].Start]
	}
	return f.src[:f.cells[0].Start] + strings.Join(texts, between) + f.src[f.cells[len(f.cells)-1].End:]
}
