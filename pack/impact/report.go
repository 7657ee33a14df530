package impact

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A report is what was found for one match in one direction.
type report struct {
	match locate.Match
	out   bool
	rows  []row
	// possible counts the possible references that are not among the rows.
	possible int
	// twins locates the symbol's other declarations, which must change with it.
	twins    []string
	external []string
	unseen   []string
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
	// Via is the chain that leads from this row's near end to the target.
	Via  []string `json:"via,omitempty"`
	Test bool     `json:"test,omitempty"`
	// Of is the match that the row is about, if there are several.
	Of   string `json:"of,omitempty"`
	Text string `json:"text,omitempty"`

	// shown is the far end, which text lists: the user, or what is used.
	shown       place
	detail      func() string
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
	if isExact {
		r.Evidence = exact
	}
	return r
}

// compareRows puts first what a budget should cut last.
func compareRows(a, b row) int {
	return cmp.Or(
		a.Depth-b.Depth,
		strings.Compare(a.Evidence, b.Evidence),
		compareBools(a.packageOnly, b.packageOnly),
		compareBools(a.shown.file.Test, b.shown.file.Test),
		strings.Compare(a.shown.file.Path, b.shown.file.Path),
		a.shown.line-b.shown.line,
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

type data struct {
	References []row    `json:"references"`
	Possible   int      `json:"possible"`
	Twins      []string `json:"also_declared,omitempty"`
	External   []string `json:"external,omitempty"`
	Unseen     []string `json:"unseen,omitempty"`
	Omitted    int      `json:"omitted,omitempty"`
	StoppedAt  int      `json:"stopped_at_depth,omitempty"`
}

// write returns the reply with the first rows of each report, of which the
// first detailed have their text.
func write(reports []*report, rows, detailed int, asJSON bool) reply.Reply {
	if !asJSON {
		var text strings.Builder
		for _, r := range reports {
			r.writeText(&text, min(rows, len(r.rows)), detailed)
		}
		return reply.Reply{Text: text.String()}
	}
	var all data
	for _, r := range reports {
		for i, row := range r.rows {
			if row.Evidence == possible {
				all.Possible++
			}
			if i >= rows {
				all.Omitted++
				continue
			}
			if i < detailed {
				row.Text = row.detail()
			}
			if reports[0].match != reports[len(reports)-1].match {
				row.Of = r.match.String()
			}
			all.References = append(all.References, row)
		}
		all.Possible += r.possible
		all.Twins = append(all.Twins, r.twins...)
		all.External, all.Unseen = append(all.External, r.external...), append(all.Unseen, r.unseen...)
		all.StoppedAt = cmp.Or(all.StoppedAt, r.stoppedAt)
	}
	return reply.Reply{Data: all}
}
