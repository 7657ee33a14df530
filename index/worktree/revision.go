package worktree

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v6/plumbing"
	"github.com/go-git/go-git/v6/plumbing/object"
	"github.com/go-git/go-git/v6/plumbing/storer"

	"code-mcp/internal/fault"
)

// plainRef accepts one revision. The range ref...HEAD means the same as ref;
// no other range can be compared with the working tree.
func plainRef(ref string) (string, error) {
	plain := strings.TrimSuffix(strings.TrimSuffix(ref, "...HEAD"), "...")
	if strings.Contains(plain, "..") || strings.HasPrefix(plain, "-") || strings.HasPrefix(plain, "^") {
		return "", fault.New(fault.BadArgument, "the base %q is not one branch, tag or commit", ref)
	}
	return plain, nil
}

func errNoRevision(ref string) error {
	return fault.New(fault.BadArgument, "the base %q names no branch, tag or commit", ref)
}

func errNoMergeBase(ref string) error {
	return fault.New(fault.BadArgument, "HEAD and %q have no commit in common (a shallow clone may need more history)", ref)
}

func (h *history) findBase(ctx context.Context, ref string) (string, error) {
	if h.config["extensions.refstorage"] == "reftable" {
		return "", ErrUnreadableHistory
	}
	headRef, err := storer.ResolveReference(h.store, plumbing.HEAD)
	if errors.Is(err, plumbing.ErrReferenceNotFound) {
		return unbornBase(ref)
	}
	if err != nil {
		return "", err
	}
	if ref == "" {
		return headRef.Hash().String(), nil
	}
	head, err := h.commit(headRef.Hash())
	if err != nil {
		return "", err
	}
	other, err := h.revision(ref)
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		return "", fault.New(fault.BadArgument, `the base %q is not in this clone; if it is shallow, "git fetch --unshallow" brings the rest`, ref)
	}
	if err != nil {
		return "", err
	}
	base, err := h.mergeBase(ctx, head, other)
	if err != nil {
		return "", err
	}
	if base == nil {
		return "", errNoMergeBase(ref)
	}
	return base.Hash.String(), nil
}

func unbornBase(ref string) (string, error) {
	if ref != "" && ref != "HEAD" {
		return "", fault.New(fault.BadArgument, "cannot compare with %q: this branch has no commit yet", ref)
	}
	return "", nil
}

// revision resolves a name or an id, followed by any ~n and ^n. go-git's own
// ResolveRevision is avoided because it answers HEAD for HEAD@{1}.
func (h *history) revision(ref string) (*object.Commit, error) {
	at := strings.IndexAny(ref+"~", "~^")
	name := h.upstream(ref[:at])
	if strings.ContainsAny(name+ref[at:], "{:") {
		return nil, fault.New(fault.BadArgument, "cannot resolve the base %q: give a branch, tag or commit id", ref)
	}
	id, err := h.lookup(name)
	if err != nil {
		return nil, err
	}
	c, err := h.commit(id)
	for steps := ref[at:]; err == nil && steps != ""; {
		end := 1 + strings.IndexAny(steps[1:]+"~", "~^")
		n, badNumber := 1, error(nil)
		if end > 1 {
			n, badNumber = strconv.Atoi(steps[1:end])
		}
		if badNumber != nil || n < 0 {
			return nil, errNoRevision(ref)
		}
		if c, err = ancestor(c, steps[0], n); errors.Is(err, object.ErrParentNotFound) {
			return nil, errNoRevision(ref)
		}
		steps = steps[end:]
	}
	return c, err
}

// upstream returns the ref that name@{u} stands for, and any other name as it is.
func (h *history) upstream(name string) string {
	branch, suffix, _ := strings.Cut(name, "@{")
	if suffix != "u}" && suffix != "upstream}" {
		return name
	}
	if branch == "" || branch == "HEAD" {
		branch = h.repo.branch()
	}
	remote, merge := h.config["branch."+branch+".remote"], h.config["branch."+branch+".merge"]
	switch {
	case merge == "":
		return name
	case remote == ".":
		return merge
	}
	return "refs/remotes/" + remote + "/" + strings.TrimPrefix(merge, "refs/heads/")
}

// ancestor takes one step: ^n to the nth parent, or ~n back n generations.
func ancestor(c *object.Commit, op byte, n int) (_ *object.Commit, err error) {
	if op == '^' && n > 0 {
		return c.Parent(n - 1)
	}
	for ; n > 0 && err == nil; n-- {
		c, err = c.Parent(0)
	}
	return c, err
}

// lookup tries a name in the places and the order that git does.
func (h *history) lookup(name string) (plumbing.Hash, error) {
	if plumbing.IsHash(name) {
		return plumbing.NewHash(name), nil
	}
	if name == "@" {
		name = "HEAD"
	}
	for _, rule := range plumbing.RefRevParseRules {
		ref, err := storer.ResolveReference(h.store, plumbing.ReferenceName(fmt.Sprintf(rule, name)))
		if err == nil && !ref.Hash().IsZero() {
			return ref.Hash(), nil
		}
	}
	return h.expandID(name)
}

func (h *history) expandID(short string) (plumbing.Hash, error) {
	const shortestID = 4
	prefix, err := hex.DecodeString(short[:len(short)&^1])
	if err != nil || len(short) < shortestID {
		return plumbing.ZeroHash, errNoRevision(short)
	}
	ids, err := h.store.HashesWithPrefix(prefix)
	if err != nil {
		return plumbing.ZeroHash, err
	}
	ids = slices.DeleteFunc(ids, func(id plumbing.Hash) bool {
		_, err := h.commit(id)
		return err != nil || !strings.HasPrefix(id.String(), strings.ToLower(short))
	})
	if len(ids) == 0 {
		return plumbing.ZeroHash, errNoRevision(short)
	}
	if len(ids) > 1 {
		return plumbing.ZeroHash, fault.New(fault.BadArgument, "the base %q begins %d commit ids", short, len(ids))
	}
	return ids[0], nil
}

// commit reads a commit, through any annotated tags.
func (h *history) commit(id plumbing.Hash) (*object.Commit, error) {
	for {
		found, err := object.GetObject(h.store, id)
		switch found := found.(type) {
		case *object.Commit:
			return found, err
		case *object.Tag:
			id = found.Target
		case nil:
			return nil, fmt.Errorf("commit %s: %w", id, err)
		default:
			return nil, errNoRevision(id.String())
		}
	}
}
