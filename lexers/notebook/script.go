package notebook

import (
	"fmt"
	"strconv"
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// marker begins the line above each cell of a script.
const marker = "# %%"

// A scriptCell is one cell of a script.
type scriptCell struct {
	position int    // in the script, from 1
	stored   int    // in the stored notebook, from 1; 0 for a new cell
	kind     string // "" for Python; else "markdown", "raw", or "code" of another language
	marker   facts.Span
	source   facts.Span // without the blank lines after it
}

func (c scriptCell) name() string { return "cell " + strconv.Itoa(c.position) }

func (c scriptCell) label() string {
	if c.kind == "" {
		return ""
	}
	return " [" + c.kind + "]"
}

func cellsOf(script string) []scriptCell {
	var cells []scriptCell
	for at := 0; at < len(script); at = textfile.NextLine(script, at) {
		end := textfile.LineEnd(script, at)
		rest, isMarker := strings.CutPrefix(script[at:end], marker)
		switch {
		case isMarker:
			next := textfile.NextLine(script, at)
			c := scriptCell{position: len(cells) + 1, marker: facts.Span{Start: at, End: end}, source: facts.Span{Start: next, End: next}}
			_, _ = fmt.Sscanf(rest, " cell %d", &c.stored)
			for _, kind := range []string{"markdown", "raw", "code"} {
				if strings.Contains(rest, "["+kind+"]") {
					c.kind = kind
				}
			}
			cells = append(cells, c)
		case len(cells) > 0 && strings.TrimSpace(rest) != "":
			cells[len(cells)-1].source.End = end
		}
	}
	return cells
}

// resemblesMarker reports whether a line is a marker but for further number signs.
func resemblesMarker(line string) bool {
	return strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), marker[1:])
}

// toScript returns a cell's source as a script has it. A line that would be taken
// for a marker gains a number sign.
func toScript(source string) string {
	var text strings.Builder
	end := 0
	for line := range strings.Lines(strings.ReplaceAll(source, "\r\n", "\n")) {
		if resemblesMarker(line) {
			text.WriteByte('#')
		}
		if text.WriteString(line); strings.TrimSpace(line) != "" {
			end = len(strings.TrimSuffix(text.String(), "\n"))
		}
	}
	return text.String()[:end]
}

// fromScript returns the lines of a cell's source, as a notebook lists them.
func fromScript(text string) []string {
	lines := []string{}
	for line := range strings.Lines(text) {
		if resemblesMarker(line) {
			line = line[1:]
		}
		lines = append(lines, line)
	}
	return lines
}
