package routes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/inflect"
	"code-mcp/lexers/ruby"
	"code-mcp/lexers/scan"
)

func rubyFrameworks() []*framework {
	return []*framework{{language: ruby.Language, markers: []string{"routes.draw"}, folders: "controllers config", read: readRails}}
}

// rails walks the blocks of a routes file from the outside in.
type rails struct {
	*builder
	framework *framework
	concerns  map[string]bridge.Term
	// controllers are the files of the controllers, by names such as admin/users.
	controllers map[string]string
	depth       int
}

// A railsScope is what the blocks around a route give it.
type railsScope struct {
	path, module, controller string
	name                     string // what the names of its helpers begin with, and an underscore
	// resource is the one whose block this is, and on the part of it: member, collection or new.
	resource *resource
	on       string
	shallow  bool
	// shallowPath and shallowName are those of the namespaces alone.
	shallowPath, shallowName string
}

type resource struct {
	list, member, nested string // paths
	listName, memberName string
	nestedName           string
}

func readRails(b *builder, f *framework) {
	r := &rails{builder: b, framework: f, concerns: map[string]bridge.Term{}, controllers: map[string]string{}}
	for file := range b.tree.Paths() {
		_, name, isBelow := strings.Cut(file, "controllers/")
		if name, ok := strings.CutSuffix(name, "_controller.rb"); ok && isBelow {
			r.controllers[name] = file
		}
	}
	for _, file := range b.tree.Mentioning("routes draw", f.language) {
		calls := file.Detail().Calls
		for i := range calls {
			call := file.Result(&calls[i])
			if file.Test || call.Text != "draw" || call.Receiver().Text != "routes" {
				continue
			}
			var s railsScope
			if owner := call.Receiver().Receiver(); owner.Text == "Engine" {
				s.path, s.module = bridge.Hole, underscored(owner.Receiver().Text)
			}
			r.block(call, s)
		}
	}
}

func (r *rails) block(call bridge.Term, s railsScope) {
	if args := call.Args(); len(args) > 0 && args[len(args)-1].Shape == facts.Lambda {
		r.walk(args[len(args)-1], s)
	}
}

func (r *rails) walk(block bridge.Term, s railsScope) {
	r.depth++
	calls := block.File.Detail().CallsIn(block.Span)
	for i := range calls {
		call := block.File.Result(&calls[i]).In(block.Frame)
		if r.depth >= deepest || call.At < block.Start || call.Receiver().Shape != facts.Absent {
			continue
		}
		for _, turn := range r.flow.Turns(call) {
			if r.flow.Begin(); r.read(turn, s) {
				block.Start = call.End
			}
		}
	}
	r.depth--
}

// read reads one call with its block. It is false for any other, whose block
// is then read as if it were not there, as that of constraints is.
func (r *rails) read(call bridge.Term, s railsScope) bool {
	first := r.option("0", call)
	switch call.Text {
	case "get", "post", "put", "patch", "delete", "options", "match", "root":
		r.match(call, s)
	case "resources", "resource":
		for _, names := range arg("0...").of(call) {
			if names.Shape == facts.Lambda {
				continue
			}
			for name := range strings.FieldsSeq(r.flow.Text(names)) {
				r.resources(call, name, s)
			}
		}
	case "namespace", "scope":
		r.block(call, r.scoped(call, s))
	case "controller":
		s.controller = first
		r.block(call, s)
	case "member", "collection", "new":
		s.on = call.Text
		r.block(call, s)
	case "shallow":
		s.shallow = true
		r.block(call, s)
	case "concern":
		r.concerns[first] = call
	case "concerns":
		r.addConcerns(arg("0...").items(call), s)
	case "draw":
		config, _, _ := strings.Cut("/"+call.File.Path, "/config/")
		if f := r.tree.File(strings.TrimPrefix(config+"/config/routes/"+first+".rb", "/")); f != nil {
			r.walk(bridge.Term{File: f, Value: facts.Value{Span: facts.Span{End: len(f.Text)}}}, s)
		}
	default:
		return scan.Among(call.Text, "direct resolve mount")
	}
	return true
}

// option returns the text of an argument, or "" if it is missing or nil.
func (r *rails) option(where arg, call bridge.Term) string {
	t := where.first(call)
	if t.Shape == facts.Absent || t.Shape == facts.Lambda || t.Shape == facts.Path && t.Text == "nil" {
		return ""
	}
	return r.flow.Text(t)
}

func (r *rails) addConcerns(names []bridge.Term, s railsScope) {
	for _, name := range wordsIn(names) {
		if concern, ok := r.concerns[name]; ok {
			r.block(concern, s)
		}
	}
}

// nested returns the scope for what is declared below a resource, and not on it.
func (s railsScope) nested() railsScope {
	if s.resource != nil {
		s.path, s.name = s.resource.paths()[s.on], s.resource.nestedName
		s.resource, s.on = nil, ""
	}
	return s
}

func (r *resource) paths() map[string]string {
	return map[string]string{"": r.nested, "member": r.member, "collection": r.list, "new": r.list + "/new"}
}

func (r *rails) scoped(call bridge.Term, s railsScope) railsScope {
	prefix, module, name := r.option("0 path", call), r.option("module", call), r.option("as", call)
	if call.Text == "namespace" {
		module, name = cmp.Or(module, r.option("0", call)), cmp.Or(name, r.option("0", call))
	}
	if prefix != "" || name != "" {
		s = s.nested()
	}
	s.path, s.shallowPath, s.module = join(s.path, prefix), join(s.shallowPath, prefix), path.Join(s.module, module)
	if name != "" {
		s.name, s.shallowName = s.name+name+"_", s.shallowName+name+"_"
	}
	s.controller = cmp.Or(r.option("controller", call), s.controller)
	return s
}

func (r *rails) resources(call bridge.Term, name string, s railsScope) {
	s = s.nested()
	isSingle, as := call.Text == "resource", cmp.Or(r.option("as", call), name)
	segment, key := name, cmp.Or(r.option("param", call), "id")
	if arg("path").first(call).Shape != facts.Absent {
		segment = r.option("path", call)
	}
	s.module, s.controller = path.Join(s.module, r.option("module", call)), cmp.Or(r.option("controller", call), name)
	s.shallow = s.shallow || arg("shallow").first(call).Text == "true"
	base, baseName := s.path, s.name
	if s.shallow && !isSingle {
		base, baseName = s.shallowPath, s.shallowName
	}
	one := inflect.Singular(as)
	res := &resource{
		list: join(s.path, segment), member: join(base, segment) + "/:" + key, nested: join(base, segment) + "/:" + one + "_" + key,
		listName: s.name + as, memberName: baseName + one, nestedName: baseName + one + "_",
	}
	if isSingle {
		res.member, res.nested, res.memberName, res.nestedName = res.list, res.list, s.name+as, s.name+as+"_"
		one, s.controller = as, cmp.Or(r.option("controller", call), inflect.Plural(name))
	} else if one == as {
		res.listName += "_index"
	}
	s.resource = res
	r.block(call, s)
	r.addConcerns(arg("concerns").items(call), s)
	only, except := arg("only").first(call), wordsIn(arg("except").items(call))
	for _, a := range []struct{ methods, action, path, name string }{
		{"GET", "index", res.list, res.listName}, {"POST", "create", res.list, res.listName},
		{"GET", "new", res.list + "/new", "new_" + s.name + one}, {"GET", "edit", res.member + "/edit", "edit_" + res.memberName},
		{"GET", "show", res.member, res.memberName}, {"PATCH PUT", "update", res.member, res.memberName}, {"DELETE", "destroy", res.member, res.memberName},
	} {
		isLeftOut := only.Shape != facts.Absent && !slices.Contains(wordsIn(only.Items()), a.action)
		if !isLeftOut && !slices.Contains(except, a.action) && (!isSingle || a.action != "index") {
			r.route(call, s, strings.Fields(a.methods), a.path, s.controller+"#"+a.action, a.name)
		}
	}
}

// match reads one route: get "a" => "b#c", get "a", to: "b#c", or get :c in a controller's scope.
func (r *rails) match(call bridge.Term, s railsScope) {
	args := call.Args()
	if len(args) == 0 {
		return
	}
	written, to := r.option("0", call), arg("to").first(call)
	if first := args[0]; strings.ContainsAny(call.File.Text[call.Call.Args[0].Start:][:1], `"'`) && first.Key != "" {
		written, to = first.Key, first
	}
	methods, word := methodsIn(arg("via").items(call)), strings.NewReplacer("/", "_", "-", "_").Replace(strings.Trim(written, "/"))
	if call.Text == "root" {
		if to.Shape == facts.Absent {
			to = arg("0").first(call)
		}
		written, word, methods = "/", "root", []string{"GET"}
	} else if call.Text != "match" && arg("via").first(call).Shape == facts.Absent {
		methods = []string{strings.ToUpper(call.Text)}
	}
	if strings.ContainsAny(word, ":*(.") {
		word = ""
	}
	s.on = cmp.Or(r.option("on", call), s.on)
	prefix, name := s.path, s.name+cmp.Or(r.option("as", call), word)
	if res, own := s.resource, cmp.Or(r.option("as", call), word); res != nil {
		prefix = res.paths()[s.on]
		name = map[string]string{"": res.nestedName + own, "member": own + "_" + res.memberName, "collection": own + "_" + res.listName}[s.on]
	}
	if word == "" && r.option("as", call) == "" {
		name = ""
	}
	r.route(call, s, methods, join(prefix, cmp.Or(r.option("path", call), written)), r.endpoint(call, to, written, s), name)
}

// endpoint returns controller#action, or "" for a redirect or another application.
func (r *rails) endpoint(call, to bridge.Term, written string, s railsScope) string {
	controller, action := cmp.Or(r.option("controller", call), s.controller), r.option("action", call)
	words := strings.ReplaceAll(strings.Trim(written, "/"), "-", "_")
	switch isText := to.Shape == facts.Literal || to.Shape == facts.Joined; {
	case isText && strings.Contains(r.flow.Text(to), "#"):
		return r.flow.Text(to)
	case isText:
		action = r.flow.Text(to)
	case to.Shape != facts.Absent:
		return ""
	case action == "" && strings.Contains(words, "/") && !strings.ContainsAny(words, ":*("):
		return path.Dir(words) + "#" + path.Base(words)
	}
	return controller + "#" + cmp.Or(action, words)
}

func (r *rails) route(call bridge.Term, s railsScope, methods []string, pattern, endpoint, name string) {
	route := Route{File: call.File, At: call.At, Span: call.Span, name: name, hasFormat: true}
	p := place{framework: r.framework, methods: methods}
	if controller, action, ok := strings.Cut(endpoint, "#"); ok && controller != "" {
		if !strings.HasPrefix(controller, "/") {
			controller = path.Join(s.module, controller)
		}
		if class, ok := r.controller(controller); ok {
			// Without a method, Rails renders the action's template.
			if route.Handler, route.isSpelt = r.tree.Member(class, action); !route.isSpelt {
				route.Handler = class
			}
			p.middleware = r.filters(class, action)
		}
	}
	r.add(route, p, strings.NewReplacer("/(/", "(/", "/(.", "(.", "/(", "(/").Replace(strings.TrimSuffix(pattern, "(.:format)")))
}

// controller returns the class of admin/users.
func (r *rails) controller(name string) (bridge.Symbol, bool) {
	if f := r.tree.File(r.controllers[strings.TrimPrefix(name, "/")]); f != nil {
		for i, s := range f.Deep().Symbols {
			if s.Kind == facts.Class && strings.EqualFold(s.ShortName(), strings.ReplaceAll(path.Base(name), "_", "")+"Controller") {
				return bridge.Symbol{File: f, Index: i}, true
			}
		}
	}
	return bridge.Symbol{}, false
}

// filters returns the methods that a controller and its bases run before an action.
func (r *rails) filters(class bridge.Symbol, action string) []string {
	var names []string
	ancestors, _ := r.ancestors(class)
	for _, ancestor := range slices.Backward(ancestors) {
		calls := ancestor.File.Detail().CallsIn(ancestor.Facts().Span)
		for i := range calls {
			if !scan.Among(calls[i].Name(), "before_action prepend_before_action around_action skip_before_action") {
				continue
			}
			call := ancestor.File.Result(&calls[i])
			only, own := wordsIn(arg("only").items(call)), wordsIn(arg("0...").of(call))
			switch {
			case only != nil && !slices.Contains(only, action), slices.Contains(wordsIn(arg("except").items(call)), action):
			case call.Text == "skip_before_action":
				names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(own, name) })
			default:
				names = append(names, own...)
			}
		}
	}
	return names
}

func underscored(name string) string {
	var out strings.Builder
	for i := range len(name) {
		if i > 0 && scan.IsCapital(name[i]) {
			out.WriteByte('_')
		}
		out.WriteString(strings.ToLower(name[i : i+1]))
	}
	return out.String()
}
