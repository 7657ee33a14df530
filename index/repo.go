// Package index knows which files a project has, stores what each says about
// itself, and keeps that in step with the disk.
//
// The store is a cache of immutable segments, each holding a batch of files,
// and a manifest that names the segments in force. A reader takes no lock. A
// writer holds the one file lock, adds segments for the files that changed, and
// replaces the manifest in one step.
package index

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/worktree"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
)

// A Repo is a project's folder and its index. It holds no file open between
// calls and is safe for concurrent use.
type Repo struct {
	// Root is absolute and free of symlinks.
	Root string

	store   store
	writing chan struct{} // holds a token while this process updates the store
	// assumed has the files read so far whose encoding is unknown, each with the
	// characters that it was taken to hold.
	assumed sync.Map
	// inner indexes the project's dependencies, and has a selection of their files.
	inner     atomic.Pointer[Repo]
	selection atomic.Pointer[selection]

	mu         sync.Mutex
	lister     *worktree.Lister
	listed     config.Project     // the settings of the latest listing
	stopUpdate context.CancelFunc // ends the latest update
}

// Open prepares to work on the folder root. It reads and writes nothing.
func Open(root string) (*Repo, error) {
	resolved, err := filepath.Abs(root)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, fault.New(fault.BadArgument, "root %s: %w", root, cause(err))
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return nil, fault.New(fault.BadArgument, "root %s is not a folder", root)
	}
	home, err := config.Home()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(home, "indexes", fmt.Sprintf("%016x", xxhash.Sum64String(resolved)))
	return &Repo{Root: resolved, store: store{dir: dir, root: resolved}, writing: make(chan struct{}, 1)}, nil
}

// Dir is the project's folder in the cache. It may not exist yet.
func (r *Repo) Dir() string { return r.store.dir }

// Config returns the project's settings as they are on disk now.
func (r *Repo) Config() (*config.Config, error) { return config.Load(r.Root) }

// Close ends any indexing that goes on in the background, and waits for it.
// What was stored so far is kept, and the Repo stays usable.
func (r *Repo) Close() {
	if inner := r.inner.Load(); inner != nil {
		inner.Close()
	}
	r.mu.Lock()
	if r.stopUpdate != nil {
		r.stopUpdate()
	}
	r.mu.Unlock()
	r.writing <- struct{}{}
	<-r.writing
}

// list returns the project's files as they are now, sorted by path.
func (r *Repo) list(ctx context.Context) ([]worktree.Entry, error) {
	if chosen := r.selection.Load(); chosen != nil {
		return chosen.entries, nil
	}
	settings, err := r.Config()
	if err != nil {
		return nil, err
	}
	entries, err := r.listerFor(settings.Project).List(ctx)
	// A cache inside the root would otherwise index itself without end.
	if indexes, err := resolve(filepath.Dir(r.Dir())); err == nil {
		if dir, ok := r.inside(indexes); ok {
			entries = slices.DeleteFunc(entries, func(e worktree.Entry) bool { return strings.HasPrefix(e.Path, dir+"/") })
		}
	}
	return entries, err
}

func (r *Repo) listerFor(project config.Project) *worktree.Lister {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lister == nil || !slices.Equal(project.Exclude, r.listed.Exclude) || !slices.Equal(project.Include, r.listed.Include) {
		r.lister = worktree.NewLister(r.Root, project.Exclude, project.Include)
		r.lister.CacheDir = r.Dir()
	}
	r.listed = project
	return r.lister
}

// encoding is the project's setting as of the latest listing.
func (r *Repo) encoding() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.listed.Encoding
}
