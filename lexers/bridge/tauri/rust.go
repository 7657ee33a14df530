package tauri

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/rust"
	"code-mcp/lexers/scan"
)

func isRust(f *bridge.File) bool {
	return f.Language == rust.Language && f.Has("tauri", "AppHandle", "app_handle")
}

// commands returns the functions in part of a file that are marked as commands.
func commands(f *bridge.File, within facts.Span) []bridge.End {
	var ends []bridge.End
	symbols := f.Deep().Symbols
	for i := range symbols {
		s := &symbols[i]
		if !s.Kind.IsCallable() || !within.Holds(s.NameAt) {
			continue
		}
		for _, attribute := range f.Detail().Annotations(s) {
			// Chat bots have a command attribute too.
			owner := attribute.Expr.X.X
			isTauris := owner == nil || owner.Name == "tauri"
			if attribute.Name() == "command" && isTauris {
				ends = append(ends, bridge.End{Role: bridge.Answers, Name: commandName(f, s, attribute), File: f, At: s.NameAt, Handler: bridge.Symbol{File: f, Index: i}})
			}
		}
	}
	return ends
}

func commandName(f *bridge.File, function *facts.Symbol, attribute *facts.CallSite) string {
	for i := range attribute.Args {
		if v := f.Argument(attribute, i); v.Key == "rename" && v.Shape == facts.Literal {
			return v.Text
		}
	}
	return strings.TrimPrefix(function.ShortName(), "r#")
}

// rustEvents returns the calls in part of a file that emit an event or listen for one.
func (t tauri) rustEvents(f *bridge.File, within facts.Span) []bridge.End {
	var ends []bridge.End
	for _, call := range f.Detail().CallsIn(within) {
		role, position := bridge.Emits, 0
		switch call.Name() {
		case "emit", "emit_all", "emit_filter", "emit_str", "emit_str_filter", "trigger", "trigger_global":
		case "emit_to", "emit_str_to":
			position = 1
		case "listen", "listen_any", "listen_global", "once", "once_any", "once_global":
			role = bridge.Listens
		default:
			continue
		}
		if callee := scan.Named(call.Expr.X); callee.Op != facts.Member || callee.Form == facts.Scoped {
			continue
		}
		if e, ok := bridge.NamedBy(t.tree, role, f, f.Argument(&call, position)); ok {
			ends = append(ends, e)
		}
	}
	return ends
}

// builders returns the places in a file where a plugin is given its name.
func (t tauri) builders(f *bridge.File) []bridge.End {
	if !isRust(f) {
		return nil
	}
	var ends []bridge.End
	for _, call := range f.Detail().Calls {
		if call.Name() != "new" || !buildsPlugin(f, scan.Named(scan.Named(call.Expr.X).X)) {
			continue
		}
		if e, ok := bridge.NamedBy(t.tree, facts.Plugin, f, f.Argument(&call, 0)); ok {
			ends = append(ends, e)
		}
	}
	return ends
}

// buildsPlugin reports whether the type, which may be nil, is the Builder for plugins.
func buildsPlugin(f *bridge.File, builder *facts.Expr) bool {
	if builder == nil || !strings.HasSuffix(builder.Name, "Builder") {
		return false
	}
	if module := scan.Named(builder.X); module != nil {
		return module.Name == "plugin"
	}
	return slices.ContainsFunc(f.Deep().Imports, func(imp facts.Import) bool {
		bindsIt := imp.Alias == builder.Name || imp.Name == facts.All
		return imp.Path == "tauri::plugin" && bindsIt
	})
}
