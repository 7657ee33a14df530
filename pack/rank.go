package pack

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// A ranking orders files and symbols by how widely they seem to be used. It
// only counts the words in the index: binding every name would cost a map as
// much as an impact of the whole tree.
type ranking struct {
	snapshot *index.Snapshot
	// namesakes counts the modules that go by each name.
	namesakes map[string]int
	siblings  map[string]int
	ranked    map[*index.File][]rankedSymbol
}

type rankedSymbol struct {
	*facts.Symbol
	uses float64
	// minor marks what is private, or a value that no other file seems to want.
	minor bool
}

func newRanking(snapshot *index.Snapshot) *ranking {
	r := &ranking{snapshot: snapshot, namesakes: map[string]int{}, siblings: map[string]int{}, ranked: map[*index.File][]rankedSymbol{}}
	for _, file := range snapshot.Files() {
		if file.Language == "" {
			continue
		}
		folder := path.Dir(file.Path)
		if r.siblings[folder]++; r.siblings[folder] == 1 {
			r.namesakes[path.Base(folder)+"/"]++
		}
		r.namesakes[stem(file.Path)]++
	}
	return r
}

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// isMain reports whether a file is the project's own source, and no test.
func isMain(file *index.File) bool {
	return file.IsProgram() && file.Skipped == "" && !file.Test && !file.Generated
}

// isAside reports whether a file lies beside what a project is about: hidden,
// or in a folder that by custom holds samples, documents or others' code. Only the
// folders below top count, and not those that spell a package: com.example.demo.
func isAside(f *index.File, top string) bool {
	file := strings.TrimPrefix(f.Path, top+"/")
	folder := path.Dir(file)
	if above, isSpelt := strings.CutSuffix(path.Dir(f.Path), strings.ReplaceAll(f.Package, ".", "/")); isSpelt && strings.Contains(f.Package, ".") {
		folder = folder[:max(0, len(folder)-len(path.Dir(f.Path))+len(above))]
	}
	for part := range strings.SplitSeq(folder, "/") {
		switch strings.ToLower(part) {
		case "doc", "docs", "example", "examples", "samples", "demo", "demos", "benchmarks", "benches", "vendor", "third_party", "testdata", "fixtures", "testing",
			"migrations", "migrate", "alembic":
			return true
		}
	}
	return strings.Contains("/"+file, "/.")
}

// importers estimates how many files import this one, by its own name or, if
// it is part of a package, by its folder's.
func (r *ranking) importers(file *index.File) float64 {
	share := func(name, key string) float64 {
		if name == "" || name == "." {
			return 0
		}
		return float64(len(r.snapshot.Importing(name))) / float64(max(r.namesakes[key], 1))
	}
	folder := path.Dir(file.Path)
	byFolder := share(path.Base(folder), path.Base(folder)+"/") / float64(max(r.siblings[folder], 1))
	return max(share(stem(file.Path), stem(file.Path)), byFolder)
}

// files returns at most limit source files, the most used first, and the rest:
// tests, then generated files and other text.
func (r *ranking) files(all []*index.File, limit int) (main, others []*index.File) {
	scores := map[*index.File]float64{}
	for _, file := range all {
		if isMain(file) {
			main = append(main, file)
			scores[file] = math.Log1p(r.importers(file)) + math.Log1p(float64(min(file.Symbols, 100)))/2
		} else {
			others = append(others, file)
		}
	}
	byScore := func(a, b *index.File) int { return cmp.Compare(scores[b], scores[a]) }
	slices.SortStableFunc(main, byScore)
	// Only the files that may be listed are worth decoding.
	main = main[:min(len(main), limit)]
	for _, file := range main {
		uses := 0.0
		for _, symbol := range r.symbols(file)[:min(len(r.symbols(file)), fewNames)] {
			uses += symbol.uses
		}
		scores[file] += math.Log1p(uses)
	}
	slices.SortStableFunc(main, byScore)
	slices.SortStableFunc(others, func(a, b *index.File) int {
		return cmp.Or(when(!a.Test, 1)-when(!b.Test, 1), strings.Count(a.Path, "/")-strings.Count(b.Path, "/"))
	})
	return main, others
}

// symbols returns the names that say what a file offers, the most used first.
func (r *ranking) symbols(file *index.File) []rankedSymbol {
	if known, ok := r.ranked[file]; ok {
		return known
	}
	all := r.snapshot.Facts(file).Symbols
	// A namespace, or the class that the file is named for, is seen through.
	open := make([]bool, len(all))
	var ranked []rankedSymbol
	for i := range all {
		symbol := &all[i]
		isEnclosed := symbol.Parent >= 0 && !open[symbol.Parent]
		isInlineTest := symbol.Has(facts.Test) && !file.Test
		if isEnclosed || isInlineTest || symbol.Kind.IsTitle() || symbol.Kind == facts.Field || symbol.Kind == facts.Constructor {
			continue
		}
		hasMembers := i+1 < len(all) && all[i+1].Parent == i
		isNamesake := symbol.Kind.IsType() && isNamedFor(file, symbol)
		isWrapper := symbol.Kind == facts.Module || isNamesake
		open[i] = hasMembers && isWrapper
		if !open[i] && !symbol.Has(facts.Reopens) {
			ranked = append(ranked, rankedSymbol{symbol, r.uses(file, symbol), r.isMinor(symbol)})
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedSymbol) int {
		return cmp.Or(when(a.minor, 1)-when(b.minor, 1), cmp.Compare(b.uses, a.uses))
	})
	r.ranked[file] = ranked
	return ranked
}

// isNamedFor knows ModNote.java and mod_note.rb, but not a module that only shares a plain word with one of its types.
func isNamedFor(file *index.File, symbol *facts.Symbol) bool {
	if symbol.ShortName() == stem(file.Path) {
		return true
	}
	isCustom := lexers.Named(file.Language).Conventions.Files.NamedAfter != nil
	return isCustom && strings.EqualFold(symbol.ShortName(), strings.ReplaceAll(stem(file.Path), "_", ""))
}

func (r *ranking) isMinor(symbol *facts.Symbol) bool {
	name := symbol.ShortName()
	isTypeVariable := len(name) == 1 && name == strings.ToUpper(name)
	return !symbol.Has(facts.Exported) || isValue(symbol) && (isTypeVariable || r.snapshot.MentionCount(name) <= len(r.snapshot.Declaring(name)))
}

// uses estimates how many files use a symbol. A name that is also an everyday
// word, or that of a member, is mentioned far more often than it is meant.
func (r *ranking) uses(file *index.File, symbol *facts.Symbol) float64 {
	name := symbol.ShortName()
	uses := float64(r.snapshot.MentionCount(name)) / float64(max(len(r.snapshot.Declaring(name)), 1))
	if strings.ToLower(name) == name && !strings.Contains(strings.Trim(name, "_"), "_") {
		uses = min(uses, 1+r.importers(file))
	}
	if symbol.Kind == facts.Method || isValue(symbol) {
		uses /= 4
	}
	if !symbol.Has(facts.Exported) {
		uses /= 16
	}
	return uses
}
