package impact

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/pack/mention"
	"code-mcp/search/locate"
)

// A report is what was found for one match in one direction.
type report struct {
	match locate.Match
	out   bool
	rows  []row
	plan  []step
	// mentions is nil if none were looked for.
	mentions *mention.List
	// possible counts the possible references that are not among the rows.
	possible int
	// twins locates the symbol's other declarations, which must change with it.
	twins []string
	// bases are the members that it overrides, whose callers may run it.
	bases    []string
	routes   []route
	external []string
	// across are the files, and the places in no symbol, that its strings lead to.
	across []string
	unseen []string
	// stoppedAt is the depth that the walk left unfinished, or 0.
	stoppedAt int
}

func (r *report) addExternal(name string) {
	if name != "" && !slices.Contains(r.external, name) {
		r.external = append(r.external, name)
	}
}

// A row is one reference. Path and Line are always where it is written.
type row struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	From     string `json:"from"`
	Relation string `json:"relation"`
	Evidence string `json:"evidence"`
	Depth    int    `json:"depth"`
	// To is the target of what an outward reference names.
	To string `json:"to,omitempty"`
	// Dependency is the package of To, if that is not the project's own.
	Dependency string `json:"dependency,omitempty"`
	// Via is the chain that leads from this row's near end to the target.
	Via  []string `json:"via,omitempty"`
	Test bool     `json:"test,omitempty"`
	// Of is the match that the row is about, if there are several.
	Of   string `json:"of,omitempty"`
	Text string `json:"text,omitempty"`
	// Context is the lines around it, each with its number.
	Context string `json:"context,omitempty"`

	// shown is the far end, which text lists: the user, or what is used.
	shown   place
	section section
	detail  func() string
	passage func() passage // nil if it has none
	// unasked marks a possible reference that text lists although those were not asked for, and JSON only counts.
	unasked     bool
	relation    facts.Relation
	isFile      bool
	packageOnly bool
}

type place struct {
	file *index.File
	line int
	name string
}

const (
	exact    = "exact"
	possible = "possible"
)

func newRow(file *index.File, line int, relation facts.Relation, isExact bool, depth int) row {
	r := row{Path: file.Path, Line: line, Relation: relation.String(), Evidence: possible, Depth: depth, Test: file.Test, relation: relation}
	if file.Test {
		r.section = inTests
	}
	if isExact {
		r.Evidence = exact
	}
	return r
}

type data struct {
	Dependency   string         `json:"dependency,omitempty"` // of the target
	References   []row          `json:"references"`
	Chains       *[][]link      `json:"chains,omitempty"`
	Mentions     []mention.Item `json:"mentions,omitempty"`
	MoreMentions int            `json:"more_mentions,omitempty"`
	Prose        int            `json:"prose,omitempty"`
	Possible     int            `json:"possible"`
	Routes       []route        `json:"routes,omitempty"`
	Twins        []string       `json:"also_declared,omitempty"`
	Bases        []string       `json:"overrides,omitempty"`
	External     []string       `json:"external,omitempty"`
	Unseen       []string       `json:"unseen,omitempty"`
	Omitted      int            `json:"omitted,omitempty"`
	StoppedAt    int            `json:"stopped_at_depth,omitempty"`
}

// write returns the reply with as much of each report's rows as shown says.
func write(reports []*report, asJSON bool, shown func(*report) view) reply.Reply {
	var text strings.Builder
	var all data
	isSeveral := reports[0].match != reports[len(reports)-1].match
	for _, r := range reports {
		if asJSON {
			r.addData(&all, shown(r), isSeveral)
		} else {
			r.writeText(&text, shown(r))
		}
	}
	return reply.Reply{Text: text.String(), Data: all}
}

func (r *report) addData(all *data, v view, isSeveral bool) {
	details := v.rows
	for i, row := range r.rows {
		if row.Evidence == possible {
			all.Possible++
		}
		if details[i] >= withText {
			row.Text = row.detail()
		}
		if details[i] == withContext && row.passage != nil {
			row.Context = row.passage().numbered(0)
		}
		if isSeveral {
			row.Of = r.match.String()
		}
		switch {
		case row.unasked:
		case details[i] == leftOut:
			all.Omitted++
		default:
			all.References = append(all.References, row)
		}
	}
	if r.mentions != nil {
		items, more := r.mentions.Items(v.mentions[named])
		all.Mentions, all.MoreMentions, all.Prose = append(all.Mentions, items...), all.MoreMentions+more, all.Prose+r.mentions.Prose
	}
	all.Possible, all.Routes = all.Possible+r.possible, append(all.Routes, r.routes...)
	all.Twins, all.Bases = append(all.Twins, r.twins...), append(all.Bases, r.bases...)
	all.External, all.Unseen = slices.Concat(all.External, r.across, r.external), append(all.Unseen, r.unseen...)
	all.StoppedAt, all.Dependency = cmp.Or(all.StoppedAt, r.stoppedAt), cmp.Or(all.Dependency, r.match.Dependency)
}
