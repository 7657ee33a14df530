package hook

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/pack"
	"code-mcp/search/locate"
)

// The outline gets half of the file's tokens, within these bounds.
const minBudget, maxBudget = 200, 2000

// A largeFile is source that costs enough to be read by symbol, and whose outline
// stands for it. That of data, a document or a template never does.
type largeFile struct {
	*index.Source
	cost      int
	elsewhere string // the root, if it is not the server's own
}

// largeFile returns the file that r takes whole, or nil.
func (e event) largeFile(r reading) (*largeFile, error) {
	repo, source, elsewhere := e.source(r.path)
	if source == nil || source.Language == nil || source.Language.Standing != scan.Program {
		return nil, nil
	}
	settings, err := repo.Config()
	if err != nil {
		return nil, err
	}
	stopsShort := r.lastLine > 0 && r.lastLine < strings.Count(source.Text, "\n")
	if stopsShort || len(source.Text) < settings.Hook.MinTokens {
		return nil, nil
	}
	cost := tokens.Count(source.Text)
	if cost < settings.Hook.MinTokens || !outlineStandsFor(source) {
		return nil, nil
	}
	return &largeFile{source, cost, elsewhere}, nil
}

func (f *largeFile) outline() string {
	budget := reply.Budget{Tokens: min(max(f.cost/2, minBudget), maxBudget)}
	budget.Notice = reply.Inline("Large file; its outline follows. Get the part you need with slice_symbol (" + f.example() +
		", or any name or line range below), or Read with offset and limit.")
	return budget.Print(pack.FileOutline(f.Source, budget))
}

// source reads the file, if it is text that lies in the project or in the tree
// where the agent works. Showing any other would get round the client's
// permission prompt. elsewhere is the root, if it is not the server's own.
func (e event) source(path string) (repo *index.Repo, source *index.Source, elsewhere string) {
	path = from(e.Cwd, path)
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

// example gives the arguments of a slice that works.
func (f *largeFile) example() string {
	file := f.Facts()
	example := max(0, slices.IndexFunc(file.Symbols, func(s facts.Symbol) bool {
		return s.Kind == facts.Function || s.Kind == facts.Method
	}))
	call := "target " + locate.Label(f.Path, file, example)
	if f.elsewhere != "" {
		call += ", root " + f.elsewhere
	}
	return call
}
