package installed

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/lexers/binding"
)

// pythonEnvironments hold distributions, which are imported by their top-level modules.
var pythonEnvironments = ecosystem{
	family: "python", folder: "site-packages", shared: true, isSource: endsIn(".py", ".pyi"), declared: pythonRequirements,
	manifests: []string{"pyproject.toml", "requirements*.txt", "Pipfile", "setup.py", "setup.cfg", "uv.lock", "poetry.lock"},
}

// pythonTOML has the fields of pyproject.toml, Pipfile and the lock files that name distributions.
type pythonTOML struct {
	Project struct {
		Dependencies []string
		Optional     map[string][]string `toml:"optional-dependencies"`
	}
	Groups map[string][]any `toml:"dependency-groups"` // a requirement, or a table that includes a group
	Tool   struct {
		Poetry struct {
			Dependencies pythonTable
			Dev          pythonTable `toml:"dev-dependencies"`
			Group        map[string]struct{ Dependencies pythonTable }
		}
	}
	Packages    pythonTable
	DevPackages pythonTable `toml:"dev-packages"`
	Package     []struct{ Name string }
}

// A pythonTable has a version or a table of settings for each name.
type pythonTable map[string]any

func (t pythonTOML) requirements() []string {
	list := slices.Concat(append(slices.Collect(maps.Values(t.Project.Optional)), t.Project.Dependencies)...)
	for _, entry := range slices.Concat(slices.Collect(maps.Values(t.Groups))...) {
		if text, ok := entry.(string); ok {
			list = append(list, text)
		}
	}
	tables := []pythonTable{t.Tool.Poetry.Dependencies, t.Tool.Poetry.Dev, t.Packages, t.DevPackages}
	for _, group := range t.Tool.Poetry.Group {
		tables = append(tables, group.Dependencies)
	}
	for _, table := range tables {
		delete(table, "python")
		list = slices.AppendSeq(list, maps.Keys(table))
	}
	return list
}

var (
	leadingName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[<>=!~;@(#,\\])`) })
	setupEntry  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(?:^\s+|["'])[A-Za-z][\w.-]*`) })
)

// distributionName returns the name that a requirement begins with, as a dist-info folder spells it.
func distributionName(requirement string) string {
	match := leadingName().FindStringSubmatch(requirement)
	if match == nil {
		return ""
	}
	return strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(match[1]))
}

// pythonManifests returns the requirements that a folder states, and the names
// that it only locks or may mean.
func (s *Shelf) pythonManifests(dir string) (stated, others []string) {
	for _, name := range s.entries(s.root, path.Join(dir, "requirements")) {
		if path.Ext(name) == ".txt" {
			stated = slices.AppendSeq(stated, strings.Lines(s.manifest(dir, "requirements/"+name)))
		}
	}
	for _, name := range s.entries(s.root, dir) {
		switch {
		case strings.HasPrefix(name, "requirements") && path.Ext(name) == ".txt":
			stated = slices.AppendSeq(stated, strings.Lines(s.manifest(dir, name)))
		case name == "setup.py", name == "setup.cfg": // which would have to be run to tell
			for _, entry := range setupEntry().FindAllString(s.manifest(dir, name), -1) {
				others = append(others, strings.TrimLeft(entry, `"'`))
			}
		case name == "pyproject.toml", name == "Pipfile", name == "uv.lock", name == "poetry.lock", name == "pdm.lock":
			var file pythonTOML
			_ = toml.Unmarshal([]byte(s.manifest(dir, name)), &file) // what was decoded still counts
			stated = append(stated, file.requirements()...)
			for _, locked := range file.Package {
				others = append(others, locked.Name)
			}
		}
	}
	slices.Sort(stated)
	return stated, others
}

func pythonRequirements(s *Shelf, dir string) (list []*Package) {
	stated, others := s.pythonManifests(dir)
	if len(stated)+len(others) == 0 {
		return nil
	}
	site, infos := s.sitePackages(dir), map[string]string{}
	if site != "" {
		for _, entry := range s.entries(site, ".") {
			if name, _, _ := strings.Cut(entry, "-"); strings.HasSuffix(entry, ".dist-info") || strings.HasSuffix(entry, ".egg-info") {
				infos[distributionName(name)] = entry
			}
		}
	}
	seen := map[string]bool{"": true}
	for i, queue := 0, slices.Concat(stated, others); i < len(queue); i++ {
		name, indirect := distributionName(queue[i]), i >= len(stated)
		if seen[name] || indirect && infos[name] == "" {
			continue
		}
		p, needs := s.distribution(site, name, infos[name])
		p.Indirect, seen[name] = indirect, true
		list, queue = append(list, p), append(queue, needs...)
	}
	return list
}

// distribution returns the one that a dist-info folder describes, and its requirements.
func (s *Shelf) distribution(site, name, info string) (p *Package, needs []string) {
	modules := []string{name}
	p = &Package{Name: strings.ReplaceAll(name, "_", "-"), holds: []string{}}
	if info != "" {
		_, p.Version, _ = strings.Cut(strings.TrimSuffix(info, path.Ext(info)), "-")
		needs = slices.Collect(strings.Lines(s.read(site, info+"/requires.txt"))) // an egg's
		head, _, _ := strings.Cut(s.read(site, info+"/METADATA"), "\n\n")
		for line := range strings.Lines(head) {
			if requirement, ok := strings.CutPrefix(line, "Requires-Dist:"); ok {
				needs = append(needs, requirement)
			}
		}
		for line := range strings.Lines(cmp.Or(s.read(site, info+"/top_level.txt"), s.read(site, info+"/RECORD"))) {
			if module := line[:strings.IndexAny(line+",", "/.,\r\n")]; module != "" && module != modules[len(modules)-1] {
				modules = append(modules, module)
			}
		}
	}
	p.provides = importedAs(modules...)
	p.find = func() (string, error) {
		for module := range p.provides {
			for _, entry := range []string{module, module + ".py", module + ".pyi"} {
				if site != "" && s.kindBelow(site, entry) != nothing {
					p.holds = append(p.holds, entry)
				}
			}
		}
		if len(p.holds) == 0 {
			return "", errNotInstalled
		}
		return site, nil
	}
	return p, needs
}

// sitePackages returns that of the nearest environment in the tree, or else of the
// one that the user has activated, or "".
func (s *Shelf) sitePackages(dir string) string {
	for above := range binding.Above(dir + "/.") {
		for _, name := range []string{".venv", "venv", "env", ".env"} {
			if site := s.siteIn(s.root, path.Join(above, name)); site != "" {
				return site
			}
		}
	}
	active := cmp.Or(os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX"))
	if _, isInRoot := below(s.root, active); isInRoot { // where the repository may have put a link
		inside, _ := below(s.root, active)
		return s.siteIn(s.root, inside)
	}
	if active = userFolder(active); active != "" {
		return s.siteIn(active, ".")
	}
	return ""
}

func (s *Shelf) siteIn(dir, environment string) string {
	places := []string{"Lib"}
	for _, name := range s.entries(dir, path.Join(environment, "lib")) {
		places = append(places, "lib/"+name)
	}
	for _, place := range places {
		if site := path.Join(environment, place, "site-packages"); s.kindBelow(dir, site) == folder {
			return filepath.Join(dir, site)
		}
	}
	return ""
}
