package tokens

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/dlclark/regexp2/v2"
	"github.com/tiktoken-go/tokenizer/codec"
)

var (
	library = codec.NewO200kBase()
	// libraryErrs matches the text that the library's generated splitter gets wrong.
	libraryErrs = regexp.MustCompile(`\x7f|[\r\n][\t\v\f\x85\pZ]+[\r\n]`)
	// splitter is o200k's expression. The outer group keeps regexp2 from
	// using that generated code.
	splitter = regexp2.MustCompile(`(?:`+strings.Join([]string{
		`[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?`,
		`[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?`,
		`\p{N}{1,3}`, ` ?[^\s\p{L}\p{N}]+[\r\n/]*`, `\s*[\r\n]+`, `\s+(?!\S)`, `\s+`,
	}, "|")+`)`, regexp2.None)
)

// agree checks the pieces of s against the expression, and its count against the library.
func agree(t *testing.T, s string) {
	t.Helper()
	rest := string([]rune(s))
	match, err := splitter.FindStringMatch(rest)
	for ; err == nil && match != nil; match, err = splitter.FindNextMatch(match) {
		piece := rest[:pieceLength(rest)]
		if piece != match.String() {
			t.Fatalf("in %+.200q: piece %+q, want %+q", s, piece, match)
		}
		rest = rest[len(piece):]
	}
	if err != nil || rest != "" {
		t.Fatalf("in %+.200q: %+q is left, %v", s, rest, err)
	}
	got := Count(s)
	if want, err := library.Count(s); err != nil || got != want && !libraryErrs.MatchString(s) {
		t.Fatalf("Count(%+.200q) = %d, the library says %d, %v", s, got, want, err)
	}
	if !Fits(s, got) || got > 1 && Fits(s, got-1) {
		t.Fatalf("Fits(%+.200q) is wrong around %d", s, got)
	}
}

func source(t testing.TB) string {
	files, err := filepath.Glob("../*/*.go")
	if err != nil || len(files) == 0 {
		t.Fatal("no source to count", err)
	}
	var all strings.Builder
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(data)
	}
	return all.String()
}

func TestCountsSourceAsTheLibraryDoes(t *testing.T) { agree(t, source(t)) }

func TestCountsRandomTextAsTheLibraryDoes(t *testing.T) {
	parts := append(strings.Fields("a the A HTTP é É ǅ ʰ 寿 司 \u0301 ा 1 23 ² ٣ ' ' s S ſ t re LL d / . {} // _ 🍣 \ufeff \x00 \x1c \xe9 \xf0\x9f"),
		" ", " ", "  ", "\t", "\n", "\n", "\r\n", "\v", "\u00a0", "\u0085", "\u2028", "\u3000")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30000 {
		var s string
		for range random.IntN(9) {
			s += parts[random.IntN(len(parts))]
		}
		agree(t, s+string(rune(random.IntN(1<<random.IntN(18)))))
	}
}

func TestLongPieces(t *testing.T) {
	for _, unit := range []string{"a", "A", " ", "\n", "=", "寿", " \n", "寿A"} {
		for _, n := range []int{2, 100, 513, 5000} {
			agree(t, "x "+strings.Repeat(unit, n)+"y")
		}
	}
}

func FuzzCount(f *testing.F) {
	f.Add("func (r *Ring) Len() int {\r\n\treturn 1234 // isn't 寿司\n}")
	f.Fuzz(agree)
}

func TestTableHash(t *testing.T) {
	if got := xxhash.Sum64(vocabulary()); got != tableHash {
		t.Errorf("tableHash must be %#x", got)
	}
}

func TestCacheRepairsItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", tableFile)
	want := vocabulary()
	for _, damaged := range [][]byte{nil, want[:1000], bytes.Repeat([]byte{1}, tableSize+9)} {
		if damaged != nil {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got := cachedTable(path)
		if stored, err := readTable(path); err != nil || !bytes.Equal(got, want) || !bytes.Equal(stored, want) {
			t.Errorf("after %d damaged bytes: wrong table, %v", len(damaged), err)
		}
	}
	if got := cachedTable(filepath.Join(path, "unwritable")); !bytes.Equal(got, want) {
		t.Error("wrong table without a cache")
	}
}

func BenchmarkCount(b *testing.B) {
	for name, text := range map[string]string{
		"source":   source(b),
		"one word": strings.Repeat("a", 1_400_000),
		"minified": strings.Repeat("function(a,bX){return a.qz||bX}", 45_000),
	} {
		b.Run(name, func(b *testing.B) {
			vocabulary()
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Count(text)
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	path := filepath.Join(b.TempDir(), tableFile)
	cachedTable(path)
	for b.Loop() {
		cachedTable(path)
	}
}
