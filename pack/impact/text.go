package impact

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/search/locate"
)

const (
	lineWidth      = 120
	signatureWidth = 160
	// maxNames bounds the names beside an imported or importing file.
	maxNames    = 4
	maxExternal = 30
)

func (r *report) writeText(out *strings.Builder, v view) {
	details := v.rows
	out.WriteString(reply.Inline(r.heading()) + "\n")
	p := printer{report: r, previous: row{Depth: 1, Evidence: exact}, used: map[place]bool{}}
	var rest []row
	for i, row := range r.rows {
		if details[i] == leftOut {
			rest = append(rest, row)
		} else {
			p.print(row, details[i])
		}
	}
	for _, line := range p.lines {
		out.WriteString(reply.Inline(line) + "\n")
	}
	r.writeCuts(out, slices.DeleteFunc(rest, func(row row) bool { return p.used[row.shown] }), p.cut)
	out.WriteString(r.mentions.Text(v.mentions[named], v.mentions[withText]))
	if r.mentions != nil && r.mentions.Prose > 0 {
		fmt.Fprintf(out, "+%d in comments and documents\n", r.mentions.Prose)
	}
	for _, note := range [][2]string{
		{"reached by ", r.routeNames()},
		{"overrides ", locate.Some(r.bases, maxNames)},
		{"also declared at ", locate.Some(r.twins, maxNames)},
		{"leads to ", locate.Some(r.across, maxExternal)},
		{"external: ", locate.Some(outermost(r.external), maxExternal)},
		{"not seen: ", strings.Join(r.unseen, "; ")},
	} {
		if note[1] != "" {
			out.WriteString(note[0] + reply.Inline(note[1]) + "\n")
		}
	}
}

// outermost leaves out a package if one of its members is named.
func outermost(external []string) []string {
	return slices.DeleteFunc(slices.Clone(external), func(name string) bool {
		return slices.ContainsFunc(external, func(other string) bool { return strings.HasPrefix(other, name+".") })
	})
}

// writeCuts says what the budget took: whole rows, and from others a level of detail.
func (r *report) writeCuts(out *strings.Builder, rest []row, cut map[detail]int) {
	if cut[withText] > 0 {
		fmt.Fprintf(out, "[cut: the text of %s]\n", count(cut[withText], "line"))
	}
	if cut[withContext] > 0 {
		fmt.Fprintf(out, "[cut: the context of %s]\n", count(cut[withContext], "line"))
	}
	switch {
	case len(rest) == 0:
	case r.match.Form != locate.Symbol && r.match.Form != locate.Lines:
		out.WriteString(reply.More(len(rest), "files"))
	case r.out:
		fmt.Fprintf(out, "+%s in %s\n", count(placeCount(rest), "more symbol"), count(fileCount(rest), "file"))
	case rest[0].section == inTests:
		fmt.Fprintf(out, "+%s in %s\n", count(len(rest), "more reference"), count(fileCount(rest), "test file"))
	default:
		fmt.Fprintf(out, "+%s in %s\n", count(len(rest), "more reference"), count(fileCount(rest), "file"))
	}
	if r.stoppedAt > 0 {
		fmt.Fprintf(out, "[cut: depth %d was not followed to its end]\n", r.stoppedAt)
	}
}

func (r *report) heading() string {
	var exacts []row
	possibles, deepest := r.possible, 0
	for _, row := range r.rows {
		if row.Evidence == exact {
			exacts, deepest = append(exacts, row), max(deepest, row.Depth)
		} else {
			possibles++
		}
	}
	heading := r.match.String()
	switch isSymbol := r.match.Form == locate.Symbol || r.match.Form == locate.Lines; {
	case len(exacts) == 0 && len(r.across) > 0:
		heading += " uses no symbol of this tree"
	case len(exacts) == 0 && r.out:
		heading = "found nothing in this tree that " + heading + " uses"
	case len(exacts) == 0 && possibles > 0:
		heading += " has no exact users"
	case len(exacts) == 0 && r.mentions.Len() > 0:
		heading += " has only mentions"
	case len(exacts) == 0:
		heading = "no users found for " + heading
	case isSymbol && r.out:
		heading += " uses " + count(placeCount(exacts), "symbol")
	case isSymbol:
		heading += fmt.Sprintf(" has %s in %s", count(len(exacts), "reference"), count(fileCount(exacts), "file"))
	case r.out:
		heading += " uses " + count(len(exacts), "file")
	default:
		heading += " is used by " + count(len(exacts), "file")
	}
	if deepest > 1 {
		heading += fmt.Sprintf(", to depth %d", deepest)
	}
	if possibles > 0 {
		heading += fmt.Sprintf("; %d possible", possibles)
	}
	return heading
}

// join puts the separator between two texts only if both are there.
func join(first, separator, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + separator + second
}

func fileCount(rows []row) int {
	files := map[*index.File]bool{}
	for _, r := range rows {
		files[r.shown.file] = true
	}
	return len(files)
}

func placeCount(rows []row) int {
	places := map[place]bool{}
	for _, r := range rows {
		places[r.shown] = true
	}
	return len(places)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
