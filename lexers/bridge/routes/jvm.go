package routes

import (
	"strings"

	"code-mcp/lexers/java"
)

func jvmFrameworks() []*framework {
	secured := rule{does: guards, middleware: "itself"}
	return []*framework{{
		language: java.Language, markers: []string{"springframework.web.bind"}, keepsSlash: true, finish: finishSpring,
		marks: verbs(titled("", "Mapping"), rule{path: "0 value path"}, map[string]rule{
			"RequestMapping": {does: handles, path: "0 value path", methods: "method"},
			"FeignClient":    {does: excludes},
			"PreAuthorize":   secured, "Secured": secured, "RolesAllowed": secured,
		}),
	}, {
		language: java.Language, markers: []string{"javax.ws.rs", "jakarta.ws.rs"},
		marks: verbs(upper, rule{}, map[string]rule{
			"Path":               {does: groups, path: "0 value"},
			"ApplicationPath":    {does: rootedAt, path: "0 value"},
			"RegisterRestClient": {does: excludes},
			"RolesAllowed":       secured,
		}),
		finish: func(_ *builder, r *Route, p place) bool {
			if p.standing == part { // a class without a path is reached through another's method
				r.Pattern = tidy(Unknown + r.Pattern)
			}
			return true
		},
	}, {
		language: java.Language, markers: []string{"io.ktor.server.routing", "io.ktor.routing"}, apps: "routing", implicit: true,
		calls: verbs(strings.ToLower, rule{path: "0", handler: "last"}, map[string]rule{
			"webSocket":    {does: handles, method: "GET", path: "0", handler: "last"},
			"route":        {does: groups, path: "0", methods: "1"},
			"authenticate": {does: groups, middleware: "itself"},
			"install":      {does: guards, middleware: "0"},
		}),
	}}
}

// finishSpring reads ${a.b:/default} as its default, and ${a.b} as unknown.
func finishSpring(_ *builder, r *Route, p place) bool {
	written := join(p.prefix, r.path)
	for {
		before, rest, found := strings.Cut(written, "${")
		if !found {
			r.Pattern = tidy(canonical(written))
			return true
		}
		property, after, _ := strings.Cut(rest, "}")
		_, value, hasDefault := strings.Cut(property, ":")
		if !hasDefault {
			value = Unknown
		}
		written = strings.TrimSuffix(before, `\`) + value + after
	}
}
