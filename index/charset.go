package index

import (
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/internal/textfile"
)

// SourceOf returns the source of a file at path that has these bytes.
func (r *Repo) SourceOf(path, stored string) *Source {
	text, charset := r.decode(path, stored)
	source := NewSource(path, text)
	source.charset = charset
	return source
}

// decode converts a file from the charset that it declares, or else, if it is not
// UTF-8, from the one that the project names. Nothing is guessed: any other file
// stays as it is stored.
func (r *Repo) decode(path, stored string) (string, *textfile.Charset) {
	r.assumed.Delete(path)
	charset, says := textfile.Declared(stored)
	if !says && !utf8.ValidString(stored) {
		if settings, err := r.Config(); err == nil {
			charset = settings.Project.Charset()
		}
	}
	text, err := charset.Decode(stored)
	if err != nil {
		text, charset = stored, nil
	}
	if !utf8.ValidString(text) {
		r.assumed.Store(path, strayCharacters(text))
	}
	return text, charset
}

// strayCharacters returns, once each, what the bytes that are not UTF-8 are shown as.
func strayCharacters(text string) string {
	format, seen := textfile.Detect(text), map[rune]bool{}
	var found []rune
	for at := 0; at < len(text); {
		char, size := format.DecodeChar(text[at:])
		if char >= utf8.RuneSelf && size == 1 && !seen[char] {
			found, seen[char] = append(found, char), true
		}
		at += size
	}
	return string(found)
}

// Assumed returns the files of unknown encoding that a reply names, if it shows
// characters of theirs, or if characters outside ASCII were written.
func (r *Repo) Assumed(reply, written string) []string {
	wroteSome := utf8.RuneCountInString(written) < len(written)
	var paths []string
	for key, characters := range r.assumed.Range {
		path := key.(string)
		touchesThem := wroteSome || strings.ContainsAny(reply, characters.(string))
		if touchesThem && strings.Contains(reply, path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// charsetFor returns the charset in which to store a new text of the file. It
// follows an edit of the declaration.
func (s *Source) charsetFor(text string) *textfile.Charset {
	before, _ := textfile.Declared(s.Text)
	after, _ := textfile.Declared(text)
	if before.String() == after.String() || !utf8.ValidString(text) {
		return s.charset
	}
	return after
}
