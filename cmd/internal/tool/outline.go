package tool

import (
	"context"
	"slices"

	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
	"code-mcp/pack"
	"code-mcp/search/locate"
)

func outlineTool() Tool {
	return Tool{
		Name:    "outline",
		Summary: "List a file's symbols and imports, or map a folder",
		Help: `A file gives its symbols with their lines and signatures, its imports and its
importers. A folder, or no target, gives a map that fits the budget.`,
		Examples:    []string{"", "src/client.ts", "internal --depth 1"},
		Description: "A file's symbols, signatures, imports and importers. For a folder or no target, a map.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &outlineJob{} },
	}
}

// maxWithImporters is the most files that an outline finds the importers of.
const maxWithImporters = 20

type outlineJob struct {
	targets []string
	depth   int
}

func (j *outlineJob) params() []Param {
	return []Param{
		{Name: "target", Arg: "TARGET", Positional: true, value: targetsValue(&j.targets), Help: "a file, a folder or a symbol"},
		{Name: "depth", Arg: "N", value: numberValue(&j.depth, 0), Help: "levels of nesting to show; 0 for as many as fit"},
	}
}

func (j *outlineJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	tokens.Preload()
	targets := j.targets
	if len(targets) == 0 {
		targets = []string{"."}
	}
	results, err := req.resolveAll(locate.Resolver{PathsFirst: true}, targets)
	if err != nil {
		return reply.Reply{}, err
	}
	options := pack.OutlineOptions{Depth: j.depth}
	if len(matchesIn(results, locate.Folder)) > 0 {
		if options.Snapshot, err = req.snapshot(); err != nil {
			return reply.Reply{}, err
		}
	}
	files := slices.DeleteFunc(matchesIn(results, locate.File), func(m locate.Match) bool { return m.Dependency != "" })
	if 0 < len(files) && len(files) <= maxWithImporters {
		if options.Importers, err = pack.FindImporters(ctx, req.repo, req.snapshot, files); err != nil {
			return reply.Reply{}, err
		}
	}
	return pack.Outline(results, options, req.budget), nil
}

// matchesIn returns the matches of one form.
func matchesIn(results []locate.Result, form locate.Form) []locate.Match {
	var matches []locate.Match
	for _, result := range results {
		for _, match := range result.Matches {
			if match.Form == form {
				matches = append(matches, match)
			}
		}
	}
	return matches
}
