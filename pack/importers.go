package pack

import (
	"context"
	"fmt"
	"slices"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/fault"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

const (
	// largeTree is the number of files above which checking the index against
	// the disk would take far longer than the outline itself.
	largeTree = 20_000
	// maxSuspects is how many files' imports an outline will follow in such a tree.
	maxSuspects = 300
)

// Importers are the files that import one file.
type Importers struct {
	Paths []string
	// Caveat says why the list may be wrong or missing.
	Caveat string
}

// FindImporters returns the importers of some files, by path. It calls fresh
// for the index, except in a large tree: there it takes the index as it was
// last written, and does without if there is none.
func FindImporters(ctx context.Context, repo *index.Repo, fresh func() (*index.Snapshot, error), files []locate.Match) (map[string]Importers, error) {
	return importerSearch{repo, fresh, largeTree, maxSuspects}.find(ctx, files)
}

// An importerSearch holds its limits, so that a test needs no large tree.
type importerSearch struct {
	repo                   *index.Repo
	fresh                  func() (*index.Snapshot, error)
	largeTree, maxSuspects int
}

func (s importerSearch) find(ctx context.Context, files []locate.Match) (map[string]Importers, error) {
	snapshot, ok := s.repo.Stored()
	if ok {
		defer snapshot.Close()
	}
	switch {
	case !ok && s.hasManyFiles(ctx):
		return unknownImporters(files, "unknown until this large tree is indexed"), nil
	case ok && len(snapshot.Files()) > s.largeTree:
		return s.importersIn(snapshot, files, "as last indexed"), nil
	case ok && snapshot.Partial && s.hasManyFiles(ctx):
		return s.importersIn(snapshot, files, "in an unfinished index"), nil
	}
	snapshot, err := s.fresh()
	switch {
	case err == nil:
		return s.importersIn(snapshot, files, ""), nil
	case fault.Code(err) == fault.Config || ctx.Err() != nil:
		return nil, err
	}
	return unknownImporters(files, "unknown: "+err.Error()), nil
}

// hasManyFiles leaves any error for the refresh to report.
func (s importerSearch) hasManyFiles(ctx context.Context) bool {
	settings, err := s.repo.Config()
	if err != nil {
		return false
	}
	listing, err := worktree.NewLister(s.repo.Root, settings.Project.Exclude, settings.Project.Include).List(ctx)
	return err == nil && len(listing) > s.largeTree
}

func unknownImporters(files []locate.Match, why string) map[string]Importers {
	all := map[string]Importers{}
	for _, match := range files {
		all[match.Path] = Importers{Caveat: why}
	}
	return all
}

func (s importerSearch) importersIn(snapshot *index.Snapshot, files []locate.Match, caveat string) map[string]Importers {
	all := map[string]Importers{}
	g := graph.New(snapshot)
	for _, match := range files {
		file := snapshot.File(match.Path)
		if file == nil {
			all[match.Path] = Importers{Caveat: "unknown: this file is not indexed"}
			continue
		}
		if suspects := len(snapshot.Importing(stem(file.Path))); caveat != "" && suspects > s.maxSuspects {
			all[match.Path] = Importers{Caveat: fmt.Sprintf("not resolved in this large tree; %d files have %s in an import", suspects, stem(file.Path))}
			continue
		}
		links := g.Importers(file)
		slices.SortStableFunc(links, func(a, b graph.Link) int { return when(a.From.Test, 1) - when(b.From.Test, 1) })
		importers := Importers{Caveat: caveat}
		for _, link := range links {
			importers.Paths = append(importers.Paths, link.From.Path)
		}
		for _, join := range g.JoinsTo(file) {
			importers.Paths = append(importers.Paths, join.File.Path)
		}
		if importers.Paths = distinct(importers.Paths); len(importers.Paths) == 0 && caveat != "" {
			importers.Caveat = "none found, " + caveat
		}
		if len(importers.Paths) > 0 || match.Source.Language.IsIndexed() {
			all[match.Path] = importers
		}
	}
	return all
}
