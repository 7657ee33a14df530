package server

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"code-mcp/cmd/internal/tool"
	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/fault"
)

const (
	// rootsWait bounds the wait for a client that offers roots but never answers.
	rootsWait = 3 * time.Second
	// maxRepos bounds the memory of a server that sees many worktrees come and go.
	maxRepos = 8
)

// roots decides which repository a call is about, and keeps it open.
type roots struct {
	fixed string // from --root

	clientMu    sync.Mutex
	clientAsked bool
	clientRoot  string

	reposMu sync.Mutex
	repos   []*index.Repo // the latest used comes last
}

func newRoots(fixed string) (*roots, error) {
	if fixed == "" {
		return &roots{}, nil
	}
	root, err := tool.Root(fixed)
	return &roots{fixed: root}, err
}

// open returns the repository for a call whose root argument is asked.
func (r *roots) open(ctx context.Context, session *mcp.ServerSession, asked string) (*index.Repo, error) {
	dir := asked
	if !filepath.IsAbs(asked) {
		base, err := r.defaultRoot(ctx, session)
		if err != nil && asked == "" {
			return nil, err
		}
		// Without a default, a relative root starts at the working folder.
		dir = filepath.Join(base, asked)
	}
	root, err := tool.Root(dir)
	if err != nil {
		return nil, err
	}
	if !r.allows(root) {
		return nil, fault.New(fault.OutsideRoot, "root %s is neither inside the server's root, %s, nor one of its worktrees", root, r.fixed)
	}
	return r.repo(root)
}

func (r *roots) defaultRoot(ctx context.Context, session *mcp.ServerSession) (string, error) {
	if r.fixed != "" {
		return r.fixed, nil
	}
	if dir := r.ofClient(ctx, session); dir != "" {
		return dir, nil
	}
	return tool.Root(os.Getenv("CLAUDE_PROJECT_DIR"))
}

// allows reports whether root, which holds no symlink, is within reach of --root.
func (r *roots) allows(root string) bool {
	if r.fixed == "" {
		return true
	}
	if rel, err := filepath.Rel(r.fixed, root); err == nil && filepath.IsLocal(rel) {
		return true
	}
	return worktree.IsWorktreeOf(r.fixed, root)
}

// ofClient returns the first of the client's roots that can be ours, or "".
func (r *roots) ofClient(ctx context.Context, session *mcp.ServerSession) string {
	r.clientMu.Lock()
	defer r.clientMu.Unlock()
	hello := session.InitializeParams()
	if r.clientAsked || hello == nil || hello.Capabilities == nil || hello.Capabilities.RootsV2 == nil {
		return r.clientRoot
	}
	// The answer serves later calls too, so this call's end must not spoil it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsWait)
	defer cancel()
	r.clientAsked, r.clientRoot = true, ""
	// The newest protocol has no roots, and the SDK then fails at once.
	if list, err := session.ListRoots(ctx, nil); err == nil {
		r.clientRoot = firstUsable(list.Roots)
	}
	return r.clientRoot
}

func (r *roots) forgetClient() {
	r.clientMu.Lock()
	defer r.clientMu.Unlock()
	r.clientAsked = false
}

func firstUsable(offered []*mcp.Root) string {
	for _, candidate := range offered {
		if candidate == nil {
			continue
		}
		if dir := pathOfURI(candidate.URI); dir != "" {
			if root, err := tool.Root(dir); err == nil {
				return root
			}
		}
	}
	return ""
}

// pathOfURI returns the path of a file URI on this machine, or "".
func pathOfURI(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	if parsed.Host != "" && parsed.Host != "localhost" {
		// Only Windows has paths for other machines.
		if share := filepath.FromSlash("//" + parsed.Host + parsed.Path); filepath.VolumeName(share) != "" {
			return share
		}
		return ""
	}
	if drive := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(drive) != "" {
		return filepath.FromSlash(drive)
	}
	return filepath.FromSlash(parsed.Path)
}

func (r *roots) repo(root string) (*index.Repo, error) {
	r.reposMu.Lock()
	defer r.reposMu.Unlock()
	if i := slices.IndexFunc(r.repos, func(repo *index.Repo) bool { return repo.Root == root }); i >= 0 {
		repo := r.repos[i]
		r.repos = append(slices.Delete(r.repos, i, i+1), repo)
		return repo, nil
	}
	repo, err := index.Open(root)
	if err != nil {
		return nil, err
	}
	if r.repos = append(r.repos, repo); len(r.repos) > maxRepos {
		// Not closed: a call may still be using it, and its indexing ends by itself.
		r.repos = slices.Delete(r.repos, 0, 1)
	}
	return repo, nil
}

// close stops the indexing that goes on in the background.
func (r *roots) close() {
	r.reposMu.Lock()
	defer r.reposMu.Unlock()
	for _, repo := range r.repos {
		repo.Close()
	}
}
