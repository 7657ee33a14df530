package index

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/index/installed"
	"code-mcp/index/worktree"
)

// Searching dependencies takes an index of them. It is a second one, in a folder of
// the project's, and is built only when a search asks for it.

const (
	packagesName = "packages"
	// MaxSearchedBytes bounds the source that it holds.
	MaxSearchedBytes = 48 << 20
)

// A selection is the files of dependencies that a [Repo] has in place of a work tree.
type selection struct {
	entries []worktree.Entry
	places  map[string]string // on disk, by path
}

// Searchable returns the repository of these packages' sources, and the packages
// that it has no room for. The first ones are taken first.
func (d *Dependencies) Searchable(packages []*installed.Package) (repo *Repo, leftOut []*installed.Package) {
	defer d.lock()()
	chosen, room := &selection{places: map[string]string{}}, int64(MaxSearchedBytes)
	for i, p := range packages {
		if room < MaxSearchedBytes/100 {
			leftOut = append(leftOut, packages[i:]...)
			break
		}
		entries, size := d.entriesOf(p)
		if size > room {
			leftOut = append(leftOut, p)
			continue
		}
		for _, entry := range entries {
			if chosen.places[entry.Path] == "" {
				chosen.entries, chosen.places[entry.Path] = append(chosen.entries, entry), d.shelf.Place(entry.Path)
			}
		}
		room -= size
	}
	slices.SortFunc(chosen.entries, func(a, b worktree.Entry) int { return strings.Compare(a.Path, b.Path) })
	repo = d.snapshot.repo.packages()
	repo.selection.Store(chosen)
	return repo, leftOut
}

func (d *Dependencies) entriesOf(p *installed.Package) (entries []worktree.Entry, size int64) {
	installedAt := map[string]int64{} // by folder, since npm gives all files one time
	for _, file := range p.Searched(d.shelf.Sources(p)) {
		place := d.shelf.Place(file)
		info, err := os.Lstat(place)
		if err != nil || info.Size() > MaxFileSize {
			continue
		}
		if installedAt[path.Dir(file)] == 0 {
			if dir, err := os.Lstat(filepath.Dir(place)); err == nil {
				installedAt[path.Dir(file)] = dir.ModTime().UnixNano()
			}
		}
		entries = append(entries, worktree.Entry{Path: file, Size: info.Size(), ModTime: info.ModTime().UnixNano(), ChangeTime: installedAt[path.Dir(file)]})
		size += info.Size()
	}
	return entries, size
}

// packages returns the repository that indexes dependencies, always the same one.
func (r *Repo) packages() *Repo {
	r.inner.CompareAndSwap(nil, &Repo{
		Root: r.Root, store: store{dir: filepath.Join(r.Dir(), packagesName), root: r.Root}, writing: make(chan struct{}, 1),
	})
	return r.inner.Load()
}

// IsOfDependencies reports whether r came from [Dependencies.Searchable].
func (r *Repo) IsOfDependencies() bool { return r.selection.Load() != nil }
