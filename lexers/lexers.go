// Package lexers turns the bytes of a source file into facts. It does no I/O.
package lexers

import (
	"path"

	"code-mcp/lexers/facts"
)

// A Language is one that we scan.
type Language struct{ Name string }

// Detect returns the language of a file, or nil if we do not scan it.
func Detect(file string, head []byte) *Language {
	if path.Ext(file) == ".go" {
		return &Language{Name: "go"}
	}
	return nil
}

// Scan returns a file's declarations.
func (l *Language) Scan(src string) *facts.File { return &facts.File{Language: l.Name} }

// ScanDeep returns a file's declarations and its [facts.Detail].
func (l *Language) ScanDeep(src string) *facts.File {
	return &facts.File{Language: l.Name, Detail: &facts.Detail{}}
}

// IsKeyword reports whether word cannot name a symbol.
func (l *Language) IsKeyword(word string) bool { return false }

// IsTest reports whether the path is that of a test.
func IsTest(file string) bool { return false }
