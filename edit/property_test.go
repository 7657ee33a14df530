package edit

import (
	"flag"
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

	"code-mcp/edit/rewrite"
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
			if !strings.Contains(file.Name, " ") && isCode(source.Language) && source.Facts().Problem == nil {
				sources = append(sources, source)
			}
		}
	}
	if len(sources) == 0 {
		t.Fatal("no fixtures")
	}
	return sources
}

// isCode leaves out data and documents, whose properties package rewrite tests.
func isCode(language *lexers.Language) bool { return language != nil && language.Content == nil }

func sampleOf(t *testing.T, dir string) []*index.Source {
	const files, maxSize = 40, 12_000
	var paths []string
	if err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && isCode(lexers.Detect(path, nil)) {
			paths = append(paths, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	var sources []*index.Source
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(paths)) {
		data, err := os.ReadFile(paths[i])
		source := index.NewSource(filepath.ToSlash(strings.TrimPrefix(paths[i], dir)), rewrite.ToLF(strings.TrimPrefix(string(data), "\ufeff")))
		if err == nil && len(data) < maxSize && source.Facts().Problem == nil {
			if sources = append(sources, source); len(sources) == files {
				break
			}
		}
	}
	return sources
}

var perFile = flag.Int("symbols", 2, "how many symbols of each fixture the properties try")

// eachSymbol calls check for a few symbols of every fixture, saved in each way.
// check returns the error of a refusal, which must stay the exception.
func eachSymbol(t *testing.T, check func(t *testing.T, p *rewrite.Document, i int) error) {
	const refusedShare = 10
	tried, refused := 0, 0
	for _, source := range fixtures(t) {
		// A seed for each file, so that a new fixture leaves the others' samples as they are.
		random := rand.New(rand.NewPCG(4, uint64(len(source.Text))))
		for _, saving := range savings() {
			p := rewrite.NewDocument(index.NewSource(source.Path, saving.save(source.Text)))
			order := random.Perm(len(p.Symbols()))
			for _, i := range order[:min(*perFile, len(order))] {
				if symbol := p.Symbol(i); hasPlainName(p, symbol) {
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
func hasPlainName(p *rewrite.Document, symbol *facts.Symbol) bool {
	name := symbol.ShortName()
	shared := slices.ContainsFunc(p.Symbols(), func(other facts.Symbol) bool { return other.Span == symbol.Span && other.NameAt != symbol.NameAt })
	return !shared && p.Directives(symbol) == nil && symbol.Kind != facts.Constructor && symbol.Holds(symbol.NameAt) && rewrite.IsWordAt(p.Text[symbol.NameAt:], 0, name) &&
		rewrite.IsWordByte(name[len(name)-1]) && !p.Language.IsKeyword(name)
}

// copyOf returns a symbol's stored text under a longer name.
func copyOf(p *rewrite.Document, i int) string {
	symbol := p.Symbol(i)
	end := symbol.NameAt + len(symbol.ShortName())
	return p.Text[symbol.Start:end] + "ZZ" + p.Text[end:symbol.End]
}

// atColumnZero returns a symbol's text without its indentation, if every line
// outside strings has all of it.
func atColumnZero(p *rewrite.Document, i int, text string) (string, bool) {
	symbol := p.Symbol(i)
	indent, start := p.IndentAt(symbol.Start), symbol.Start
	lines := strings.Split(text, "\n")
	for n := 1; n < len(lines); n++ {
		if start = p.NextLine(start); p.InString(start-1) || lines[n] == "" {
			continue
		}
		rest, ok := strings.CutPrefix(lines[n], indent)
		if !ok || rewrite.IsBlank(rest) {
			return "", false
		}
		lines[n] = rest
	}
	return strings.Join(lines, "\n"), true
}

func mustEqual(t *testing.T, what string, p *rewrite.Document, i int, want, got string) {
	t.Helper()
	if got != want {
		t.Errorf("%s %s:%d %s:\n%s", what, p.Path, p.Symbol(i).Line, p.Symbol(i).Name, udiff.Unified("want", "got", want, got))
	}
}

func TestSliceThenReplaceChangesNothing(t *testing.T) {
	for _, source := range fixtures(t) {
		for _, saving := range savings() {
			p := rewrite.NewDocument(index.NewSource(source.Path, saving.save(source.Text)))
			for i, symbol := range p.Symbols() {
				text := rewrite.ToLF(p.Bytes(symbol.Span))
				for _, sent := range []string{text, p.IndentAt(symbol.Start) + text + "\n"} {
					if c, err := p.ReplaceSymbol(i, sent); err != nil || c.After.Text != p.Text {
						t.Errorf("%s %s:%s changed: %v", saving.name, p.Path, symbol.Name, err)
					}
				}
			}
		}
	}
}

// A text that is not the old one takes the long way, through every check.
func TestReplaceChangesOnlyWhatDiffers(t *testing.T) {
	eachSymbol(t, func(t *testing.T, p *rewrite.Document, i int) error {
		symbol, text := p.Symbol(i), rewrite.ToLF(copyOf(p, i))
		want := p.Text[:symbol.Start] + copyOf(p, i) + p.Text[symbol.End:]
		for _, sent := range []string{text, p.IndentAt(symbol.Start) + text} {
			c, err := p.ReplaceSymbol(i, sent)
			if err != nil {
				return err
			}
			mustEqual(t, "as sliced", p, i, want, c.After.Text)
		}
		// Without a body, nothing tells how deep a continued line was meant to be.
		if sent, ok := atColumnZero(p, i, text); ok && symbol.Body.Start > 0 && !symbol.Kind.IsValueOrMacro() {
			c, err := p.ReplaceSymbol(i, sent)
			if err != nil {
				return err
			}
			mustEqual(t, "at column 0", p, i, want, c.After.Text)
		}
		return nil
	})
}

func TestInsertThenDeleteRestores(t *testing.T) {
	eachSymbol(t, func(t *testing.T, p *rewrite.Document, i int) error {
		text, parent := rewrite.ToLF(copyOf(p, i)), p.Symbol(i).Parent
		insertions := map[string]func() (*rewrite.Change, error){
			"before": func() (*rewrite.Change, error) { return p.InsertBeside(i, text, false) },
			"after":  func() (*rewrite.Change, error) { return p.InsertBeside(i, text, true) },
		}
		if parent >= 0 && p.Symbol(parent).Kind.IsType() && p.Symbol(parent).Body.Holds(p.Symbol(i).Start) && p.StartsLine(p.Symbol(i).Start) {
			insertions["append"] = func() (*rewrite.Change, error) { return p.AppendToSymbol(parent, text) }
		}
		for op, insert := range insertions {
			c, err := insert()
			if err == nil && c.Subject < 0 {
				err = fmt.Errorf("%d symbols were added", len(c.After.DeclaredIn(c.Focus)))
			}
			if err == nil {
				c, err = c.After.DeleteSymbol(c.Subject)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", op, err)
			}
			mustEqual(t, op, p, i, p.Text, c.After.Text)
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
	doc := rewrite.NewDocument(index.NewSource(path, p.read(path)))
	if len(doc.Symbols()) == 0 {
		return Edit{}, false
	}
	i := random.IntN(len(doc.Symbols()))
	if !hasPlainName(doc, doc.Symbol(i)) {
		return Edit{}, false
	}
	e := Edit{Target: locate.Label(path, doc.Deep(), i), Op: []Op{Replace, Before, After, Delete}[random.IntN(4)]}
	if e.Op != Delete {
		e.Text = new(doc.Format.Decode(copyOf(doc, i)))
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
