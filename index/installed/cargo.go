package installed

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/lexers/binding"
)

// cargoRegistry holds crates, which are imported by their names with underscores.
var cargoRegistry = ecosystem{
	family: "rust", manifests: []string{"Cargo.toml"}, descriptor: "Cargo.toml", shared: true,
	isSource: endsIn(".rs"), declared: cargoDependencies,
}

// A lockedCrate is an entry of Cargo.lock. One without a source is the tree's own.
type lockedCrate struct {
	Name, Version, Source string
	// Dependencies are names, each with its version if the lock has several.
	Dependencies []string
}

// cargoDependencies goes by the lock, since only that says which version is used.
func cargoDependencies(s *Shelf, dir string) []*Package {
	var manifest struct {
		Package      struct{ Name string }
		Dependencies map[string]any // a version, or a table of settings
	}
	text := s.manifest(dir, "Cargo.toml")
	if text == "" {
		return nil
	}
	_ = toml.Unmarshal([]byte(text), &manifest) // what was decoded still counts
	var lock struct{ Package []lockedCrate }
	for above := range binding.Above(dir + "/.") {
		if _ = toml.Unmarshal([]byte(s.manifest(above, "Cargo.lock")), &lock); lock.Package != nil {
			break
		}
	}
	var names []string
	for _, crate := range lock.Package {
		isOwn := crate.Name == manifest.Package.Name || manifest.Package.Name == ""
		if isOwn && crate.Source == "" {
			names = append(names, crate.Dependencies...)
		}
	}
	if names == nil {
		for name, entry := range manifest.Dependencies {
			if settings, _ := entry.(map[string]any); settings["path"] == nil {
				names = append(names, name)
			}
		}
	}
	return s.crates(lock.Package, names, false)
}

func (s *Shelf) crates(lock []lockedCrate, names []string, indirect bool) (list []*Package) {
	for _, entry := range names {
		wanted := moduleOf(strings.Fields(entry))
		crate := lockedCrate{Name: wanted.Path, Source: "registry+"}
		for _, locked := range lock {
			if locked.Name == wanted.Path && cmp.Or(wanted.Version, locked.Version) == locked.Version {
				crate = locked
			}
		}
		if crate.Source == "" {
			continue
		}
		list = append(list, &Package{
			Name: crate.Name, Version: crate.Version, Indirect: indirect, provides: importedAs(strings.ReplaceAll(crate.Name, "-", "_")),
			find:  func() (string, error) { return s.inRegistry(crate) },
			needs: sync.OnceValue(func() []*Package { return s.crates(lock, crate.Dependencies, true) }),
		})
	}
	return list
}

func (s *Shelf) inRegistry(crate lockedCrate) (string, error) {
	if strings.HasPrefix(crate.Source, "git+") {
		return "", errElsewhere
	}
	home, _ := os.UserHomeDir()
	sources := userFolder(cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo")), "registry", "src")
	name := crate.Name + "-" + crate.Version
	if sources == "" || strings.ContainsAny(name, `/\`) {
		return "", errNotInstalled
	}
	for _, registry := range s.entries(sources, ".") {
		if dir, err := s.folderIn(sources, registry+"/"+name); err == nil {
			return dir, nil
		}
	}
	return "", errNotInstalled
}
