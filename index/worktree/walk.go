package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"code-mcp/index/worktree/ignore"
)

// A walk is one run of List.
type walk struct {
	*Lister
	ctx      context.Context
	workers  errgroup.Group
	files    atomic.Int64
	warnings []Entry // guarded by mu
}

// A folder is a node of the tree that a walk fills in.
type folder struct {
	path    string // "" for the root; else it ends with a slash
	scope   scope
	files   []Entry   // sorted
	folders []*folder // sorted
}

// flatten appends the files in and under f, in the order of their paths.
func (f *folder) flatten(all []Entry) []Entry {
	files := f.files
	for _, sub := range f.folders {
		before, _ := slices.BinarySearchFunc(files, sub.path, func(e Entry, path string) int {
			return strings.Compare(e.Path, path)
		})
		all, files = sub.flatten(append(all, files[:before]...)), files[before:]
	}
	return append(all, files...)
}

func (f *folder) skip(reason string) {
	f.files, f.folders = []Entry{{Path: f.path, Skip: reason}}, nil
}

// visit lists f, then its folders, sharing them with any idle worker.
func (w *walk) visit(f *folder) error {
	if w.ctx.Err() != nil || w.files.Load() > MaxFiles {
		return nil
	}
	if err := w.read(f); err != nil {
		if f.path == "" {
			return err
		}
		if !errors.Is(err, fs.ErrNotExist) {
			f.skip(unreadable(err))
		}
	}
	w.files.Add(int64(len(f.files)))
	for _, sub := range f.folders {
		if !w.workers.TryGo(func() error { return w.visit(sub) }) {
			if err := w.visit(sub); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) read(f *folder) error {
	dir, err := openDir(filepath.Join(w.root, f.path))
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }() // nothing was written
	children, err := dir.ReadDir(-1)
	if err != nil {
		return err
	}
	if !w.enter(f, dir.Name(), children) {
		return nil
	}
	f.files = make([]Entry, 0, len(children))
	for _, child := range children {
		switch mode := typeOf(dir, child); {
		case isVersionControl(child.Name()):
		case mode.IsDir():
			w.addFolder(f, child.Name())
		default:
			w.addFile(f, dir, child, mode)
		}
	}
	slices.SortFunc(f.files, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(f.folders, func(a, b *folder) int { return strings.Compare(a.path, b.path) })
	return nil
}

// enter updates f's scope from what f holds, and reports whether to list it.
func (w *walk) enter(f *folder, dir string, children []fs.DirEntry) bool {
	var hasGit, hasIgnoreFile, generated bool
	for _, child := range children {
		switch child.Name() {
		case ".git":
			hasGit = true
		case ".gitignore":
			hasIgnoreFile = child.Type()&fs.ModeSymlink == 0 // git does not follow it
		case "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta":
			generated = true
		}
	}
	if f.path != "" {
		if hasGit && !w.enterRepository(f, dir) {
			f.skip("a linked worktree; name it as the root")
			return false
		}
		if generated && f.scope.repo == nil && !f.scope.ignored && !w.setAside(f) {
			return false
		}
	}
	if hasIgnoreFile && !f.scope.ignored {
		f.scope = w.withIgnoreFile(f.scope, filepath.Join(dir, ".gitignore"), origin{below: len(f.path)})
	}
	return true
}

// enterRepository switches to the rules of a submodule or a nested repository.
// It refuses another worktree of the same one, which would double every symbol.
func (w *walk) enterRepository(f *folder, dir string) bool {
	outer, repo := f.scope, openRepository(dir)
	if repo == nil {
		return true
	}
	if outer.ignored && !outer.tracks(strings.TrimSuffix(f.path, "/")) {
		return true
	}
	if outer.repo != nil && sameFile(repo.commonDir, outer.repo.commonDir) && !outer.included {
		return false
	}
	f.scope = w.repositoryScope(repo, origin{below: len(f.path)}, f.path)
	f.scope.included = outer.included
	return true
}

// setAside ignores a folder of dependencies or build products where there is
// no git to do so. It reports whether an include pattern still leads into it.
func (w *walk) setAside(f *folder) bool {
	f.scope.ignored = true
	if f.scope.included || w.include.Below(strings.TrimSuffix(f.path, "/")) == ignore.Named {
		return true
	}
	f.skip("dependencies or a cache")
	return false
}

func (w *walk) addFolder(parent *folder, name string) {
	f := &folder{path: parent.path + name + "/", scope: parent.scope}
	path, s := f.path[:len(f.path)-1], &f.scope
	if w.exclude.Match(path, true) == ignore.Matched {
		return
	}
	s.included, s.ignored = w.includes(s, path, true), s.ignores(path, true)
	if s.ignored && !s.included && !w.mayInclude(path, name) && !s.tracksUnder(path) && !s.tracks(path) {
		return
	}
	if s.repo == nil && !s.ignored && isDependencies(name) && !w.setAside(f) {
		parent.files = append(parent.files, f.files...)
		return
	}
	parent.folders = append(parent.folders, f)
}

func (w *walk) addFile(f *folder, dir *os.File, child fs.DirEntry, mode fs.FileMode) {
	e, s := Entry{Path: f.path + child.Name()}, &f.scope
	if w.exclude.Match(e.Path, false) == ignore.Matched {
		return
	}
	if s.ignores(e.Path, false) && !w.includes(s, e.Path, false) && !s.tracks(e.Path) {
		return
	}
	switch err := stat(dir, child, &e); {
	case errors.Is(err, fs.ErrNotExist):
		return
	case err != nil:
		e.Skip = unreadable(err)
	case mode&fs.ModeSymlink != 0:
		e.Skip = w.describeLink(e.Path)
	case !mode.IsRegular():
		e.Skip = "not a regular file"
	}
	f.files = append(f.files, e)
}

func (l *Lister) includes(s *scope, path string, isDir bool) bool {
	if verdict := l.include.Match(path, isDir); verdict != ignore.Silent {
		return verdict == ignore.Matched
	}
	return s.included
}

// mayInclude reports whether an ignored folder must be searched for included
// files. A pattern such as *.d.ts is not meant to reach into node_modules.
func (l *Lister) mayInclude(path, name string) bool {
	reach := l.include.Below(path)
	if reach == ignore.Anywhere {
		return !isDependencies(name)
	}
	return reach == ignore.Named
}

// describeLink says why a symlink is not followed. One that stays inside the
// root would list its target a second time.
// InnerLink begins the Skip of a symlink whose target is listed under its own name.
const InnerLink = "symlink to "

func (l *Lister) describeLink(path string) string {
	target, err := filepath.EvalSymlinks(filepath.Join(l.root, path))
	if err != nil {
		return "broken symlink"
	}
	if rel, err := filepath.Rel(l.root, target); err == nil && filepath.IsLocal(rel) {
		return InnerLink + filepath.ToSlash(rel)
	}
	return "symlink out of the root"
}

func unreadable(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return "unreadable: " + err.Error()
}

func isVersionControl(name string) bool {
	return name == ".git" || name == ".hg" || name == ".svn" || name == ".jj"
}

// isDependencies knows only names that no one gives to a folder of their own
// source. Virtual environments and build caches are told by what they hold.
func isDependencies(name string) bool {
	switch name {
	case "node_modules", "bower_components", "site-packages", "__pycache__", ".venv", ".tox", ".nox",
		".gradle", ".dart_tool", ".next", ".nuxt", ".svelte-kit", ".terraform", ".pnpm-store":
		return true
	}
	return false
}
