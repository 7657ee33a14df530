package worktree

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"code-mcp/index/worktree/ignore"
	"code-mcp/internal/fault"
)

// MaxFiles is the most files that a project may have.
const MaxFiles = 1_000_000

// Entry is a file of the project, or something that stands where files might
// be expected and cannot be listed.
type Entry struct {
	Path       string // a slash path under the root; a skipped folder's ends with a slash
	Size       int64
	ModTime    int64  // nanoseconds since 1970
	ChangeTime int64  // the inode's, likewise; 0 on Windows
	Skip       string // why it must not be read; "" for a regular file
}

// Lister lists a project's files: the tracked ones, and the untracked ones
// that git would not ignore, in submodules and nested repositories too.
// It is safe for concurrent use.
type Lister struct {
	// CacheDir, if set before the first List, names a folder in which to
	// remember git's decoded index from one process to the next.
	CacheDir string

	root             string
	exclude, include *ignore.Rules

	mu      sync.Mutex
	indexes map[string]*trackedPaths // by git folder
	rules   map[string]parsedRules   // by ignore file
}

// NewLister returns a Lister for root, which must have passed CheckRoot.
// exclude and include are gitignore patterns relative to root: include adds
// files that git ignores, and exclude has the last word.
func NewLister(root string, exclude, include []string) *Lister {
	return &Lister{
		root:    root,
		exclude: projectRules(exclude),
		include: projectRules(include),
		indexes: map[string]*trackedPaths{},
		rules:   map[string]parsedRules{},
	}
}

// projectRules also accepts ./a for /a, which git would never match.
func projectRules(patterns []string) *ignore.Rules {
	var text strings.Builder
	for _, p := range patterns {
		if strings.HasPrefix(p, "./") {
			p = p[1:]
		}
		text.WriteString(p + "\n")
	}
	return ignore.Parse(text.String(), false)
}

// List returns the files as they are now, sorted by path. It trusts no
// timestamp: every call reads every folder and ignore file.
func (l *Lister) List(ctx context.Context) ([]Entry, error) {
	w := &walk{Lister: l, ctx: ctx}
	// More workers than processors, or one large folder would be left to one of them.
	w.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	top := &folder{scope: w.rootScope()}
	if err := w.visit(top); err != nil {
		return nil, fault.New(fault.NotFound, "cannot list the root: %w", err)
	}
	if err := w.workers.Wait(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if w.files.Load() > MaxFiles {
		return nil, fault.New(fault.Refused,
			"%s has over %d files: name a smaller root, or set exclude in .code-mcp.toml", l.root, MaxFiles)
	}
	entries := top.flatten(make([]Entry, 0, w.files.Load()))
	if len(w.warnings) > 0 {
		entries = append(entries, w.warnings...)
		slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	}
	return entries, nil
}

// warnUntracked records that the index of the repository at dir was of no use.
func (w *walk) warnUntracked(dir string, cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.warnings = append(w.warnings, Entry{
		Path: dir + ".git/index",
		Skip: fmt.Sprintf("%v, so tracked files that match an ignore rule are missing", cause),
	})
}
