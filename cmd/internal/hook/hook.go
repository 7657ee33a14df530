// Package hook is Claude Code's PreToolUse hook for Read: it answers a
// whole-file read of a large source file with that file's outline, if the outline
// stands for the file. That of data, a document or a template never does.
package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/pack"
	"code-mcp/search/locate"
)

const (
	maxEvent = 1 << 20
	// The outline gets half of the file's tokens, within these bounds.
	minBudget, maxBudget = 200, 2000
)

type event struct {
	Cwd   string `json:"cwd"`
	Tool  string `json:"tool_name"`
	Input struct {
		Path   string           `json:"file_path"`
		Offset *json.RawMessage `json:"offset"`
		Limit  *json.RawMessage `json:"limit"`
	} `json:"tool_input"`
}

// Advise reads one event and returns what to show instead of the file, or ""
// if the read should go ahead. After an error it should go ahead too.
func Advise(in io.Reader) (string, error) {
	var e event
	if err := json.NewDecoder(io.LimitReader(in, maxEvent)).Decode(&e); err != nil {
		return "", fmt.Errorf("the input is not a PreToolUse event: %w", err)
	}
	// Some models may edit only what they have read, so a range always passes.
	if e.Tool != "Read" || e.Input.Path == "" || e.Input.Offset != nil || e.Input.Limit != nil {
		return "", nil
	}
	repo, source, elsewhere := e.source()
	if source == nil || source.Language == nil || source.Language.Standing != scan.Program {
		return "", nil
	}
	settings, err := repo.Config()
	if err != nil {
		return "", err
	}
	if len(source.Text) < settings.Hook.MinTokens {
		return "", nil
	}
	cost := tokens.Count(source.Text)
	if cost < settings.Hook.MinTokens || !outlineStandsFor(source) {
		return "", nil
	}
	budget := reply.Budget{Tokens: min(max(cost/2, minBudget), maxBudget)}
	budget.Notice = advice(source, elsewhere)
	return budget.Print(pack.FileOutline(source, budget)), nil
}

// source reads the file, if it is text that lies in the project or in the tree
// where the agent works. Showing any other would get round the client's
// permission prompt. elsewhere is the root, if it is not the server's own.
func (e event) source() (repo *index.Repo, source *index.Source, elsewhere string) {
	path := e.Input.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(e.Cwd, path)
	}
	project := os.Getenv("CLAUDE_PROJECT_DIR")
	if root, err := worktree.CheckRoot(project); project != "" && err == nil {
		if repo, source = read(root, path); source != nil {
			return repo, source, ""
		}
	}
	root, err := worktree.FindRoot(cmp.Or(e.Cwd, "."))
	if err != nil {
		return nil, nil, ""
	}
	if project != "" {
		elsewhere = root
	}
	repo, source = read(root, path)
	return repo, source, elsewhere
}

// read leaves a file that is missing, binary or too large for Read to report.
func read(root, path string) (*index.Repo, *index.Source) {
	repo, err := index.Open(root)
	if err != nil {
		return nil, nil
	}
	source, err := repo.Read(path)
	if err != nil {
		return nil, nil
	}
	return repo, source
}

// advice shows how to slice the file, by a target that works.
func advice(source *index.Source, root string) string {
	file := source.Facts()
	example := max(0, slices.IndexFunc(file.Symbols, func(s facts.Symbol) bool {
		return s.Kind == facts.Function || s.Kind == facts.Method
	}))
	call := "target " + locate.Label(source.Path, file, example)
	if root != "" {
		call += ", root " + root
	}
	return reply.Inline("Large file; its outline follows. Get the part you need with slice_symbol (" + call +
		", or any name or line range below), or Read with offset and limit.")
}
