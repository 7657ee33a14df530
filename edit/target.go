package edit

import (
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A target is what a request names, found in a draft.
type target struct {
	// Draft is nil for a folder.
	*workspace.Draft
	// Match is of the document that the caller meant: the original, unless only the
	// batch's earlier edits made the target.
	locate.Match
	seen *rewrite.Document
	// since leads from that document to the current one.
	since rewrite.History
}

// locate finds a request's target and checks its hash.
func (b *batch) locate(r request) (target, error) {
	d, selector, err := b.fileOf(r)
	if err != nil {
		return target{}, err
	}
	if d == nil {
		return target{Match: locate.Match{Form: locate.Folder, Path: selector, Index: -1}}, nil
	}
	at := target{Draft: d, seen: d.Original, since: d.History}
	matches, err := locate.ToChange(at.seen.Source, selector)
	if d.IsNew() || fault.Code(err) == fault.NotFound { // only the batch can have it
		at.seen, at.since = d.Current(), nil
		matches, err = locate.ToChange(at.seen.Source, selector)
	}
	if err != nil {
		return target{}, err
	}
	if at.Match, err = locate.One(r.target, matches); err != nil {
		return target{}, err
	}
	if at.Clipped {
		return target{}, refuse("%s runs past the end of the file, which has %d lines", r.target, at.EndLine)
	}
	if r.expect != "" && textfile.Hash(at.seen.Bytes(at.span())) != r.expect {
		return target{}, refuse("%s has changed since it was read: its hash is not %.20s", at.Match, r.expect)
	}
	return at, nil
}

// fileOf returns the file of a request's target and what names the target in it.
// For a folder it returns no file, and the folder's path.
func (b *batch) fileOf(r request) (*workspace.Draft, string, error) {
	if d, selector := b.newFileOf(r.target); d != nil {
		return d, selector, nil
	}
	resolver := locate.Resolver{Repo: b.Repo, Snapshot: b.index, Writing: true}
	if p, path, _ := resolver.Owner(r.target); p != nil && !b.isInProject(path) {
		return nil, "", refuseDependency(path, p.Name)
	}
	place, err := resolver.Locate(r.target)
	if err != nil {
		return nil, "", err
	}
	isPath := place.Selector != "" || strings.ContainsAny(r.target, `./\`) || r.op == Append || r.op == Import
	if place.Path != "" && !place.IsFolder && isPath {
		d, err := b.Open(place.Path)
		return d, place.Selector, err
	}
	if r.op == Append && place.Path == "" && looksLikeFile(r.target) {
		return b.create(r.target)
	}
	matches, err := resolver.Resolve(r.target)
	if fault.Code(err) == fault.NotFound {
		return b.draftDeclaring(r, b.unlessDependency(r.target, err))
	}
	if err != nil {
		return nil, "", err
	}
	match, err := locate.One(r.target, matches)
	if err != nil {
		return nil, "", err
	}
	if match.Form == locate.Folder {
		if r.everywhere == nil && b.planner(r.op) == nil {
			return nil, "", badArgument("%s is a folder; to replace old throughout it, give all", match.Path)
		}
		return nil, match.Path, nil
	}
	d, err := b.Open(match.Path)
	if match.Form == locate.Symbol {
		return d, locate.Name(match.Source.Facts(), match.Index), err
	}
	return d, "", err
}

// isInProject reports whether a dependency's file is also the project's own, as one in a committed vendor is.
func (b *batch) isInProject(path string) bool {
	snapshot, err := b.index()
	return err == nil && slices.ContainsFunc(snapshot.Files(), func(f *index.File) bool { return f.Path == path })
}

// unlessDependency returns why a name was not found, or a refusal if it is a dependency's.
func (b *batch) unlessDependency(name string, notFound error) error {
	if snapshot, err := b.index(); err == nil {
		if p, members := snapshot.Dependencies().Beginning(name); members != "" {
			return refuseDependency(name, p.Name)
		}
	}
	return notFound
}

func refuseDependency(target, dependency string) error {
	return refuse("%s belongs to the dependency %s, which is only read", target, dependency)
}

// newFileOf splits a target in a file that the batch has created.
func (b *batch) newFileOf(text string) (*workspace.Draft, string) {
	for _, d := range b.Drafts() {
		for end := len(text); d.IsNew() && end > 0; end = strings.LastIndexByte(text[:end], ':') {
			if rel, err := b.Repo.Rel(text[:end]); err == nil && rel == d.Original.Path {
				return d, strings.TrimLeft(text[end:], ":")
			}
		}
	}
	return nil, ""
}

// textExtensions are those of common files that we do not scan.
const textExtensions = ".md .txt .rst .json .jsonc .yaml .yml .toml .ini .cfg .conf .csv .xml .html .css .scss .sql .sh .proto .graphql .mod"

// looksLikeFile tells a file to create from a name like api.users, which must
// not become one when it is misspelt. "./" settles any doubt.
func looksLikeFile(text string) bool {
	text = strings.ReplaceAll(text, `\`, "/")
	extension := path.Ext(text)
	switch {
	case strings.Contains(text[min(2, len(text)):], ":"), strings.HasSuffix(text, "/"):
		return false
	case strings.HasPrefix(text, "."), lexers.Detect(text, nil) != nil, slices.Contains(strings.Fields(textExtensions), extension):
		return true
	}
	return strings.Contains(text, "/") && extension == strings.ToLower(extension)
}

func (b *batch) create(written string) (*workspace.Draft, string, error) {
	rel, err := b.Repo.Rel(written)
	if err != nil {
		return nil, "", err
	}
	d, err := b.OpenOrCreate(rel)
	return d, "", err
}

// draftDeclaring looks for a name that is not on disk in what the batch has
// written. If it is not there either, the error is notFound.
func (b *batch) draftDeclaring(r request, notFound error) (*workspace.Draft, string, error) {
	var holder *workspace.Draft
	var matches []locate.Match
	for _, d := range b.Drafts() {
		if found, err := locate.In(d.Current().Source, r.target); err == nil && found[0].Form == locate.Symbol {
			holder, matches = d, append(matches, found...)
		}
	}
	if holder == nil {
		if r.op == Append && !strings.Contains(r.target, ":") {
			return nil, "", fault.New(fault.NotFound, "%w; to create a file, write ./%s", notFound, r.target)
		}
		return nil, "", notFound
	}
	_, err := locate.One(r.target, matches)
	return holder, r.target, err
}

// span returns the target's span in the document that the caller saw.
func (s target) span() facts.Span {
	switch s.Form {
	case locate.Symbol:
		return s.Symbol().Span
	case locate.Lines:
		lines := textfile.NewLines(s.seen.Text)
		return facts.Span{Start: lines.Start(s.StartLine), End: lines.End(s.EndLine)}
	}
	return facts.Span{Start: s.seen.LineStart(0), End: len(s.seen.Text)}
}

// extent is span, except that path:N stands for all of an import that starts there.
func (s target) extent() facts.Span {
	at := s.span()
	if statement, ok := s.seen.ImportStartingOn(at); ok && s.Pointed {
		return s.seen.WholeLines(statement)
	}
	return at
}

// now returns the target in the current document: its span, and its index if it is
// a symbol, or else -1.
func (s target) now(r request) (facts.Span, int, error) {
	doc := s.Current()
	at, symbol := s.since.Span(s.extent()), -1
	switch s.Form {
	case locate.File:
		return facts.Span{Start: doc.LineStart(0), End: len(doc.Text)}, -1, nil
	case locate.Symbol:
		if symbol = s.since.Symbol(s.Index); symbol < 0 {
			return at, symbol, refuse("an earlier edit of the batch removes %s", s.Match)
		}
		at = doc.Symbol(symbol).Span
	default:
		if _, kept := s.since.Offset(s.extent().Start); !kept && at.Empty() && r.overwrites() {
			return at, symbol, s.overlap()
		}
		at = doc.WholeLines(at)
	}
	if r.overwrites() && s.wasEdited() {
		return at, symbol, s.overlap()
	}
	return at, symbol, nil
}

// wasEdited reports whether an earlier edit, other than a rename, changed any
// of the target's bytes or put new ones among them.
func (s target) wasEdited() bool {
	at := s.extent()
	for _, c := range s.since {
		overlaps := func(other rewrite.Splice) bool { return other.Start < max(at.End, at.Start+1) && at.Start < other.End }
		if !c.Mechanical && slices.ContainsFunc(c.Splices, overlaps) {
			return true
		}
		at = rewrite.History{c}.Span(at)
	}
	return false
}

func (s target) overlap() error {
	return refuse("%s overlaps an earlier edit of the batch", s.Match)
}
