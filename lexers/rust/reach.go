package rust

import (
	"path"
	"slices"
	"strings"
)

// Encloses reports whether the module of a file may lie inside that of another.
func (r *resolver) Encloses(outer, file string) bool {
	seen := map[*module]bool{}
	for queue := []*module{r.moduleOf(file)}; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		if m.file == outer || m.isStray {
			return true
		}
		if !seen[m] {
			seen[m], queue = true, append(queue, m.parents()...)
		}
	}
	return false
}

// UsesThirdParty reports whether the crate of a file may have values of a crate that is
// neither the tree's nor the compiler's.
func (r *resolver) UsesThirdParty(file string) bool {
	m := r.moduleOf(file)
	return m.isStray || r.Generates(file) || r.namesThirdParty(m.crate, map[*crate]bool{})
}

func (r *resolver) namesThirdParty(c *crate, seen map[*crate]bool) bool {
	if seen[c] {
		return false
	}
	seen[c] = true
	manifests := r.above(c.root.file)
	if isGenerated := r.hasText(c, "OUT_DIR"); len(manifests) == 0 || isGenerated {
		return true
	}
	own := manifests[0]
	if r.tree.Has(own.library()) && r.namesThirdParty(r.moduleOf(own.library()).crate, seen) {
		return true
	}
	for _, table := range own.tables() {
		for key := range table {
			root, _ := r.externalCrate(c.root.file, crateName(key))
			if r.tree.Has(root) && r.namesThirdParty(r.moduleOf(root).crate, seen) {
				return true
			}
			if !r.tree.Has(root) && r.mayName(c, crateName(key)) {
				return true
			}
		}
	}
	return false
}

// mayName reports whether a crate may use a package. Its library may have another
// name, which is then a part of the package's, as xml is of xml-rs.
func (r *resolver) mayName(c *crate, pkg string) bool {
	return slices.ContainsFunc(append(strings.Split(pkg, "_"), pkg), func(name string) bool {
		return r.hasText(c, name+separator, "crate "+name, "use "+name)
	})
}

func (r *resolver) hasText(c *crate, texts ...string) bool {
	return slices.ContainsFunc(c.files, func(file string) bool {
		source := r.tree.Read(file)
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(source, text) })
	})
}

// Generates reports whether a file is of a procedural macro or a build script.
func (r *resolver) Generates(file string) bool {
	root := r.moduleOf(file).crate.root.file
	return slices.ContainsFunc(r.above(root), func(m *manifest) bool {
		return m.Lib.IsMacro && root == m.library() || root == path.Join(m.dir, "build.rs")
	})
}
