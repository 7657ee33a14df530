package routes

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/inflect"
	"code-mcp/lexers/php"
)

func phpFrameworks() []*framework {
	handle := rule{does: handles, path: "0 uri", handler: "1 action uses", name: "as", middleware: "middleware"}
	named := rule{does: groups, name: "0"}
	return []*framework{{
		language: php.Language, markers: []string{"Route::"}, facade: "Route", apps: "withRouting",
		read: mountRouteFiles, finish: finishLaravel,
		actions: "index create store show edit update destroy __invoke",
		calls: verbs(strings.ToLower, handle, map[string]rule{
			"any": handle, "name": named, "as": named,
			"match":       {does: handles, methods: "0", path: "1", handler: "2"},
			"view":        {does: handles, method: "GET", path: "0"},
			"fallback":    {does: handles, expand: laravelFallback},
			"redirect":    {does: handles, path: "0"},
			"resource":    {does: handles, expand: laravelResource},
			"apiResource": {does: handles, expand: laravelResource},
			"group":       {does: groups, path: "prefix", middleware: "middleware", name: "as", controller: "controller", namespace: "namespace"},
			"namespace":   {does: groups, namespace: "0"},
			"prefix":      {does: groups, path: "0"},
			"middleware":  {does: groups, middleware: "0..."},
			"controller":  {does: groups, controller: "0"},
		}),
	}, {
		language: php.Language, markers: []string{`Routing\Attribute`, `Routing\Annotation`}, keepsSlash: true,
		marks: map[string]rule{
			"Route":     {does: handles, path: "0 path", methods: "methods", name: "1 name"},
			"IsGranted": {does: guards, middleware: "itself"},
		},
	}}
}

// mountRouteFiles mounts each file of routes where its name is written: in a
// group, or in the call that sets up the application.
func mountRouteFiles(b *builder, f *framework) {
	names := b.fileNames(slices.Concat(b.files, b.tree.Mentioning("withRouting", f.language), b.tree.Mentioning("loadRoutesFrom", f.language)))
	for _, file := range b.files {
		for _, name := range names[path.Base(file.Path)] {
			if name.isOf(file) {
				b.mountNamed(f, file, name.Term)
			}
		}
		if b.mounts[fileNode(file)] == nil {
			for _, name := range names[bridge.Hole] {
				if name.isOf(file) {
					b.mountNamed(f, file, name.Term)
				}
			}
		}
		// The skeleton loads these two, and a package cannot see that it does.
		prefix, isUsual := map[string]string{"web.php": "", "api.php": "api"}[path.Base(file.Path)]
		if b.mounts[fileNode(file)] == nil && isUsual {
			b.mounts[fileNode(file)] = []mount{{at: &place{prefix: prefix}}}
		}
	}
}

// A fileName is a string that names a PHP file. Its text may have holes.
type fileName struct {
	bridge.Term
	text string
}

// fileNames returns the names in some files by their last part, or by [bridge.Hole] if that is computed.
func (b *builder) fileNames(loaders []*bridge.File) map[string][]fileName {
	names, seen := map[string][]fileName{}, map[*bridge.File]bool{}
	for _, loader := range loaders {
		if seen[loader] {
			continue
		}
		seen[loader] = true
		for _, span := range loader.Detail().Strings {
			if !strings.Contains(loader.Text[span.Start:span.End], ".php") {
				continue
			}
			name := fileName{Term: bridge.Term{File: loader, Value: loader.Values().In(span)}}
			b.flow.Begin()
			name.text = bridge.Unfilled(b.flow.Text(name.Term))
			key := path.Base(name.text)
			if strings.Contains(key, bridge.Hole) {
				key = bridge.Hole
			}
			names[key] = append(names[key], name)
		}
	}
	return names
}

// isOf reports whether the name is a file's, from beside its loader or from a folder above it.
func (n fileName) isOf(file *bridge.File) bool {
	fits := func(name, text string) bool { return glob(strings.Split(name, bridge.Hole), text) }
	fromRoot := strings.TrimLeft(n.text, "./")
	isFromRoot := strings.Contains(fromRoot, "/") && (fits(fromRoot, file.Path) || fits(bridge.Hole+"/"+fromRoot, file.Path))
	return isFromRoot || fits(path.Join(path.Dir(n.File.Path), n.text), file.Path)
}

func (b *builder) mountNamed(f *framework, file *bridge.File, name bridge.Term) {
	name.At = name.Start
	m := mount{parent: name, lexical: f}
	if call, ok := name.File.CallAround(name.At); ok && call.Text == "withRouting" && !arg("using then").first(call).Holds(name.At) {
		m.at = &place{middleware: []string{"web"}}
		if slices.ContainsFunc(arg("api").of(call), func(t bridge.Term) bool { return t.Holds(name.At) }) {
			m.at = &place{prefix: "api", middleware: []string{"api"}}
			if prefix := arg("apiPrefix").first(call); prefix.Shape != facts.Absent {
				m.at.prefix = b.flow.Text(prefix)
			}
		}
	}
	b.mounts[fileNode(file)] = append(b.mounts[fileNode(file)], m)
}

// finishLaravel finds the handler in [A::class, 'm'], 'A@m', A::class, and 'm' in a controller's group.
func finishLaravel(b *builder, r *Route, p place) bool {
	if sources := b.flow.Sources(r.written); r.written.Shape == facts.Path && len(sources) == 1 && r.written.Text != "class" {
		r.written = sources[0]
	}
	class, method := r.written, "__invoke"
	switch items := r.written.Items(); {
	case r.isSpelt || r.written.Shape == facts.Lambda || len(items) == 0:
		return true
	case len(items) == 2:
		class, method = items[0], b.flow.Text(items[1])
	case class.Shape == facts.Literal && strings.Contains(class.Text, "@"):
		class.Text, method, _ = strings.Cut(class.Text, "@")
	case class.Shape == facts.Literal && p.controller.File != nil:
		class, method = p.controller, class.Text
	}
	b.handleBy(r, p, class, method)
	return true
}

// handleBy gives a route the method of a class that is written as A::class or 'A'.
func (b *builder) handleBy(r *Route, p place, written bridge.Term, method string) {
	class, ok := bridge.Symbol{}, false
	if written.Shape == facts.Literal && strings.Trim(written.Text, `\ `) != "" {
		class, ok = b.classNamed(strings.FieldsFunc(within(p.namespace, written.Text), func(r rune) bool { return r == '\\' || r == ' ' }), php.Language)
	} else if written.Text == "class" {
		targets := b.tree.Targets(written.File, written.Receiver().At)
		if ok = len(targets) > 0; ok {
			class = targets[0]
		}
	}
	if r.Handler = (bridge.Symbol{}); ok {
		r.Handler, r.isSpelt = b.methodOf(class, method)
	}
}

// methodOf returns a class's method, and not a property that has its name.
func (b *builder) methodOf(class bridge.Symbol, name string) (bridge.Symbol, bool) {
	found, ok := b.tree.Member(class, name)
	if !ok || found.Facts().Kind.IsCallable() {
		return found, ok
	}
	ancestors, _ := b.ancestors(class)
	for _, ancestor := range ancestors {
		for _, member := range members(ancestor) {
			if member.Facts().Kind.IsCallable() && member.Facts().ShortName() == name {
				return member, true
			}
		}
	}
	return bridge.Symbol{}, false
}

// within puts a name in a namespace, unless it begins at the root.
func within(namespace, name string) string {
	if strings.HasPrefix(name, `\`) {
		return name
	}
	return namespace + `\` + name
}

func laravelFallback(b *builder, call bridge.Term, p place) {
	p.methods = []string{"GET"}
	b.add(Route{File: call.File, At: call.At, Span: call.Span, written: arg("0").first(call)}, p, "{fallback...}")
}

func laravelResource(b *builder, call bridge.Term, p place) {
	name, controller := b.flow.Text(arg("0").first(call)), arg("1").first(call)
	only, except := wordsIn(arg("only").items(call)), wordsIn(arg("except").items(call))
	for next, ok := call.Next(); ok; next, ok = next.Next() {
		switch next.Text {
		case "only":
			only = wordsIn(arg("0...").items(next))
		case "except":
			except = wordsIn(arg("0...").items(next))
		}
	}
	if call.Text == "apiResource" {
		except = append(except, "create", "edit")
	}
	list, member := "", ""
	for part := range strings.SplitSeq(name, ".") {
		list = join(member, part)
		member = list + "/{" + strings.ReplaceAll(inflect.Singular(path.Base(part)), "-", "_") + "}"
	}
	for _, a := range []struct{ methods, action, path string }{
		{"GET", "index", list}, {"GET", "create", list + "/create"}, {"POST", "store", list}, {"GET", "show", member},
		{"GET", "edit", member + "/edit"}, {"PUT PATCH", "update", member}, {"DELETE", "destroy", member},
	} {
		if slices.Contains(except, a.action) || only != nil && !slices.Contains(only, a.action) {
			continue
		}
		route := Route{File: call.File, At: call.At, Span: call.Span, name: p.name + path.Base(name) + "." + a.action}
		b.handleBy(&route, p, controller, a.action)
		p.methods = strings.Fields(a.methods)
		b.add(route, p, a.path)
	}
}

// wordsIn returns the words of the strings and symbols among the terms.
func wordsIn(terms []bridge.Term) []string {
	var words []string
	for _, t := range terms {
		if t.Shape == facts.Literal {
			words = append(words, strings.Fields(t.Text)...)
		}
	}
	return words
}
