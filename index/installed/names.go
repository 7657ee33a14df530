package installed

import (
	"strings"

	"code-mcp/lexers/binding"
)

// Beginning returns the package with the longest name that a dotted name or a path
// begins with, and the members that follow.
func Beginning(packages []*Package, name string) (found *Package, members string) {
	longest := 0
	for _, p := range packages {
		for _, key := range append(p.Keys(), p.Name) {
			after, ok := strings.CutPrefix(name, key)
			if ok && len(key) > longest && (after == "" || strings.ContainsAny(after[:1], "./@:")) {
				found, longest = p, len(key)
				_, members, _ = strings.Cut(after, ".")
			}
		}
	}
	return found, members
}

// Lacking returns the package that cannot be read, if the file from names one at the
// start of a dotted name.
func (s *Shelf) Lacking(family, from, name string) *Package {
	e := ecosystemOf(family)
	if e == nil {
		return nil
	}
	var declared []*Package
	for dir := range binding.Above(from) {
		declared = append(declared, s.declaredIn(project{e, dir})...)
	}
	if p, _ := Beginning(declared, name); p != nil && s.open(p, e).Absent != nil {
		return p
	}
	return nil
}
