package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/secret"
	"code-mcp/internal/textfile"
	"code-mcp/search/locate"
)

// replaceInFolder makes a replacement in every indexed file of a folder that has
// a match, and in those that the batch has created there.
func (b *batch) replaceInFolder(folder string, r request) (*step, error) {
	paths, skipped, err := b.filesMatching(folder, r.everywhere)
	if err != nil {
		return nil, err
	}
	s := &step{counts: true}
	if len(skipped) > 0 {
		s.notes = []string{"not searched or changed: " + some(skipped)}
	}
	for _, path := range paths {
		d, err := b.Open(path)
		if err != nil {
			return nil, err
		}
		if isLinkToEarlier := slices.ContainsFunc(s.files, func(e *fileEdit) bool { return e.Draft == d }); isLinkToEarlier {
			continue
		}
		whole := locate.Match{Form: locate.File, Path: path, Source: d.Current().Source, Index: -1}
		made, err := target{Draft: d, Match: whole, seen: d.Current()}.make(r)
		if err != nil {
			return nil, err
		}
		s.files = append(s.files, made)
	}
	if len(s.files) == 0 {
		return nil, refuse("%s", strings.Join(append([]string{"old is not in " + folder + "/"}, s.notes...), "; "))
	}
	return s, nil
}

// filesMatching also returns, with the reason, the files that may have a match and
// are left alone. A file of secrets changes only when it is named.
func (b *batch) filesMatching(folder string, r *rewrite.Replacement) (paths, skipped []string, err error) {
	snapshot, err := b.index()
	if err != nil {
		return nil, nil, err
	}
	for _, file := range snapshot.Under(folder) {
		if err := b.ctx.Err(); err != nil {
			return nil, nil, err
		}
		doc, err := b.Peek(file.Path)
		switch {
		case file.Skipped == index.Binary:
		case err != nil:
			skipped = append(skipped, fmt.Sprintf("%s (%s)", file.Path, cmp.Or(file.Skipped, "unreadable")))
		case !r.Matches(doc):
		case file.Skipped != "":
			skipped = append(skipped, fmt.Sprintf("%s (%s)", file.Path, file.Skipped))
		case secret.Holds(file.Path, doc.Text):
			skipped = append(skipped, file.Path+" (secrets)")
		default:
			paths = append(paths, file.Path)
		}
	}
	for _, d := range b.Drafts() {
		isInside := folder == "." || strings.HasPrefix(d.Real, folder+"/")
		if d.IsNew() && isInside && r.Matches(d.Current()) {
			paths = append(paths, d.Real)
		}
	}
	return paths, skipped, nil
}

// countPlaces is the outcome of a replacement everywhere. It lies where that of
// the first file does.
func (b *batch) countPlaces(files []*fileEdit) Outcome {
	out := files[0].outcome()
	places, inWords := 0, 0
	for _, e := range files {
		changed := Changed{Path: b.PathOf(e.Original.Path)}
		lines := textfile.NewLines(e.Current().Text)
		for _, written := range e.History[e.last : e.last+1].Written() {
			changed.Lines = append(changed.Lines, lines.At(e.History[e.last+1:].Span(written).Start))
		}
		if out.Changed = append(out.Changed, changed); e.verb != "unchanged" {
			out.Verb = e.verb
		}
		places, inWords = places+len(changed.Lines), inWords+e.inWords
	}
	out.Notes = slices.Insert(slices.Clone(out.Notes), 0, count(places, "place")+" in "+count(len(files), "file"))
	if inWords > 0 {
		out.Notes = append(out.Notes, fmt.Sprintf("%d inside a longer word", inWords))
	}
	return out
}
