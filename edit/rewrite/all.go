package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

// A Replacement says what to put in the place of every match of something.
type Replacement struct {
	old, text string
	// pattern is nil if old is literal text.
	pattern *regexp.Regexp
}

// Literally returns the replacement of every occurrence of old. Both are UTF-8.
func Literally(old, text string) Replacement { return Replacement{old: old, text: text} }

// groupReference is $1, ${1}, ${name}, or $$ for a dollar. Any other dollar is text,
// as in $this.
var groupReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\$|\d+|\{\w+\})`) })

// ByPattern returns the replacement of every match of an RE2 pattern, in which ^
// and $ are the ends of a line.
func ByPattern(old, text string) (Replacement, error) {
	if _, err := regexp.Compile(old); err != nil { // so that the message quotes only what was sent
		return Replacement{}, fault.New(fault.BadArgument, "%w", err)
	}
	r := Replacement{old: old, text: text, pattern: regexp.MustCompile("(?m)" + old)}
	references := groupReference().FindAllString(text, -1)
	for _, reference := range references {
		if n := r.groupOf(reference); n > r.pattern.NumSubexp() {
			return r, fault.New(fault.BadArgument, "the pattern has no group %d; write $$ for a dollar", n)
		}
	}
	if len(references) == 0 && r.pattern.NumSubexp() > 0 && strings.Contains(text, `\1`) {
		return r, fault.New(fault.BadArgument, `write $1 for a group, not \1`)
	}
	return r, nil
}

// groupOf returns the number of the group that a reference means, or -1.
func (r Replacement) groupOf(reference string) int {
	name := strings.Trim(reference, "${}")
	if n, err := strconv.Atoi(name); err == nil {
		return n
	}
	return r.pattern.SubexpIndex(name)
}

// matches returns, for each match in text, its offsets and those of its groups.
func (r Replacement) matches(text string) (found [][]int) {
	if r.pattern != nil {
		// No line starts after the final line ending.
		return slices.DeleteFunc(r.pattern.FindAllStringSubmatchIndex(text, -1), func(match []int) bool {
			return match[0] == len(text) && strings.HasSuffix("\n"+text, "\n")
		})
	}
	end := 0
	for _, at := range Occurrences(text, r.old) {
		if at >= end {
			end = at + len(r.old)
			found = append(found, []int{at, end})
		}
	}
	return found
}

// Matches reports whether there is anything to replace in a document.
func (r Replacement) Matches(d *Document) bool {
	text, _ := d.readable(d.whole())
	return len(r.matches(text)) > 0
}

func (r Replacement) expand(text string, match []int) string {
	if r.pattern == nil {
		return r.text
	}
	return groupReference().ReplaceAllStringFunc(r.text, func(reference string) string {
		switch n := r.groupOf(reference); {
		case reference == "$$":
			return "$"
		case n < 0:
			return reference
		case match[2*n] < 0:
			return ""
		default:
			return text[match[2*n]:match[2*n+1]]
		}
	})
}

// ReplaceAll makes a replacement throughout a span, with one splice for each
// match. what names that span for the caller.
func (d *Document) ReplaceAll(within span, r Replacement, what string) (*Change, error) {
	text, offset := d.readable(within)
	var splices []Splice
	var notes []string
	size := len(d.Text)
	for _, match := range r.matches(text) {
		at, old := span{Start: offset(match[0]), End: offset(match[1])}, text[match[0]:match[1]]
		if at.Empty() && at.Start != d.LineStart(at.Start) && at.Start != d.LineEnd(at.Start) {
			return nil, refuse("the pattern matches empty text in the middle of line %d of %s", d.LineAt(at.Start), d.Path)
		}
		stored, err := d.Format.Encode(r.expand(text, match))
		if err != nil {
			return nil, refuse("%s: %w", d.Path, err)
		}
		if indented := d.indentLaterLines(at, old, stored); indented != stored {
			stored, notes = indented, []string{indentedNote}
		}
		if size += len(stored) - len(old); size > 2*index.MaxFileSize {
			return nil, refuse("%s would be over the limit of %d bytes", d.Path, index.MaxFileSize)
		}
		splices = append(splices, d.rewrite(at, stored))
	}
	if len(splices) == 0 {
		return nil, notIn(text, r.old, what)
	}
	c := d.Apply(splices...)
	c.Focus, c.Notes = History{c}.Span(span{Start: splices[0].Start, End: splices[len(splices)-1].End}), notes
	return c, nil
}

// indentLaterLines moves text of several lines that was written for column 0 to
// the indentation of the line whose part it replaces.
func (d *Document) indentLaterLines(at span, old, text string) string {
	if d.Language == nil || at.Empty() || hasIndentation(old) || !strings.Contains(text, "\n") {
		return text
	}
	if f, indent := d.fragment(at, text), d.IndentAt(at.Start); f.isAtColumnZero(indent) {
		return f.shifted("", indent)
	}
	return text
}

// SplitsWord reports whether a span is only a part of a word.
func (d *Document) SplitsWord(s span) bool {
	return !s.Empty() && !IsWordAt(d.Text, s.Start, d.Bytes(s))
}
