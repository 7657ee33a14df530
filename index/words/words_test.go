package words

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"code-mcp/index/codec"
)

func FuzzAll(f *testing.F) {
	f.Add("a_b $c 9d-é?\xff@[`{/:Zz")
	word := regexp.MustCompile(`[0-9A-Za-z_[:^ascii:]]+`)
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		for at, w := range All(text) {
			got = append(got, text[at:at+len(w)])
		}
		if want := word.FindAllString(text, -1); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func stored(t *testing.T, b *Batch) func(Query) []int {
	var file bytes.Buffer
	out := codec.NewBlockWriter(&file)
	table := b.Write(out)
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return func(q Query) (files []int) {
		if err := table.Find(bytes.NewReader(file.Bytes()), q, func(n int) { files = append(files, n) }); err != nil {
			t.Fatal(err)
		}
		slices.Sort(files)
		return files
	}
}

func TestTableAgreesWithAMap(t *testing.T) {
	random, b, want := rand.New(rand.NewPCG(1, 2)), NewBatch(), map[string][]int{}
	for file := range 200 {
		for range random.IntN(100) {
			word := fmt.Sprint("w", random.IntN(1+random.IntN(4000)))
			b.Mention(word + " " + word)
			want[word] = slices.Compact(append(want[word], file))
		}
		b.EndFile()
	}
	find := stored(t, b)
	for n := range 4000 {
		word := fmt.Sprint("w", n)
		if got := find(Query{Word: word, Role: Mentioned}); !slices.Equal(got, want[word]) {
			t.Fatalf("%s: got %v, want %v", word, got, want[word])
		}
	}
}

func TestRolesAndSpellings(t *testing.T) {
	b := NewBatch()
	b.Mention("readFile(readFile)")
	if uses := b.EndFile(); !slices.Equal(uses, []Use{{Word: 0, Count: 2, Roles: Mentioned}}) {
		t.Errorf("uses %v", uses)
	}
	b.Mention("read_file valid?")
	b.Mark("read_file", Declared)
	b.Mark("valid?", Declared)
	b.EndFile()
	find := stored(t, b)
	for q, want := range map[Query][]int{
		{Word: "readFile", Role: Mentioned}:                    {0},
		{Word: "readFile", Role: Declared}:                     nil,
		{Word: "ReadFile", Role: Mentioned}:                    nil,
		{Word: "ReadFile", Role: Mentioned, AnySpelling: true}: {0, 1},
		{Word: "READFILE", Role: Declared, AnySpelling: true}:  {1},
		{Word: "valid?", Role: Declared}:                       {1},
		{Word: "valid", Role: Declared}:                        nil,
	} {
		if got := find(q); !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", q, got, want)
		}
	}
}
