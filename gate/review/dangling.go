package review

import (
	"path"
	"slices"
	"strings"

	"code-mcp/gate/stray"
	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// removedButUsed finds what still refers to a removed symbol or file.
func removedButUsed(r *review, report reporter) error {
	for _, c := range r.changes {
		if c.Kind == Removed && c.before.Language.IsIndexed() {
			r.reportImporters(c, report)
		}
		for _, s := range c.Symbols {
			if s.Kind != Removed || s.Implied || s.before.Has(facts.Reopens) {
				continue
			}
			for _, f := range r.snap.Mentioning(s.before.ShortName()) {
				lines, err := r.danglingIn(f, c, s.before)
				if err != nil {
					return err
				}
				for _, line := range lines {
					report(f.Path, line, "%s was removed from %s", s.Name, c.Path)
				}
				for _, line := range r.leftToBases(f, c, s.before) {
					if !slices.Contains(lines, line) {
						report(f.Path, line, "%s was removed from %s; only a base outside the tree could still supply it", s.Name, c.Path)
					}
				}
			}
		}
	}
	return nil
}

// reportImporters finds the imports of a removed file.
func (r *review) reportImporters(c *FileChange, report reporter) {
	module := stray.Module(c.Path)
	for _, link := range stray.Imports(r.graph, r.snap, c.Path) {
		source, err := r.snap.Source(link.From)
		namesFile := strings.HasSuffix("/"+c.Path, "/"+link.Import.Path) && path.Ext(link.Import.Path) != ""
		if err != nil || !source.Language.SharesNamesWith(c.before.Language) || link.External && !namesFile && !spellsOut(link, module) {
			continue
		}
		var names []string
		for _, s := range c.Symbols {
			if !s.Implied && s.before.Has(facts.Exported) && len(words.Offsets(source.Text, s.Name)) > 0 {
				names = append(names, s.Name)
			}
		}
		if len(names) > 0 {
			report(link.From.Path, link.Import.Line, "%s was removed with %s", strings.Join(names, ", "), c.Path)
		} else if !link.External || namesFile {
			report(link.From.Path, link.Import.Line, "%s was removed", c.Path)
		}
	}
}

// spellsOut reports whether an import that now seems to be of a dependency
// gives the whole path of a module, from the root or from the importer.
func spellsOut(link graph.Link, module string) bool {
	written := link.Import.Path
	if !strings.Contains(written, "/") {
		written = strings.ReplaceAll(written, ".", "/")
	}
	return strings.HasSuffix("/"+written, "/"+strings.TrimPrefix(module, "src/")) || path.Join(path.Dir(link.From.Path), written) == module
}

// danglingIn returns the lines of f where a removed symbol's name binds to nothing.
func (r *review) danglingIn(f *index.File, c *FileChange, removed *facts.Symbol) (lines []int, err error) {
	if f.Language == "" {
		return nil, nil
	}
	source, err := r.snap.Source(f)
	if err != nil || !source.Language.SharesNamesWith(c.before.Language) || !r.couldSee(f, c, removed) {
		return nil, err
	}
	name := removed.ShortName()
	// A helper is often removed because the language now has it.
	builtIn := source.Language.InLibrary(name) && name == strings.ToLower(name)
	for _, at := range words.Offsets(source.Text, name) {
		isBare := at == 0 || source.Text[at-1] != '.'
		for _, ref := range r.graph.References(f, facts.Span{Start: at, End: at + 1}) {
			if ref.Unbound && (ref.Relation == facts.AsImport || !isBare || !builtIn) || c.declared(ref.External, removed) {
				lines = append(lines, ref.Line)
			}
		}
	}
	return lines, r.ctx.Err()
}

// leftToBases returns the lines of f that ask a value of a removed member's type
// for it. The binder leaves those open if the type has a base outside the tree.
func (r *review) leftToBases(f *index.File, c *FileChange, removed *facts.Symbol) (lines []int) {
	file, name := r.snap.File(c.Path), removed.ShortName()
	if removed.Parent < 0 || file == nil || f.Language != file.Language || overrides(c.before, removed) {
		return nil
	}
	source, err := r.snap.Source(f)
	if err != nil {
		return nil // danglingIn has said so
	}
	owner, now := c.before.Facts().Symbols[removed.Parent], c.after.Facts()
	at := slices.IndexFunc(now.Symbols, func(s facts.Symbol) bool { return s.Name == owner.Name && len(s.Bases) > 0 })
	if at < 0 {
		return nil
	}
	for _, offset := range words.Offsets(source.Text, name) {
		if r.graph.AsksInVain(f, offset, index.Decl{File: file, Facts: now, Index: at}) {
			lines = append(lines, textfile.LineAt(source.Text, offset))
		}
	}
	return lines
}

// overrides reports whether a member shows that a base has it too: by a mark, or
// by using its own name again, as a call of the base's does.
func overrides(source *index.Source, member *facts.Symbol) bool {
	isMarked := strings.Contains(strings.ToLower(source.Text[min(member.Decorators, member.NameAt):member.NameAt]), "override")
	return isMarked || len(words.Offsets(source.Text[member.NameAt:member.End], member.ShortName())) > 1
}

// declared reports whether a name that seems to be from outside the tree is the
// removed symbol's full name. A namespace may go on in a dependency, so the
// graph cannot know that one of its members is missing.
func (c *FileChange) declared(external string, removed *facts.Symbol) bool {
	full := c.before.Facts().Package + "." + removed.Name
	return external == full || external == path.Dir(c.Path)+"/"+full
}

// couldSee reports whether a name in f may have meant the removed symbol. If
// not, a name that binds to nothing is a global or is built in.
func (r *review) couldSee(f *index.File, c *FileChange, removed *facts.Symbol) bool {
	isMember := removed.Name != removed.ShortName()
	if f.Path == c.Path || isMember || !c.before.Language.Conventions.Files.NeedsImport(f.Path, c.Path) {
		return true
	}
	return slices.ContainsFunc(r.graph.Imports(f), func(link graph.Link) bool {
		// A file beside it or above it may have passed it on.
		return link.Import.Name == removed.Name || slices.ContainsFunc(link.Files, func(to *index.File) bool {
			return path.Dir(to.Path) == "." || strings.HasPrefix(c.Path, path.Dir(to.Path)+"/")
		})
	})
}

// unknownCommands finds a call across a bridge that nothing answers, whichever
// side the change is on.
func unknownCommands(r *review, report reporter) error {
	check := func(f *index.File, concerns func(bridge.End) bool) {
		for _, fault := range r.graph.Unanswered(f) {
			if concerns(fault.End) {
				report(f.Path, fault.Line(), "%s", fault.Message)
			}
		}
	}
	for _, f := range r.files {
		check(f, func(e bridge.End) bool { return r.covers(f.Path, e.Line()) })
	}
	for _, c := range r.changes {
		for _, former := range r.graph.Offered(c.before) {
			for _, f := range r.snap.Mentioning(former) {
				check(f, func(e bridge.End) bool { return len(words.Offsets(e.Name, former)) > 0 })
			}
		}
	}
	return nil
}
