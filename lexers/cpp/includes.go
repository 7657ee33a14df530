package cpp

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A resolver finds included files without the compiler's search path.
type resolver struct {
	binding.ByName
	tree  binding.Tree
	found map[include][]string
}

// An include is a path as it is written in one folder.
type include struct {
	dir, path string
	system    bool
}

func (r *resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Name != "" { // using
		return binding.Module{Namespace: imp.Path}
	}
	key := include{path.Dir(from), strings.ReplaceAll(imp.Path, `\`, "/"), imp.Flags&facts.System != 0}
	files, ok := r.found[key]
	if !ok {
		files = r.find(key)
		r.found[key] = files
	}
	if slices.Contains(files, from) { // it wraps another header of its own name
		return binding.Module{}
	}
	return binding.Module{Files: files, Missing: files == nil && strings.HasPrefix(key.path, ".")}
}

// find looks beside the including file, and then for paths that end as written.
func (r *resolver) find(in include) []string {
	if beside := path.Join(in.dir, in.path); !in.system && r.tree.Has(beside) {
		return []string{beside}
	}
	suffix := path.Clean(in.path)
	for strings.HasPrefix(suffix, "../") {
		suffix = suffix[len("../"):]
	}
	var nearest []string
	var best distance
	for _, file := range r.tree.Named(path.Base(suffix)) {
		root, ok := strings.CutSuffix(file, suffix)
		if !ok || root != "" && !strings.HasSuffix(root, "/") || in.system && isStandard(suffix) && !isOwnLibrary(in.dir, root) {
			continue
		}
		switch d := measure(in.dir+"/", root); {
		case nearest == nil || slices.Compare(d[:], best[:]) < 0:
			nearest, best = []string{file}, d
		case d == best: // one for each platform
			nearest = append(nearest, file)
		}
	}
	if nearest == nil && !in.system && !strings.HasPrefix(path.Ext(suffix), ".h") {
		return r.module(in.path)
	}
	return nearest
}

// A distance orders the folders that an include may be relative to.
type distance [3]int

// measure takes folders that end with a slash. It prefers a root that shares
// more folders with dir, then one that is not off in tests or tools, then one
// that is less deep.
func measure(dir, root string) distance {
	var d distance
	for folder := range strings.SplitAfterSeq(root, "/") {
		if rest, ok := strings.CutPrefix(dir, folder); ok && d[2] == 0 && folder != "" {
			dir = rest
			d[0]--
			continue
		}
		switch d[2]++; folder {
		case "test/", "tests/", "testing/", "tools/", "scripts/", "examples/", "samples/":
			d[1] = 1
		}
	}
	return d
}

// isStandard reports whether the compiler brings a header of this name.
func isStandard(name string) bool {
	const headers = `assert ctype dirent endian errno fcntl features float inttypes io limits locale malloc math memory netdb poll
		process pthread regex sched semaphore setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib string strings
		syslog termios threads time unistd wchar windows`
	stem, ok := strings.CutSuffix(name, ".h")
	return !ok && path.Ext(name) == "" || strings.HasPrefix(name, "sys/") || scan.Among(stem, headers)
}

// isOwnLibrary reports whether root is the include folder of dir or of a folder
// above it, which may stand in for the standard library.
func isOwnLibrary(dir, root string) bool {
	above, ok := strings.CutSuffix(root, "include/")
	return ok && strings.HasPrefix(dir+"/", above)
}

// module returns the file that declares a C++ module. It must be named after it.
func (r *resolver) module(name string) []string {
	stems := []string{name[strings.LastIndexAny(name, ".:")+1:], strings.ReplaceAll(name, ":", "-"), strings.ReplaceAll(name, ":", ".")}
	for _, stem := range stems {
		for _, extension := range []string{".cppm", ".ixx", ".cpp", ".cc", ".cxx"} {
			for _, file := range r.tree.Named(stem + extension) {
				if strings.Contains(r.tree.Read(file), "export module "+name+";") {
					return []string{file}
				}
			}
		}
	}
	return nil
}
