package locate

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// maxListed bounds the matches that an error spells out.
const maxListed = 20

// One returns the only match, or an error that lists a target for each.
func One(text string, matches []Match) (Match, error) {
	if len(matches) == 1 {
		return matches[0], nil
	}
	list, _ := List(text, matches, maxListed)
	return Match{}, fault.New(fault.Ambiguous, "%s", strings.TrimSuffix(list, "\n"))
}

// A Choice is one match of an ambiguous name, as JSON lists it.
type Choice struct {
	Target string `json:"target"`
	Line   int    `json:"line"`
}

// List describes the first matches of an ambiguous name, as text and as data.
func List(text string, matches []Match, keep int) (string, []Choice) {
	var list strings.Builder
	var choices []Choice
	fmt.Fprintf(&list, "%s has %d matches:\n", reply.Inline(text), len(matches))
	for _, match := range matches[:min(len(matches), keep)] {
		choice := Choice{match.String(), match.StartLine}
		list.WriteString(reply.Inline(choice.Target))
		if symbol := match.Symbol(); symbol != nil {
			choice.Line = symbol.Line
			list.WriteString("  " + Signature(match.Source, symbol, 100))
		}
		list.WriteByte('\n')
		choices = append(choices, choice)
	}
	return list.String() + reply.More(len(matches)-len(choices), "matches"), choices
}

// ListReply is the answer for a name whose matches do not all fit the budget.
func ListReply(text string, matches []Match, budget reply.Budget) reply.Reply {
	type listing struct {
		Matches []Choice `json:"matches"`
		Omitted int      `json:"omitted,omitempty"`
	}
	return budget.Fit(len(matches), func(keep int) reply.Reply {
		list, choices := List(text, matches, keep)
		return reply.Reply{Text: list, Data: listing{choices, len(matches) - keep}}
	})
}

// Signature returns a symbol's head as one line of about width bytes at most.
// It always holds the symbol's name.
func Signature(source *index.Source, symbol *facts.Symbol, width int) string {
	signature := Clip(Decode(source, symbol.Signature(source.Text)), width)
	if name := Decode(source, symbol.ShortName()); symbol.Has(facts.Item) || !strings.Contains(signature, name) {
		return strings.TrimSpace(name + " " + signature)
	}
	return signature
}

// Decode returns part of a file as UTF-8, to be read and not written back.
func Decode(source *index.Source, part string) string {
	if utf8.ValidString(part) {
		return part
	}
	return textfile.Detect(source.Text).Decode(part)
}

// Clip shortens UTF-8 text to about width bytes, and marks the cut.
func Clip(text string, width int) string {
	if len(text) <= width+len("…") {
		return text
	}
	for width > 0 && !utf8.RuneStart(text[width]) {
		width--
	}
	return strings.TrimRight(text[:width], " ") + "…"
}

// LineText returns the line that holds offset, without its indentation. Of a
// line longer than width it keeps the part around offset.
func LineText(source *index.Source, offset, width int) string {
	text := source.Text
	offset = min(offset, len(text))
	start := textfile.LineStart(text, offset) + len(textfile.Indent(text, offset))
	end := max(start, textfile.LineEnd(text, offset))
	lead := ""
	if end-start > width && offset-start > width/2 {
		start, lead = min(offset-width/4, end-width), "…"
		for start < offset && !utf8.RuneStart(text[start]) {
			start++
		}
	}
	return lead + Clip(strings.Join(strings.Fields(Decode(source, text[start:end])), " "), width)
}

// LineRange writes lines as a target has them: "10-40", or "10" for one.
func LineRange(first, last int) string {
	if first == last {
		return fmt.Sprint(first)
	}
	return fmt.Sprintf("%d-%d", first, last)
}

// Some joins the first names with spaces, and counts the others: "a b +3".
func Some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s +%d", strings.Join(names[:limit], " "), len(names)-limit)
	}
	return strings.Join(names, " ")
}
