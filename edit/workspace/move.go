package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A move gives a file on disk another path. Both are from the root.
type move struct{ from, to string }

// Move gives a file another path, or a folder with all that is in it, text or
// not. It overwrites nothing. The drafts of moved files keep their old paths,
// and are written to the new ones.
func (w *Workspace) Move(from, to string) error {
	from = w.SourceOf(from)
	to, err := w.Repo.Rel(to)
	if err != nil {
		return err
	}
	return w.moveAll(from, func(file string) string { return path.Join(to, file[len(from):]) })
}

// Rename gives a file or a folder on disk another name. A folder above it, or a file
// below, keeps the name that an earlier Rename gave it.
func (w *Workspace) Rename(from, name string) error {
	depth := strings.Count(from, "/")
	return w.moveAll(from, func(file string) string {
		parts := strings.Split(w.PathOf(file), "/")
		parts[min(depth, len(parts)-1)] = name
		return path.Join(parts...)
	})
}

// moveAll moves the file at a path, or every file below it.
func (w *Workspace) moveAll(from string, destination func(file string) string) error {
	root := w.Repo.Abs(from)
	return filepath.WalkDir(root, func(abs string, entry fs.DirEntry, err error) error {
		if err != nil {
			return refuse("cannot move %s: %w", from, err)
		}
		if entry.IsDir() {
			return nil
		}
		file := from + filepath.ToSlash(abs[len(root):])
		return w.moveFile(move{file, destination(file)})
	})
}

func (w *Workspace) moveFile(m move) error {
	w.moves = slices.DeleteFunc(w.moves, func(earlier move) bool { return earlier.from == m.from })
	if m.from == m.to {
		return nil
	}
	isPlanned := w.SourceOf(m.to) != m.to || w.DraftOf(m.to) != nil
	if isPlanned || w.isTaken(m) {
		return refuse("moving %s would overwrite %s", m.from, m.to)
	}
	w.moves = append(w.moves, m)
	return nil
}

// isTaken reports whether another file is at a move's destination. Where case
// does not matter, a.go is at A.go too, and may move there.
func (w *Workspace) isTaken(m move) bool {
	there, err := os.Lstat(w.Repo.Abs(m.to))
	if err != nil {
		return false
	}
	own, err := os.Lstat(w.Repo.Abs(m.from))
	return err != nil || !os.SameFile(own, there) || !strings.EqualFold(m.from, m.to)
}

// PathOf returns the path that a file on disk will have.
func (w *Workspace) PathOf(file string) string {
	if i := slices.IndexFunc(w.moves, func(m move) bool { return m.from == file }); i >= 0 {
		return w.moves[i].to
	}
	return file
}

// SourceOf is the inverse of PathOf.
func (w *Workspace) SourceOf(file string) string {
	if i := slices.IndexFunc(w.moves, func(m move) bool { return m.to == file }); i >= 0 {
		return w.moves[i].from
	}
	return file
}
