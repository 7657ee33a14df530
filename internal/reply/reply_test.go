package reply

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"code-mcp/internal/tokens"
)

type listing struct {
	Items   []string `json:"items"`
	Diff    string   `json:"diff,omitempty"`
	Omitted int      `json:"omitted,omitempty"`
}

type printed struct {
	listing
	Notice         string
	Cut            int
	Error          struct{ Code, Message string }
	ResponseTokens int `json:"response_tokens"`
}

func list(n, keep int) Reply {
	var items []string
	for i := range keep {
		items = append(items, fmt.Sprintf("src/寿司.go:%d func Item%d()", i, i))
	}
	text := strings.Join(items, "\n") + "\n" + More(n-keep, "items")
	return Reply{Text: text, Data: listing{Items: items, Omitted: n - keep}}
}

// decode checks that out is one object that states its own cost.
func decode(t *testing.T, out string) printed {
	t.Helper()
	var got printed
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatalf("%v in %s", err, out)
	}
	if want := tokens.Count(out); got.ResponseTokens != want {
		t.Fatalf("response_tokens is %d, want %d in %s", got.ResponseTokens, want, out)
	}
	return got
}

func TestRepliesStateTheirOwnCost(t *testing.T) {
	// The costs pass 999, where the number itself grows by a token.
	for words := 980; words < 1005; words++ {
		text := strings.Repeat(" a", words)
		r, budget := Reply{Data: listing{Diff: text}}, Budget{JSON: true}
		out := budget.Print(r)
		if decode(t, out); budget.Cost(r) != tokens.Count(out) {
			t.Fatalf("%d words are said to cost %d, and cost %d", words, budget.Cost(r), tokens.Count(out))
		}
	}
}

func TestFitKeepsAsManyItemsAsFit(t *testing.T) {
	const n = 40
	for _, limit := range []int{30, 100, 333, 5000} {
		b := Budget{Tokens: limit, JSON: true, Notice: "partial"}
		got := decode(t, b.Print(b.Fit(n, func(keep int) Reply { return list(n, keep) })))
		kept := len(got.Items)
		if got.Cut != 0 || got.Notice != "partial" || kept+got.Omitted != n || got.ResponseTokens > limit {
			t.Errorf("budget %d: %+v", limit, got)
		}
		if kept < n && b.Fits(list(n, kept+1)) {
			t.Errorf("budget %d has room for more than %d items", limit, kept)
		}
	}
}

func TestPrintEnforcesEveryBudget(t *testing.T) {
	long := strings.Repeat("寿司 word ", 200)
	replies := []Reply{list(50, 50), {Text: long, Data: listing{Diff: strings.Repeat("+ line\n", 200)}}}
	for _, r := range replies {
		for limit := 1; limit < 80; limit++ {
			out := Budget{Tokens: limit}.Print(r)
			if tokens.Count(out) > limit || !utf8.ValidString(out) || limit > 8 && !strings.HasSuffix(out, " more tokens]\n") {
				t.Fatalf("budget %d: %q", limit, out)
			}
			got := decode(t, Budget{Tokens: limit, JSON: true}.Print(r))
			if got.Cut == 0 || got.ResponseTokens > max(limit, 10) || limit > 50 && len(got.Items)+len(got.Diff) == 0 {
				t.Fatalf("budget %d: %+v", limit, got)
			}
		}
	}
}

func TestLongErrorKeepsItsCodeAndStart(t *testing.T) {
	message := "Do is ambiguous:\n" + list(200, 200).Text
	const smallestObject = 20
	for limit := 1; limit < 80; limit++ {
		text := Budget{Tokens: limit}.PrintError("ambiguous", message)
		if tokens.Count(text) > limit || limit > 6 && !strings.HasPrefix(text, "Do is ambiguous") || limit >= roomyError && !strings.Contains(text, "[cut: ") {
			t.Errorf("budget %d: %q", limit, text)
		}
		got := decode(t, Budget{Tokens: limit, JSON: true}.PrintError("ambiguous", message))
		if got.Error.Code != "ambiguous" || got.ResponseTokens > max(limit, smallestObject) || limit > 25 && !strings.HasPrefix(got.Error.Message, "Do is ambiguous") {
			t.Errorf("budget %d: %+v", limit, got)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\r\nc\n":       "a\tb\nc\n",
		"\x1b[2Jx\ry\x7f":   `\x1b[2Jx\x0dy\x7f`,
		"\u009b\xe9\ufffd寿": `\u009b\xe9` + "\ufffd寿",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
	if got := Inline("a\nb"); got != `a\x0ab` {
		t.Errorf("Inline kept a newline: %q", got)
	}
}

func TestJSONIsFaithfulAndHoldsNoNull(t *testing.T) {
	const text = "\":null\\\r\n\x1b\x7f\u009b<&>"
	out := Budget{JSON: true}.Print(Reply{Data: listing{Diff: text}})
	got := decode(t, out)
	if got.Diff != text || got.Items == nil || strings.ContainsFunc(strings.TrimSuffix(out, "\n"), unicode.IsControl) {
		t.Errorf("%q", out)
	}
}
