package worktree

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v6/plumbing"
	"github.com/go-git/go-git/v6/plumbing/format/index"
)

// maxConverted bounds the files that are read whole to be converted as git would.
const maxConverted = 16 << 20

// appendIfModified compares the content of e with that of old, reading the
// file only if git's index cannot vouch for it.
func (c *comparison) appendIfModified(changes []Change, e Entry, old treeFile) []Change {
	if c.stagedID(e) == old.id || c.hashFile(e) == old.id {
		return changes
	}
	attributes := c.attributesOf(c.origin.rel(e.Path))
	if attributes.has("filter") && c.sameWhenFiltered(e, old, attributes["filter"]) {
		return changes
	}
	base := func() (string, error) { return c.history.blob(old.id) }
	convertsLines := attributes.convertsLines(c.history.config)
	isConverted := convertsLines || attributes.has("ident") || attributes.has("working-tree-encoding")
	if isConverted && e.Size <= maxConverted {
		text := attributes.clean(readOptional(c.onDisk(e.Path)))
		if convertsLines && strings.Contains(text, "\r\n") {
			text, base = strings.ReplaceAll(text, "\r\n", "\n"), withCRLF(base)
		}
		if c.hashText(text) == old.id {
			return changes
		}
	}
	return append(changes, Change{e.Path, Modified, base})
}

// sameWhenFiltered judges a file under a clean filter, which is a program that we
// do not run. Beyond LFS, only the size and the time that git noted can tell.
func (c *comparison) sameWhenFiltered(e Entry, old treeFile, filter string) bool {
	if filter == "lfs" {
		return c.hashText(lfsPointer(c.onDisk(e.Path))) == old.id
	}
	noted := c.staged[c.origin.rel(e.Path)]
	return noted != nil && noted.Hash.String() == old.id && noted.Size == uint32(e.Size) && noted.ModifiedAt.UnixNano() == e.ModTime
}

func withCRLF(base func() (string, error)) func() (string, error) {
	return func() (string, error) {
		text, err := base()
		if !strings.Contains(text, "\r\n") {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		return text, err
	}
}

// stagedID returns the id that git's index has for e, if the size and times
// prove that the file has not been touched since, or if git was told to skip
// it. Otherwise it is "".
func (c *comparison) stagedID(e Entry) string {
	s := c.staged[c.origin.rel(e.Path)]
	if s != nil && s.SkipWorktree {
		return s.Hash.String()
	}
	if s == nil || s.Stage != 0 || s.IntentToAdd || !untouched(e, s, c.stagedAt) {
		return ""
	}
	return s.Hash.String()
}

// untouched reports whether e still has the size and times that git noted. Git
// notes a size of 0 when it is itself in doubt.
func untouched(e Entry, noted *index.Entry, notedAt int64) bool {
	sameSize := noted.Size != 0 && noted.Size == uint32(e.Size)
	sameInode := e.ChangeTime == 0 || noted.CreatedAt.UnixNano() == e.ChangeTime
	racy := e.ModTime >= notedAt // it may have changed again in the same tick
	return sameSize && sameInode && noted.ModifiedAt.UnixNano() == e.ModTime && !racy
}

// hashFile returns the id that git would give to e as it is, or "".
func (c *comparison) hashFile(e Entry) string {
	file := c.onDisk(e.Path)
	if target, err := os.Readlink(file); err == nil {
		return c.hashText(filepath.ToSlash(target))
	}
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }() // nothing was written
	return c.hash(f, e.Size)
}

func (c *comparison) hashText(text string) string {
	return c.hash(strings.NewReader(text), int64(len(text)))
}

func (c *comparison) hash(content io.Reader, size int64) string {
	digest := plumbing.NewHasher(c.history.config.objectFormat(), plumbing.BlobObject, size)
	if _, err := io.Copy(digest, content); err != nil {
		return ""
	}
	return digest.Sum().String()
}
