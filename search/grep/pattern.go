// Package grep finds every line that matches a text or a pattern.
//
// A [Pattern] knows the literals that any match must hold. The index narrows
// the files by the words in those literals, a search for the literals narrows
// the lines, and only then does the regular expression confirm. Each step may
// let too much through, and none may drop a match.
package grep

import (
	"context"
	"io"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
)

const (
	maxPatternBytes = 2000
	// longLine is the length from which matching one line can be cancelled.
	longLine = 64 << 10
)

// A Pattern matches within single lines, in time linear in the text. It is safe
// for concurrent use.
type Pattern struct {
	re    *regexp.Regexp
	needs needs
	plain string // all of the pattern, if it is only text
}

// Literal returns the pattern that matches text as it stands.
func Literal(text string) (*Pattern, error) { return compile(text, regexp.QuoteMeta(text)) }

// Compile reads an RE2 pattern. The error for a bad one has the parser's message.
func Compile(pattern string) (*Pattern, error) { return compile(pattern, pattern) }

func compile(written, pattern string) (*Pattern, error) {
	if len(written) > maxPatternBytes {
		return nil, fault.New(fault.BadArgument, "the pattern has %d bytes, over the limit of %d", len(written), maxPatternBytes)
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "%w", err)
	}
	if spansLines(tree) {
		return nil, fault.New(fault.BadArgument, "a match cannot span lines: search for one of them, with context")
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "%w", err)
	}
	p := &Pattern{re: re, needs: needsOf(tree)}
	if tree.Op == syntax.OpLiteral && !p.needs.anyCase && !slices.Contains(tree.Rune, utf8.RuneError) {
		p.plain = string(tree.Rune)
	}
	return p, nil
}

// MatchesEveryLine reports whether the pattern is content with nothing, as `a||b` is.
func (p *Pattern) MatchesEveryLine() bool { return p.re.MatchString("") && p.re.MatchString("\x00") }

// A Line is one line of a text.
type Line struct {
	Number int
	Text   string // without its ending
	Column int    // the offset in Text of its first match
}

// Lines yields the lines of text that match. It stops early once ctx has ended.
func (p *Pattern) Lines(ctx context.Context, text string) iter.Seq[Line] {
	text = strings.TrimPrefix(text, textfile.BOM)
	return func(yield func(Line) bool) {
		next := p.needs.finder(text)
		number, counted := 1, 0
		for from := 0; from < len(text) && ctx.Err() == nil; {
			at := next(from)
			if at == len(text) {
				return
			}
			start := from + strings.LastIndexByte(text[from:at], '\n') + 1
			from = textfile.NextLine(text, at)
			line := strings.TrimSuffix(strings.TrimSuffix(text[start:from], "\n"), "\r")
			column := p.find(ctx, line)
			if column < 0 {
				continue
			}
			number, counted = number+strings.Count(text[counted:start], "\n"), start
			if !yield(Line{number, line, column}) {
				return
			}
		}
	}
}

// find returns the offset of the first match in a line, or -1.
func (p *Pattern) find(ctx context.Context, line string) int {
	var found []int
	switch {
	case p.plain != "":
		return strings.Index(line, p.plain)
	case !p.needs.metBy(line):
	case len(line) < longLine:
		found = p.re.FindStringIndex(line)
	default:
		found = p.re.FindReaderIndex(cancellable{ctx, strings.NewReader(line)})
	}
	if found == nil {
		return -1
	}
	return found[0]
}

// cancellable is text that ends when its context does.
type cancellable struct {
	ctx  context.Context
	text io.RuneReader
}

func (c cancellable) ReadRune() (char rune, size int, err error) {
	if err := c.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return c.text.ReadRune()
}
