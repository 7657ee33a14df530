package pack

import (
	"cmp"
	"fmt"
	"strings"

	"code-mcp/internal/reply"
)

// readFile sends the caller to the targets' files, with what those cannot
// tell: who uses the targets from elsewhere.
func (p *packer) readFile(why string, budget reply.Budget) reply.Reply {
	var paths []string
	var all neighbourhood
	for _, part := range p.parts {
		paths = append(paths, part.Path)
		all.searched = all.searched || part.searched
		all.mentions = cmp.Or(all.mentions, part.mentions)
		all.unseen, all.routes = append(all.unseen, part.unseen...), append(all.routes, part.routes...)
		for _, r := range []role{callers, tests} {
			all.groups[r].add(part.elsewhere[r])
		}
	}
	paths, all.unseen = distinct(paths), distinct(all.unseen)
	verb := "is"
	if len(paths) > 1 {
		verb = "are"
	}
	verdict := fmt.Sprintf("%s: %s %s %s\n", ReadFile, reply.Inline(strings.Join(paths, ", ")), verb, why)
	return budget.Fit(all.listed(), func(keep int) reply.Reply {
		kept := all.keep(keep)
		users := all.neighboursData(kept)
		return reply.Reply{
			Text: verdict + all.neighboursText(kept, " in other files"),
			Data: packData{Verdict: ReadFile, FileTokens: p.fileTokens, Read: paths, neighboursData: users},
		}
	})
}

func (g *group) add(other group) {
	g.listed = append(g.listed, other.listed...)
	g.more, g.morePossible = g.more+other.more, g.morePossible+other.morePossible
}
