package refactor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// planExamples rewrites the calls in interactive examples, and leaves the other uses there.
func (s *resigning) planExamples(uses map[place]exampleUse) error {
	inOrder := func(a, b place) int { return cmp.Or(strings.Compare(a.file.Path, b.file.Path), a.at-b.at) }
	for _, at := range slices.SortedFunc(maps.Keys(uses), inOrder) {
		use, isDone := uses[at], false
		source, err := s.snapshot.Source(at.file)
		if err != nil {
			return err
		}
		switch refs := use.Refs(); {
		case use.verdict != changed || s.examples.prompt == nil:
			isDone = use.verdict == settled
		case use.Source.Deep().Detail.CallAt(use.At) != nil:
			if isDone, err = s.planExampleCall(at, use); err != nil {
				return err
			}
		default:
			isDone = use.Role == graph.Refers && (len(refs) == 0 || s.isOnlyInspected(rewrite.NewDocument(use.Source), use.At, use.Name))
		}
		if !isDone && !s.isHarmless() {
			s.left.leaveMention(s.workspace, s.graph, graph.Occurrence{File: at.file, Source: source, Name: use.Name, At: at.at, Start: at.at})
		}
	}
	return nil
}

// planExampleCall reports whether the call could be rewritten, with nothing left to say of it.
func (s *resigning) planExampleCall(at place, use exampleUse) (bool, error) {
	d, err := s.workspace.OpenIndexed(s.snapshot, at.file)
	if err != nil {
		return false, err
	}
	now, kept := d.History.Offset(at.at)
	if !kept || !s.fillsFitExamples() {
		return false, nil
	}
	text := d.Current().Text
	script := s.examples.transcribe(text, sessionAround(d.Current().Source, now), 0)
	doc := rewrite.NewDocument(index.NewSource("session"+s.doc.Language.Extensions[0], script.code))
	site := doc.Deep().Detail.CallAt(script.inCode(now))
	if site == nil {
		return false, nil
	}
	to := s.decl
	for _, meaning := range use.graph.Meanings(use.Occurrence) {
		for _, target := range meaning.Targets() {
			if i := slices.IndexFunc(s.decls, func(d index.Decl) bool { return d.File == target.File && d.Index == target.Index }); i >= 0 {
				to = s.decls[i]
			}
		}
	}
	c := &call{CallSite: site, doc: doc, style: s.style}
	if s.passesReceiver(use.graph, rewrite.NewDocument(use.Source), graph.Reference{File: use.File, At: use.At, To: to}) && len(site.Args) > 0 {
		c.receivers = 1
	}
	if s.bindCall(c, to) != "" || c.arrange(s.fillsOf(c.change, d.Current())) != "" {
		return false, nil
	}
	if !c.isUnchanged() {
		s.rewrites[d] = append(s.rewrites[d], script.carryBack(c.rewrite()))
	}
	return len(c.risks()) == 0, nil
}

// fillsFitExamples reports whether each fill can stand in a docstring as it is, and needs no import there.
func (s *resigning) fillsFitExamples() bool {
	for _, fill := range s.fills {
		refs := index.NewSource("fill"+s.doc.Language.Extensions[0], fill).Deep().Detail.Refs
		needsName := slices.ContainsFunc(refs, func(ref facts.Ref) bool { return isBare(ref) && !s.isBuiltin(ref.Name) })
		if needsName || strings.ContainsAny(fill, "\\\n") || strings.Contains(fill, `"""`) || strings.Contains(fill, "'''") {
			return false
		}
	}
	return true
}
