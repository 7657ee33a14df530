package textfile

import (
	"sort"
	"strings"
)

// Lines converts between the offsets and the line numbers of one text. Lines
// count from 1 and end at "\n"; a byte order mark is not part of the first.
type Lines struct {
	src    string
	starts []int
}

// NewLines indexes the lines of src.
func NewLines(src string) *Lines {
	starts := make([]int, 0, strings.Count(src, "\n")+1)
	for at := LineStart(src, 0); at < len(src); at = NextLine(src, at) {
		starts = append(starts, at)
	}
	return &Lines{src, starts}
}

// Count is the number of lines. A final line ending does not start another.
func (l *Lines) Count() int { return len(l.starts) }

// At returns the number of the line that holds offset.
func (l *Lines) At(offset int) int { return max(1, sort.SearchInts(l.starts, offset+1)) }

// Start returns the offset of a line's first byte, or the length of the text
// for a line past the last.
func (l *Lines) Start(line int) int {
	if line > len(l.starts) {
		return len(l.src)
	}
	return l.starts[max(line, 1)-1]
}

// End returns the offset of a line's ending, "\n" or "\r\n".
func (l *Lines) End(line int) int { return LineEnd(l.src, l.Start(line)) }

// LineAt returns the number of the line that holds offset, without an index.
func LineAt(src string, offset int) int { return 1 + strings.Count(src[:offset], "\n") }

// LineStart returns the offset of the first byte of the line that holds offset.
func LineStart(src string, offset int) int {
	start := strings.LastIndexByte(src[:offset], '\n') + 1
	if start == 0 && strings.HasPrefix(src, BOM) {
		return len(BOM)
	}
	return start
}

// LineEnd returns the offset of the ending of the line that holds offset.
func LineEnd(src string, offset int) int {
	end := NextLine(src, offset)
	if end > offset && src[end-1] == '\n' {
		end--
		if end > offset && src[end-1] == '\r' {
			end--
		}
	}
	return end
}

// NextLine returns the offset after the ending of the line that holds offset.
func NextLine(src string, offset int) int {
	if n := strings.IndexByte(src[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(src)
}

// Indent returns the spaces and tabs that start the line that holds offset.
func Indent(src string, offset int) string {
	line := src[LineStart(src, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
