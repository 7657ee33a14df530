package worktree

// This file is the last resort of Changes; listing never runs git. It serves
// where go-git cannot: SHA-256 and reftable repositories, objects that a
// partial clone lacks, and revisions such as @{u} and HEAD@{1}.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"code-mcp/internal/fault"
)

var (
	errSHA256   = errors.New("this repository uses SHA-256")
	errReftable = errors.New("this repository uses reftable")

	// errGitSaidNo is a silent exit status of 1: the thing asked for is not there.
	errGitSaidNo = errors.New("git found nothing")
)

// isBeyondLibrary tells a failure of go-git from a considered answer, which has a code.
func isBeyondLibrary(err error) bool {
	return fault.Code(err) == fault.Internal && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded)
}

// git runs git and returns its output. why is the reason that it is needed.
func (h *history) git(ctx context.Context, why error, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir=" + h.repo.gitDir}, args...)...)
	cmd.Dir = h.repo.top
	cmd.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1")
	out, err := cmd.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case !exited:
		return "", fault.New(fault.Refused, "%v, so comparing needs git on the PATH", why)
	case exit.ExitCode() == 1 && len(exit.Stderr) == 0:
		return "", errGitSaidNo
	}
	return "", fault.New(fault.Refused, "git %s: %s", args[0], strings.TrimSpace(string(exit.Stderr)))
}

func (h *history) gitBase(ctx context.Context, ref string, why error) (string, error) {
	ask := func(args ...string) (string, error) {
		out, err := h.git(ctx, why, args...)
		return strings.TrimSpace(out), err
	}
	head, err := ask("rev-parse", "--quiet", "--verify", "HEAD")
	if errors.Is(err, errGitSaidNo) {
		return unbornBase(ref)
	}
	if err != nil || ref == "" {
		return head, err
	}
	other, err := ask("rev-parse", "--quiet", "--verify", ref)
	if ctx.Err() == nil && err != nil {
		return "", errNoRevision(ref)
	}
	base, err := ask("merge-base", head, other)
	if errors.Is(err, errGitSaidNo) {
		return "", errNoMergeBase(ref)
	}
	return base, err
}

func (h *history) gitFiles(ctx context.Context, commit, prefix string, why error) (map[string]treeFile, error) {
	out, err := h.git(ctx, why, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	files := map[string]treeFile{}
	for record := range strings.SplitSeq(out, "\x00") {
		head, path, ok := strings.Cut(record, "\t")
		if !ok || !strings.HasPrefix(path, prefix) {
			continue
		}
		var mode uint32
		var kind, id string
		if _, err := fmt.Sscanf(head, "%o %s %s", &mode, &kind, &id); err != nil {
			return nil, fmt.Errorf("git ls-tree printed %q: %w", record, err)
		}
		files[path] = treeFile{id, filemode.FileMode(mode)}
	}
	return files, nil
}
