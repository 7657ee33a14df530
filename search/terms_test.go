package search

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParts(t *testing.T) {
	for text, want := range map[string]string{
		"parseConfig":     "parse Config",
		"HTTPServer2":     "HTTP Server 2",
		"userIDs":         "user IDs",
		"__MAX_SIZE__":    "MAX SIZE",
		"src/a-b.test.ts": "src a b test ts",
		"ÜberGröße":       "Über Größe",
		"调用foo，总价格":       "调用 foo 总价 价格",
		"价":               "价",
	} {
		if got := strings.Join(slices.Collect(parts(text, false)), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestEveryFormStartsWithItsRoot(t *testing.T) {
	for _, forms := range [][]string{
		{"copy", "copies", "copied"}, {"cache", "caching", "Caches"}, {"run", "running"}, {"retry", "RETRIES"}, {"class", "classes"},
	} {
		term := termOf(forms[0])
		for _, form := range forms {
			if termOf(form) != term || !strings.HasPrefix(strings.ToLower(form), rootOf(term)) {
				t.Errorf("%s has the term %s, and %s has %s", forms[0], term, form, termOf(form))
			}
		}
	}
}

func TestDistance(t *testing.T) {
	r := ruler{word: []byte("config"), limit: 2}
	for name, want := range map[string]int{"config": 0, "cnofig": 1, "confg": 1, "configs": 1, "kanfig": 2, "figcon": 3, "": 3} {
		if got := r.distance([]byte(name)); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}

func FuzzTerms(f *testing.F) {
	f.Add("@AZ[`az{ HTTPServer İx 总价格 \xff\xc3 ÄÖ")
	f.Fuzz(func(t *testing.T, text string) {
		for part := range parts(text, true) {
			if !utf8.ValidString(part) || termOf(part) == "" {
				t.Fatalf("the part %q", part)
			}
		}
	})
}
