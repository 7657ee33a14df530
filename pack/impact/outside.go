package impact

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/search/graph"
)

// addOutside names what a reference leaves the tree for, and says if that cannot be
// read. For a program, a third party's symbol gets a row too.
func (w *walker) addOutside(r *report, ref graph.Reference) {
	name, dependencies := ref.External, w.snapshot.Dependencies()
	if name == "" {
		return
	}
	if p := dependencies.Lacking(ref.File, name); p != nil {
		if note := fmt.Sprintf("%s, which is %v", p, p.Absent); !slices.Contains(r.unseen, note) {
			r.unseen = append(r.unseen, note)
		}
	}
	// Only a name that took reading the dependency comes with a path.
	path, _, _ := strings.Cut(name, ":")
	hasPath := path != name && dependencies.Holds(path)
	if !hasPath && !w.asJSON {
		r.addExternal(name)
		return
	}
	if to, ok := w.graph.Installed(ref); ok {
		if short, ok := w.graph.ShortTarget(ref.File, to.Decl); ok && hasPath {
			name = short
		}
		if ref.To = to.Decl; w.asJSON && !dependencies.Owner(to.File.Path).Standard {
			r.rows = append(r.rows, w.symbolRow(ref, true, nil, true, 1))
		}
	}
	r.addExternal(name)
}
