package tool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
)

func indexTool() Tool {
	return Tool{
		Name:        "index",
		Summary:     "Build or update the index, and list what was skipped",
		Help:        "Every query does this by itself, so there is no need to run it first.",
		Examples:    []string{"", "--rebuild"},
		Description: "What is indexed, what is skipped and why. Never needed first: every call refreshes the index.",
		ReadOnly:    true,
		Budget:      listBudget,
		newJob:      func() job { return &indexJob{} },
	}
}

type indexJob struct {
	rebuild bool
}

func (j *indexJob) params() []Param {
	return []Param{
		{Name: "rebuild", value: switchValue(&j.rebuild), Help: "scan every file again"},
	}
}

type indexReply struct {
	Files     int            `json:"files"`
	Symbols   int            `json:"symbols"`
	Changed   int            `json:"changed"`
	Languages map[string]int `json:"languages"`
	Broken    int            `json:"partial_files,omitempty"`
	Skipped   []skippedFile  `json:"skipped"`
	Omitted   int            `json:"omitted,omitempty"`
}

type skippedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// namedPerReason keeps a thousand images from filling the text, unless the
// budget is lifted.
const namedPerReason = 5

func (j *indexJob) run(_ context.Context, req *request) (reply.Reply, error) {
	req.options.Rebuild = j.rebuild
	snap, err := req.snapshot()
	if err != nil {
		return reply.Reply{}, err
	}
	data, broken := summarizeIndex(snap)
	groups := skippedGroups(snap)
	if req.budget.JSON {
		return data.withSkipped(snap, groups, req.budget), nil
	}
	named := namedPerReason
	if req.budget.Tokens == 0 {
		named = len(snap.Files())
	}
	return req.budget.Fit(named, func(keep int) reply.Reply {
		text := data.headline()
		for _, group := range groups {
			text += "\nskipped " + reply.Inline(group.describe(keep))
		}
		if len(broken.paths) > 0 {
			text += "\n" + reply.Inline(broken.describe(keep))
		}
		return reply.Reply{Text: text}
	}), nil
}

func summarizeIndex(snap *index.Snapshot) (indexReply, fileGroup) {
	data := indexReply{Changed: snap.Changed, Languages: map[string]int{}}
	broken := fileGroup{reason: "scanned in part"}
	for _, f := range snap.Files() {
		if f.Skipped != "" {
			continue
		}
		data.Files++
		data.Symbols += f.Symbols
		data.Languages[cmp.Or(f.Language, "text")]++
		if f.Partial {
			broken.paths = append(broken.paths, f.Path)
		}
	}
	data.Broken = len(broken.paths)
	return data, broken
}

func (d indexReply) headline() string {
	languages := slices.Sorted(maps.Keys(d.Languages))
	slices.SortStableFunc(languages, func(a, b string) int { return d.Languages[b] - d.Languages[a] })
	for i, name := range languages {
		languages[i] = fmt.Sprintf("%s %d", name, d.Languages[name])
	}
	line := fmt.Sprintf("%d files, %d symbols, %d changed", d.Files, d.Symbols, d.Changed)
	if len(languages) > 0 {
		line += " (" + strings.Join(languages, ", ") + ")"
	}
	return line
}

func (d indexReply) withSkipped(snap *index.Snapshot, groups []fileGroup, budget reply.Budget) reply.Reply {
	var all []skippedFile
	for _, group := range groups {
		for _, path := range group.paths {
			all = append(all, skippedFile{path, snap.File(path).Skipped})
		}
	}
	return budget.Fit(len(all), func(keep int) reply.Reply {
		d.Skipped, d.Omitted = all[:keep], len(all)-keep
		return reply.Reply{Data: d}
	})
}

// A fileGroup is the files that one remark applies to.
type fileGroup struct {
	reason string
	paths  []string
}

// skippedGroups returns the skipped files by reason. The smallest group comes
// first, being the likeliest to surprise.
func skippedGroups(snap *index.Snapshot) (groups []fileGroup) {
	byReason := map[string][]string{}
	for _, f := range snap.Files() {
		reason := f.Skipped
		if strings.HasPrefix(reason, "symlink to ") { // each names its own target
			reason = "symlink"
		}
		if reason != "" {
			byReason[reason] = append(byReason[reason], f.Path)
		}
	}
	for reason, paths := range byReason {
		groups = append(groups, fileGroup{reason, paths})
	}
	slices.SortFunc(groups, func(a, b fileGroup) int {
		return cmp.Or(len(a.paths)-len(b.paths), strings.Compare(a.reason, b.reason))
	})
	return groups
}

// describe counts the files and names the first few.
func (g fileGroup) describe(named int) string {
	names := slices.Clone(g.paths[:min(named, len(g.paths))])
	if len(names) < len(g.paths) {
		names = append(names, "…")
	}
	return fmt.Sprintf("%d %s: %s", len(g.paths), g.reason, strings.Join(names, ", "))
}
