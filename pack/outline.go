package pack

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/search/locate"
)

// OutlineOptions shape an outline, and supply what a file alone does not say.
type OutlineOptions struct {
	// Depth is how many levels of symbols or folders to show; 0 for all.
	Depth int
	// Snapshot is needed only for folders.
	Snapshot *index.Snapshot
	// Importers is keyed by path. A file that it lacks gets no such line.
	Importers map[string]Importers

	// brief folds the keys of a large data file, for a reader with a budget.
	brief bool
}

// A section is the part of an outline for one match. It is built up in steps,
// the most useful first, so that a budget can stop it anywhere.
type section interface {
	steps() int
	// write adds the result of the first n steps, or of all if there are fewer.
	write(n int, out *outlineReply)
}

// outlineReply collects the one form of an outline that will be printed.
type outlineReply struct {
	Files   []fileData   `json:"files"`
	Folders []folderData `json:"folders,omitempty"`
	// Starts are the targets at which the programs in a folder start.
	Starts []string `json:"starts,omitempty"`
	application
	Errors []failure `json:"errors,omitempty"`
	// Omitted counts the targets of which nothing fitted.
	Omitted int `json:"omitted,omitempty"`

	asJSON bool
	text   strings.Builder
}

func (f failure) steps() int { return 0 }

func (f failure) write(_ int, out *outlineReply) {
	out.Errors = append(out.Errors, f)
	out.text.WriteString(f.String())
}

// FileOutline returns the outline of one file. It needs no index.
func FileOutline(source *index.Source, budget reply.Budget) reply.Reply {
	return Outline([]locate.Result{{Target: source.Path, Matches: []locate.Match{locate.Whole(source)}}}, OutlineOptions{}, budget)
}

// Outline returns the symbols of files, or of parts of them, and the maps of
// folders. All get the same number of steps, the most that the budget allows.
func Outline(results []locate.Result, options OutlineOptions, budget reply.Budget) reply.Reply {
	options.brief = budget.Tokens > 0 && !budget.JSON
	sections := options.sections(results, budget)
	build := func(shown, steps int) reply.Reply {
		out := &outlineReply{asJSON: budget.JSON, Omitted: len(sections) - shown}
		for _, s := range sections[:shown] {
			s.write(steps, out)
		}
		if budget.JSON {
			return reply.Reply{Data: out}
		}
		return reply.Reply{Text: out.text.String() + reply.More(out.Omitted, "targets")}
	}
	shown, most := len(sections), 0
	if shown > 1 && budget.Tokens > 0 {
		budget.Fit(len(sections)-1, func(keep int) reply.Reply {
			shown = keep + 1
			return build(shown, 0)
		})
	}
	for _, s := range sections[:shown] {
		most = max(most, s.steps())
	}
	return budget.Fit(most, func(steps int) reply.Reply { return build(shown, steps) })
}

func (o OutlineOptions) sections(results []locate.Result, budget reply.Budget) []section {
	var sections []section
	var seen []string
	for _, result := range results {
		if result.Err != nil {
			sections = append(sections, failureOf(result))
		}
		for _, match := range result.Matches {
			name := match.String()
			switch {
			case slices.Contains(seen, name):
			case match.Form == locate.Folder:
				sections = append(sections, newFolderMap(o.Snapshot, match.Path, o.Depth, budget.Tokens))
			default:
				sections = append(sections, newFileOutline(match, o))
			}
			seen = append(seen, name)
		}
	}
	return sections
}
