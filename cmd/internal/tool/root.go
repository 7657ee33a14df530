package tool

import "code-mcp/index/worktree"

// Root returns the real path of a project's folder: dir itself or, if dir is
// "", the repository around the working folder.
func Root(dir string) (string, error) {
	if dir == "" {
		return worktree.FindRoot(".")
	}
	return worktree.CheckRoot(dir)
}
