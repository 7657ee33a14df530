package lexers

import (
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/fixture"
	"code-mcp/lexers/scan"
)

// samples returns the fixtures' source in the named languages.
func samples(t testing.TB, names ...string) []string {
	var sources []string
	for _, c := range fixture.All(t, testdata, fixture.Symbols) {
		eachSource(c, func(language *Language, _, src string) {
			if slices.Contains(names, language.Name) {
				sources = append(sources, src)
			}
		})
	}
	return sources
}

func fuzz(f *testing.F, names ...string) {
	for _, src := range samples(f, names...) {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, name := range names {
			checkScan(t, Named(name), src)
		}
	})
}

func FuzzGo(f *testing.F)         { fuzz(f, "go") }
func FuzzPython(f *testing.F)     { fuzz(f, "python") }
func FuzzJavaScript(f *testing.F) { fuzz(f, "javascript", "typescript", "tsx") }
func FuzzComponent(f *testing.F)  { fuzz(f, "vue", "svelte", "astro") }
func FuzzRust(f *testing.F)       { fuzz(f, "rust") }
func FuzzJava(f *testing.F)       { fuzz(f, "java") }
func FuzzKotlin(f *testing.F)     { fuzz(f, "kotlin") }
func FuzzCSharp(f *testing.F)     { fuzz(f, "csharp") }
func FuzzPHP(f *testing.F)        { fuzz(f, "php") }
func FuzzRuby(f *testing.F)       { fuzz(f, "ruby", "erb") }
func FuzzCPP(f *testing.F)        { fuzz(f, "c", "cpp") }
func FuzzSwift(f *testing.F)      { fuzz(f, "swift") }
func FuzzDart(f *testing.F)       { fuzz(f, "dart") }

func FuzzJSON(f *testing.F)     { fuzz(f, "json", "jsonc") }
func FuzzYAML(f *testing.F)     { fuzz(f, "yaml") }
func FuzzTOML(f *testing.F)     { fuzz(f, "toml") }
func FuzzXML(f *testing.F)      { fuzz(f, "xml") }
func FuzzSettings(f *testing.F) { fuzz(f, "ini", "properties", "env") }
func FuzzDocument(f *testing.F) { fuzz(f, "markdown", "mdx", "rst") }

// hostile are inputs that would take a careless scanner quadratic time or all
// of its stack, each as a start and a piece to repeat.
var hostile = [][2]string{
	{"", "("}, {"", "{"}, {"", "[({"}, {"", ")"}, {"", "a<"}, {"", "<a>"}, {"x = ", "a."}, {"x = ", "a+"}, {"x = ", "a=>"},
	{"x = ", "a ? b : "}, {"x = ", "!"}, {"x = ", "f()"}, {"", "a "}, {"", "a, "}, {"", "a = 1; "}, {"", "if a "}, {"", "class A {"},
	{`x = "`, "a"}, {"/*", "a "}, {"", "/* "}, {"", `"${`}, {"", "`${"}, {"", `"#{`}, {"", "/["}, {"", "<<A "}, {"", "@a "}, {"", "#if A\n"},
	{"", "// a\n"}, {"", "\xff\x00'"}, {"", "a.emit(b); "},
	{"", "- "}, {"", "> "}, {"", "? "}, {"", "&a "}, {"", "a: "}, {"", "{{"}, {"", "a: 1\n"}, {"", "a = \"\n"}, {"", "a: \"\n"}, {"", "# a\n"}, {"", "[[a]]\n"},
}

// wrap puts source where the language looks for code.
func wrap(language *Language, src string) string {
	switch language.Name {
	case "erb":
		return "<% " + src
	case "php":
		return "<?php " + src
	case "vue", "svelte", "astro":
		return "<script>" + src
	}
	return src
}

func repeat(input [2]string, size int) string {
	return input[0] + strings.Repeat(input[1], size/len(input[1]))
}

// ofLines are the languages in which quotes and brackets need not close.
const ofLines = "dockerfile make html jinja twig gotemplate angular razor"

func TestHostileInput(t *testing.T) {
	for _, language := range All {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			for _, input := range hostile {
				src := wrap(language, repeat(input, 8_000))
				if err := validate(language.ScanDeep(src), src); err != nil {
					t.Errorf("%q: %v", input, err)
				}
			}
			if scan.Among(language.Name, ofLines) || language.Content != nil {
				return
			}
			for _, src := range []string{repeat([2]string{"x = ", "("}, 100_000), repeat([2]string{`x = "`, "a"}, 1_400_000)} {
				if file := language.Scan(wrap(language, src)); file.Problem == nil {
					t.Errorf("%.10q… is not marked partial", src)
				}
			}
		})
	}
}
