package locate

import (
	"slices"
	"testing"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// awkward has the names that the rules of other languages give rise to.
func awkward() *facts.File {
	return &facts.File{Package: "java.util", Symbols: []facts.Symbol{
		0:  {Name: "geo.Mesh", Kind: facts.Class},
		1:  {Name: "geo.Mesh.Mesh", Kind: facts.Constructor},
		2:  {Name: "geo.Mesh.~Mesh", Kind: facts.Method},
		3:  {Name: "geo.Mesh.operator<<", Kind: facts.Method},
		4:  {Name: "geo.Mesh.operator()", Kind: facts.Method},
		5:  {Name: "geo.Mesh.bake", Kind: facts.Method, Flags: facts.Prototype},
		6:  {Name: "Mesh.bake", Kind: facts.Method},
		7:  {Name: "User.valid?", Kind: facts.Method},
		8:  {Name: "User.name=", Kind: facts.Method},
		9:  {Name: "User.name", Kind: facts.Method},
		10: {Name: "User.@cache", Kind: facts.Field},
		11: {Name: "User.#secret", Kind: facts.Field},
		12: {Name: "Lease", Kind: facts.Module, Flags: facts.Reopens},
		13: {Name: "Lease", Kind: facts.Struct},
		14: {Name: "Bin.put", Kind: facts.Method},
		15: {Name: "Bin.put", Kind: facts.Method},
		16: {Name: "name", Kind: facts.Function},
		17: {Name: "404", Kind: facts.Function},
		18: {Name: "icon@2", Kind: facts.Function},
		19: {Name: "Other.bake", Kind: facts.Method, Flags: facts.Prototype},
		20: {Name: "geo.Mesh.operator/", Kind: facts.Method},
	}}
}

func indexesOf(t *testing.T, file *facts.File, selector string) []int {
	t.Helper()
	found, err := named(index.NewSource("src/shapes.txt", ""), file, selector)
	if err != nil {
		t.Errorf("%s: %v", selector, err)
	}
	var indexes []int
	for _, c := range found {
		indexes = append(indexes, c.index)
	}
	return indexes
}

func TestNamesFollowEachLanguagesHabits(t *testing.T) {
	for selector, want := range map[string][]int{
		"Mesh": {0}, "Mesh.Mesh": {1}, "geo::Mesh::Mesh": {1}, "::geo::Mesh": {0}, `\geo\Mesh`: {0},
		"~Mesh": {2}, "Mesh::operator<<": {3}, "operator()": {4}, "Mesh::operator/": {20},
		"bake": {6, 19}, "geo.Mesh.bake": {5}, "bake@1": {5},
		"User#valid?": {7}, "name=": {8}, "User#name": {9}, "name": {16}, "User.name()": {9},
		"@cache": {10}, "User#secret": {11}, "User.#secret": {11}, "#secret": {11},
		"Lease": {13}, "Lease@1": {12}, "Bin.put": {14, 15}, "put@2": {15}, "(*Bin).put@1": {14},
		"java.util.Lease": {13}, "util.Bin.put": {14, 15}, "shapes.Lease": {13}, "crate::shapes::Lease": {13},
	} {
		if got := indexesOf(t, awkward(), selector); !slices.Equal(got, want) {
			t.Errorf("%s names %v, want %v", selector, got, want)
		}
	}
}

func TestEverySymbolHasANameOfItsOwn(t *testing.T) {
	file := awkward()
	for i := range file.Symbols {
		name := Name(file, i)
		if _, _, isLines := parseLines(name); isLines {
			t.Errorf("%s reads as a line", name)
		}
		if got := indexesOf(t, file, name); !slices.Equal(got, []int{i}) {
			t.Errorf("%s names %v, want %d", name, got, i)
		}
	}
}

func FuzzIn(f *testing.F) {
	for _, seed := range []string{"f", "T.m@2", "1-2", "2:5", "9-", "(*T).m", "T#", "@", "::", "99999999999999999999"} {
		f.Add(seed)
	}
	source := index.NewSource("a.go", "package a\n\ntype T struct{ x, y int }\n\nfunc (T) m() {}\nfunc f() {}")
	f.Fuzz(func(t *testing.T, selector string) {
		missingPath(selector)
		matches, err := In(source, selector)
		if (err == nil) == (len(matches) == 0) {
			t.Fatalf("%d matches and the error %v", len(matches), err)
		}
		for _, match := range matches {
			if span := match.Span(); span.Start < 0 || span.End < span.Start || span.End > len(source.Text) {
				t.Errorf("span %v", span)
			}
		}
	})
}
