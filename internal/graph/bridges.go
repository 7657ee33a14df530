package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// An end is one end of a bridge, in its file.
type end struct {
	file *index.File
	facts.Bridge
}

// opposite gives, for each role, the one that it is joined to.
var opposite = [...]facts.BridgeRole{facts.Command: facts.Invoke, facts.Invoke: facts.Command, facts.Emit: facts.Listen, facts.Listen: facts.Emit}

// ends returns the ends of bridges that lie in d itself, not in a symbol inside it.
func (g *Graph) ends(d index.Decl) []end {
	deep := g.deep(d.File)
	if deep == nil {
		return nil
	}
	var ends []end
	for _, bridge := range deep.Detail.Bridges {
		if s := d.Symbol(); s.Holds(bridge.At) && (bridge.Role != facts.Command || bridge.At == s.NameAt) {
			ends = append(ends, end{d.File, bridge})
		}
	}
	return ends
}

// splitPlugin takes "plugin:name|command" apart. plugin is "" for any other name.
func splitPlugin(name string) (plugin, command string) {
	if prefix, command, ok := strings.Cut(name, "|"); ok {
		return strings.TrimPrefix(prefix, "plugin:"), command
	}
	return "", name
}

// partners returns the ends that e is joined to.
func (g *Graph) partners(ctx context.Context, e end) ([]end, error) {
	_, name := splitPlugin(e.Name)
	files := slices.DeleteFunc(slices.Clone(g.snap.Mentioning(name)), func(f *index.File) bool { return f.Language == "" })
	var found []end
	err := g.eachDeep(ctx, files, func(f *index.File, deep *facts.File) {
		if deep == nil {
			return
		}
		for _, bridge := range deep.Detail.Bridges {
			if other := (end{f, bridge}); bridge.Role == opposite[e.Role] && g.joins(e, other) {
				found = append(found, other)
			}
		}
	})
	return found, err
}

func (g *Graph) joins(a, b end) bool {
	if a.Role == facts.Command {
		a, b = b, a
	}
	if a.Role != facts.Invoke {
		return a.Name == b.Name
	}
	plugin, command := splitPlugin(a.Name)
	return command == b.Name && g.pluginOf(b) == plugin
}

// pluginOf returns the name of the plugin that a command belongs to, or "". That
// is the plugin built in its own file, else the nearest one in a folder above it.
func (g *Graph) pluginOf(command end) string {
	best, longest := "", -1
	for _, f := range g.snap.Mentioning("TauriPlugin Builder") {
		dir := f.Path[:strings.LastIndexByte(f.Path, '/')+1]
		deep := g.deep(f)
		if deep == nil || !strings.HasPrefix(command.file.Path, dir) {
			continue
		}
		for _, bridge := range deep.Detail.Bridges {
			registers := bridge.Role == facts.Plugin && slices.ContainsFunc(deep.Detail.Refs, func(r facts.Ref) bool {
				return r.At > bridge.At && g.isCommand(f, &r, command)
			})
			if registers && len(dir) > longest {
				best, longest = bridge.Name, len(dir)
			}
		}
	}
	return best
}

func (g *Graph) isCommand(f *index.File, ref *facts.Ref, command end) bool {
	d, ok := g.enclosing(command.file, command.At)
	if !ok || ref.Name != d.Symbol().ShortName() {
		return false
	}
	_, ok = g.binder.Ref(f, ref).Means(d)
	return ok
}

// bridgesTo returns the invokes of the command d, and the other ends of the
// events that d emits or listens to.
func (g *Graph) bridgesTo(ctx context.Context, d index.Decl) ([]Reference, error) {
	var refs []Reference
	for _, e := range g.ends(d) {
		if e.Role == facts.Invoke || e.Role == facts.Plugin || !d.Symbol().Kind.IsCallable() {
			continue
		}
		partners, err := g.partners(ctx, e)
		if err != nil {
			return nil, err
		}
		for _, p := range partners {
			r := g.reference(p.file, p.At, p.Line, p.Name, facts.AsBridge)
			r.To, r.Exact, r.Flags = d, true, facts.Quoted
			if !slices.Contains(refs, r) {
				refs = append(refs, r)
			}
		}
	}
	return refs, nil
}

// bridgesFrom returns the commands that d invokes, and the other ends of its events.
func (g *Graph) bridgesFrom(ctx context.Context, d index.Decl) ([]Reference, error) {
	var refs []Reference
	for _, e := range g.ends(d) {
		if e.Role == facts.Command || e.Role == facts.Plugin {
			continue
		}
		partners, err := g.partners(ctx, e)
		if err != nil {
			return nil, err
		}
		for _, p := range partners {
			r := g.reference(e.file, e.At, e.Line, e.Name, facts.AsBridge)
			r.Exact, r.Flags = true, facts.Quoted
			if to, ok := g.enclosing(p.file, p.At); ok {
				r.To = to
			} else {
				r.External = fmt.Sprintf("%s:%d", p.file.Path, p.Line)
			}
			refs = append(refs, r)
		}
	}
	return refs, nil
}

// UnansweredInvokes returns the invokes in f that no command in the tree answers.
// A plugin's commands are mostly outside the tree, so they are left out, and so
// is everything when the tree has no Tauri command at all.
func (g *Graph) UnansweredInvokes(f *index.File) []facts.Bridge {
	deep := g.deep(f)
	if deep == nil || len(deep.Detail.Bridges) == 0 || len(g.snap.Mentioning("tauri generate_handler")) == 0 {
		return nil
	}
	var unanswered []facts.Bridge
	for _, bridge := range deep.Detail.Bridges {
		if plugin, _ := splitPlugin(bridge.Name); bridge.Role == facts.Invoke && plugin == "" {
			if partners, err := g.partners(context.Background(), end{f, bridge}); err == nil && len(partners) == 0 {
				unanswered = append(unanswered, bridge)
			}
		}
	}
	return unanswered
}
