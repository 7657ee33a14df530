package tauri

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/scan"
)

func isFrontEnd(f *bridge.File) bool {
	return f.Language.SharesNamesWith(javascript.JavaScript) && f.Has(words...)
}

// frontEnds returns the calls to Tauri's API in part of a file.
func (t tauri) frontEnds(f *bridge.File, within facts.Span) []bridge.End {
	imported := map[string]facts.Import{}
	for _, imp := range slices.Backward(f.Deep().Imports) {
		imported[imp.Alias] = imp
	}
	hasGlobal := f.Has("__TAURI")
	importsTauri := slices.ContainsFunc(f.Deep().Imports, func(imp facts.Import) bool { return strings.HasPrefix(imp.Path, "@tauri-apps/") })
	var ends []bridge.End
	for _, call := range f.Detail().CallsIn(within) {
		callee := scan.Named(call.Expr.X)
		if callee == nil {
			continue
		}
		name, from := origin(callee, imported)
		role, position := bridge.Emits, 0
		switch name {
		case "invoke":
			role = bridge.Asks
		case "emit":
		case "emitTo":
			position = 1
		case "listen", "once":
			role = bridge.Listens
		default:
			continue
		}
		// These names are common. An invoke may be the project's own wrapper, but an
		// emit must come from Tauri, or be called on something in a file that uses it.
		isOnObject := callee.Op == facts.Member && importsTauri
		isReached := hasGlobal || isOnObject
		isUnimported := from == "" && isReached
		isOwn := from == "" || !scan.IsLetter(from[0])
		isWrapper := role == bridge.Asks && callee.Op == facts.Name && isOwn
		if !strings.Contains(from, "tauri") && !isUnimported && !isWrapper {
			continue
		}
		if e, ok := bridge.NamedBy(t.tree, role, f, f.Argument(&call, position)); ok {
			ends = append(ends, e)
		}
	}
	return ends
}

// origin returns the name that a callee has where it is imported from, and that path.
func origin(callee *facts.Expr, imported map[string]facts.Import) (name, path string) {
	local := callee
	if callee.Op == facts.Member && callee.X != nil {
		local = callee.X
	}
	imp, ok := imported[local.Name]
	switch {
	case !ok || local.Op != facts.Name:
		return callee.Name, ""
	case local == callee && imp.Name != facts.Default:
		return imp.Name, imp.Path
	}
	return callee.Name, imp.Path
}
