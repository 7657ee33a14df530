package routes

import (
	"strings"

	"code-mcp/lexers/golang"
)

func golangFrameworks() []*framework {
	handle := rule{does: handles, path: "0", handler: "1"}
	anyHandle := rule{does: handles, path: "0", handler: "1", takesRouter: true}
	use := rule{does: guards, middleware: "0..."}
	group := rule{does: groups, path: "0", middleware: "1..."}
	strip := rule{does: strips, path: "0"}
	lastHandles := rule{does: handles, path: "0", handler: "last", middleware: "1..."}
	nextHandles := rule{does: handles, path: "0", handler: "1", middleware: "2..."}
	return []*framework{{
		language: golang.Language, markers: []string{"go-chi/chi", "pressly/chi"}, routers: "chi.NewRouter chi.NewMux", inOrder: true,
		calls: verbs(titled("", ""), handle, map[string]rule{
			"Handle": anyHandle, "HandleFunc": anyHandle, "Use": use, "StripPrefix": strip,
			"Method":     {does: handles, methods: "0", path: "1", handler: "2"},
			"MethodFunc": {does: handles, methods: "0", path: "1", handler: "2"},
			"Route":      {does: groups, path: "0", handler: "1"},
			"Group":      {does: groups, handler: "0"},
			"With":       {does: groups, middleware: "0..."},
			"Mount":      {does: mounts, path: "0", handler: "1"},
		}),
	}, {
		language: golang.Language, markers: []string{"gin-gonic/gin"}, apps: "gin.New gin.Default", keepsSlash: true, inOrder: true,
		calls: verbs(upper, lastHandles, map[string]rule{
			"Any": lastHandles, "Group": group, "Use": use,
			"Handle": {does: handles, methods: "0", path: "1", handler: "last", middleware: "2..."},
			"Match":  {does: handles, methods: "0", path: "1", handler: "last", middleware: "2..."},
		}),
	}, {
		language: golang.Language, markers: []string{"labstack/echo"}, apps: "echo.New echo.NewWithConfig", keepsSlash: true, addsNoSlash: true,
		calls: verbs(upper, nextHandles, map[string]rule{
			"Any": nextHandles, "Group": group, "Use": use, "Pre": use,
			"Add":   {does: handles, methods: "0", path: "1", handler: "2", middleware: "3..."},
			"Match": {does: handles, methods: "0", path: "1", handler: "2", middleware: "3..."},
		}),
	}, {
		language: golang.Language, markers: []string{"gofiber/fiber"}, routers: "fiber.New", inOrder: true,
		calls: verbs(titled("", ""), lastHandles, map[string]rule{
			"All": lastHandles, "Group": group,
			"Add":   {does: handles, methods: "0", path: "1", handler: "last", middleware: "2..."},
			"Route": {does: groups, path: "0", handler: "1"},
			"Mount": {does: mounts, path: "0", handler: "1"},
			"Use":   {does: mounts, path: "0", optional: true, handler: "0...", middleware: "0..."},
		}),
	}, {
		language: golang.Language, markers: []string{"gorilla/mux"}, apps: "mux.NewRouter", keepsSlash: true,
		calls: map[string]rule{
			"Handle": anyHandle, "HandleFunc": anyHandle, "Use": use, "StripPrefix": strip,
			"Handler":     {does: handles, handler: "0", takesRouter: true},
			"HandlerFunc": {does: handles, handler: "0"},
			"Path":        {does: groups, path: "0"},
			"PathPrefix":  {does: groups, path: "0"},
			"Subrouter":   {does: groups},
			"Methods":     {does: groups, methods: "0..."},
		},
	}, {
		language: golang.Language, markers: []string{"NewServeMux", "http.ServeMux", "http.HandleFunc(", "http.Handle("},
		apps: "http.NewServeMux", global: "http", keepsSlash: true,
		calls: map[string]rule{"Handle": anyHandle, "HandleFunc": anyHandle, "StripPrefix": strip},
		finish: func(_ *builder, r *Route, _ place) bool {
			r.isSubtree = strings.HasSuffix(r.Pattern, "/") && !r.isExactly
			return true
		},
	}}
}
