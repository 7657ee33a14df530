package routes

import (
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Most queries have nothing to do with routes. The tests in this file look at
// text alone, so that such a query scans no file for them.

// mayRegister reports whether a file may hold a route of any framework in use.
func (t *Table) mayRegister(f *bridge.File) bool {
	may, known := t.registering[f.Path]
	if !known {
		may = !f.Test && slices.ContainsFunc(t.familyOf(f.Language).active(t.tree), func(fw *framework) bool { return fw.mayRegister(f) })
		t.registering[f.Path] = may
	}
	return may
}

func (f *framework) mayRegister(file *bridge.File) bool {
	if f.folders != "" && isBelow(file, f.folders) {
		return true
	}
	isUsed := file.Has(f.markers...)
	for name, r := range f.marks {
		if r.does == handles && isUsed && file.Has(name) {
			return true
		}
	}
	for name, r := range f.calls {
		if r.does == handles && file.Has(name) && mayCall(file, f, name) {
			return true
		}
	}
	return isUsed && f.calls == nil && f.marks == nil
}

func isBelow(file *bridge.File, folders string) bool {
	return slices.ContainsFunc(strings.Fields(folders), func(folder string) bool { return strings.Contains("/"+file.Path, "/"+folder+"/") })
}

// mayHandle reports whether a file that may hold routes has a symbol, names it,
// its class or its file, or need not.
func (t *Table) mayHandle(f *bridge.File, s *facts.Symbol) bool {
	active := t.familyOf(f.Language).active(t.tree)
	if f.Test || len(active) == 0 {
		return false
	}
	isAction := func(fw *framework) bool { return s.IsQualified() && scan.Among(s.ShortName(), fw.actions) }
	if t.mayRegister(f) || slices.ContainsFunc(active, isAction) {
		return true
	}
	names := []string{s.ShortName()}
	if s.Decorators < s.Head && s.IsQualified() {
		names = append(names, s.OwnerName())
	}
	if hasDefault := slices.ContainsFunc(f.Deep().Exports, isDefault); hasDefault || s.Name == facts.Default {
		names = append(names, strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)), path.Base(path.Dir(f.Path)))
	}
	return slices.ContainsFunc(names, func(name string) bool { return t.mayBeRegistered(name, f.Language) })
}

// mayBeRegistered reports whether a file that may hold routes has a name. A common
// name is in thousands, so each is read only once and is not kept.
func (t *Table) mayBeRegistered(name string, language *scan.Language) bool {
	for path := range t.tree.Candidates(name, language) {
		may, known := t.registering[path]
		if !known {
			file := t.tree.File(path)
			may = file != nil && t.mayRegister(file)
		}
		if may {
			return true
		}
	}
	return false
}

func isDefault(e facts.Export) bool { return e.Name == facts.Default || e.Name == facts.Whole }

// routerFiles returns the files that may call a router, without scanning any.
func routerFiles(tree bridge.Tree, active []*framework) []*bridge.File {
	found := map[*bridge.File]bool{}
	for _, f := range active {
		for name := range f.calls {
			for path := range tree.Candidates(name, f.language) {
				if file := tree.File(path); file != nil && !found[file] && mayCall(file, f, name) {
					found[file] = true
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *bridge.File) int { return strings.Compare(a.Path, b.Path) })
}

// mayCall reports whether a file uses the framework, or else calls a method of
// this name with what looks like a path or on what is named like a router.
func mayCall(file *bridge.File, f *framework, name string) bool {
	if file.Has(f.markers...) {
		return true
	}
	for rest := file.Text; ; {
		before, after, found := strings.Cut(rest, name+"(")
		if !found {
			return false
		}
		argument := strings.TrimLeft(after, " \t\r\n")
		receiver, isMember := strings.CutSuffix(before, ".")
		hasPath := len(argument) > 1 && argument[1] == '/' && !scan.IsLetter(argument[0])
		isLikely := hasPath || isRouterName(receiver)
		if isMember && isLikely {
			return true
		}
		rest = after
	}
}

// isRouterName reports whether a text ends in what routers are usually called.
func isRouterName(text string) bool {
	const longest = len("blueprint")
	text = strings.ToLower(text[max(0, len(text)-longest):])
	return slices.ContainsFunc(strings.Fields("router routes app mux server group blueprint bp fastify"), func(word string) bool {
		return strings.HasSuffix(text, word)
	})
}
