package routes

import (
	"strings"

	"code-mcp/lexers/csharp"
)

func csharpFrameworks() []*framework {
	filter := rule{does: groups, middleware: "itself"}
	return []*framework{{
		language: csharp.Language, markers: []string{"AspNetCore", "WebApplication", "MapGet", "MapPost", "MapGroup"},
		apps: "Build WebApplication.Create UseEndpoints",
		calls: verbs(titled("Map", ""), rule{path: "0 pattern", handler: "1 handler"}, map[string]rule{
			"MapMethods":           {does: handles, path: "0", methods: "1", handler: "2"},
			"MapGroup":             {does: groups, path: "0 prefix"},
			"UseEndpoints":         {does: groups},
			"RequireAuthorization": filter, "AddEndpointFilter": filter, "RequireRateLimiting": filter,
			"UseMiddleware": {does: guards, middleware: "itself"},
		}),
	}, {
		language: csharp.Language, markers: []string{"AspNetCore", "System.Web.Http", "HttpGet", "HttpPost", "HttpPut", "HttpDelete", "ControllerBase"},
		finish: finishASP,
		marks: verbs(titled("Http", ""), rule{path: "0 template"}, map[string]rule{
			"Route":       {does: handles, path: "0 template"},
			"RoutePrefix": {does: groups, path: "0"},
			"Authorize":   {does: guards, middleware: "itself"}, "ServiceFilter": {does: guards, middleware: "itself"},
		}),
	}}
}

// finishASP fills in the names of the controller and the action. An action
// with no template anywhere is reached by the application's conventional route.
func finishASP(_ *builder, r *Route, p place) bool {
	switch {
	case strings.HasPrefix(r.path, "/"), strings.HasPrefix(r.path, "~/"):
		r.Pattern = tidy(canonical(strings.TrimPrefix(r.path, "~")))
	case r.path == "" && p.standing == part:
		r.Pattern = Unknown + "/[controller]/[action]"
	}
	action := r.Handler.Facts()
	r.ignoresCase, r.Pattern = true, strings.NewReplacer(
		"[controller]", strings.TrimSuffix(action.OwnerName(), "Controller"),
		"[action]", strings.TrimSuffix(action.ShortName(), "Async"),
		"[area]", Unknown,
	).Replace(r.Pattern)
	return true
}
