package routes

import (
	"maps"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

// A mark is an annotation that a framework has a rule for.
type mark struct {
	bridge.Term
	rule
}

func (f *framework) marksOf(s bridge.Symbol) []mark {
	var marks []mark
	for _, annotation := range s.Annotations() {
		if r, ok := f.marks[strings.TrimSuffix(annotation.Text, "Attribute")]; ok {
			marks = append(marks, mark{annotation, r})
		}
	}
	return marks
}

// markedFiles returns the files that may hold a framework's routes as annotations.
func markedFiles(tree bridge.Tree, f *framework) []*bridge.File {
	found := map[string]*bridge.File{}
	for name, r := range f.marks {
		if r.does != handles {
			continue
		}
		for path := range tree.Candidates(name, f.language) {
			if file := tree.File(path); file != nil && file.Has(f.markers...) {
				found[path] = file
			}
		}
	}
	var files []*bridge.File
	for _, path := range slices.Sorted(maps.Keys(found)) {
		files = append(files, found[path])
	}
	return files
}

// readMarks adds the routes that annotations declare.
func (b *builder) readMarks(f *framework) {
	files := bridge.Scan(markedFiles(b.tree, f))
	if len(files) == 0 {
		return
	}
	roots := b.roots(f)
	for _, file := range files {
		for i, s := range file.Deep().Symbols {
			function := bridge.Symbol{File: file, Index: i}
			if !s.Kind.IsCallable() || s.Decorators == s.Head || s.Has(facts.Test) {
				continue
			}
			marks := f.marksOf(function)
			if !slices.ContainsFunc(marks, func(m mark) bool { return m.does == handles }) {
				continue
			}
			b.flow.Begin()
			for _, p := range b.controllerPlaces(f, function, nearest(roots, file)) {
				b.addMarked(p, function, marks)
			}
		}
	}
}

// A root is the prefix of all the annotated routes of one application.
type root struct {
	call   bridge.Term
	prefix string
}

func (b *builder) roots(f *framework) []root {
	var roots []root
	for _, name := range slices.Sorted(maps.Keys(f.marks)) {
		if f.marks[name].does != rootedAt {
			continue
		}
		for _, file := range b.tree.Mentioning(name, f.language) {
			for i, call := range file.Detail().Calls {
				if b.flow.Begin(); call.Name() == name && !file.Test {
					setup := file.Result(&file.Detail().Calls[i])
					roots = append(roots, root{setup, b.flow.Text(f.marks[name].path.first(setup))})
				}
			}
		}
	}
	return roots
}

// nearest returns the root of the application that a file belongs to: the one
// whose folder of sources holds it, or that shares most of its path.
func nearest(roots []root, file *bridge.File) root {
	found, longest := root{}, -1
	for _, r := range roots {
		project, _, _ := strings.Cut("/"+r.call.File.Path, "/src/")
		if !strings.HasPrefix("/"+file.Path, project+"/") && project != "/"+r.call.File.Path {
			continue
		}
		shared := 0
		for shared < min(len(file.Path), len(r.call.File.Path)) && file.Path[shared] == r.call.File.Path[shared] {
			shared++
		}
		if shared > longest {
			found, longest = r, shared
		}
	}
	return found
}

// controllerPlaces returns the places that the class around a function gives it.
// A function in no class is mounted as a router is.
func (b *builder) controllerPlaces(f *framework, function bridge.Symbol, r root) []place {
	parent := function.Facts().Parent
	class := bridge.Symbol{File: function.File, Index: parent}
	if parent < 0 || !class.Facts().Kind.IsType() {
		return b.places([]trail{{origin: functionNode(function), standing: part, framework: f}}, function.Annotations()[0])
	}
	p := place{prefix: r.prefix, root: r.prefix, rootedBy: r.call, framework: f}
	var paths []string
	ancestors, _ := b.ancestors(class)
	for _, ancestor := range ancestors {
		hasPaths := paths != nil
		for _, m := range f.marksOf(ancestor) {
			if m.does == excludes {
				return nil
			}
			if p = b.qualified(p, m.rule, m.Term); !hasPaths && m.does != rootedAt {
				paths = append(paths, b.markPaths(m)...)
			}
		}
	}
	if paths == nil {
		p.standing = part
		return []place{p}
	}
	var all []place
	for _, path := range paths {
		at := p
		at.prefix, at.standing = join(p.prefix, path), served
		all = append(all, at)
	}
	return all
}

func (b *builder) markPaths(m mark) []string {
	var paths []string
	for _, path := range m.path.of(m.Term) {
		if path.Shape == facts.Result && path.Text == "arrayOf" {
			for _, item := range path.Args() {
				paths = append(paths, b.flow.Text(item))
			}
			continue
		}
		paths = append(paths, b.texts(path)...)
	}
	return paths
}

// addMarked adds a function's routes. A mark with no path of its own takes those
// of the marks that say no method: @GET with @Path, [HttpGet] with [Route].
func (b *builder) addMarked(p place, function bridge.Symbol, marks []mark) {
	var shared []string
	hasBare := false
	for _, m := range marks {
		paths := b.markPaths(m)
		if m.does != handles {
			p = b.qualified(p, m.rule, m.Term)
		}
		if m.method == "" && m.methods == "" {
			shared = append(shared, paths...)
		} else if m.does == handles && paths == nil {
			hasBare = true
		}
	}
	for _, m := range marks {
		isShared := m.method == "" && m.methods == ""
		isTaken := isShared && hasBare
		if m.does != handles || isTaken {
			continue
		}
		paths := b.markPaths(m)
		if paths == nil {
			paths = shared
		}
		if paths == nil {
			paths = []string{""}
		}
		at := p
		if m.method != "" {
			at.methods = []string{m.method}
		}
		at = b.qualified(at, m.rule, m.Term)
		for _, path := range paths {
			route := Route{File: m.File, At: m.At, Span: m.Span, Handler: function, path: path}
			if m.name.first(m.Term).Shape == facts.Absent {
				at.name = ""
			}
			b.add(route, at, path)
		}
	}
}
