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
	// statelessSince is the first protocol in which a server cannot call its client.
	// It asks for the roots in its reply instead, and the call is made again.
	statelessSince = "2026-07-28"
	rootsQuestion  = "roots"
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
func (r *roots) open(ctx context.Context, req *mcp.CallToolRequest, asked string) (*index.Repo, error) {
	dir := asked
	if !filepath.IsAbs(asked) {
		base, err := r.defaultRoot(ctx, req)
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

func (r *roots) defaultRoot(ctx context.Context, req *mcp.CallToolRequest) (string, error) {
	if r.fixed != "" {
		return r.fixed, nil
	}
	if dir := r.ofClient(ctx, req); dir != "" {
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

// needsClient reports whether the client offers roots, and they would count.
func (r *roots) needsClient(req *mcp.CallToolRequest) bool {
	offered := req.ClientCapabilities()
	return r.fixed == "" && offered != nil && offered.RootsV2 != nil
}

// question returns the reply that asks for the client's roots, or nil if the call
// can go ahead. Such a client never says when they change, so each call asks.
func (r *roots) question(req *mcp.CallToolRequest) *mcp.CallToolResult {
	wasAsked := req.Params.RequestState == rootsQuestion || req.Params.InputResponses[rootsQuestion] != nil
	if wasAsked || !r.needsClient(req) || req.ProtocolVersion() < statelessSince {
		return nil
	}
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{rootsQuestion: &mcp.ListRootsParams{}}, RequestState: rootsQuestion}
}

// ofClient returns the first of the client's roots that can be ours, or "".
func (r *roots) ofClient(ctx context.Context, req *mcp.CallToolRequest) string {
	if list, ok := req.Params.InputResponses[rootsQuestion].(*mcp.ListRootsResult); ok {
		return firstUsable(list.Roots)
	}
	r.clientMu.Lock()
	defer r.clientMu.Unlock()
	if r.clientAsked || !r.needsClient(req) {
		return r.clientRoot
	}
	// The answer serves later calls too, so this call's end must not spoil it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsWait)
	defer cancel()
	r.clientAsked, r.clientRoot = true, ""
	if list, err := req.Session.ListRoots(ctx, nil); err == nil {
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
