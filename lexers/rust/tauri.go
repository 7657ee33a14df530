package rust

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// command notes the function at name if it is a Tauri command.
func (g *grammar) command(l lead, name scan.Cursor) {
	if !g.Deep {
		return
	}
	for a := range l.all() {
		// Chat bots have a #[command] too.
		if a.name.Is("command") && (a.whole.Is("tauri") || a.whole.Same(a.name) && g.mentionsTauri()) {
			text, renamed := a.arguments.Find("rename").After().After().Unquote()
			if !renamed {
				text = strings.TrimPrefix(name.Text(), "r#")
			}
			g.Bridge(facts.Command, text, name)
		}
	}
}

// bridge notes a call that emits an event, listens for one or names a plugin.
func (g *grammar) bridge(callee *facts.Expr, arguments scan.Cursor) {
	if callee = scan.Named(callee); callee == nil || !g.Deep || callee.Op != facts.Member {
		return
	}
	role := facts.Emit
	switch callee.Name {
	case "emit", "emit_all", "emit_filter", "emit_str", "emit_str_filter", "trigger", "trigger_global":
	case "emit_to", "emit_str_to":
		arguments = arguments.Find(",").After()
	case "listen", "listen_any", "listen_global", "once", "once_any", "once_global":
		role = facts.Listen
	case "new":
		if owner := scan.Named(callee.X); owner == nil || !strings.HasSuffix(owner.Name, "Builder") || !g.buildsPlugin(owner) {
			return
		}
		role = facts.Plugin
	default:
		return
	}
	if role == facts.Plugin || callee.Form != facts.Scoped && g.mentionsTauri() {
		g.BridgeArgument(role, arguments)
	}
}

// buildsPlugin reports whether the Builder at owner is the one for plugins.
func (g *grammar) buildsPlugin(owner *facts.Expr) bool {
	if module := scan.Named(owner.X); module != nil {
		return module.Name == "plugin"
	}
	for _, imp := range g.FirstImports() {
		if imp.Path == "tauri::plugin" && (imp.Alias == owner.Name || imp.Name == facts.All) {
			return true
		}
	}
	return false
}

func (g *grammar) mentionsTauri() bool {
	return g.Mentions("tauri") || g.Mentions("AppHandle") || g.Mentions("app_handle")
}
