package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/internal/reply"
	"code-mcp/pack/mention"
	"code-mcp/search/locate"
)

type packData struct {
	Verdict    string     `json:"verdict"`
	FileTokens int        `json:"file_tokens"`
	FullTokens int        `json:"pack_tokens,omitempty"`
	Read       []string   `json:"read,omitempty"`
	Packs      []partData `json:"packs,omitempty"`
	// With the verdict read_file, these are the users in other files.
	neighboursData
}

type partData struct {
	excerpt
	neighboursData
}

type neighboursData struct {
	Routes   []route        `json:"routes,omitempty"`
	Imports  []neighbour    `json:"imports,omitempty"`
	Callees  []neighbour    `json:"callees,omitempty"`
	Callers  []neighbour    `json:"callers,omitempty"`
	Tests    []neighbour    `json:"tests,omitempty"`
	Mentions []mention.Item `json:"mentions,omitempty"`
	// More counts, by role, what a pack never lists, and Dropped what the budget took.
	More    map[string]int `json:"more,omitempty"`
	Dropped map[string]int `json:"dropped,omitempty"`
	Unseen  []string       `json:"unseen,omitempty"`
}

// reply returns the packs with at most keep neighbours each.
func (p *packer) reply(keep int) reply.Reply {
	data := packData{Verdict: Packed, FileTokens: p.fileTokens, FullTokens: p.fullTokens}
	var texts []string
	for _, part := range p.parts {
		kept := part.keep(keep)
		data.Packs, texts = append(data.Packs, partData{part.excerpt, part.neighboursData(kept)}), append(texts, part.text(kept))
		if part.Segments != nil {
			data.Verdict = Outlined
		}
	}
	if p.fullTokens > 0 || data.Verdict == Packed && keep == 0 && p.lines() > 0 {
		data.Verdict = TargetOnly
	}
	preface := ""
	if p.fullTokens > 0 {
		preface = fmt.Sprintf("%s: the full pack costs %d tokens, the file %d\n", TargetOnly, p.fullTokens, p.fileTokens)
	}
	return reply.Reply{Text: preface + strings.Join(texts, "\n"), Data: data}
}

// keep shares out n lines among the roles, tests first.
func (n neighbourhood) keep(lines int) (kept [roles][]neighbour) {
	for r := roles - 1; r >= 0; r-- {
		kept[r] = n.groups[r].listed[:min(lines, len(n.groups[r].listed))]
		lines -= len(kept[r])
	}
	return kept
}

// mentioned is how many files with mentions are named: none once the budget has taken a caller.
func mentioned(kept [roles][]neighbour, n neighbourhood) int {
	return when(len(kept[callers]) == len(n.groups[callers].listed), maxMentions)
}

func (n neighbourhood) neighboursData(kept [roles][]neighbour) neighboursData {
	data := neighboursData{
		Imports: kept[imports], Callees: kept[callees], Callers: kept[callers], Tests: kept[tests],
		More: map[string]int{}, Dropped: map[string]int{}, Unseen: n.unseen, Routes: n.routes,
	}
	items, more := n.mentions.Items(mentioned(kept, n))
	if data.Mentions = items; more > 0 {
		data.More["mentions"] = more
	}
	for r := range roles {
		g := n.groups[r]
		if more := g.more + g.morePossible; more > 0 {
			data.More[r.String()] = more
		}
		if dropped := len(g.listed) - len(kept[r]); dropped > 0 {
			data.Dropped[r.String()] = dropped
		}
	}
	return data
}

func (p part) text(kept [roles][]neighbour) string {
	var out strings.Builder
	p.write(&out, true)
	if p.terse {
		return out.String() + "[dropped: all else]\n"
	}
	return out.String() + p.neighboursText(kept, "")
}

// neighboursText lists the kept lines. where says which users were looked for.
func (n neighbourhood) neighboursText(kept [roles][]neighbour, where string) string {
	var out strings.Builder
	out.WriteString(routesText(n.routes))
	var dropped, empty []string
	for r := range roles {
		g := n.groups[r]
		switch lost := len(g.listed) - len(kept[r]); {
		case lost > 0:
			dropped = append(dropped, count(lost+g.more+g.morePossible, strings.TrimSuffix(r.String(), "s")))
			g = group{}
		case len(g.listed) == 0 && r >= callers && n.searched:
			empty = append(empty, r.String())
		}
		writeGroup(&out, r, kept[r], g)
	}
	out.WriteString(n.mentions.Text(mentioned(kept, n), maxMentions))
	if len(n.across) > 0 {
		out.WriteString("leads to " + reply.Inline(locate.Some(n.across, maxPossible)) + "\n")
	}
	if len(empty) > 0 {
		fmt.Fprintf(&out, "no direct %s found%s\n", strings.Join(empty, " or "), where)
	}
	if len(n.unseen) > 0 {
		out.WriteString("not seen: " + reply.Inline(strings.Join(n.unseen, "; ")) + "\n")
	}
	if len(dropped) > 0 {
		fmt.Fprintf(&out, "[dropped: %s]\n", strings.Join(dropped, ", "))
	}
	return out.String()
}

// writeGroup prints lines by file. The target's own come first, under no path.
func writeGroup(out *strings.Builder, r role, lines []neighbour, counted group) {
	if len(lines) == 0 {
		return
	}
	out.WriteString(r.String() + ":\n")
	path := ""
	for _, n := range slices.SortedStableFunc(slices.Values(lines), func(a, b neighbour) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
	}) {
		if n.Path != path {
			path = n.Path
			out.WriteString(reply.Inline(path) + "\n")
		}
		if r == imports {
			out.WriteString(n.Text + "\n")
		} else {
			out.WriteString(n.String() + "\n")
		}
	}
	switch {
	case counted.more > 0 && counted.morePossible > 0:
		fmt.Fprintf(out, "+%d more, %d possible\n", counted.more, counted.morePossible)
	case counted.more > 0:
		fmt.Fprintf(out, "+%d more\n", counted.more)
	case counted.morePossible > 0:
		fmt.Fprintf(out, "+%d possible\n", counted.morePossible)
	}
}

func (n neighbour) String() string {
	text := fmt.Sprintf("%d %s", n.Line, n.Text)
	if n.From != "" {
		text = fmt.Sprintf("%d %s: %s", n.Line, n.From, n.Text)
	}
	if n.Possible {
		return text + " (" + strings.TrimSpace("possible "+n.Note) + ")"
	}
	if n.Note != "" {
		return text + " (" + n.Note + ")"
	}
	return text
}
