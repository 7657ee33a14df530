package review

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/index/worktree"
	"code-mcp/internal/secret"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// Kind is what happened to a symbol or a file.
type Kind string

// The kinds of change.
const (
	Added   Kind = "added"
	Changed Kind = "changed"
	Removed Kind = "removed"
)

// A SymbolChange is one symbol that differs from the base. An owner does not
// count as changed for the sake of its members.
type SymbolChange struct {
	Name string // as a target has it
	Kind Kind
	// Implied is set if its owner was added or removed with it.
	Implied bool

	before, after *facts.Symbol // nil where it does not exist
	index         int           // of after
}

// A FileChange is one file that differs from the base.
type FileChange struct {
	Path    string
	Kind    Kind
	Symbols []SymbolChange
	// BaseErr is why the former text could not be read, as in a partial clone.
	// All of the file then counts as added.
	BaseErr error

	before, after *index.Source // empty where there is no text
	lines         []lcs.Diff    // counted from 0
}

func compare(snap *index.Snapshot, change worktree.Change) (*FileChange, error) {
	empty := index.NewSource(change.Path, "")
	c := &FileChange{Path: change.Path, Kind: Changed, before: empty, after: empty}
	f := snap.File(change.Path)
	switch change.Status {
	case worktree.Deleted:
		c.Kind = Removed
	case worktree.Added:
		c.Kind = Added
	}
	isUnread := f == nil || f.Skipped != ""
	if c.Kind == Removed {
		isUnread = !lexers.Detect(change.Path, nil).IsIndexed()
	}
	if isUnread {
		return c, nil
	}
	if c.Kind != Removed {
		var err error
		if c.after, err = snap.Source(f); err != nil {
			return nil, err
		}
	}
	base, err := change.Base()
	c.BaseErr = err
	c.before = snap.Repo().SourceOf(change.Path, base)
	// The keys of a new file, or of a lock file, would bury the changes to code. In a
	// secret file a line of a value can pass for a key.
	if c.Kind != Changed || f.IsBulk() || secret.Holds(f.Path, c.after.Text) {
		c.before, c.after = c.before.WithoutKeys(), c.after.WithoutKeys()
	}
	c.diff()
	return c, nil
}

func (c *FileChange) diff() {
	c.lines = lcs.DiffLines(splitLines(c.before.Text), splitLines(c.after.Text))
	before, after := versionOf(c.before), versionOf(c.after)
	origins, kept := match(before, after)
	for i := range after.Symbols {
		s := SymbolChange{Kind: Added, after: &after.Symbols[i], index: i}
		if origin := origins[i]; origin < 0 {
			s.Implied = s.after.Parent >= 0 && origins[s.after.Parent] < 0
		} else if before.own[origin] != after.own[i] {
			s.Kind, s.before = Changed, &before.Symbols[origin]
		} else {
			continue
		}
		s.Name = after.name(i)
		c.Symbols = append(c.Symbols, s)
	}
	for i := range before.Symbols {
		if symbol := &before.Symbols[i]; !kept[i] {
			implied := symbol.Parent >= 0 && !kept[symbol.Parent]
			c.Symbols = append(c.Symbols, SymbolChange{Name: symbol.Name, Kind: Removed, Implied: implied, before: symbol})
		}
	}
}

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.TrimPrefix(text, textfile.BOM), "\r\n", "\n"), "\n")
}

// A version is a file's symbols at one time.
type version struct {
	*facts.File
	text  string
	own   []string // each symbol's text without that of its members
	names map[string]int
}

func versionOf(source *index.Source) version {
	v := version{File: source.Facts(), text: source.Text, names: map[string]int{}}
	pieces := make([][]string, len(v.Symbols))
	next := make([]int, len(v.Symbols)) // the first byte of each symbol not yet taken
	take := func(i, end int) {
		// What separates members changes when one comes or goes.
		if piece := strings.Trim(v.text[next[i]:max(next[i], end)], " \t\r\n,;"); piece != "" {
			pieces[i] = append(pieces[i], strings.ReplaceAll(piece, "\r\n", "\n"))
		}
	}
	for i := range v.Symbols {
		symbol := &v.Symbols[i]
		next[i] = symbol.Start
		v.names[symbol.Name]++
		if symbol.Parent >= 0 {
			take(symbol.Parent, symbol.Start)
			next[symbol.Parent] = max(next[symbol.Parent], symbol.End)
		}
	}
	for i := range v.Symbols {
		take(i, v.Symbols[i].End)
		v.own = append(v.own, strings.Join(pieces[i], "\n"))
	}
	return v
}

func (v version) name(i int) string {
	if v.names[v.Symbols[i].Name] == 1 {
		return v.Symbols[i].Name
	}
	return locate.Name(v.File, i)
}

// match gives each symbol its former self, or -1. Among those of one name, as
// overloads are, it pairs equal text first, then equal signatures, then in order.
func match(before, after version) (origins []int, kept []bool) {
	origins, kept = slices.Repeat([]int{-1}, len(after.Symbols)), make([]bool, len(before.Symbols))
	type key struct{ name, likeness string }
	for _, likeness := range []func(v version, i int) string{
		func(v version, i int) string { return v.own[i] },
		func(v version, i int) string { return v.Symbols[i].Signature(v.text) },
		func(version, int) string { return "" },
	} {
		waiting := map[key][]int{}
		for i := range before.Symbols {
			if !kept[i] {
				k := key{before.Symbols[i].Name, likeness(before, i)}
				waiting[k] = append(waiting[k], i)
			}
		}
		for i := range after.Symbols {
			if origins[i] >= 0 {
				continue
			}
			if k := (key{after.Symbols[i].Name, likeness(after, i)}); len(waiting[k]) > 0 {
				origins[i], waiting[k] = waiting[k][0], waiting[k][1:]
				kept[origins[i]] = true
			}
		}
	}
	return origins, kept
}

// wrote reports whether the change wrote any of these lines. c may be nil.
func (c *FileChange) wrote(first, last int) bool {
	return c != nil && slices.ContainsFunc(c.lines, func(d lcs.Diff) bool { return d.ReplStart < last && first <= d.ReplEnd })
}

// touches reports whether a symbol of the file as it is now was added or changed.
func (c *FileChange) touches(symbol *facts.Symbol) bool {
	return c != nil && slices.ContainsFunc(c.Symbols, func(s SymbolChange) bool {
		return s.after != nil && s.after.NameAt == symbol.NameAt
	})
}

// covers reports whether a line is new, or is part of a symbol that is.
func (c *FileChange) covers(line int) bool {
	var innermost *facts.Symbol
	symbols := c.after.Facts().Symbols
	for i := range symbols {
		if symbols[i].StartLine <= line && line <= symbols[i].EndLine {
			innermost = &symbols[i]
		}
	}
	return c.Kind == Added || innermost != nil && c.touches(innermost) ||
		slices.ContainsFunc(c.lines, func(d lcs.Diff) bool { return d.ReplStart < line && line <= d.ReplEnd })
}

// strandsImport reports whether the line imports a name that the change uses less.
func (c *FileChange) strandsImport(line int) bool {
	return slices.ContainsFunc(c.after.Facts().Imports, func(imp facts.Import) bool {
		return imp.Line == line && len(words.Offsets(c.after.Text, imp.Alias)) < len(words.Offsets(c.before.Text, imp.Alias))
	})
}

// namedIn reports whether text names a symbol that others may have relied on.
func (c *FileChange) namedIn(text string) bool {
	return slices.ContainsFunc(c.Symbols, func(s SymbolChange) bool {
		if s.before != nil {
			return len(words.Offsets(text, s.before.ShortName())) > 0
		}
		return s.after.Parent >= 0 && len(words.Offsets(text, s.after.ShortName())) > 0 // a member that is now required
	})
}
