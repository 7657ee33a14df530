package impact

import (
	"fmt"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

const (
	lineWidth      = 120
	signatureWidth = 160
	// maxNames bounds the names beside an imported or importing file.
	maxNames    = 4
	maxExternal = 30
)

// writeText prints the first rows, of which the first detailed have their text.
func (r *report) writeText(out *strings.Builder, rows, detailed int) {
	out.WriteString(reply.Inline(r.heading()) + "\n")
	previous := row{Depth: 1, Evidence: exact}
	bare := 0
	for i, row := range r.rows[:rows] {
		if row.groupTitle() != previous.groupTitle() {
			out.WriteString(row.groupTitle() + ":\n")
			previous.shown = place{}
		}
		if row.repeats(previous) {
			continue
		}
		if i < detailed {
			row.Text = row.detail()
		} else if !row.isFile && row.relation != facts.AsImport {
			bare++
		}
		if !row.isFile && row.shown.file != previous.shown.file {
			out.WriteString(reply.Inline(row.shown.file.Path) + testMark(row.shown.file) + "\n")
		}
		out.WriteString(reply.Inline(row.text(r.out)) + "\n")
		previous = row
	}
	r.writeCuts(out, rows, bare)
	if len(r.twins) > 0 {
		out.WriteString("also declared at " + reply.Inline(locate.Some(r.twins, maxNames)) + "\n")
	}
	if len(r.external) > 0 {
		out.WriteString("external: " + reply.Inline(locate.Some(r.external, maxExternal)) + "\n")
	}
	if len(r.unseen) > 0 {
		out.WriteString("not seen: " + reply.Inline(strings.Join(r.unseen, "; ")) + "\n")
	}
}

func (r *report) writeCuts(out *strings.Builder, rows, bare int) {
	if bare > 0 {
		fmt.Fprintf(out, "[cut: the text of %s]\n", count(bare, "line"))
	}
	if rest := r.rows[rows:]; r.match.Form != locate.Symbol {
		out.WriteString(reply.More(len(rest), "files"))
	} else if len(rest) > 0 {
		fmt.Fprintf(out, "+%s in %s\n", count(len(rest), "more reference"), count(fileCount(rest), "file"))
	}
	if r.stoppedAt > 0 {
		fmt.Fprintf(out, "[cut: depth %d was not followed to its end]\n", r.stoppedAt)
	}
}

func (r *report) heading() string {
	var exacts []row
	possibles := r.possible
	for _, row := range r.rows {
		if row.Evidence == exact {
			exacts = append(exacts, row)
		} else {
			possibles++
		}
	}
	heading := r.match.String()
	switch isSymbol := r.match.Form == locate.Symbol; {
	case len(exacts) == 0 && r.out:
		heading = "found nothing in this tree that " + heading + " uses"
	case len(exacts) == 0 && possibles > 0:
		heading += " has no exact users"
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
	if len(exacts) > 0 && exacts[len(exacts)-1].Depth > 1 {
		heading += fmt.Sprintf(", to depth %d", exacts[len(exacts)-1].Depth)
	}
	if possibles > 0 {
		heading += fmt.Sprintf("; %d possible", possibles)
	}
	return heading
}

func (r row) groupTitle() string {
	var parts []string
	if r.Depth > 1 {
		parts = append(parts, fmt.Sprintf("depth %d", r.Depth))
	}
	if r.Evidence == possible {
		parts = append(parts, possible)
	}
	if r.packageOnly {
		parts = append(parts, "importing its package, without naming its top-level symbols")
	}
	return strings.Join(parts, ", ")
}

// repeats reports whether the row would print what the one before it did.
func (r row) repeats(previous row) bool {
	if r.isFile {
		return r.shown.name == previous.shown.name
	}
	looksAlike := r.relationMark() == previous.relationMark() && (r.relation == facts.AsImport) == (previous.relation == facts.AsImport)
	return r.shown == previous.shown && (looksAlike || r.To != "")
}

func (r row) text(out bool) string {
	chain := ""
	if len(r.Via) > 0 {
		arrow := " → "
		if out {
			arrow = " ← "
		}
		chain = arrow + strings.Join(r.Via, arrow)
	}
	switch {
	case r.isFile && out:
		return join(r.shown.name+chain, ": ", r.Text)
	case r.isFile:
		return join(fmt.Sprintf("%s:%d%s%s", r.Path, r.Line, testMark(r.shown.file), chain), ": ", r.Text)
	case out && r.Text != "":
		return fmt.Sprintf("%d %s%s%s", r.shown.line, r.Text, r.relationMark(), chain)
	case r.relation == facts.AsImport:
		return fmt.Sprintf("%d import%s", r.Line, chain)
	}
	who := strings.TrimSpace(r.shown.name + r.relationMark() + chain)
	return fmt.Sprintf("%d %s", r.shown.line, join(who, ": ", r.Text))
}

// relationMark names the relations that a line's text does not show.
func (r row) relationMark() string {
	if r.relation == facts.Overrides || r.relation == facts.Implements || r.relation == facts.AsBridge {
		return " (" + r.Relation + ")"
	}
	return ""
}

func testMark(file *index.File) string {
	if file.Test {
		return " (test)"
	}
	return ""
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
