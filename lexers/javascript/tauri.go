package javascript

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// bridge notes a call to Tauri's API whose command or event is a string or a name.
func (g *grammar) bridge(callee *facts.Expr, arguments scan.Cursor) {
	if callee = scan.Named(callee); callee == nil || !g.Deep || arguments.Kind() != scan.String && !arguments.IsName() {
		return
	}
	name, origin := g.origin(callee)
	var role facts.BridgeRole
	switch name {
	case "invoke":
		role = facts.Invoke
	case "emit":
		role = facts.Emit
	case "emitTo":
		role, arguments = facts.Emit, arguments.Find(",").After()
	case "listen", "once":
		role = facts.Listen
	default:
		return
	}
	// These names are common. An invoke may be the project's own wrapper, but an
	// emit must come from Tauri, or be called on something in a file that uses it.
	isTauri := strings.Contains(origin, "tauri") ||
		origin == "" && (g.Mentions("__TAURI") || callee.Op == facts.Member && g.importsTauri()) ||
		role == facts.Invoke && callee.Op == facts.Name && (origin == "" || !scan.IsLetter(origin[0]))
	if isTauri {
		g.BridgeArgument(role, arguments)
	}
}

// origin returns the name that a callee has where it is imported from, and that path.
func (g *grammar) origin(callee *facts.Expr) (name, path string) {
	local := callee
	if callee.Op == facts.Member && callee.X != nil {
		local = callee.X
	}
	for _, imp := range g.FirstImports() {
		if local.Op == facts.Name && imp.Alias == local.Name {
			if local == callee && imp.Name != facts.Default {
				return imp.Name, imp.Path
			}
			return callee.Name, imp.Path
		}
	}
	return callee.Name, ""
}

func (g *grammar) importsTauri() bool {
	for _, imp := range g.FirstImports() {
		if strings.HasPrefix(imp.Path, "@tauri-apps/") {
			return true
		}
	}
	return false
}
