// Package installed finds the packages that a project depends on, where their
// package managers have put them.
//
// It is the only way out of the root, so it keeps three rules. A repository may
// choose among packages, by name and version, and never a folder: only the user's
// environment says where a cache is. A package's real folder must lie inside its
// ecosystem's. And inside a package no link is followed, and only source is seen.
// Nothing is run, downloaded or written.
package installed

import (
	"errors"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
)

// An ecosystem is what one package manager declares, and where it installs that.
type ecosystem struct {
	// family is that of the languages which import its packages.
	family string
	// manifests are patterns for the names of the files that make a folder a project.
	manifests []string
	// folder is the name of the folder in a project that it installs into, if any.
	folder string
	// shared is set if it may also install outside the root, for all of the user's projects.
	shared bool
	// isSource tells the files of a package that are read, by their names.
	isSource func(name string) bool
	// searched thins out a package's sources where they say the same twice. It may be nil.
	searched func(sources []string) []string
	// descriptor is the one other file that is read: it says how a package is imported.
	descriptor string
	// declared returns what a folder of the tree declares or locks.
	declared func(s *Shelf, dir string) []*Package
	// locked returns a package that only a lock file has, where those are too many
	// to list for every query. It may be nil.
	locked func(s *Shelf, dir, key string) *Package
}

var ecosystems = []*ecosystem{&goModules, &nodeModules, &pythonEnvironments, &cargoRegistry, &composerVendor}

// Serves reports whether a family of languages imports from some ecosystem.
func Serves(family string) bool { return ecosystemOf(family) != nil }

func ecosystemOf(family string) *ecosystem {
	for _, e := range ecosystems {
		if e.family == family {
			return e
		}
	}
	return nil
}

// A Package is one dependency in one version.
type Package struct {
	Name, Version string
	// Path is what the paths of its files begin with: its folder if that is in the
	// project's own, and otherwise name@version. It is "" if the package cannot be read.
	Path string
	// Absent says why it cannot be read, in words that follow "it is".
	Absent error
	// Indirect is set if only another package asks for it.
	Indirect bool
	// Standard is set for a language's own library.
	Standard bool

	ecosystem *ecosystem
	// provides has the folders in it that each name of an import leads to.
	provides map[string][]string
	// holds are the entries of its folder that are its own, or nil for all.
	holds []string
	// find returns its real folder. It is nil once it has been asked.
	find    func() (string, error)
	dir     string
	sources []string // once they are listed
	// needs returns what it declares itself. It may be nil.
	needs func() []*Package
}

var (
	errNotInstalled = errors.New("not installed")
	errElsewhere    = errors.New("kept outside its package manager's folder, and not read")
)

// String returns its name, and its version if that is known.
func (p *Package) String() string { return strings.TrimSpace(p.Name + " " + p.Version) }

// Glob matches the paths of its files.
func (p *Package) Glob() string {
	if p.holds == nil {
		return p.Path
	}
	return p.Path + "/{" + strings.Join(p.holds, ",") + "}"
}

// Family returns that of the languages which can import the package.
func (p *Package) Family() string { return p.ecosystem.family }

// Keys returns the names that code imports it by.
func (p *Package) Keys() []string {
	var keys []string
	for key := range p.provides {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Folders returns the paths that an import by this name starts from.
func (p *Package) Folders(key string) []string {
	var folders []string
	for _, inner := range p.provides[key] {
		if folder := path.Join(p.Path, inner); p.Path != "" && binding.Within(folder+"/", p.Path) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// Searched returns those of its sources that a search should read.
func (p *Package) Searched(sources []string) []string {
	if p.ecosystem.searched == nil {
		return sources
	}
	return p.ecosystem.searched(sources)
}

// importedAs is the provides of a package that is imported as a whole.
func importedAs(keys ...string) map[string][]string {
	provides := map[string][]string{}
	for _, key := range keys {
		provides[key] = []string{"."}
	}
	return provides
}

// Bounds on how much of a tree's dependencies is listed.
const (
	maxProjects = 500
	maxPackages = 10_000
)

// A Shelf holds the packages of one tree. It reads only what it is asked about,
// and is not safe for concurrent use.
type Shelf struct {
	root  string
	paths func(yield func(string) bool)

	projects map[*ecosystem][]string
	declared map[project][]*Package
	locked   map[lockedKey]*Package
	opened   map[string][]*Package // by Path, which Python's packages share
	all      map[*ecosystem][]*Package
	kinds    map[string]kind // by the place on disk
}

type project struct {
	*ecosystem
	dir string
}

type lockedKey struct {
	project
	key string
}

// New returns the shelf of a root that is free of symlinks. paths yields the tree's files.
func New(root string, paths func(yield func(string) bool)) *Shelf {
	return &Shelf{
		root: root, paths: paths, declared: map[project][]*Package{}, locked: map[lockedKey]*Package{},
		opened: map[string][]*Package{}, all: map[*ecosystem][]*Package{}, kinds: map[string]kind{},
	}
}

// Imported returns the packages that a name in an import of the file from may mean,
// those that are not installed included.
func (s *Shelf) Imported(family, from, key string) []*Package {
	e, dirs := ecosystemOf(family), slices.Collect(binding.Above(from))
	if e == nil {
		return nil
	}
	if owner := s.Holding(from); owner != nil {
		if owner.provides[key] != nil {
			return []*Package{owner}
		}
		if owner.needs != nil {
			if found := s.providing(owner.needs(), e, key); found != nil {
				return found
			}
		}
		dirs = s.projectsOf(e)
	}
	for _, dir := range dirs {
		if found := s.providing(s.declaredIn(project{e, dir}), e, key); found != nil {
			return found
		}
	}
	for _, dir := range dirs {
		if p := s.lockedIn(project{e, dir}, key); p != nil {
			return []*Package{s.open(p, e)}
		}
	}
	return nil
}

func (s *Shelf) providing(list []*Package, e *ecosystem, key string) (found []*Package) {
	for _, p := range list {
		if p.provides[key] != nil {
			found = append(found, s.open(p, e))
		}
	}
	return found
}

func (s *Shelf) declaredIn(in project) []*Package {
	list, ok := s.declared[in]
	if !ok {
		list = in.declared(s, in.dir)
		s.declared[in] = list
	}
	return list
}

func (s *Shelf) lockedIn(in project, key string) *Package {
	p, ok := s.locked[lockedKey{in, key}]
	if !ok && in.locked != nil {
		p = in.locked(s, in.dir, key)
		s.locked[lockedKey{in, key}] = p
	}
	return p
}

// projectsOf returns the folders that have a manifest, the outermost first.
func (s *Shelf) projectsOf(e *ecosystem) []string {
	if s.projects == nil {
		s.projects = map[*ecosystem][]string{}
		for file := range s.paths {
			for _, e := range ecosystems {
				if e.isManifest(file) && !slices.Contains(s.projects[e], path.Dir(file)) && len(s.projects[e]) < maxProjects {
					s.projects[e] = append(s.projects[e], path.Dir(file))
				}
			}
		}
		for _, dirs := range s.projects {
			slices.SortStableFunc(dirs, func(a, b string) int { return len(a) - len(b) })
		}
	}
	return s.projects[e]
}

// IsManifest reports whether a file is one that declares dependencies.
func IsManifest(file string) bool {
	return slices.ContainsFunc(ecosystems, func(e *ecosystem) bool { return e.isManifest(file) })
}

func (e *ecosystem) isManifest(file string) bool {
	name := path.Base(file)
	return slices.ContainsFunc(e.manifests, func(pattern string) bool {
		prefix, suffix, isPattern := strings.Cut(pattern, "*")
		return name == pattern || isPattern && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
	}) && !e.installsAround(file)
}

func (e *ecosystem) installsAround(file string) bool {
	return e.folder != "" && strings.Contains("/"+file+"/", "/"+e.folder+"/")
}

// open looks for a package on disk, once. From then on its files can be read.
func (s *Shelf) open(p *Package, e *ecosystem) *Package {
	if p.find != nil {
		p.dir, p.Absent = p.find()
		p.find, p.ecosystem = nil, e
		if p.Absent == nil {
			p.Path = s.pathOf(p)
			s.opened[p.Path] = append(s.opened[p.Path], p)
		}
	}
	return p
}

func (s *Shelf) pathOf(p *Package) string {
	if inside, ok := below(s.root, p.dir); ok && p.ecosystem.installsAround(inside) {
		return inside
	}
	return p.Name + "@" + p.Version
}

// Declared returns the packages that the tree's manifests list.
func (s *Shelf) Declared() []*Package {
	var list []*Package
	for _, e := range ecosystems {
		list = append(list, s.gather(e, false)...)
	}
	return list
}

// All returns the declared packages and all that those need.
func (s *Shelf) All() []*Package {
	var list []*Package
	for _, e := range ecosystems {
		list = append(list, s.closure(e)...)
	}
	return list
}

func (s *Shelf) closure(e *ecosystem) []*Package {
	if _, ok := s.all[e]; !ok {
		s.all[e] = s.gather(e, true)
	}
	return s.all[e]
}

// Behind returns the sources of the third parties' packages that the files lie in, and
// of all that those may need. It fails if one is declared and cannot be read.
func (s *Shelf) Behind(files []string) (sources []string, ok bool) {
	var owners []*Package
	for _, file := range files {
		if p := s.Holding(file); !slices.Contains(owners, p) {
			owners = append(owners, p)
		}
	}
	if len(owners) == 0 {
		return nil, false
	}
	e := owners[0].ecosystem
	packages := s.walk(e, owners, true)
	if owners[0].needs == nil { // the project's manifest has them all
		packages = s.closure(e)
	}
	for _, p := range packages {
		if p.Absent != nil && !p.Indirect {
			return nil, false
		}
		if !p.Standard {
			sources = append(sources, s.Sources(p)...)
		}
	}
	return sources, true
}

// gather lists the packages of all projects, those that they ask for themselves first.
func (s *Shelf) gather(e *ecosystem, withNeeds bool) []*Package {
	var queue []*Package
	for _, dir := range s.projectsOf(e) {
		queue = append(queue, s.declaredIn(project{e, dir})...)
	}
	slices.SortStableFunc(queue, func(a, b *Package) int { return rank(a) - rank(b) })
	return s.walk(e, queue, withNeeds)
}

// walk opens packages, and lists each once.
func (s *Shelf) walk(e *ecosystem, queue []*Package, withNeeds bool) (list []*Package) {
	seen := map[[2]string]bool{}
	for ; len(queue) > 0 && len(list) < maxPackages; queue = queue[1:] {
		p := s.open(queue[0], e)
		if key := [2]string{p.Name, p.Path}; !seen[key] {
			seen[key], list = true, append(list, p)
			if withNeeds && p.needs != nil && p.Absent == nil {
				queue = append(queue, p.needs()...)
			}
		}
	}
	return list
}

func rank(p *Package) int {
	if p.Indirect {
		return 1
	}
	return 0
}

// MayOwn reports whether a path looks like one in a package. It reads nothing.
func MayOwn(file string) bool {
	return slices.ContainsFunc(ecosystems, func(e *ecosystem) bool { return e.mayOwn(file) })
}

func (e *ecosystem) mayOwn(file string) bool {
	name, version, _ := strings.Cut(file, "@")
	isVersioned := name != "" && !strings.HasSuffix(name, "/") && strings.ContainsAny(version, "./")
	return e.installsAround(file) || e.shared && isVersioned
}

// Owner returns the package that a path lies in, or nil. Unlike [Shelf.Holding] it
// looks through all of them.
func (s *Shelf) Owner(file string) *Package {
	for _, e := range ecosystems {
		if s.Holding(file) == nil && e.mayOwn(file) {
			s.gather(e, false)
		}
	}
	for _, e := range ecosystems {
		if s.Holding(file) == nil && e.mayOwn(file) {
			s.closure(e)
		}
	}
	return s.Holding(file)
}
