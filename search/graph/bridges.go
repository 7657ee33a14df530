package graph

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// opposite gives, for each role, the one that it is joined to.
var opposite = [...]facts.BridgeRole{facts.Command: facts.Invoke, facts.Invoke: facts.Command, facts.Emit: facts.Listen, facts.Listen: facts.Emit}

// partners returns the ends that e is joined to. A string in the other language
// may be one too, which a project's own function passes on.
func (g *Graph) partners(ctx context.Context, e end) ([]end, error) {
	all, err := g.endsNamed(ctx, commandOf(e.Name))
	var sure, guessed []end
	for _, other := range all {
		switch {
		case !other.guessed && other.Role == opposite[e.Role] && g.joins(e, other, all):
			sure = append(sure, other)
		case other.guessed && e.Role != facts.Invoke && familyOf(other.file) != familyOf(e.file):
			guessed = append(guessed, other)
		}
	}
	if isPlainWord := !strings.ContainsAny(e.Name, "_-:/"); isPlainWord && len(sure) > 0 {
		return sure, err
	}
	return append(sure, guessed...), err
}

// joins reports whether two ends of opposite roles meet. all have their name.
func (g *Graph) joins(a, b end, all []end) bool {
	if a.Role == facts.Command {
		a, b = b, a
	}
	if a.Role != facts.Invoke {
		return a.Name == b.Name
	}
	plugin, _ := splitPlugin(a.Name)
	if !g.serves(b, plugin) {
		return false
	}
	// Of several applications in one tree, a front end calls its own.
	return isInApp(a.file, b) || !slices.ContainsFunc(all, func(other end) bool {
		return !other.guessed && other.Role == facts.Command && isInApp(a.file, other) && g.serves(other, plugin)
	})
}

// isInApp reports whether f lies in the folder that holds a command's src-tauri.
func isInApp(f *index.File, command end) bool {
	app, _, ok := strings.Cut(command.file.Path, "src-tauri/")
	return ok && strings.HasPrefix(f.Path, app)
}

// serves reports whether a command belongs to the plugin, or with "" to an
// application. It belongs to a plugin whose builder names it; and to one that is
// built in a folder above it, if that lists its commands somewhere else.
func (g *Graph) serves(command end, plugin string) bool {
	registered, isBelow := false, false
	for _, f := range g.snap.Mentioning("tauri plugin Builder") {
		for _, builder := range g.endsOf(f, g.deep(f)) {
			if builder.Role != facts.Plugin {
				continue
			}
			lists, names := g.registers(builder, command)
			if names {
				if registered = true; builder.Name == plugin {
					return true
				}
			}
			dir := path.Dir(f.Path)
			isBelow = isBelow || !lists && builder.Name == plugin && (dir == "." || strings.HasPrefix(command.file.Path, dir+"/"))
		}
	}
	return !registered && (plugin == "" || isBelow)
}

// registers reports whether the function that builds a plugin lists commands, and
// whether it names this one.
func (g *Graph) registers(builder, command end) (lists, names bool) {
	function, inFunction := g.enclosing(builder.file, builder.At)
	d, ok := g.enclosing(command.file, command.At)
	deep := g.deep(builder.file)
	if !ok || !inFunction || deep == nil {
		return false, false
	}
	for i, ref := range deep.Detail.Refs {
		if ref.At < builder.At || !function.Symbol().Holds(ref.At) {
			continue
		}
		if lists = lists || ref.Name == "generate_handler"; ref.Name == d.Symbol().ShortName() {
			_, means := g.binder.Ref(builder.file, &deep.Detail.Refs[i]).Means(d)
			names = names || means
		}
	}
	return lists, names
}

// bridgesTo returns the invokes of the command d, and the other ends of the
// events that d emits or listens to.
func (g *Graph) bridgesTo(ctx context.Context, d index.Decl) ([]Reference, error) {
	if !d.Symbol().Kind.IsCallable() {
		return nil, nil
	}
	var refs []Reference
	for _, e := range g.endsIn(d) {
		if e.Role == facts.Invoke {
			continue
		}
		partners, err := g.partners(ctx, e)
		if err != nil {
			return nil, err
		}
		for _, p := range partners {
			r := g.reference(p.file, p.At, p.Line, p.Name, facts.AsBridge)
			r.To, r.Exact, r.Flags = d, !p.guessed, facts.Quoted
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
	for _, e := range g.endsIn(d) {
		if e.Role == facts.Command {
			continue
		}
		partners, err := g.partners(ctx, e)
		if err != nil {
			return nil, err
		}
		for _, p := range partners {
			r := g.reference(e.file, e.At, e.Line, e.Name, facts.AsBridge)
			r.Exact, r.Flags = !p.guessed, facts.Quoted
			if to, ok := g.enclosing(p.file, p.At); ok {
				r.To = to
			} else if r.Exact {
				r.External = fmt.Sprintf("%s:%d", p.file.Path, p.Line)
			} else {
				continue
			}
			refs = append(refs, r)
		}
	}
	return refs, nil
}

// UnansweredInvokes returns the invokes in f that no command in the tree answers.
// A plugin's commands are mostly outside the tree, so they are left out, and so
// is everything when the tree has no Tauri application.
func (g *Graph) UnansweredInvokes(f *index.File) []facts.Bridge {
	ends := g.endsOf(f, g.deep(f))
	isSource := func(f *index.File) bool { return f.Language != "" }
	if len(ends) == 0 || !slices.ContainsFunc(slices.Concat(g.snap.Mentioning("generate_handler"), g.snap.Mentioning("tauri invoke_handler")), isSource) {
		return nil
	}
	var unanswered []facts.Bridge
	for _, e := range ends {
		if plugin, _ := splitPlugin(e.Name); e.Role == facts.Invoke && plugin == "" {
			if partners, err := g.partners(context.Background(), e); err == nil && len(partners) == 0 {
				unanswered = append(unanswered, e.Bridge)
			}
		}
	}
	return unanswered
}
