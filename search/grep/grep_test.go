package grep

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
	"code-mcp/internal/textfile"
)

// plainly matches every line, with no narrowing.
func plainly(pattern, text string) (numbers []int) {
	re, number := regexp.MustCompile(pattern), 0
	for line := range strings.Lines(strings.TrimPrefix(text, textfile.BOM)) {
		if number++; re.MatchString(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func numbersOf(ctx context.Context, p *Pattern, text string) (numbers []int) {
	for line := range p.Lines(ctx, text) {
		numbers = append(numbers, line.Number)
	}
	return numbers
}

func FuzzLines(f *testing.F) {
	f.Add(`(?i)task$`, "a\r\nTA\u017f\u212a\r\n")
	f.Add(`^(get|put)\w+Item`, textfile.BOM+"getOneItem\n\nputItem\nput_Item")
	f.Add(`^$|\x{FFFD}b`, "\n\xffb\n\n")
	f.Add(`(?i)ÉTÉ x{0,2}`, "été \n")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		p, err := Compile(pattern)
		if err != nil {
			return
		}
		if got, want := numbersOf(t.Context(), p, text), plainly(pattern, text); !slices.Equal(got, want) {
			t.Errorf("%q in %q: got lines %v, want %v", pattern, text, got, want)
		}
	})
}

func search(t *testing.T, snapshot *index.Snapshot, pattern string) map[string]string {
	t.Helper()
	p, err := Compile(pattern)
	if err != nil {
		t.Fatal(err)
	}
	counts, err := p.Search(t.Context(), snapshot, func(*index.File) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, c := range counts {
		found[c.File.Path] = fmt.Sprint(c.Lines, c.Skipped)
	}
	return found
}

func indexed(t *testing.T, files map[string]string) *index.Snapshot {
	t.Helper()
	root := testrepo.New(t, "")
	for name, text := range files {
		testrepo.Write(t, root, name, text)
	}
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := repo.Refresh(t.Context(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snapshot.Close)
	return snapshot
}

func TestNarrowingLosesNoLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	piece := func() string {
		return pick("task", "Task", "TA\u017f\u212a", "read", "READ", "file", "été", "Été", "404", "zip", "_", " ", "-", "::")
	}
	files := map[string]string{}
	for i := range 80 {
		text := ""
		for range 3 {
			text += piece() + piece() + piece() + pick("\n", "\r\n")
		}
		// Repeats make the files dearer than their words, so that the index is asked.
		files[fmt.Sprintf("%d.txt", i)] = strings.Repeat(text, 20)
	}
	snapshot, narrowed := indexed(t, files), 0
	for range 300 {
		pattern := pick("", "", "(?i)", "^")
		for range 1 + random.IntN(2) {
			a, b := piece(), piece()
			pattern += pick(a, a+b, "("+a+"|"+b+")", "("+a+")?", "("+a+"){0,1}"+b, "(?i:"+a+")", a+"|", `\b`+a, a+".*", "[a-z]"+a, a+"$")
		}
		want := map[string]string{}
		for name, text := range files {
			if lines := plainly(pattern, text); lines != nil {
				want[name] = fmt.Sprint(len(lines))
			}
		}
		if got := search(t, snapshot, pattern); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%q: got %v, want %v", pattern, got, want)
		}
		if p, _ := Compile(pattern); len(snapshot.MayHold(p.needs.fragments())) < len(files) {
			narrowed++
		}
	}
	if narrowed < 50 {
		t.Errorf("the index narrowed only %d patterns", narrowed)
	}
}

func TestTextThatTheIndexSkipsIsSearched(t *testing.T) {
	filler := strings.Repeat("filler line\n", index.MaxFileSize/10)
	snapshot := indexed(t, map[string]string{
		"large.sql":  filler + "café\n",
		"large.bin":  "\x00\x01" + filler + "café\n",
		"app.min.js": "f('café')",
		"wide.txt":   "\xff\xfec\x00a\x00f\x00\xe9\x00",
		"latin.txt":  "caf\xe9\n",
		"image.png":  "\x00\x01café",
		"other.txt":  "cafe\n",
	})
	const want = "map[app.min.js:1 image.png:0binary large.bin:0binary large.sql:1 latin.txt:1 wide.txt:1]"
	if got := fmt.Sprint(search(t, snapshot, "café")); got != want {
		t.Errorf("got %s", got)
	}
}

func TestALargeFileIsCountedInPieces(t *testing.T) {
	const lines = index.MaxFileSize / 2
	many := strings.Repeat("café\r\n", lines)
	found := search(t, indexed(t, map[string]string{"plain.log": many + "café", "late.log": many + "\xff\n"}), "^caf")
	if got, want := fmt.Sprint(found), fmt.Sprintf("map[late.log:%d plain.log:%d]", lines, lines+1); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		"a(b":                     "missing closing )",
		`(a)\1`:                   "invalid escape sequence",
		"(a{1000}){1000}":         "invalid repeat count",
		`a\nb`:                    "cannot span lines",
		strings.Repeat("a", 2001): "over the limit of 2000",
	} {
		if _, err := Compile(pattern); fault.Code(err) != fault.BadArgument || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", pattern, err, want)
		}
	}
}

func TestCancelledSearchIsAnError(t *testing.T) {
	snapshot := indexed(t, map[string]string{"a.txt": "a\n"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := Compile("a+b?")
	if _, err := p.Search(ctx, snapshot, func(*index.File) bool { return true }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	line := strings.Repeat("x", longLine) + "a"
	if p.find(t.Context(), line) < 0 || p.find(ctx, line) >= 0 {
		t.Error("a long line must match, unless the search is cancelled")
	}
}
