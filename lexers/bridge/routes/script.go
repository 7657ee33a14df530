package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/javascript"
)

func scriptFrameworks() []*framework {
	language := javascript.JavaScript
	handle := rule{does: handles, path: "0", optional: true, handler: "last", middleware: "0..."}
	use := rule{does: mounts, path: "0", optional: true, handler: "0...", middleware: "0..."}
	hooks := arg("onRequest preValidation preHandler")
	fastifyHandle := rule{does: handles, path: "0", handler: "last handler", middleware: hooks}
	nestGuard := rule{does: guards, middleware: "0..."}
	return []*framework{{
		language: language, markers: []string{"'express'", `"express"`}, apps: "express", parts: "Router", inOrder: true,
		calls: verbs(strings.ToLower, handle, map[string]rule{"all": handle, "use": use, "route": {does: groups, path: "0"}}),
	}, {
		language: language, markers: []string{"fastify"}, apps: "fastify Fastify",
		calls: verbs(strings.ToLower, fastifyHandle, map[string]rule{
			"all":      fastifyHandle,
			"route":    {does: handles, path: "url path", methods: "method", handler: "handler", middleware: hooks},
			"register": {does: groups, path: "prefix", handler: "0"},
			"addHook":  {does: guards, middleware: "1"},
		}),
	}, {
		language: language, markers: []string{"Hono"}, routers: "Hono", inOrder: true,
		calls: verbs(strings.ToLower, handle, map[string]rule{
			"all":      handle,
			"on":       {does: handles, methods: "0", path: "1", handler: "last", middleware: "2..."},
			"use":      {does: guards, path: "0", optional: true, middleware: "0..."},
			"route":    {does: mounts, path: "0", handler: "1"},
			"basePath": {does: groups, path: "0"},
		}),
	}, {
		language: language, markers: []string{"@nestjs/common"}, finish: finishNest,
		marks: verbs(titled("", ""), rule{path: "0"}, map[string]rule{
			"All":        {does: handles, method: Any, path: "0"},
			"Sse":        {does: handles, method: "GET", path: "0"},
			"Controller": {does: groups, path: "0 path"},
			"UseGuards":  nestGuard, "UseInterceptors": nestGuard, "UsePipes": nestGuard,
			"setGlobalPrefix": {does: rootedAt, path: "0"},
		}),
	}, {
		language: language, folders: "app pages routes server", read: readFileRoutes,
		isUsed: func(tree bridge.Tree) bool { return len(folderPackages(tree)) > 0 },
	}}
}

// finishNest puts a version and a module's prefix before a controller's own.
func finishNest(b *builder, r *Route, p place) bool {
	class := bridge.Symbol{File: r.File, Index: r.Handler.Facts().Parent}
	if class.Index < 0 {
		return false
	}
	between := ""
	if version := nestVersion(b, r.Handler, class); version != "" {
		between = "/v" + version
	}
	if b.tree.Mentions("RouterModule register @nestjs/core", p.framework.language) {
		between += "/" + Unknown
	}
	global := strings.TrimSuffix(tidy(canonical(p.root)), "/")
	own := strings.TrimPrefix(r.Pattern, global)
	if global != "" && isExcluded(b, own, p) {
		global = ""
	}
	r.Pattern = tidy(global + between + own)
	return true
}

// isExcluded reports whether setGlobalPrefix leaves a pattern without the prefix.
func isExcluded(b *builder, pattern string, p place) bool {
	for _, entry := range arg("exclude").items(p.rootedBy) {
		path, methods := entry, []string(nil)
		for _, item := range entry.Items() {
			switch item.Key {
			case "path":
				path = item
			case "method":
				methods = methodsIn([]bridge.Term{item})
			}
		}
		excluded := tidy(canonical(strings.ReplaceAll(b.flow.Text(path), "(.*)", "*")))
		f, fits := match(segments(excluded), segments(pattern))
		isMeant := methods == nil || slices.Equal(methods, p.methods)
		if fits && isMeant && f.assumed == 0 && !strings.Contains(excluded, Unknown) {
			return true
		}
	}
	return false
}

// nestVersion returns the version that is part of a handler's URLs, or "".
func nestVersion(b *builder, handler, class bridge.Symbol) string {
	version, isInURL := "", false
	for _, f := range b.tree.Mentioning("enableVersioning", handler.File.Language) {
		for i, call := range f.Detail().Calls {
			if setup := f.Result(&f.Detail().Calls[i]); call.Name() == "enableVersioning" && !f.Test {
				kind := arg("type").first(setup)
				version, isInURL = arg("defaultVersion").first(setup).Text, kind.Shape == facts.Absent || kind.Text == "URI"
			}
		}
	}
	for _, mark := range append(class.Annotations(), handler.Annotations()...) {
		own := map[string]arg{"Controller": "version", "Version": "0"}[mark.Text].items(mark)
		if len(own) > 0 && own[0].Text == "VERSION_NEUTRAL" {
			version = ""
		} else if len(own) > 0 {
			version = canonical(b.flow.Text(own[0]))
		}
	}
	if !isInURL {
		return ""
	}
	return version
}
