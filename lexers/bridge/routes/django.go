package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// django walks the lists of a project's URLs from its root.
type django struct {
	*builder
	modules []*bridge.File // those that have the list
	reached map[*bridge.File]bool
	// earlier has, for each list being read, the statements that its own name stands for.
	earlier map[bridge.Symbol][]listStatement
}

const urlList = "urlpatterns"

func readDjango(b *builder, f *framework) {
	d := django{builder: b, reached: map[*bridge.File]bool{}, earlier: map[bridge.Symbol][]listStatement{}}
	d.modules = bridge.Scan(slices.DeleteFunc(b.tree.Mentioning(urlList, f.language), func(f *bridge.File) bool { return f.Test }))
	for _, settings := range b.tree.Mentioning("ROOT_URLCONF", f.language) {
		if s, ok := topLevel(settings, "ROOT_URLCONF"); ok && !settings.Test {
			if root := d.module(bridge.ValueOf(s), settings); root != nil && !d.reached[root] {
				d.walkModule(root, place{framework: f})
			}
		}
	}
	// What no root includes is mounted in a way that is not seen. First learn which
	// of those include each other.
	hasRoot, known := len(d.reached) > 0, len(b.routes)
	rest := slices.DeleteFunc(slices.Clone(d.modules), func(f *bridge.File) bool { return d.reached[f] })
	included := map[*bridge.File]bool{}
	for _, module := range rest {
		clear(d.reached)
		d.walkModule(module, place{framework: f})
		for other := range d.reached {
			included[other] = included[other] || other != module
		}
	}
	b.routes = b.routes[:known]
	rest = slices.DeleteFunc(rest, func(f *bridge.File) bool { return included[f] })
	for _, module := range rest {
		p := place{framework: f, prefix: bridge.Hole + "/"}
		if !hasRoot && len(rest) == 1 {
			p.prefix = ""
		}
		d.walkModule(module, p)
	}
}

func topLevel(f *bridge.File, name string) (bridge.Symbol, bool) {
	at := slices.IndexFunc(f.Deep().Symbols, func(s facts.Symbol) bool { return s.Name == name })
	return bridge.Symbol{File: f, Index: at}, at >= 0
}

// module returns the file of a dotted name that lies nearest to another, or nil.
func (d django) module(name string, near *bridge.File) *bridge.File {
	var found *bridge.File
	stem := "/" + strings.ReplaceAll(name, ".", "/")
	for _, f := range d.modules {
		top, ok := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix("/"+f.Path, ".py"), "/__init__"), stem)
		isBetter := found == nil || strings.HasPrefix("/"+near.Path, top+"/")
		if ok && isBetter {
			found = f
		}
	}
	return found
}

func (d django) walkModule(f *bridge.File, p place) {
	d.reached[f] = true
	if list, ok := topLevel(f, urlList); ok {
		d.walkList(list, p)
	}
}

// walkList reads the statements that set a variable, add to it or register on it,
// from the last that is sure to replace it. Within that one, its name means what
// the earlier ones made, as in urlpatterns = [path("api/", include(urlpatterns))].
func (d django) walkList(list bridge.Symbol, p place) {
	d.reached[list.File] = true
	statements, isWalking := d.earlier[list]
	if !isWalking {
		statements = statementsOn(list)
		defer delete(d.earlier, list)
	}
	first := 0
	for i, s := range statements {
		if s.replaces {
			first = i
		}
	}
	for i := first; i < len(statements); i++ {
		if d.earlier[list] = nil; statements[i].replaces {
			d.earlier[list] = statements[:i]
		}
		d.walk(list.File, statements[i].Span, p)
	}
	d.earlier[list] = statements
}

// A listStatement is what follows a variable's name in a statement that begins with it.
type listStatement struct {
	facts.Span
	// replaces is set for an assignment under no condition.
	replaces bool
}

func statementsOn(list bridge.Symbol) (all []listStatement) {
	f, name := list.File, list.Facts().ShortName()
	starts := f.Detail().Statements
	for i, start := range starts {
		rest, ok := strings.CutPrefix(f.Text[start:], name)
		if !ok || rest == "" || scan.IsLetter(rest[0]) {
			continue
		}
		end := len(f.Text)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		isIndented := start > 0 && (f.Text[start-1] == ' ' || f.Text[start-1] == '\t')
		assigns := strings.HasPrefix(strings.TrimLeft(rest, " \t"), "=")
		all = append(all, listStatement{facts.Span{Start: start + len(name), End: end}, assigns && !isIndented})
	}
	return all
}

// walk reads the entries in part of a file, and the lists that it names.
func (d django) walk(f *bridge.File, span facts.Span, p place) {
	refs := f.Detail().Refs
	first, _ := slices.BinarySearchFunc(refs, span.Start, func(ref facts.Ref, at int) int { return ref.At - at })
	for _, ref := range refs[first:] {
		if ref.At >= span.End {
			break
		}
		if ref.At < span.Start {
			continue
		}
		d.flow.Begin()
		if call := f.Detail().CallAt(ref.At); call != nil && scan.Among(ref.Name, "path re_path url register") {
			entry := f.Result(call)
			d.entry(entry, p)
			span.Start = entry.End
			continue
		}
		seen := map[*bridge.File]bool{}
		for _, target := range d.tree.Targets(f, ref.At) {
			// Each assignment declares the variable again; the first stands for all.
			if s := target.Facts(); s.Kind.IsValue() && s.Parent < 0 && !seen[target.File] {
				seen[target.File] = true
				list, _ := topLevel(target.File, s.Name)
				d.walkList(list, p)
			}
		}
	}
}

func (d django) entry(call bridge.Term, p place) {
	path, view := d.flow.Text(arg("0 route regex prefix").first(call)), arg("1 view viewset").first(call)
	if call.Text != "path" {
		path = fromRegexp(path)
	}
	if view.Shape == facts.Absent {
		return
	}
	p.prefix += path
	route := Route{File: call.File, At: call.At, Span: call.Span}
	switch {
	case call.Text == "register":
		d.viewSet(route, p, call, view)
	case view.Shape == facts.Result && view.Text == "include":
		d.include(view, p)
	case view.Shape == facts.Path && view.Text == "urls":
		known := len(d.routes)
		if d.walk(call.File, view.Span, p); len(d.routes) == known { // a library's, such as the admin site
			d.add(route, p, "{...}")
		}
	default:
		if name := arg("name").first(call); name.Shape == facts.Literal {
			route.name = p.name + name.Text
		}
		d.handle(&route, &p, view)
		d.view(route, p, view)
	}
}

func (d django) include(call bridge.Term, p place) {
	what, namespace := arg("0 arg").first(call), arg("namespace").first(call).Text
	if items := what.Items(); len(items) == 2 && items[1].Shape == facts.Literal { // (patterns, app_name)
		if what = items[0]; namespace == "" {
			namespace = items[1].Text
		}
	}
	module := d.module(d.flow.Text(what), call.File)
	for _, imp := range call.File.Deep().Imports {
		if module == nil && what.Shape == facts.Path && imp.Alias == what.Text && len(d.tree.Targets(call.File, what.At)) == 0 {
			module = append(d.tree.Loaded(call.File, imp), nil)[0]
		}
	}
	if module != nil && namespace == "" {
		if s, ok := topLevel(module, "app_name"); ok {
			namespace = bridge.ValueOf(s)
		}
	}
	if namespace != "" {
		p.name += namespace + ":"
	}
	if module != nil {
		d.walkModule(module, p)
	} else {
		d.walk(call.File, what.Span, p)
	}
}

// view adds a function's route, or one for each method that a class answers.
func (d django) view(route Route, p place, written bridge.Term) {
	class := route.Handler
	if p.name = ""; class.File == nil {
		d.add(route, p, "")
		return
	}
	for _, decorator := range class.Annotations() {
		if scan.Among(decorator.Text, "api_view require_http_methods") {
			p.methods = methodsIn(arg("0").items(decorator))
		} else if method := strings.TrimPrefix(decorator.Text, "require_"); IsMethod(method) {
			p.methods = []string{method}
		} else {
			p.middleware = append(slices.Clip(p.middleware), decorator.Text)
		}
	}
	known := len(d.routes)
	actions := arg("0").first(written)
	if options := written.Args(); len(options) > 0 && isOptions(options[0]) {
		actions = options[0]
	}
	for method := range strings.FieldsSeq(httpMethods) {
		name := strings.ToLower(method)
		if isOptions(actions) { // as_view({"get": "list"})
			at := slices.IndexFunc(actions.Items(), func(item bridge.Term) bool { return item.Key == name })
			if at >= 0 {
				d.action(route, p, class, method, actions.Items()[at].Text, "")
			}
		} else if class.Facts().Kind.IsType() && d.answers(class, name) {
			d.action(route, p, class, method, name, "")
		}
	}
	// A base outside the tree may answer other methods, with the class's own hooks.
	_, bases := d.ancestors(class)
	isGeneric := slices.ContainsFunc(bases, func(base string) bool {
		return strings.HasSuffix(base, "View") && !scan.Among(base, "View APIView GenericAPIView") && len(d.tree.Declaring(base)) == 0
	})
	if len(d.routes) == known || isGeneric {
		d.add(route, p, "")
	}
}

func (d django) answers(class bridge.Symbol, name string) bool {
	_, ok := d.tree.Member(class, name)
	return ok
}

// action adds the route of one method of a class, which is the handler if the tree has it.
func (d django) action(route Route, p place, class bridge.Symbol, method, name, path string) {
	if member, ok := d.tree.Member(class, name); ok {
		route.Handler, route.isSpelt = member, true
	}
	p.methods = []string{method}
	d.add(route, p, path)
}

// viewSet adds the routes that a router of the REST framework makes for a class.
func (d django) viewSet(route Route, p place, call, view bridge.Term) {
	if d.handle(&route, &p, view); route.Handler.File == nil {
		return
	}
	class, slash, key := route.Handler, "/", "pk"
	for _, router := range d.flow.Sources(call.Receiver()) {
		if option := arg("trailing_slash").first(router); option.Shape != facts.Absent && option.Source() == "False" {
			slash = ""
		}
	}
	for _, setting := range []string{"lookup_field", "lookup_url_kwarg"} {
		if field, ok := d.tree.Member(class, setting); ok && bridge.ValueOf(field) != "" {
			key = bridge.ValueOf(field)
		}
	}
	list := strings.TrimSuffix(p.prefix, "/")
	detail, name := list+"/{"+key+"}", p.name+d.baseName(call, class)
	p.name, route.hasFormat = "", true
	ancestors, bases := d.ancestors(class)
	for _, a := range []struct{ method, name, path, suffix, mixins string }{
		{"GET", "list", list, "-list", "ListModelMixin ReadOnlyModelViewSet"},
		{"POST", "create", list, "-list", "CreateModelMixin"},
		{"GET", "retrieve", detail, "-detail", "RetrieveModelMixin ReadOnlyModelViewSet"},
		{"PUT", "update", detail, "-detail", "UpdateModelMixin"},
		{"PATCH", "partial_update", detail, "-detail", "UpdateModelMixin"},
		{"DELETE", "destroy", detail, "-detail", "DestroyModelMixin"},
	} {
		isInherited := slices.ContainsFunc(bases, func(base string) bool { return scan.Among(base, a.mixins+" ModelViewSet") })
		if isInherited || d.answers(class, a.name) {
			p.prefix, route.name = a.path+slash, name+a.suffix
			d.action(route, p, class, a.method, a.name, "")
		}
	}
	for _, ancestor := range ancestors {
		for _, member := range members(ancestor) {
			for _, mark := range member.Annotations() {
				if mark.Text == "action" {
					extra := Route{File: mark.File, At: mark.At, Span: mark.Span, Handler: member, hasFormat: true}
					d.extraAction(extra, p, mark, [2]string{list, detail}, slash, name)
				}
			}
		}
	}
}

func (d django) extraAction(route Route, p place, mark bridge.Term, prefixes [2]string, slash, name string) {
	own := route.Handler.Facts().ShortName()
	path := own
	if written := arg("url_path").first(mark); written.Shape != facts.Absent {
		path = fromRegexp(d.flow.Text(written))
	}
	if p.prefix = prefixes[0]; arg("detail").first(mark).Text == "True" {
		p.prefix = prefixes[1]
	}
	if p.methods = methodsIn(arg("0 methods").items(mark)); p.methods == nil {
		p.methods = []string{"GET"}
	}
	route.name = name + "-" + strings.ReplaceAll(own, "_", "-")
	d.add(route, p, path+slash)
}

// baseName returns what the names of a view set's routes begin with: by default its model's.
func (d django) baseName(register bridge.Term, class bridge.Symbol) string {
	if name := arg("2 basename").first(register); name.Shape == facts.Literal {
		return name.Text
	}
	field, ok := d.tree.Member(class, "queryset")
	if !ok {
		return ""
	}
	query := field.File.Values().Assigned(field.Facts().NameAt)
	model, _, _ := strings.Cut(field.File.Text[query.Start:query.End], ".objects")
	return strings.ToLower(model[strings.LastIndexByte(model, '.')+1:])
}
