package main

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A listedRoute is a route as the product or a judge gives it.
type listedRoute struct {
	method, pattern string
	handler         string // "" if the judge does not say
}

func (r listedRoute) String() string {
	return strings.TrimSpace(r.method + " " + r.pattern + " " + r.handler)
}

var routeParameter = regexp.MustCompile(`\{[^?{}][^{}]*\}|<[^<>]+>|[:*]\w+|\*`)

// shape is the pattern without what frameworks spell differently: its parameters and a last slash.
func (r listedRoute) shape() string {
	return strings.TrimSuffix(routeParameter.ReplaceAllString(r.pattern, "{}"), "/")
}

// readListing reads an OpenAPI file, or lines of a method, a pattern and perhaps a handler.
func readListing(name string) ([]listedRoute, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	read := plainRoutes
	if slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(name)) {
		read = openAPIRoutes
	}
	routes, err := read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(routes) == 0 {
		return nil, fmt.Errorf("%s lists no route", name)
	}
	slices.SortFunc(routes, func(a, b listedRoute) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(routes), nil
}

func isMethod(word string) bool {
	return slices.Contains(strings.Fields("GET POST PUT PATCH DELETE HEAD OPTIONS TRACE ANY"), word)
}

func plainRoutes(data []byte) (routes []listedRoute, err error) {
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if len(words) < 2 || len(words) > 3 || !isMethod(words[0]) {
			return nil, fmt.Errorf("%q is not METHOD PATTERN [HANDLER]", strings.TrimSpace(line))
		}
		routes = append(routes, listedRoute{words[0], words[1], strings.Join(words[2:], "")})
	}
	return routes, nil
}

func openAPIRoutes(data []byte) (routes []listedRoute, err error) {
	var api struct {
		BasePath string `yaml:"basePath"`
		Servers  []struct{ URL string }
		Paths    map[string]map[string]yaml.Node
	}
	if err := yaml.Unmarshal(data, &api); err != nil {
		return nil, err
	}
	if len(api.Servers) > 0 {
		// A variable before the path stands for the host.
		if server, err := url.Parse(routeParameter.ReplaceAllString(api.Servers[0].URL, "")); err == nil {
			api.BasePath = cmp.Or(api.BasePath, server.Path)
		}
	}
	for pattern, operations := range api.Paths {
		for key := range operations {
			if method := strings.ToUpper(key); isMethod(method) {
				routes = append(routes, listedRoute{method: method, pattern: strings.TrimRight(api.BasePath, "/") + pattern})
			}
		}
	}
	return routes, nil
}
