// Package reply turns an answer into the exact bytes that are printed: text
// or JSON, safe for a terminal and within a token budget.
//
// A tool fits its answer with [Budget.Fit], which drops whole items.
// [Budget.Print] then enforces the cap whatever the tool did.
package reply

import (
	"fmt"
	"strconv"
	"strings"

	"code-mcp/internal/tokens"
)

// Status is the exit status of a command.
type Status int

// The exit statuses. Only Failed is an error in MCP.
const (
	Answered Status = iota
	Negative        // no match, findings, or a failed gate
	Failed          // an error or a refused edit
)

// Reply is one answer in both its forms. Only the form that [Budget.JSON]
// selects has to be filled in.
type Reply struct {
	// Text may hold CRLF and control characters: printing makes it safe.
	Text string
	// Data must marshal to a JSON object; printing adds response_tokens.
	// Every null is printed as [], so optional fields need omitempty.
	Data   any
	Status Status
}

// Budget says in which form a reply is printed and how much it may cost.
type Budget struct {
	Tokens int // the hard cap; 0 for none
	JSON   bool
	// Notice is a caveat on the whole answer: the first line of the text, or
	// the JSON field "notice".
	Notice string
}

// Fits reports whether r would be printed whole.
func (b Budget) Fits(r Reply) bool {
	return b.Tokens == 0 || b.holds(b.draft(r))
}

// Cost returns the tokens of r printed whole.
func (b Budget) Cost(r Reply) int {
	return b.draft(r).cost()
}

// Fit returns build(keep) for the largest keep in [0, n] that fits, or
// build(0) if none does. build keeps that many of its n items and says how many
// it left out; see [More]. It is called several times.
func (b Budget) Fit(n int, build func(keep int) Reply) Reply {
	if whole := build(n); n == 0 || b.Fits(whole) {
		return whole
	}
	return build(largest(n-1, func(keep int) bool { return b.Fits(build(keep)) }))
}

// More returns the line that says how many items were left out, such as
// "+12 more references\n", or "" for none. The JSON form of the same fact is
// a field named "omitted".
func More(omitted int, items string) string {
	if omitted == 0 {
		return ""
	}
	return fmt.Sprintf("+%d more %s\n", omitted, items)
}

// Print returns the bytes to print for r. A reply over the budget is cut, and
// says how many tokens it lost.
func (b Budget) Print(r Reply) string {
	whole := b.draft(r)
	switch {
	case b.Tokens == 0 || b.holds(whole):
		return whole.String()
	case b.JSON:
		return b.cutJSON(whole)
	default:
		return b.cutText(b.body(r))
	}
}

// A draft is printable output. If it has a tail, as JSON does, it states its own cost
// between head and tail.
type draft struct{ head, tail string }

func (b Budget) draft(r Reply) draft {
	if b.JSON {
		return jsonDraft(b.object(r))
	}
	return draft{head: b.body(r)}
}

// body returns the text of r, escaped and ending in a newline.
func (b Budget) body(r Reply) string {
	text := Escape(r.Text)
	if b.Notice != "" {
		text = Inline(b.Notice) + "\n" + text
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

func (b Budget) holds(d draft) bool {
	if d.tail == "" {
		return tokens.Fits(d.head, b.Tokens)
	}
	// A cost that fits has no more digits than the budget has.
	return tokens.Fits(d.head+strconv.Itoa(b.Tokens)+d.tail, b.Tokens)
}

// cost counts the draft once although it contains its own count: o200k splits
// digits from their neighbours, and spends one token on every three.
func (d draft) cost() int {
	if d.tail == "" {
		return tokens.Count(d.head)
	}
	rest := tokens.Count(d.head) + tokens.Count(d.tail)
	groups := 1
	for len(strconv.Itoa(rest+groups)) > 3*groups {
		groups++
	}
	return rest + groups
}

func (d draft) String() string {
	if d.tail == "" {
		return d.head
	}
	return d.head + strconv.Itoa(d.cost()) + d.tail
}

// largest returns the largest k in [1, n] for which fits holds, or 0. It
// gallops up from 1, so it never tries much more than twice the answer.
func largest(n int, fits func(k int) bool) int {
	low, high := 0, 1
	for high <= n && fits(high) {
		low, high = high, 2*high
	}
	for high = min(high, n+1); high-low > 1; {
		if middle := (low + high) / 2; fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
