package worktree

import (
	"path/filepath"
	"strings"
	"sync"

	"code-mcp/index/worktree/ignore"
)

// A scope is the ignore rules in force in a folder. Scopes are immutable: a
// .gitignore or a nested repository starts a new one.
type scope struct {
	repo     *repository // nil outside any repository
	origin   origin      // of the repository's top
	tracked  func() *trackedPaths
	foldCase bool
	layers   *layer
	ignored  bool // git ignores this folder, so that only tracked and included files count
	included bool // an include pattern matches this folder or one above it
}

// An origin is a folder above or below the root, to which paths are relative.
type origin struct {
	above string // the way from the folder down to the root
	below int    // the length of the way from the root down to the folder
}

func (o origin) rel(path string) string { return o.above + path[o.below:] }

// A layer is one ignore file. It overrules those after it.
type layer struct {
	rules  *ignore.Rules
	origin origin
	next   *layer
}

type parsedRules struct {
	text     string
	foldCase bool
	rules    *ignore.Rules
}

// rootScope gathers what the repository around the root says about it.
func (w *walk) rootScope() scope {
	repo, prefix := locate(w.root)
	if repo == nil {
		return scope{}
	}
	s := w.repositoryScope(repo, origin{above: prefix}, "")
	for at := 0; at < len(prefix) && !s.ignored; {
		file := filepath.Join(repo.top, prefix[:at], ".gitignore")
		s = w.withIgnoreFile(s, file, origin{above: prefix[at:]})
		at += strings.IndexByte(prefix[at:], '/') + 1
		s.ignored = s.ignoresAbove(len(prefix) - at + 1)
	}
	if s.ignored && !s.tracked().hasUnder(strings.TrimSuffix(prefix, "/")) {
		// Whoever names an ignored folder as the root wants its files.
		return scope{}
	}
	return s
}

// repositoryScope starts afresh in a repository, whose path under the root is dir.
func (w *walk) repositoryScope(repo *repository, at origin, dir string) scope {
	config := repo.config()
	s := scope{repo: repo, origin: at, foldCase: config.enabled("core.ignorecase")}
	// Only an ignored path makes git's index matter.
	s.tracked = sync.OnceValue(func() *trackedPaths {
		paths, err := w.tracked(repo, config)
		if err != nil {
			w.warnUntracked(dir, err)
			return &trackedPaths{}
		}
		return paths
	})
	s = w.withIgnoreFile(s, config.excludesFile(repo.top), at)
	return w.withIgnoreFile(s, filepath.Join(repo.commonDir, "info", "exclude"), at)
}

// withIgnoreFile adds a file's patterns, parsing them only if they are new.
func (l *Lister) withIgnoreFile(s scope, file string, at origin) scope {
	text := readOptional(file)
	if text == "" {
		return s
	}
	l.mu.Lock()
	parsed := l.rules[file]
	if parsed.text != text || parsed.foldCase != s.foldCase {
		parsed = parsedRules{text, s.foldCase, ignore.Parse(text, s.foldCase)}
		l.rules[file] = parsed
	}
	l.mu.Unlock()
	if parsed.rules != nil {
		s.layers = &layer{parsed.rules, at, s.layers}
	}
	return s
}

// ignores reports whether git's patterns ignore a path in this folder.
func (s *scope) ignores(path string, isDir bool) bool {
	if s.ignored {
		return true
	}
	for l := s.layers; l != nil; l = l.next {
		if verdict := l.rules.Match(l.origin.rel(path), isDir); verdict != ignore.Silent {
			return verdict == ignore.Matched
		}
	}
	return false
}

// ignoresAbove is ignores for the root or a folder above it, which is given
// by how many bytes to cut from the end of the root's path.
func (s *scope) ignoresAbove(cut int) bool {
	for l := s.layers; l != nil; l = l.next {
		path := l.origin.above[:len(l.origin.above)-cut]
		if verdict := l.rules.Match(path, true); verdict != ignore.Silent {
			return verdict == ignore.Matched
		}
	}
	return false
}

// tracks reports whether path is a tracked file or a submodule.
func (s *scope) tracks(path string) bool {
	return s.repo != nil && s.tracked().has(s.origin.rel(path))
}

// tracksUnder reports whether the folder at path holds anything tracked.
func (s *scope) tracksUnder(path string) bool {
	return s.repo != nil && s.tracked().hasUnder(s.origin.rel(path))
}
