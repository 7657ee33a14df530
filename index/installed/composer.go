package installed

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// composerVendor holds packages, which are imported by the dotted namespaces that they autoload.
var composerVendor = ecosystem{
	family: "php", manifests: []string{"composer.json"}, folder: "vendor", isSource: endsIn(".php"), declared: composerPackages,
}

// A composerJSON is a composer.json, or its copy in a lock.
type composerJSON struct {
	Name, Version string
	Require       map[string]string
	RequireDev    map[string]string `json:"require-dev"`
	Autoload      struct {
		PSR4 map[string]oneOrMany `json:"psr-4"`
	}
}

type oneOrMany []string

func (o *oneOrMany) UnmarshalJSON(data []byte) error {
	if *o = make(oneOrMany, 1); json.Unmarshal(data, &(*o)[0]) != nil {
		_ = json.Unmarshal(data, (*[]string)(o)) // anything else leads to the package's folder
	}
	return nil
}

func composerPackages(s *Shelf, dir string) (list []*Package) {
	var own composerJSON
	if _ = json.Unmarshal([]byte(s.manifest(dir, "composer.json")), &own); len(own.Require)+len(own.RequireDev) == 0 {
		return nil
	}
	var lock struct {
		Packages []composerJSON
		Dev      []composerJSON `json:"packages-dev"`
	}
	_ = json.Unmarshal([]byte(s.manifest(dir, "composer.lock")), &lock) // what was decoded still counts
	locked := map[string]composerJSON{}
	for _, entry := range slices.Concat(lock.Packages, lock.Dev) {
		locked[entry.Name] = entry
	}
	queue := slices.Concat(slices.Sorted(maps.Keys(own.Require)), slices.Sorted(maps.Keys(own.RequireDev)))
	direct, seen := len(queue), map[string]bool{}
	queue = append(queue, slices.Sorted(maps.Keys(locked))...)
	for i := 0; i < len(queue); i++ {
		name := queue[i]
		if isPackage := fs.ValidPath(name) && strings.Count(name, "/") == 1; !isPackage || seen[name] {
			continue // php itself, or an extension
		}
		seen[name] = true
		home := path.Join(dir, "vendor", name)
		entry, isLocked := locked[name]
		if !isLocked {
			_ = json.Unmarshal([]byte(s.manifest(home, "composer.json")), &entry)
			queue = append(queue, slices.Sorted(maps.Keys(entry.Require))...)
		}
		p := &Package{Name: name, Version: entry.Version, Indirect: i >= direct, provides: map[string][]string{}}
		p.find = func() (string, error) { return s.folderIn(s.root, home) }
		for prefix, folders := range entry.Autoload.PSR4 {
			p.provides[strings.ReplaceAll(strings.Trim(prefix, `\`), `\`, ".")] = folders
		}
		list = append(list, p)
	}
	return list
}
