package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/rust"
)

func rustFrameworks() []*framework {
	layer := rule{does: guards, middleware: "0", wraps: true}
	scope := rule{does: groups, path: "0"}
	return []*framework{{
		language: rust.Language, markers: []string{"axum"}, routers: "Router.new",
		calls: map[string]rule{
			"route": {does: handles, path: "0", expand: methodChain},
			"nest":  {does: mounts, path: "0", handler: "1"},
			"merge": {does: mounts, handler: "0"},
			"layer": layer, "route_layer": layer,
		},
	}, {
		language: rust.Language, markers: []string{"actix_web"}, apps: "App.new", parts: "scope resource", keepsSlash: true,
		calls: map[string]rule{
			"scope": scope, "resource": scope,
			"route":     {does: handles, path: "0", optional: true, expand: methodChain},
			"to":        {does: handles, handler: "0"},
			"service":   {does: mounts, handler: "0"},
			"configure": {does: groups, handler: "0"},
			"wrap":      {does: guards, middleware: "0"},
		},
		marks: verbs(strings.ToLower, rule{path: "0"}, map[string]rule{"route": {does: handles, path: "0", methods: "method"}}),
	}}
}

// methodChain reads get(a).post(b), and web::get().to(a), as the last argument of a call.
func methodChain(b *builder, call bridge.Term, p place) {
	args, path := call.Args(), ""
	if len(args) == 0 {
		return
	}
	if len(args) > 1 {
		path = b.flow.Text(args[0])
	}
	first := len(b.routes)
	var handler bridge.Term
	for link := args[len(args)-1]; link.Shape == facts.Result; link = link.Receiver() {
		method := strings.ToUpper(link.Text)
		if link.Text == "layer" || link.Text == "route_layer" {
			p.middleware = append(slices.Clip(p.middleware), b.middlewareOf(rule{middleware: "0"}, link)...)
		} else if len(link.Call.Args) > 0 {
			handler = arg("last").first(link)
		}
		isVerb := IsMethod(method) || method == Any
		if isVerb && handler.File != nil {
			route, at := Route{File: link.File, At: link.At, Span: facts.Span{Start: call.Start, End: call.End}}, p
			at.methods = []string{method}
			b.handle(&route, &at, handler)
			b.add(route, at, path)
		}
	}
	slices.Reverse(b.routes[first:])
}
