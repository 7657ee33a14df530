package edit

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// fixtures returns the source files in all the fixtures' archives, by a path that
// starts with the archive's. With CODE_MCP_CORPUS=DIR it returns a sample of
// that folder's files instead.
func fixtures(t *testing.T) []*index.Source {
	if dir := os.Getenv("CODE_MCP_CORPUS"); dir != "" {
		return sampleOf(t, dir)
	}
	var sources []*index.Source
	archives, _ := filepath.Glob("../testdata/*/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		folder := filepath.Base(filepath.Dir(path))
		for _, file := range archive.Files {
			source := index.NewSource(folder+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, string(file.Data))
			if !strings.Contains(file.Name, " ") && source.Language != nil && source.Facts().Problem == nil {
				sources = append(sources, source)
			}
		}
	}
	if len(sources) == 0 {
		t.Fatal("no fixtures")
	}
	return sources
}

func sampleOf(t *testing.T, dir string) []*index.Source {
	const files, maxSize = 40, 12_000
	var paths []string
	if err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && lexers.Detect(path, nil) != nil {
			paths = append(paths, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	var sources []*index.Source
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(paths)) {
		data, err := os.ReadFile(paths[i])
		source := index.NewSource(filepath.ToSlash(strings.TrimPrefix(paths[i], dir)), toLF(strings.TrimPrefix(string(data), "\ufeff")))
		if err == nil && len(data) < maxSize && source.Facts().Problem == nil {
			if sources = append(sources, source); len(sources) == files {
				break
			}
		}
	}
	return sources
}

// eachSymbol calls check for a few symbols of every fixture, saved in each way.
// check returns the error of a refusal, which must stay the exception.
func eachSymbol(t *testing.T, check func(t *testing.T, p *page, i int) error) {
	const perFile, refusedShare = 2, 10
	random := rand.New(rand.NewPCG(3, 4))
	tried, refused := 0, 0
	for _, source := range fixtures(t) {
		for _, saving := range savings() {
			p := newPage(index.NewSource(source.Path, saving.save(source.Text)))
			order := random.Perm(len(p.symbols()))
			for _, i := range order[:min(perFile, len(order))] {
				if symbol := p.symbol(i); hasPlainName(p, symbol) {
					tried++
					if err := check(t, p, i); err != nil {
						refused++
						t.Logf("%s %s:%d %s: %v", saving.name, p.Path, symbol.Line, symbol.Name, err)
					}
				}
			}
		}
	}
	if t.Logf("%d symbols, %d refused", tried, refused); refused*refusedShare > tried {
		t.Error("too many were refused")
	}
}

// hasPlainName reports whether a copy of a symbol can be made by changing its name.
func hasPlainName(p *page, symbol *facts.Symbol) bool {
	name := symbol.ShortName()
	shared := slices.ContainsFunc(p.symbols(), func(other facts.Symbol) bool { return other.Span == symbol.Span && other.NameAt != symbol.NameAt })
	return !shared && symbol.Kind != facts.Constructor && symbol.Holds(symbol.NameAt) && isWordAt(p.Text[symbol.NameAt:], 0, name) &&
		isWordByte(name[len(name)-1]) && !p.Language.IsKeyword(name)
}

// copyOf returns a symbol's stored text under a longer name.
func copyOf(p *page, i int) string {
	symbol := p.symbol(i)
	end := symbol.NameAt + len(symbol.ShortName())
	return p.Text[symbol.Start:end] + "ZZ" + p.Text[end:symbol.End]
}

// atColumnZero returns a symbol's text without its indentation, if every line
// outside strings has all of it.
func atColumnZero(p *page, i int, text string) (string, bool) {
	indent := p.indentAt(p.symbol(i).Start)
	sketch := p.sketch(p.symbol(i).Span, text)
	uneven := slices.ContainsFunc(sketch.lines[1:], func(l line) bool {
		return !l.frozen && (l.rest == "" && l.indent != "" || l.rest != "" && !strings.HasPrefix(l.indent, indent))
	})
	return sketch.shifted(indent, ""), !uneven
}

func mustEqual(t *testing.T, what string, p *page, i int, want, got string) {
	t.Helper()
	if got != want {
		t.Errorf("%s %s:%d %s:\n%s", what, p.Path, p.symbol(i).Line, p.symbol(i).Name, udiff.Unified("want", "got", want, got))
	}
}

func TestSliceThenReplaceChangesNothing(t *testing.T) {
	for _, source := range fixtures(t) {
		for _, saving := range savings() {
			p := newPage(index.NewSource(source.Path, saving.save(source.Text)))
			for i, symbol := range p.symbols() {
				text := toLF(p.bytes(symbol.Span))
				for _, sent := range []string{text, p.indentAt(symbol.Start) + text + "\n"} {
					if c, err := p.replaceSymbol(i, sent); err != nil || c.after.Text != p.Text {
						t.Errorf("%s %s:%s changed: %v", saving.name, p.Path, symbol.Name, err)
					}
				}
			}
		}
	}
}

// A text that is not the old one takes the long way, through every check.
func TestReplaceChangesOnlyWhatDiffers(t *testing.T) {
	eachSymbol(t, func(t *testing.T, p *page, i int) error {
		symbol, text := p.symbol(i), toLF(copyOf(p, i))
		want := p.Text[:symbol.Start] + copyOf(p, i) + p.Text[symbol.End:]
		for _, sent := range []string{text, p.indentAt(symbol.Start) + text} {
			c, err := p.replaceSymbol(i, sent)
			if err != nil {
				return err
			}
			mustEqual(t, "as sliced", p, i, want, c.after.Text)
		}
		// Without a body, nothing tells how deep a continued line was meant to be.
		if sent, ok := atColumnZero(p, i, text); ok && isBlock(symbol) {
			c, err := p.replaceSymbol(i, sent)
			if err != nil {
				return err
			}
			mustEqual(t, "at column 0", p, i, want, c.after.Text)
		}
		return nil
	})
}

func TestInsertThenDeleteRestores(t *testing.T) {
	eachSymbol(t, func(t *testing.T, p *page, i int) error {
		text, parent := toLF(copyOf(p, i)), p.symbol(i).Parent
		insertions := map[string]attempt{
			"before": func() (*change, error) { return p.insertBeside(i, text, false) },
			"after":  func() (*change, error) { return p.insertBeside(i, text, true) },
		}
		if parent >= 0 && p.symbol(parent).Kind.IsType() && p.symbol(parent).Body.Holds(p.symbol(i).Start) && p.startsLine(p.symbol(i).Start) {
			insertions["append"] = func() (*change, error) { return p.appendToSymbol(parent, text) }
		}
		for op, insert := range insertions {
			c, err := insert()
			if err == nil && c.subject < 0 {
				err = fmt.Errorf("%d symbols were added", len(c.after.declaredIn(c.focus)))
			}
			if err == nil {
				c, err = c.after.deleteSymbol(c.subject)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", op, err)
			}
			mustEqual(t, op, p, i, p.Text, c.after.Text)
		}
		return nil
	})
}

func TestIndexAfterEditsEqualsAFreshOne(t *testing.T) {
	const maxFiles, rounds = 30, 20
	random := rand.New(rand.NewPCG(5, 6))
	sources := fixtures(t)
	files := map[string]string{}
	var paths []string
	for n, i := range random.Perm(len(sources))[:min(maxFiles, len(sources))] {
		path := strings.TrimPrefix(sources[i].Path, "/")
		files[path], paths = savings()[n%3].save(sources[i].Text), append(paths, path)
	}
	p, landed := newProject(t, files), 0
	for range rounds {
		storedFacts(p, index.Options{})
		for range 5 {
			if e, ok := randomEdit(p, paths[random.IntN(len(paths))], random); ok {
				if _, err := p.Apply(t.Context(), []Edit{e}); err == nil {
					landed++
				}
			}
		}
	}
	kept := storedFacts(p, index.Options{})
	if diff := cmp.Diff(storedFacts(p, index.Options{Rebuild: true}), kept); diff != "" || landed < rounds {
		t.Errorf("after %d edits (-fresh +kept):\n%s", landed, diff)
	}
}

func randomEdit(p *project, path string, random *rand.Rand) (Edit, bool) {
	page := newPage(index.NewSource(path, p.read(path)))
	if len(page.symbols()) == 0 {
		return Edit{}, false
	}
	i := random.IntN(len(page.symbols()))
	if !hasPlainName(page, page.symbol(i)) {
		return Edit{}, false
	}
	e := Edit{Target: locate.Label(path, page.Deep(), i), Op: []Op{Replace, Before, After, Delete}[random.IntN(4)]}
	if e.Op != Delete {
		e.Text = new(page.format.Decode(copyOf(page, i)))
	}
	return e, true
}

func storedFacts(p *project, options index.Options) map[string]*facts.File {
	snapshot, err := p.Repo.Refresh(p.t.Context(), options)
	if err != nil {
		p.t.Fatal(err)
	}
	defer snapshot.Close()
	all := map[string]*facts.File{}
	for _, file := range snapshot.Files() {
		all[file.Path] = snapshot.Facts(file)
	}
	return all
}
