package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/worktree"
)

// maxPattern bounds what a tip repeats of the agent's own call.
const maxPattern = 200

// A dialect is how a search reads its pattern.
type dialect int

const (
	extended dialect = iota
	basic            // grep's own, in which \| is the operator and | the character
	fixed
)

// A search looks for lines that match any of its patterns.
type search struct {
	patterns   []string
	dialect    dialect
	ignoreCase bool
	paths      []string
}

// betterCall names the call that answers the search and what usually follows it.
// It is "" for a pattern that find would read differently.
func (s search) betterCall() (topic, call string) {
	pattern := s.re2()
	compiled, err := regexp.Compile(pattern)
	if err != nil || pattern == "" || len(pattern) > maxPattern {
		return "", ""
	}
	// Only a name of several words is surely a symbol's, and not prose.
	compound := regexp.MustCompile(`^(?:\\b)?([A-Za-z]\w*(?:[a-z0-9][A-Z]|_[A-Za-z])\w*)(?:\\b|\\\()?$`)
	if m := compound.FindStringSubmatch(pattern); m != nil {
		return "name", fmt.Sprintf("find (query %s, source) gives the definition with its source, and impact (target %[1]s) its users, with no read after.", m[1])
	}
	arguments := fmt.Sprintf("query %q, regex", pattern)
	if text, whole := compiled.LiteralPrefix(); whole && regexp.QuoteMeta(text) == pattern {
		arguments = fmt.Sprintf("query %q, exact", text)
	}
	return "text", "find (" + arguments + ", context 2) gives each match under its symbol, which slice_symbol and edit take as a target."
}

func (s search) re2() string {
	var choices []string
	for _, pattern := range s.patterns {
		switch s.dialect {
		case fixed:
			pattern = regexp.QuoteMeta(pattern)
		case basic:
			swaps := []string{`\\`, `\\`}
			for _, operator := range strings.Split("|(){}+?", "") {
				swaps = append(swaps, `\`+operator, operator, operator, `\`+operator)
			}
			pattern = strings.NewReplacer(swaps...).Replace(pattern)
		}
		choices = append(choices, strings.NewReplacer(`\<`, `\b`, `\>`, `\b`).Replace(pattern))
	}
	if s.ignoreCase {
		return "(?i)" + strings.Join(choices, "|")
	}
	return strings.Join(choices, "|")
}

// searchesProject reports whether s goes through a folder that find also covers.
func (e event) searchesProject(s search) bool {
	root, err := worktree.FindRoot(cmp.Or(e.Cwd, "."))
	if err != nil {
		return false
	}
	repo, err := index.Open(root)
	return err == nil && slices.ContainsFunc(s.paths, func(path string) bool {
		rel, err := repo.Rel(from(e.Cwd, path))
		isFile := filepath.Ext(rel) != "" && rel != "."
		return err == nil && !isFile && !strings.Contains(rel, "node_modules")
	})
}

// from places a path as a program that runs in dir would.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
