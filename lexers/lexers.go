// Package lexers turns the bytes of a source file into facts. It does no I/O.
//
// Each language has a folder of its own and a line in [All]. The engine that
// they share is package scan.
package lexers

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/scan"
)

// A Language is one that we scan.
type Language = scan.Language

var byExtension = sync.OnceValue(func() map[string]*Language {
	table := map[string]*Language{}
	for _, language := range All {
		for _, extension := range language.Extensions {
			table[extension] = language
		}
	}
	return table
})

var byName = sync.OnceValue(func() map[string]*Language {
	table := map[string]*Language{}
	for _, language := range All {
		table[language.Name] = language
	}
	return table
})

// Named returns the language of that name, or nil.
func Named(name string) *Language { return byName()[name] }

// Detect returns the language of a file, or nil if we do not scan it. head is
// the start of the file, for its shebang, and may be nil.
func Detect(file string, head []byte) *Language {
	base, extension, known := path.Base(file), path.Ext(file), byExtension()
	byEnding := cmp.Or(known[extension], known[strings.ToLower(extension)])
	if language := cmp.Or(known[base], byPattern(base, byEnding == nil), byEnding); language != nil {
		return language
	}
	name := interpreter(head)
	if i := slices.IndexFunc(All, func(l *Language) bool { return slices.Contains(l.Interpreters, name) }); i >= 0 {
		return All[i]
	}
	return nil
}

// byPattern returns the language with a pattern that a file's name matches, or
// nil. Patterns that end in a star count only if anyEnding is set.
func byPattern(name string, anyEnding bool) *Language {
	for _, language := range All {
		for _, pattern := range language.Patterns {
			start, end, _ := strings.Cut(pattern, "*")
			rest, starts := strings.CutPrefix(name, start)
			if counts := end != "" || anyEnding; counts && starts && strings.HasSuffix(rest, end) {
				return language
			}
		}
	}
	return nil
}

// interpreter returns the program that a shebang names, without its version.
func interpreter(head []byte) string {
	line, ok := bytes.CutPrefix(bytes.TrimPrefix(head, []byte("\uFEFF")), []byte("#!"))
	if !ok {
		return ""
	}
	line, _, _ = bytes.Cut(line, []byte("\n"))
	for word := range strings.FieldsSeq(string(line)) {
		if name := path.Base(word); name != "env" && name != "npx" && word[0] != '-' && !strings.Contains(word, "=") {
			return strings.TrimRight(name, "0123456789.")
		}
	}
	return ""
}

// IsTest reports whether the path is that of a test or of a test's data.
func IsTest(file string) bool {
	for name := range strings.SplitSeq(path.Dir(file), "/") {
		switch strings.ToLower(name) {
		case "test", "tests", "__tests__", "__mocks__", "spec", "testdata", "e2e", "androidtest", "integration_test":
			return true
		}
	}
	language := Detect(file, nil)
	return language != nil && language.IsTest != nil && language.IsTest(file)
}
