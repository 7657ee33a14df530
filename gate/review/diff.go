package review

import (
	"slices"
	"strings"

	"code-mcp/internal/secret"
	"code-mcp/search/locate"
)

// A Hunk is a run of changed lines that belong to one symbol, or to none.
type Hunk struct {
	Name string // as in [SymbolChange]; "" outside of any symbol that changed
	Kind Kind   // of the symbol
	// Line is where it stands in the file as it is now.
	Line int
	// Lines begin with - or +. No unchanged line is among them.
	Lines []string
}

// Hunks returns the changed lines, in the order of the file.
func (c *FileChange) Hunks() []Hunk {
	before, after := splitLines(c.before.Text), splitLines(c.after.Text)
	ownersBefore, ownersAfter := c.owners(len(before), true), c.owners(len(after), false)
	var hunks []Hunk
	for _, d := range c.lines {
		var run []Hunk
		add := func(owner *SymbolChange, line int, text string) {
			h := Hunk{Kind: Changed, Line: line + 1}
			if owner != nil {
				h.Name, h.Kind = owner.Name, owner.Kind
			}
			at := slices.IndexFunc(run, func(other Hunk) bool { return other.Name == h.Name && other.Kind == h.Kind })
			// Lines outside of symbols may stand between several, and keep their order.
			isBetween := owner == nil && at < len(run)-1
			if at < 0 || isBetween {
				at, run = len(run), append(run, h)
			}
			run[at].Lines = append(run[at].Lines, text)
		}
		for line := d.Start; line < d.End; line++ {
			add(ownersBefore[line], d.ReplStart, "-"+locate.Decode(c.before, before[line]))
		}
		for line := d.ReplStart; line < d.ReplEnd; line++ {
			add(ownersAfter[line], line, "+"+locate.Decode(c.after, after[line]))
		}
		if slices.ContainsFunc(run, Hunk.hasText) { // the blank lines around a symbol come and go with it
			run = slices.DeleteFunc(run, func(h Hunk) bool { return !h.hasText() })
		}
		hunks = append(hunks, run...)
	}
	return hunks
}

// HoldsSecrets reports whether either version of the file does.
func (c *FileChange) HoldsSecrets() bool {
	return secret.Holds(c.Path, c.before.Text) || secret.Holds(c.Path, c.after.Text)
}

func (h Hunk) hasText() bool {
	return slices.ContainsFunc(h.Lines, func(line string) bool { return strings.TrimSpace(line[1:]) != "" })
}

// owners gives each line of one version, counted from 0, the innermost changed symbol that holds it.
func (c *FileChange) owners(lines int, before bool) []*SymbolChange {
	owners, sizes := make([]*SymbolChange, lines), make([]int, lines)
	for i := range c.Symbols {
		symbol := c.Symbols[i].after
		if before {
			symbol = c.Symbols[i].before
		}
		if symbol == nil || c.Symbols[i].Implied {
			continue
		}
		for line := symbol.StartLine - 1; line < min(symbol.EndLine, lines); line++ {
			if size := symbol.End - symbol.Start; owners[line] == nil || size < sizes[line] {
				owners[line], sizes[line] = &c.Symbols[i], size
			}
		}
	}
	return owners
}
