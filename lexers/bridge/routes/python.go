package routes

import (
	"strings"

	"code-mcp/lexers/python"
)

func pythonFrameworks() []*framework {
	flaskRoute := rule{does: handles, method: "GET", path: "0 rule", methods: "methods"}
	apiRoute := rule{does: handles, method: "GET", path: "0 path", methods: "methods", middleware: "dependencies"}
	addRoute := apiRoute
	addRoute.handler = "1 endpoint"
	return []*framework{{
		language: python.Language, markers: []string{"fastapi"}, apps: "FastAPI", parts: "APIRouter", keepsSlash: true,
		calls: verbs(strings.ToLower, rule{path: "0 path", middleware: "dependencies"}, map[string]rule{
			"api_route": apiRoute, "websocket": apiRoute, "add_api_route": addRoute,
			"APIRouter":      {does: groups, path: "prefix", middleware: "dependencies"},
			"FastAPI":        {does: groups, middleware: "dependencies"},
			"include_router": {does: mounts, handler: "0 router", path: "prefix", middleware: "dependencies"},
			"mount":          {does: mounts, path: "0 path", handler: "1 app"},
			"add_middleware": {does: guards, middleware: "0"},
			"middleware":     {does: guards},
		}),
	}, {
		language: python.Language, markers: []string{"flask", "quart"}, apps: "Flask Quart", parts: "Blueprint", keepsSlash: true,
		calls: verbs(strings.ToLower, rule{path: "0 rule"}, map[string]rule{
			"route":              flaskRoute,
			"add_url_rule":       {does: handles, method: "GET", path: "0 rule", handler: "2 view_func", methods: "methods"},
			"Blueprint":          {does: groups, path: "url_prefix", name: "0"},
			"register_blueprint": {does: mounts, handler: "0", path: "url_prefix", replaces: true},
			"before_request":     {does: guards, middleware: "0"},
		}),
		finish: func(_ *builder, r *Route, p place) bool {
			if r.name = ""; r.Handler.File != nil { // as url_for takes it
				r.name = strings.TrimPrefix(p.name+"."+r.Handler.Facts().ShortName(), ".")
			}
			return true
		},
	}, {
		language: python.Language, markers: []string{"urlpatterns"}, keepsSlash: true, read: readDjango,
		actions: "get post put patch delete head options list create retrieve update partial_update destroy",
	}}
}
