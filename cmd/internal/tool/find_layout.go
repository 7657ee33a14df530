package tool

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/internal/reply"
	"code-mcp/search"
)

// A matchedFile is a file with its matching lines, or the first of them.
type matchedFile struct {
	*search.File
	lines []search.Line
}

// A lineGroup is the matching lines under one name. Overloads share a group.
type lineGroup struct {
	name  string // "" for the lines that need none
	lines []search.Line
}

// write prints the path, the lines that need no symbol's name, and then each
// symbol's name above its lines. An owner is not repeated from the name before,
// nor from the file's:
//
//	shop/Cart.java
//	3 import shop.Price;
//	.total:
//	12 Price sum = ZERO;
func (f matchedFile) write(out *strings.Builder, j *findJob) {
	out.WriteString(reply.Inline(f.Path))
	if f.Secret {
		out.WriteString(" (give it as the path to see values)")
	}
	out.WriteString("\n")
	matched, printed := map[int]search.Line{}, map[int]bool{}
	for _, line := range f.lines {
		matched[line.Number] = line
	}
	lastOwner := f.stem()
	for _, group := range f.groups() {
		var block []search.Line
		if j.context > 0 || j.source {
			if block = f.surroundings(group, j.reach, matched, printed); len(block) == 0 {
				continue // the context of another has shown it
			}
		}
		if group.name != "" {
			heading, owner := group.name, ownerOf(group.lines[0])
			if owner == lastOwner && owner != heading {
				heading = heading[len(owner):]
			}
			lastOwner = owner
			out.WriteString(reply.Inline(heading) + ":\n")
		}
		if block != nil {
			writeBlock(out, block, func(number int) bool { return matched[number].Number != 0 })
			continue
		}
		for _, line := range group.lines {
			fmt.Fprintf(out, "%d %s\n", line.Number, line.Excerpt(lineWidth))
		}
	}
}

func (f matchedFile) stem() string { return strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) }

func ownerOf(line search.Line) string { return line.Symbol.Qualifier() }

// groups returns the nameless group, and then the others by their first lines.
func (f matchedFile) groups() []lineGroup {
	groups, at := []lineGroup{{}}, map[string]int{"": 0}
	for _, line := range f.lines {
		name := ""
		if declaresField(line) {
			name = ownerOf(line)
		} else if line.Symbol != nil {
			name = line.Symbol.Name
		}
		if _, known := at[name]; !known {
			at[name], groups = len(groups), append(groups, lineGroup{name: name})
		}
		groups[at[name]].lines = append(groups[at[name]].lines, line)
	}
	nameless, named := groups[0], []lineGroup{}
	for _, group := range groups[1:] {
		if slices.ContainsFunc(group.lines, f.needsName) {
			named = append(named, group)
		} else {
			nameless.lines = append(nameless.lines, group.lines...)
		}
	}
	slices.SortFunc(nameless.lines, func(a, b search.Line) int { return a.Number - b.Number })
	return append([]lineGroup{nameless}, named...)
}

// declaresField reports whether a line shows the name of a value that has an
// owner. Such lines stand together under that owner.
func declaresField(line search.Line) bool {
	s := line.Symbol
	return s != nil && s.Kind.IsValue() && s.IsQualified() && line.Number == s.Line && strings.Contains(line.Excerpt(lineWidth), s.ShortName())
}

// needsName is false for a declaration that shows its symbol's name and owner.
func (f matchedFile) needsName(line search.Line) bool {
	text, owner := line.Excerpt(lineWidth), ownerOf(line)
	showsOwner := owner == f.stem() || strings.Contains(text, owner)
	return line.Number != line.Symbol.Line || !showsOwner || !strings.Contains(text, line.Symbol.ShortName())
}

// surroundings returns a group's lines with their context, and adds them to
// printed. It leaves another symbol's match to that symbol.
func (f matchedFile) surroundings(group lineGroup, reach func(search.Line) int, matched map[int]search.Line, printed map[int]bool) (block []search.Line) {
	for _, line := range group.lines {
		for _, near := range f.Around(line, reach(line)) {
			if match, ok := matched[near.Number]; ok {
				near = match
			}
			if !printed[near.Number] && near.Symbol == line.Symbol {
				block, printed[near.Number] = append(block, near), true
			}
		}
	}
	return block
}

// writeBlock prints lines as grep does, 7:match and 8-context, without the
// indentation that they share.
func writeBlock(out *strings.Builder, lines []search.Line, isMatch func(number int) bool) {
	shared := -1
	for _, line := range lines {
		if indent := len(indentOf(line)); strings.TrimSpace(line.Text) != "" && (shared < 0 || indent < shared) {
			shared = indent
		}
	}
	for _, line := range lines {
		mark, indent := "-", indentOf(line)
		if isMatch(line.Number) {
			mark = ":"
		}
		fmt.Fprintf(out, "%d%s%s%s\n", line.Number, mark, indent[max(0, min(shared, len(indent))):], line.Excerpt(lineWidth))
	}
}

func indentOf(line search.Line) string {
	if text := strings.TrimLeft(line.Text, " \t"); text != "" {
		return line.Text[:len(line.Text)-len(text)]
	}
	return ""
}
