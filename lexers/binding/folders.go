package binding

import (
	"iter"
	"path"
	"strings"
)

// Above yields the folders around a path, from its own up to the root.
func Above(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dir := path.Dir(file)
		for yield(dir) && dir != path.Dir(dir) {
			dir = path.Dir(dir)
		}
	}
}

// Within reports whether the file lies below the folder, at any depth.
func Within(file, dir string) bool { return dir == "." || strings.HasPrefix(file, dir+"/") }
