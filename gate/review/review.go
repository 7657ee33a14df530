// Package review names the symbols that a change touches, and reports what
// the project's linters and our structure rules find on them.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"code-mcp/gate/lint"
	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
	"code-mcp/search/graph"
)

// Options choose what is reviewed.
type Options struct {
	Base string // a git ref; "" for HEAD
	// Paths are files and folders to review whole, changed or not, in place of
	// the change. The root is ".".
	Paths []string
}

// A Report is the result of a review.
type Report struct {
	Files    []*FileChange
	Findings []lint.Finding // worst first
	Linters  []lint.Result
	// Elsewhere counts the linters' findings that the change has no part in.
	Elsewhere int
}

// A rule looks for one fault of structure.
type rule struct {
	name     string
	severity lint.Severity
	check    func(r *review, report reporter) error
}

// A reporter records a finding of one rule.
type reporter func(path string, line int, format string, args ...any)

func rules() []rule {
	return []rule{
		{"syntax", lint.Blocking, unclosedSyntax},
		{"removed-symbol", lint.Error, removedButUsed},
		{"stale-caller", lint.Error, staleCallers},
		{"unknown-command", lint.Error, unknownCommands},
		{"import-cycle", lint.Warning, importCycles},
		{"unused-private", lint.Warning, unusedPrivate},
		{"deep-nesting", lint.Advice, deepNesting},
		{"too-many-parameters", lint.Advice, tooManyParameters},
		{"long-function", lint.Advice, longFunctions},
		{"long-file", lint.Advice, longFiles},
	}
}

type review struct {
	ctx      context.Context
	snap     *index.Snapshot
	graph    *graph.Graph
	settings config.Review
	// whole is set when files are reviewed whether or not they changed.
	whole    bool
	files    []*index.File          // those under review
	changes  []*FileChange          // of those, and of the deleted ones
	changeOf map[string]*FileChange // of every changed file, by path
}

// Run reviews the project as the snapshot has it.
func Run(ctx context.Context, snap *index.Snapshot, o Options) (*Report, error) {
	settings, err := snap.Repo().Config()
	if err != nil {
		return nil, err
	}
	if err := checkSettings(settings.Review); err != nil {
		return nil, err
	}
	r := &review{ctx: ctx, snap: snap, graph: graph.New(snap), settings: settings.Review, whole: len(o.Paths) > 0}
	if err := r.choose(o, settings.Project.Exclude); err != nil {
		return nil, err
	}

	lintCtx, stop := context.WithCancel(ctx)
	defer stop()
	linted := make(chan []lint.Result, 1)
	go func() { linted <- r.runLinters(lintCtx) }()
	findings, err := r.runRules()
	if err != nil {
		stop()
	}
	report := &Report{Files: r.changes, Linters: <-linted}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	report.merge(r, findings)
	return report, nil
}

func checkSettings(settings config.Review) error {
	var known []string
	for _, rule := range rules() {
		known = append(known, rule.name)
	}
	known = append(known, lint.Names(settings)...)
	for _, name := range settings.Disable {
		if !slices.Contains(known, name) {
			return fault.New(fault.Config, "%s: review.disable names the unknown %q; known: %s", config.FileName, name, strings.Join(known, ", "))
		}
	}
	return lint.CheckFormats(settings)
}

// choose finds the changes and the files to review.
func (r *review) choose(o Options, exclude []string) error {
	changes, err := worktree.Changes(r.ctx, r.snap.Repo().Root, o.Base, exclude)
	noHistory := errors.Is(err, worktree.ErrNoRepository) || errors.Is(err, worktree.ErrUnreadableHistory)
	switch {
	case err != nil && (!noHistory || o.Base != ""):
		return err
	case err != nil && !r.whole:
		return fault.New(fault.Refused, "%w; name a path, or ask for all", err)
	}
	wanted := func(file string) bool {
		return !r.whole || slices.ContainsFunc(o.Paths, func(path string) bool {
			return path == "." || path == file || strings.HasPrefix(file, path+"/")
		})
	}
	r.changeOf = map[string]*FileChange{}
	for _, change := range changes {
		c, err := compare(r.snap, change)
		if err != nil {
			return err
		}
		if r.changeOf[c.Path] = c; wanted(c.Path) {
			r.changes = append(r.changes, c)
		}
	}
	for _, f := range r.snap.Files() {
		if f.Skipped == "" && !f.Generated && wanted(f.Path) && (r.whole || r.changeOf[f.Path] != nil) {
			r.files = append(r.files, f)
		}
	}
	return nil
}

func (r *review) runLinters(ctx context.Context) []lint.Result {
	project := &lint.Project{Root: r.snap.Repo().Root, Cache: r.snap.Repo().Dir(), Files: pathsOf(r.snap.Files()), Settings: r.settings}
	return project.Run(ctx, pathsOf(r.files))
}

func pathsOf(files []*index.File) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	return paths
}
