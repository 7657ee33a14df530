package pack

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/fault"
	"code-mcp/internal/graph"
	"code-mcp/internal/target"
)

// largeTree is the number of files above which checking the index against the
// disk would take far longer than the outline itself.
const largeTree = 20_000

// Importers are the files that import one file.
type Importers struct {
	Paths []string
	// Caveat says why the list may be wrong or missing.
	Caveat string
}

// FindImporters returns the importers of some files, by path. It calls fresh
// for the index, except in a large tree: there it takes the index as it was
// last written, and does without if there is none.
func FindImporters(ctx context.Context, repo *index.Repo, fresh func() (*index.Snapshot, error), files []target.Match) (map[string]Importers, error) {
	snapshot, ok := repo.Stored()
	if ok {
		defer snapshot.Close()
	}
	switch {
	case !ok && hasManyFiles(ctx, repo):
		return unknownImporters(files, "unknown until this large tree is indexed"), nil
	case ok && len(snapshot.Files()) > largeTree:
		return importersIn(snapshot, files, "as last indexed"), nil
	case ok && snapshot.Partial && hasManyFiles(ctx, repo):
		return importersIn(snapshot, files, "in an unfinished index"), nil
	}
	snapshot, err := fresh()
	switch {
	case err == nil:
		return importersIn(snapshot, files, ""), nil
	case fault.Code(err) == fault.Config || ctx.Err() != nil:
		return nil, err
	}
	return unknownImporters(files, "unknown: "+err.Error()), nil
}

// hasManyFiles leaves any error for the refresh to report.
func hasManyFiles(ctx context.Context, repo *index.Repo) bool {
	settings, err := repo.Config()
	if err != nil {
		return false
	}
	listing, err := worktree.NewLister(repo.Root, settings.Project.Exclude, settings.Project.Include).List(ctx)
	return err == nil && len(listing) > largeTree
}

func unknownImporters(files []target.Match, why string) map[string]Importers {
	all := map[string]Importers{}
	for _, match := range files {
		all[match.Path] = Importers{Caveat: why}
	}
	return all
}

func importersIn(snapshot *index.Snapshot, files []target.Match, caveat string) map[string]Importers {
	all := map[string]Importers{}
	g := graph.New(snapshot)
	for _, match := range files {
		file := snapshot.File(match.Path)
		if file == nil {
			all[match.Path] = Importers{Caveat: "unknown: this file is not indexed"}
			continue
		}
		links := g.Importers(file)
		slices.SortStableFunc(links, func(a, b graph.Link) int { return when(a.From.Test, 1) - when(b.From.Test, 1) })
		importers := Importers{Caveat: caveat}
		for _, link := range links {
			importers.Paths = append(importers.Paths, link.From.Path)
		}
		if importers.Paths = distinct(importers.Paths); len(links) == 0 && caveat != "" {
			importers.Caveat = "none found, " + caveat
		}
		if len(links) > 0 || match.Source.Language != nil {
			all[match.Path] = importers
		}
	}
	return all
}
