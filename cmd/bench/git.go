package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// git asks the real git, so that a figure does not rest on the code it judges.
func git(repo string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", append([]string{"-C", repo, "--no-optional-locks"}, args...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s in %s: %w: %s", args[0], repo, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

func trackedFiles(repo string) ([]string, error) {
	list, err := git(repo, "ls-files", "-z")
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 }), err
}

// committedTree names the repository's content, or is "" if some of that is
// not committed.
func committedTree(repo string) (string, error) {
	if changes, err := git(repo, "status", "--porcelain"); err != nil || changes != "" {
		return "", err
	}
	return git(repo, "rev-parse", "HEAD:./")
}
