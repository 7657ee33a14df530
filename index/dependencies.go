package index

import (
	"path"
	"slices"
	"sync"

	"code-mcp/index/installed"
	"code-mcp/index/words"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
)

// Dependencies are the source files of the packages that a project uses. They are
// no part of the index: each is read when it is first asked for. The files are
// [File.Installed], and [Snapshot.Facts] and [Snapshot.Source] take them.
type Dependencies struct {
	snapshot *Snapshot

	mu     sync.Mutex
	shelf  *installed.Shelf
	files  map[string]*File
	loaded int
}

// MaxDependencyFiles is how many files of dependencies one snapshot gives the binder.
const MaxDependencyFiles = 4000

// Dependencies returns those of the project. It reads nothing.
func (s *Snapshot) Dependencies() *Dependencies {
	if s.base != nil {
		return s.base.Dependencies()
	}
	if known := s.dependencies.Load(); known != nil {
		return known
	}
	paths := func(yield func(string) bool) {
		for _, f := range s.files {
			if !yield(f.Path) {
				return
			}
		}
	}
	s.dependencies.CompareAndSwap(nil, &Dependencies{snapshot: s, shelf: installed.New(s.repo.Root, paths), files: map[string]*File{}})
	return s.dependencies.Load()
}

func (d *Dependencies) lock() (unlock func()) {
	d.mu.Lock()
	return d.mu.Unlock
}

// Imported returns the packages that a name in an import of the file from may mean.
func (d *Dependencies) Imported(family, from, key string) []*installed.Package {
	defer d.lock()()
	return d.shelf.Imported(family, from, key)
}

// Serves reports whether a family of languages has dependencies that can be read.
func (*Dependencies) Serves(family string) bool { return installed.Serves(family) }

// Declared returns the packages that the project's manifests list, installed or not.
func (d *Dependencies) Declared() []*installed.Package {
	defer d.lock()()
	return d.shelf.Declared()
}

// All returns the declared packages, and all that those need.
func (d *Dependencies) All() []*installed.Package {
	defer d.lock()()
	return d.shelf.All()
}

// Owner returns the package that a path lies in, or nil. A tree may hold copies of
// its dependencies, so the path may be one of the index.
func (d *Dependencies) Owner(file string) *installed.Package {
	defer d.lock()()
	return d.shelf.Owner(file)
}

// NameOf returns the name of the [Dependencies.Owner] of a path, or "".
func (d *Dependencies) NameOf(file string) string {
	if p := d.Owner(file); p != nil {
		return p.Name
	}
	return ""
}

// Beginning returns the declared package with the longest name that a dotted name or
// a path begins with, and what follows that.
func (d *Dependencies) Beginning(name string) (found *installed.Package, rest string) {
	return installed.Beginning(d.Declared(), name)
}

// Lacking returns the package that cannot be read, if the file from names one at the
// start of a dotted name.
func (d *Dependencies) Lacking(from *File, name string) *installed.Package {
	defer d.lock()()
	return d.shelf.Lacking(lexers.Named(from.Language).Binding().Family, from.Path, name)
}

// The methods below see only the packages that those above have returned.

// Holds reports whether a path lies in a package.
func (d *Dependencies) Holds(file string) bool {
	defer d.lock()()
	return d.shelf.Holding(file) != nil
}

// Has reports whether a package has this file.
func (d *Dependencies) Has(file string) bool { return d.unread(file) != nil }

// HasDir reports whether a package has this folder.
func (d *Dependencies) HasDir(dir string) bool {
	defer d.lock()()
	return d.shelf.IsFolder(dir)
}

// List returns the source files and the folders directly in a folder.
func (d *Dependencies) List(dir string) (files, folders []string) {
	defer d.lock()()
	return d.shelf.List(dir)
}

// Sources returns the source files of a package, without its tests.
func (d *Dependencies) Sources(p *installed.Package) []string {
	defer d.lock()()
	return d.shelf.Sources(p)
}

// Behind returns the sources of the third parties' packages that the files lie in, and
// of all that those may need. It fails if one is declared and cannot be read.
func (d *Dependencies) Behind(files []string) (sources []string, ok bool) {
	defer d.lock()()
	return d.shelf.Behind(files)
}

// Mentioning returns those of the paths whose text has the word. It scans none.
func (d *Dependencies) Mentioning(paths []string, word string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		unlock := d.lock()
		place := d.shelf.Place(file)
		unlock()
		text, _ := readBytes(place) // one that cannot be read declares nothing either
		return len(words.Offsets(text, word)) == 0
	})
}

// unread returns the file at a path, of which only the name may be known so far.
func (d *Dependencies) unread(file string) *File {
	if f := d.snapshot.File(file); f != nil {
		return f
	}
	defer d.lock()()
	f, ok := d.files[file]
	if !ok {
		if place := d.shelf.Place(file); place != "" {
			f = &File{Path: file, installed: &installedFile{place: place}}
			if language := lexers.Detect(file, nil); language.IsIndexed() {
				f.Language = language.Name
			}
		}
		d.files[file] = f
	}
	return f
}

// File returns the file at a path, scanned, or nil. Past [MaxDependencyFiles] it
// gives no further ones.
func (d *Dependencies) File(file string) *File {
	f := d.unread(file)
	if f == nil || !f.Installed() {
		return f
	}
	unlock := d.lock()
	if !f.installed.counted {
		d.loaded++
		f.installed.counted = d.loaded <= MaxDependencyFiles
	}
	isAllowed := f.installed.counted
	unlock()
	if !isAllowed {
		return nil
	}
	d.snapshot.repo.load(f)
	return f
}

// Exhausted reports whether [Dependencies.File] has withheld a file.
func (d *Dependencies) Exhausted() bool {
	defer d.lock()()
	return d.loaded > MaxDependencyFiles
}

// Declaring returns those of the paths that are installed files with a symbol of this short name.
func (d *Dependencies) Declaring(paths []string, shortName string) []*File {
	var files []*File
	for _, file := range paths {
		if f := d.File(file); f != nil && f.Installed() && f.installed.declares(shortName) {
			files = append(files, f)
		}
	}
	return files
}

// Beside returns the paths that may add members to a type of an installed file.
func (d *Dependencies) Beside(f *File, placement binding.Placement) []string {
	if !placement.IsAnywhere() {
		files, _ := d.List(path.Dir(f.Path))
		return files
	}
	return d.Sources(d.Owner(f.Path))
}
