package swift

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A target is a module that a Package.swift declares. Files outside of every
// target make up one module together, whose namespace is the global one.
type target struct{ name, dir string }

// namespace is made of the folder, since two packages may use one name.
func (t target) namespace() string { return "/" + strings.ReplaceAll(t.dir, ".", "\x00") }

const manifestName = "Package.swift"

// customary are the folders of a package in which each folder is a target, even
// if the manifest computes it and so cannot be read.
var customary = []string{"Sources", "Tests"}

type resolver struct {
	tree    binding.Tree
	targets func() []target
}

func newResolver(tree binding.Tree) binding.Resolver {
	return resolver{tree, sync.OnceValue(func() []target {
		var targets []target
		for _, manifest := range tree.Named(manifestName) {
			targets = append(targets, declaredTargets(tree, manifest)...)
		}
		return targets
	})}
}

var (
	targetStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.(?:target|executableTarget|testTarget|macro|plugin)\s*\(\s*name:\s*"([^"]+)"`)
	})
	targetPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bpath:\s*"([^"]*)"`) })
)

// declaredTargets returns the targets of a manifest that have a folder in the tree.
func declaredTargets(tree binding.Tree, manifest string) []target {
	var targets []target
	text, root := tree.Read(manifest), path.Dir(manifest)
	for _, match := range targetStart().FindAllStringSubmatchIndex(text, -1) {
		name := text[match[2]:match[3]]
		dirs := []string{"Sources/" + name, "Source/" + name, "src/" + name, "Tests/" + name, "Plugins/" + name}
		if written := targetPath().FindStringSubmatch(restOfCall(text[match[1]:])); written != nil {
			dirs = written[1:]
		}
		if i := slices.IndexFunc(dirs, func(dir string) bool { return tree.HasDir(path.Join(root, dir)) }); i >= 0 {
			targets = append(targets, target{name, path.Join(root, dirs[i])})
		}
	}
	return targets
}

// restOfCall returns text up to the parenthesis that closes the call it lies in.
func restOfCall(text string) string {
	const longest = 20_000
	text = text[:min(len(text), longest)]
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return text[:i]
			}
		}
	}
	return text
}

// holding returns the innermost target that has the file.
func (r resolver) holding(file string) (found target, ok bool) {
	for _, t := range r.targets() {
		if binding.Within(file, t.dir) && len(t.dir) > len(found.dir) {
			found, ok = t, true
		}
	}
	for dir := path.Dir(file); !ok && dir != "."; dir = path.Dir(dir) {
		if parent := path.Dir(dir); slices.Contains(customary, path.Base(parent)) && r.tree.Has(path.Join(parent, "..", manifestName)) {
			return target{path.Base(dir), dir}, true
		}
	}
	return found, ok
}

// named returns the target of this name that lies nearest to the file.
func (r resolver) named(from, name string) (found target, ok bool) {
	best := -1
	for _, t := range r.targets() {
		if t.name != name {
			continue
		}
		shared := 0
		for shared < min(len(from), len(t.dir)) && from[shared] == t.dir[shared] {
			shared++
		}
		if shared > best {
			found, ok, best = t, true, shared
		}
	}
	for _, manifest := range r.tree.Named(manifestName) {
		if dir := path.Join(manifest, "..", customary[0], name); !ok && r.tree.HasDir(dir) {
			found, ok = r.holding(path.Join(dir, "any.swift"))
			ok = ok && found.name == name
		}
	}
	return found, ok
}

// Resolve takes an import to the target of its name.
func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if t, ok := r.named(from, imp.Path); ok {
		return binding.Module{Namespace: t.namespace()}
	}
	return binding.Module{}
}

// Namespace returns that of the file's target.
func (r resolver) Namespace(file, _ string) string {
	if t, ok := r.holding(file); ok {
		return t.namespace()
	}
	return ""
}

// Words returns the name of the file's target.
func (r resolver) Words(file string) []string {
	if t, ok := r.holding(file); ok {
		return []string{t.name}
	}
	return nil
}

// Global lets a module's name qualify what it declares, as in Models.Account.
func (r resolver) Global(from, name string) (facts.Import, bool) {
	_, ok := r.named(from, name)
	return facts.Import{Path: name, Alias: name, Item: facts.Span{Start: -1}}, ok
}
