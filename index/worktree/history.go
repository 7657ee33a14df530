package worktree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v6/osfs"
	"github.com/go-git/go-git/v6/plumbing"
	"github.com/go-git/go-git/v6/plumbing/cache"
	"github.com/go-git/go-git/v6/plumbing/filemode"
	"github.com/go-git/go-git/v6/plumbing/object"
	"github.com/go-git/go-git/v6/storage/filesystem"
	"github.com/go-git/go-git/v6/storage/filesystem/dotgit"
	"github.com/go-git/go-git/v6/x/fdpool"
)

// A treeFile is a file or a submodule in a commit.
type treeFile struct {
	id   string // in hexadecimal
	mode filemode.FileMode
}

// history reads a repository's commits through go-git.
type history struct {
	repo   *repository
	config gitConfig

	mu    sync.Mutex // go-git does not promise that its storage is safe for concurrent use
	store *filesystem.Storage
}

func openHistory(repo *repository) *history {
	config := repo.config()
	files := dotgit.NewRepositoryFilesystem(osfs.New(repo.gitDir), osfs.New(repo.commonDir))
	store := filesystem.NewStorageWithOptions(viewObjects(files, repo), cache.NewObjectLRU(16*cache.MiByte), filesystem.Options{
		ObjectFormat: config.objectFormat(),
		Pool:         fdpool.New(0), // so that a pack is closed when idle: a Change may outlive any Close
	})
	return &history{repo: repo, config: config, store: store}
}

// baseCommit returns the id of HEAD, or of its merge base with ref.
// It is "" before the first commit.
func (h *history) baseCommit(ctx context.Context, ref string) (string, error) {
	ref, err := plainRef(ref)
	if err != nil {
		return "", err
	}
	return h.findBase(ctx, ref)
}

func (h *history) has(id string) bool { return h.store.HasEncodedObject(plumbing.NewHash(id)) == nil }

// files returns what a commit holds under prefix, by path from the top.
func (h *history) files(ctx context.Context, commit, prefix string) (map[string]treeFile, error) {
	files := map[string]treeFile{}
	if commit == "" {
		return files, nil
	}
	c, err := object.GetCommit(h.store, plumbing.NewHash(commit))
	if err != nil {
		return nil, fmt.Errorf("commit %s: %w", commit, err)
	}
	return files, h.collect(ctx, c.TreeHash, "", prefix, files)
}

func (h *history) collect(ctx context.Context, id plumbing.Hash, dir, prefix string, files map[string]treeFile) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tree, err := object.GetTree(h.store, id)
	if err != nil {
		return err
	}
	for _, e := range tree.Entries {
		path := dir + e.Name
		inside := strings.HasPrefix(path, prefix)
		onTheWay := inside || strings.HasPrefix(prefix, path+"/")
		switch {
		case e.Mode == filemode.Dir && onTheWay:
			if err := h.collect(ctx, e.Hash, path+"/", prefix, files); err != nil {
				return err
			}
		case inside:
			files[path] = treeFile{e.Hash.String(), e.Mode}
		}
	}
	return nil
}

// blob returns a file's content. It is safe for concurrent use.
func (h *history) blob(id string) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	blob, err := h.store.EncodedObject(plumbing.BlobObject, plumbing.NewHash(id))
	if err != nil {
		return "", fmt.Errorf("blob %s: %w", id, err)
	}
	reader, err := blob.Reader()
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(reader)
	return string(data), errors.Join(err, reader.Close())
}
