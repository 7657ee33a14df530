package installed

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/internal/textfile"
)

// A kind is what lies at a place on disk. A link is nothing.
type kind uint8

const (
	nothing kind = iota
	regular
	folder
)

func kindOf(mode fs.FileMode) kind {
	switch {
	case mode.IsRegular():
		return regular
	case mode.IsDir():
		return folder
	}
	return nothing
}

// kindBelow returns what lies at a path under a real folder, if no link leads there.
func (s *Shelf) kindBelow(dir, inner string) kind {
	if inner == "." {
		return folder
	}
	if _, err := filepath.Localize(inner); err != nil || s.kindBelow(dir, path.Dir(inner)) != folder {
		return nothing
	}
	place := filepath.Join(dir, inner)
	found, ok := s.kinds[place]
	if !ok {
		if info, err := os.Lstat(place); err == nil {
			found = kindOf(info.Mode())
		}
		s.kinds[place] = found
	}
	return found
}

// maxManifest is the size of the largest manifest or lock file that is read.
const maxManifest = 32 << 20

// read returns the text of a file under a real folder, or "".
func (s *Shelf) read(dir, inner string) string {
	if s.kindBelow(dir, inner) != regular {
		return ""
	}
	file, err := os.Open(filepath.Join(dir, inner))
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	var text strings.Builder
	_, _ = io.Copy(&text, io.LimitReader(file, maxManifest)) // a part declares less, and no more
	return strings.TrimPrefix(text.String(), textfile.BOM)
}

// manifest returns the text of a file in a folder of the tree, or "". Git may ignore it.
func (s *Shelf) manifest(dir, name string) string { return s.read(s.root, path.Join(dir, name)) }

// entries returns the names of the files and folders at a path under a real folder.
func (s *Shelf) entries(dir, inner string) (names []string) {
	if s.kindBelow(dir, inner) != folder {
		return nil
	}
	list, _ := os.ReadDir(filepath.Join(dir, inner))
	for _, entry := range list {
		s.kinds[filepath.Join(dir, inner, entry.Name())] = kindOf(entry.Type())
		names = append(names, entry.Name())
	}
	return names
}

// folderIn returns the place of a package that lies under a real folder.
func (s *Shelf) folderIn(dir, inner string) (string, error) {
	if s.kindBelow(dir, inner) == folder {
		return filepath.Join(dir, inner), nil
	}
	if _, err := os.Stat(filepath.Join(dir, inner)); err == nil && fs.ValidPath(inner) {
		return "", errElsewhere
	}
	return "", errNotInstalled
}

// userFolder returns the real place of a folder that the user's environment names, or "".
func userFolder(dir string, inner ...string) string {
	if !filepath.IsAbs(dir) {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(filepath.Join(dir, filepath.Join(inner...)))
	return resolved
}

// below returns the slash path of a place inside a folder.
func below(dir, place string) (string, bool) {
	rel, err := filepath.Rel(dir, place)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// Holding returns the package that a path lies in, among those that were met so far.
func (s *Shelf) Holding(file string) *Package {
	if len(s.opened) == 0 || !fs.ValidPath(file) {
		return nil
	}
	for dir, top := file, ""; dir != "."; dir, top = path.Dir(dir), path.Base(dir) {
		for _, p := range s.opened[dir] {
			if top == "" || p.owns(top) {
				return p
			}
		}
	}
	return nil
}

// owns reports whether an entry of the package's folder belongs to it.
func (p *Package) owns(entry string) bool {
	if p.holds != nil {
		return slices.Contains(p.holds, entry)
	}
	return entry != nodeFolder // which has other packages
}

// kindAt returns what a package shows at a path, and where that is on disk.
func (s *Shelf) kindAt(file string) (kind, string) {
	p := s.Holding(file)
	if p == nil {
		return nothing, ""
	}
	inner, name := path.Clean("."+file[len(p.Path):]), path.Base(file)
	found := s.kindBelow(p.dir, inner)
	if found == regular && !p.ecosystem.isSource(name) && name != p.ecosystem.descriptor {
		return nothing, ""
	}
	return found, filepath.Join(p.dir, inner)
}

// Place returns where a file of a package is on disk, or "".
func (s *Shelf) Place(file string) string {
	if found, place := s.kindAt(file); found == regular {
		return place
	}
	return ""
}

// IsFolder reports whether a path is a folder of a package.
func (s *Shelf) IsFolder(dir string) bool {
	found, _ := s.kindAt(dir)
	return found == folder
}

// List returns the source files and the folders directly in a folder of a package.
func (s *Shelf) List(dir string) (files, folders []string) {
	if p := s.Holding(dir); p != nil {
		return s.list(p, dir)
	}
	return nil, nil
}

func (s *Shelf) list(p *Package, dir string) (files, folders []string) {
	inner := path.Clean("." + dir[len(p.Path):])
	for _, name := range s.entries(p.dir, inner) {
		switch found := s.kinds[filepath.Join(p.dir, inner, name)]; {
		case inner == "." && !p.owns(name), name[0] == '.':
		case found == folder:
			folders = append(folders, dir+"/"+name)
		case found == regular && p.ecosystem.isSource(name):
			files = append(files, dir+"/"+name)
		}
	}
	return files, folders
}

// maxSources bounds the files that are listed of one package.
const maxSources = 20_000

// Sources returns a package's source files, without its tests and samples.
func (s *Shelf) Sources(p *Package) []string {
	if p.sources != nil || p.Path == "" {
		return p.sources
	}
	for queue := []string{p.Path}; len(queue) > 0 && len(p.sources) < maxSources; queue = queue[1:] {
		files, folders := s.list(p, queue[0])
		p.sources = append(p.sources, files...)
		queue = append(queue, slices.DeleteFunc(folders, func(dir string) bool { return isBesideCode(p, dir) })...)
	}
	return p.sources
}

func isBesideCode(p *Package, dir string) bool {
	switch path.Base(dir) {
	case "testdata", "tests", "__tests__", "examples", "_examples", "benches", "__pycache__":
		return true
	case "cmd", "internal", "vendor": // no program can import these
		return p.Standard
	}
	return false
}

func endsIn(extensions ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(extensions, path.Ext(name)) }
}
