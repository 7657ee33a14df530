package routes

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A folderRouter makes routes of the files below a folder of its package.
type folderRouter struct {
	dependency string // as package.json names it
	folders    string // where it looks, from the package
	prefix     string
	// exporting names the files whose exports are named after methods, and pages
	// those that answer GET. With neither, each file's name is part of its URL.
	exporting, pages string
	method           string // of a file that names none
	middleware       string // the files of the package that run before each route
}

var folderRouters = []folderRouter{
	{dependency: "next", folders: "app src/app", exporting: "route", pages: "page", middleware: "middleware src/middleware proxy src/proxy"},
	{dependency: "next", folders: "pages/api src/pages/api", prefix: "/api", method: Any, middleware: "middleware src/middleware"},
	{dependency: "next", folders: "pages src/pages", method: "GET", middleware: "middleware src/middleware"},
	{dependency: "@sveltejs/kit", folders: "src/routes", exporting: "+server", pages: "+page +page.server", middleware: "src/hooks.server"},
	{dependency: "nuxt", folders: "server/api", prefix: "/api", method: Any, middleware: "server/middleware"},
	{dependency: "nuxt", folders: "server/routes", method: Any, middleware: "server/middleware"},
	{dependency: "nuxt", folders: "pages app/pages", method: "GET"},
}

const pageExtensions = ".js .jsx .mjs .ts .tsx .vue .svelte"

func (r folderRouter) isIn(manifest *bridge.File) bool {
	return manifest.Has(`"` + r.dependency + `":`)
}

// folderPackages returns the manifests of the packages that use a folderRouter.
func folderPackages(tree bridge.Tree) []*bridge.File {
	var found []*bridge.File
	for name := range tree.Paths() {
		if name != manifestName && !strings.HasSuffix(name, "/"+manifestName) {
			continue
		}
		if manifest := tree.File(name); manifest != nil && slices.ContainsFunc(folderRouters, func(r folderRouter) bool { return r.isIn(manifest) }) {
			found = append(found, manifest)
		}
	}
	return found
}

const manifestName = "package.json"

func readFileRoutes(b *builder, f *framework) {
	paths := slices.Collect(b.tree.Paths())
	for _, manifest := range folderPackages(b.tree) {
		dir, taken := strings.TrimSuffix(manifest.Path, manifestName), map[string]bool{}
		for _, router := range folderRouters {
			if !router.isIn(manifest) {
				continue
			}
			p := place{framework: f, prefix: join(b.basePath(paths, dir), router.prefix), middleware: router.middlewareIn(paths, dir)}
			for folder := range strings.FieldsSeq(router.folders) {
				for _, file := range below(paths, dir+folder+"/") {
					if !taken[file] && scan.Among(path.Ext(file), pageExtensions) {
						taken[file] = true
						router.read(b, p, file, strings.TrimPrefix(file, dir+folder))
					}
				}
			}
		}
	}
}

// below returns those of the sorted paths that begin with a prefix.
func below(paths []string, prefix string) []string {
	first, _ := slices.BinarySearch(paths, prefix)
	end := first
	for end < len(paths) && strings.HasPrefix(paths[end], prefix) {
		end++
	}
	return paths[first:end]
}

// basePath returns the prefix that Next.js is configured with, or "".
func (b *builder) basePath(paths []string, dir string) string {
	for _, name := range below(paths, dir+"next.config.") {
		if f := b.tree.File(name); f != nil && f.Language != nil && f.Has("basePath:") {
			b.flow.Begin()
			return b.flow.Text(bridge.Term{File: f, Value: f.Values().Assigned(strings.Index(f.Text, "basePath:"))})
		}
	}
	return ""
}

func (r folderRouter) middlewareIn(paths []string, dir string) []string {
	var files []string
	for name := range strings.FieldsSeq(r.middleware) {
		files = slices.Concat(files, below(paths, dir+name+"."), below(paths, dir+name+"/"))
	}
	return files
}

func (r folderRouter) read(b *builder, p place, name, relative string) {
	url := strings.TrimSuffix(relative, path.Ext(relative))
	stem, method := path.Base(url), r.method
	if suffix := strings.ToUpper(strings.TrimPrefix(path.Ext(url), ".")); IsMethod(suffix) {
		url, method = strings.TrimSuffix(url, path.Ext(url)), suffix
	}
	isSpecial := r.method == "" && scan.Among(stem, r.exporting+" "+r.pages)
	if isSpecial || path.Base(url) == "index" {
		url = path.Dir(url)
	}
	// Next.js keeps _folders private, and (.)folders only intercept another's URL.
	isMarked := strings.Contains(relative, "/_") || strings.Contains(relative, "/(.")
	isPrivate := r.dependency == "next" && isMarked
	isBeside := r.method == "" && !isSpecial
	if isBeside || isPrivate || strings.HasSuffix(url, ".d") {
		return
	}
	f := b.tree.File(name)
	if f == nil || f.Language == nil {
		return
	}
	add := func(method, export string) bool {
		route, found := exportRoute(b.tree, f, export)
		route.isPage = method == "GET" && stem != r.exporting && r.method != Any
		if p.methods = []string{method}; found || export == facts.Default {
			b.add(route, p, fromFolders(url))
		}
		return found
	}
	switch {
	case stem == r.exporting:
		for method := range strings.FieldsSeq(httpMethods) {
			add(method, method)
		}
	case stem == "+page.server":
		add("GET", "load")
		add("POST", "actions")
	case stem == "+page" && path.Ext(name) != ".svelte":
		add("GET", "load")
	case isSpecial:
		add("GET", facts.Default)
	default:
		add(method, facts.Default)
	}
}

// exportRoute returns a route that a file's export handles. Failing that, the
// whole file does.
func exportRoute(tree bridge.Tree, f *bridge.File, name string) (Route, bool) {
	handler, found := tree.Exported(f, name)
	if !found {
		isExported := slices.ContainsFunc(f.Deep().Exports, func(e facts.Export) bool { return e.Name == name })
		return Route{File: f, Span: facts.Span{End: len(f.Text)}}, isExported
	}
	if handler.File != f {
		return Route{File: f, Span: facts.Span{End: len(f.Text)}, Handler: handler}, true
	}
	return Route{File: f, At: handler.Facts().NameAt, Span: handler.Facts().Span, Handler: handler}, true
}

// fromFolders turns a path into a pattern: [id], [...rest], and folders that only group.
func fromFolders(url string) string {
	var parts []string
	for _, part := range segments(url) {
		isGroup := part[0] == '(' && strings.HasSuffix(part, ")")
		if isGroup || part[0] == '@' {
			continue
		}
		name, _, _ := strings.Cut(strings.Trim(part, "[]."), "=")
		switch {
		case strings.Contains(part, "[..."):
			part = "{" + name + "...}"
		case strings.HasPrefix(part, "[[") && strings.HasSuffix(part, "]]"):
			part = "{" + name + "?}"
		default:
			part = strings.NewReplacer("[", "{", "]", "}").Replace(part)
		}
		parts = append(parts, part)
	}
	return "/" + strings.Join(parts, "/")
}
