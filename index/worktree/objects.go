package worktree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v6"
	"github.com/go-git/go-billy/v6/osfs"
)

// objectView shows go-git all of a repository's objects in one folder. By itself
// it reads only packs named pack-*, where git maintenance also writes loose-*,
// and follows no relative alternate.
type objectView struct {
	billy.Filesystem
	folders []string // the repository's own, then those that it borrows from
}

const (
	objectsFolder = "objects"
	packPrefix    = "pack-"
	loosePrefix   = "loose-"
)

func viewObjects(files billy.Filesystem, repo *repository) objectView {
	const maxFolders = 64 // which also ends a cycle through symlinks
	folders := []string{filepath.Join(repo.commonDir, objectsFolder)}
	for i := 0; i < min(len(folders), maxFolders); i++ {
		for line := range strings.Lines(readOptional(filepath.Join(folders[i], "info", "alternates"))) {
			if other := resolve(folders[i], strings.TrimRight(line, "\r\n")); isDir(other) && !slices.Contains(folders, other) {
				folders = append(folders, other)
			}
		}
	}
	return objectView{files, folders}
}

// place returns the files that hold name, and its name there.
func (v objectView) place(name string) (billy.Filesystem, string) {
	rest, isObject := strings.CutPrefix(filepath.ToSlash(name), objectsFolder+"/")
	if !isObject {
		return v.Filesystem, name
	}
	if rest == "info/alternates" {
		return v.Filesystem, name + ".followed" // which does not exist
	}
	for _, folder := range v.folders {
		for _, actual := range []string{rest, strings.Replace(rest, packPrefix, loosePrefix, 1)} {
			if _, err := os.Stat(filepath.Join(folder, actual)); err == nil {
				return osfs.New(folder), actual
			}
		}
	}
	return v.Filesystem, name
}

func (v objectView) Open(name string) (billy.File, error) {
	files, actual := v.place(name)
	file, err := files.Open(actual)
	if pack, isReverse := strings.CutSuffix(name, ".rev"); isReverse && errors.Is(err, fs.ErrNotExist) {
		return v.deriveReverse(pack)
	}
	return file, err
}

func (v objectView) Stat(name string) (fs.FileInfo, error) {
	files, name := v.place(name)
	return files.Stat(name)
}

func (v objectView) ReadDir(name string) (all []fs.DirEntry, err error) {
	rest, isObjects := strings.CutPrefix(filepath.ToSlash(name)+"/", objectsFolder+"/")
	if !isObjects {
		return v.Filesystem.ReadDir(name)
	}
	for _, folder := range v.folders {
		entries, _ := os.ReadDir(filepath.Join(folder, rest)) // each has only some
		for _, entry := range entries {
			all = append(all, packEntry{entry})
		}
	}
	slices.SortFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

// packEntry gives a pack the name that go-git looks for.
type packEntry struct{ fs.DirEntry }

func (e packEntry) Name() string {
	return strings.Replace(e.DirEntry.Name(), loosePrefix, packPrefix, 1)
}
