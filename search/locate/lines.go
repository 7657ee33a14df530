package locate

import (
	"strconv"

	"code-mcp/index"
	"code-mcp/internal/textfile"
)

// Line returns one line of a file as UTF-8, without its ending.
func Line(source *index.Source, lines *textfile.Lines, number int) string {
	return Decode(source, source.Text[lines.Start(number):lines.End(number)])
}

// Numbered puts a number before a line. The tab keeps the line's own
// indentation apart, so that it can be copied into an edit.
func Numbered(number int, line string) string {
	if line == "" {
		return strconv.Itoa(number)
	}
	return strconv.Itoa(number) + "\t" + line
}
