package installed

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/binding"
)

const nodeFolder = "node_modules"

// nodeModules are imported by their names. Those under @types are packages like any other.
var nodeModules = ecosystem{
	family: "javascript", manifests: []string{"package.json"}, folder: nodeFolder, descriptor: "package.json",
	isSource: endsIn(".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".jsx", ".vue", ".svelte"),
	declared: func(s *Shelf, dir string) []*Package {
		m := parsePackageJSON(s.manifest(dir, "package.json"))
		return s.nodePackages(dir, false, m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies)
	},
	locked: nodeLocked, searched: oneBuild,
}

// oneBuild keeps one of the copies that a package ships for each kind of module: of
// its declarations, and of its code.
func oneBuild(sources []string) []string {
	builds := strings.NewReplacer("/esm/", "/", "/esm5/", "/", "/esm2015/", "/", "/es/", "/", "/cjs/", "/", "/commonjs/", "/",
		"/umd/", "/", "/browser/", "/", ".mts", ".ts", ".cts", ".ts", ".mjs", ".js", ".cjs", ".js")
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(sources), func(file string) bool {
		key := builds.Replace(file)
		isCopy := seen[key]
		seen[key] = true
		return isCopy
	})
}

type packageJSON struct {
	Version                                                               string
	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

func parsePackageJSON(text string) (m packageJSON) {
	_ = json.Unmarshal([]byte(text), &m) // a field of another type costs only itself
	return m
}

var nodeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(@[\w~-][\w.~-]*/)?[\w~-][\w.~-]*$`) })

// nodePackages returns the packages in the tables, as code in a folder of the root finds them.
func (s *Shelf) nodePackages(dir string, indirect bool, tables ...map[string]string) (list []*Package) {
	wanted := map[string]string{}
	for _, table := range tables {
		maps.Copy(wanted, table)
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !strings.HasPrefix(wanted[name], "workspace:") {
			list = append(list, s.nodePackage(dir, name, wanted[name], indirect))
		}
	}
	return list
}

func (s *Shelf) nodePackage(dir, name, version string, indirect bool) *Package {
	p := &Package{Name: name, Version: version, Indirect: indirect, provides: importedAs(name)}
	p.find = func() (string, error) { return s.inNodeModules(dir, name) }
	p.needs = sync.OnceValue(func() []*Package {
		m := parsePackageJSON(s.read(p.dir, "package.json"))
		return s.nodePackages(p.Path, true, m.Dependencies, m.PeerDependencies, m.OptionalDependencies)
	})
	return p
}

// inNodeModules searches upward as Node does, but not past the root. A link, as
// pnpm makes them, must end in a node_modules of the root.
func (s *Shelf) inNodeModules(dir, name string) (string, error) {
	if !nodeName().MatchString(name) {
		return "", errNotInstalled
	}
	for above := range binding.Above(dir + "/.") {
		place, err := filepath.EvalSymlinks(filepath.Join(s.root, above, nodeFolder, name))
		if err != nil {
			continue
		}
		inside, ok := below(s.root, place)
		if !ok || !strings.Contains("/"+inside, "/"+nodeFolder+"/") {
			return "", errElsewhere
		}
		return s.folderIn(s.root, inside)
	}
	return "", errNotInstalled
}

// nodeLocked finds a package that is imported, and hoisted, though no manifest lists it.
func nodeLocked(s *Shelf, dir, name string) *Package {
	if _, err := s.folderIn(s.root, path.Join(dir, nodeFolder, name)); err != nil {
		return nil
	}
	for _, lock := range []string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"} {
		text := s.manifest(dir, lock)
		for _, entry := range []string{nodeFolder + `/%"`, `"%": {`, "\n%@", `"%@`, "'%@", " %@", " /%@"} {
			if strings.Contains(text, strings.Replace(entry, "%", name, 1)) {
				return s.nodePackage(dir, name, "", true)
			}
		}
	}
	return nil
}
