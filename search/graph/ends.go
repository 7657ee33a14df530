package graph

import (
	"context"
	"slices"
	"sort"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// An end is one end of a bridge, in its file.
type end struct {
	file *index.File
	facts.Bridge
	// guessed marks a string that has the name, but is not seen to be used as an end.
	guessed bool
}

// endsOf returns the ends in a file whose names are known.
func (g *Graph) endsOf(f *index.File, deep *facts.File) []end {
	if deep == nil {
		return nil
	}
	var ends []end
	for _, bridge := range deep.Detail.Bridges {
		if bridge.Name == "" {
			bridge.Name = g.constantAt(f, deep, bridge.At)
		}
		if bridge.Name != "" {
			ends = append(ends, end{file: f, Bridge: bridge})
		}
	}
	return ends
}

// endsIn returns the ends that lie in d, but for the commands inside it.
func (g *Graph) endsIn(d index.Decl) []end {
	return slices.DeleteFunc(g.endsOf(d.File, g.deep(d.File)), func(e end) bool {
		return !d.Symbol().Holds(e.At) || e.Role == facts.Plugin || e.Role == facts.Command && e.At != d.Symbol().NameAt
	})
}

// constantAt returns the string that the constant named at an offset is, or "".
func (g *Graph) constantAt(f *index.File, deep *facts.File, at int) string {
	refs := deep.Detail.Refs
	i := sort.Search(len(refs), func(i int) bool { return refs[i].At >= at })
	if i == len(refs) || refs[i].At != at {
		return ""
	}
	targets := g.binder.Ref(f, &refs[i]).Targets()
	if len(targets) != 1 || !targets[0].Exact {
		return ""
	}
	return g.stringValue(targets[0].Decl)
}

// stringValue returns the plain string that d is set to, or "".
func (g *Graph) stringValue(d index.Decl) string {
	s := d.Symbol()
	source, err := g.snap.Source(d.File)
	if err != nil || !s.Kind.IsValueOrMacro() || s.End > len(source.Text) {
		return ""
	}
	_, value, _ := strings.Cut(source.Text[s.NameAt:s.End], "=")
	return unquote(strings.TrimSuffix(strings.Trim(value, "; \t\r\n"), " as const"))
}

func unquote(literal string) string {
	const quotes = "\"'`"
	n := len(literal) - 1
	if n < 1 || literal[0] != literal[n] || !strings.Contains(quotes, literal[:1]) || strings.ContainsAny(literal[1:n], quotes+"{") {
		return ""
	}
	return literal[1:n]
}

// endsNamed returns every end of this command or event, and the strings that
// only might be one.
func (g *Graph) endsNamed(ctx context.Context, name string) ([]end, error) {
	var found []end
	read, queue := map[*index.File]bool{}, g.snap.Mentioning(name)
	visit := func(f *index.File, deep *facts.File) {
		ends := slices.DeleteFunc(g.endsOf(f, deep), func(e end) bool { return commandOf(e.Name) != name })
		found = append(found, ends...)
		for _, literal := range g.stringsNamed(f, deep, name) {
			if d, ok := g.enclosing(f, literal.At); ok && g.stringValue(d) == literal.Name {
				queue = append(queue, g.snap.Mentioning(d.Symbol().ShortName())...)
			} else if !slices.ContainsFunc(ends, func(e end) bool { return e.At == literal.At }) {
				found = append(found, literal)
			}
		}
	}
	for len(queue) > 0 {
		var files []*index.File
		for _, f := range queue {
			if f.Language != "" && !read[f] {
				read[f], files = true, append(files, f)
			}
		}
		queue = nil
		if err := g.eachDeep(ctx, files, visit); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// stringsNamed returns the strings in a file that are the name of a command or an event.
func (g *Graph) stringsNamed(f *index.File, deep *facts.File, name string) []end {
	source, err := g.snap.Source(f)
	if err != nil || deep == nil {
		return nil
	}
	var found []end
	for _, span := range deep.Detail.Strings {
		if text := unquote(source.Text[span.Start:span.End]); text != "" && commandOf(text) == name {
			line := 1 + strings.Count(source.Text[:span.Start], "\n")
			found = append(found, end{f, facts.Bridge{Name: text, At: span.Start, Line: line}, true})
		}
	}
	return found
}

// splitPlugin takes "plugin:name|command" apart. plugin is "" for any other name.
func splitPlugin(name string) (plugin, command string) {
	if prefix, command, ok := strings.Cut(name, "|"); ok && strings.HasPrefix(prefix, "plugin:") {
		return strings.TrimPrefix(prefix, "plugin:"), command
	}
	return "", name
}

func commandOf(name string) string {
	_, command := splitPlugin(name)
	return command
}
