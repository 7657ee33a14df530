package convention

import (
	"path"
	"strings"
)

// Entry is where a program starts, if not in a function that the runtime calls as main.
type Entry struct {
	// Paths are patterns for the last parts of such a file's path, with spaces between them.
	Paths string
	// Marker is text that only such a file has.
	Marker string
	// Manifest is the name of the file that lists them, and Listed reads its
	// text. The paths that it gives are from the manifest's folder.
	Manifest string
	Listed   func(manifest string) []string
}

// IsAt reports whether a file's path is that of an entry point.
func (e Entry) IsAt(file string) bool {
	for pattern := range strings.FieldsSeq(e.Paths) {
		start := len(file)
		for range strings.Count(pattern, "/") + 1 {
			start = strings.LastIndexByte(file[:max(start, 0)], '/')
		}
		if matches, _ := path.Match(pattern, file[start+1:]); matches {
			return true
		}
	}
	return false
}
