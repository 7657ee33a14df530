package edit

import (
	"path"
	"slices"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/search/locate"
)

// A site is a target, found in a draft.
type site struct {
	*draft
	// Match is of the page that the caller meant: the original, unless only the
	// batch's earlier edits made the target.
	locate.Match
	seen *page
	// since leads from that page to the current one.
	since trail
}

// locate finds a request's target and checks its hash.
func (b *batch) locate(r request) (site, error) {
	d, selector, err := b.fileOf(r)
	if err != nil {
		return site{}, err
	}
	at := site{draft: d, seen: d.original, since: d.trail}
	matches, err := locate.In(at.seen.Source, selector)
	if len(d.trail) > 0 && (d.info == nil || fault.Code(err) == fault.NotFound) {
		at.seen, at.since = d.current(), nil
		matches, err = locate.In(at.seen.Source, selector)
	}
	if err != nil {
		return site{}, err
	}
	if at.Match, err = locate.One(r.target, matches); err != nil {
		return site{}, err
	}
	if at.Clipped {
		return site{}, refuse("%s runs past the end of the file, which has %d lines", r.target, at.EndLine)
	}
	if r.expect != "" && textfile.Hash(at.seen.bytes(at.bytes())) != r.expect {
		return site{}, refuse("%s has changed since it was read: its hash is not %.20s", at.Match, r.expect)
	}
	return at, nil
}

// fileOf returns the file of a request's target and what names the target in it.
func (b *batch) fileOf(r request) (*draft, string, error) {
	if d, selector := b.newFileOf(r.target); d != nil {
		return d, selector, nil
	}
	resolver := locate.Resolver{Repo: b.Repo, Snapshot: b.index, Writing: true}
	place, err := resolver.Locate(r.target)
	if err != nil {
		return nil, "", err
	}
	isPath := place.Selector != "" || strings.ContainsAny(r.target, `./\`) || r.op == Append || r.op == Import
	if place.Path != "" && !place.IsFolder && isPath {
		d, err := b.open(place.Path, false)
		return d, place.Selector, err
	}
	if r.op == Append && place.Path == "" && looksLikeFile(r.target) {
		return b.create(r.target)
	}
	matches, err := resolver.Resolve(r.target)
	if fault.Code(err) == fault.NotFound {
		return b.draftDeclaring(r, err)
	}
	if err != nil {
		return nil, "", err
	}
	match, err := locate.One(r.target, matches)
	if err != nil {
		return nil, "", err
	}
	if match.Form == locate.Folder {
		return nil, "", badArgument("%s is a folder", match.Path)
	}
	d, err := b.open(match.Path, false)
	if match.Form == locate.Symbol {
		return d, locate.Name(match.Source.Facts(), match.Index), err
	}
	return d, "", err
}

// newFileOf splits a target in a file that the batch has created.
func (b *batch) newFileOf(text string) (*draft, string) {
	for _, d := range b.drafts {
		for end := len(text); d.info == nil && end > 0; end = strings.LastIndexByte(text[:end], ':') {
			if rel, err := b.Repo.Rel(text[:end]); err == nil && rel == d.original.Path {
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

func (b *batch) create(written string) (*draft, string, error) {
	rel, err := b.Repo.Rel(written)
	if err != nil {
		return nil, "", err
	}
	d, err := b.open(rel, true)
	return d, "", err
}

// draftDeclaring looks for a name that is not on disk in what the batch has
// written. If it is not there either, the error is notFound.
func (b *batch) draftDeclaring(r request, notFound error) (*draft, string, error) {
	var holder *draft
	var matches []locate.Match
	for _, d := range b.drafts {
		if found, err := locate.In(d.current().Source, r.target); err == nil && found[0].Form == locate.Symbol {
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

// bytes returns the target's span in the page that the caller saw.
func (s site) bytes() span {
	switch s.Form {
	case locate.Symbol:
		return s.Symbol().Span
	case locate.Lines:
		lines := textfile.NewLines(s.seen.Text)
		return span{Start: lines.Start(s.StartLine), End: lines.End(s.EndLine)}
	}
	return span{Start: s.seen.lineStart(0), End: len(s.seen.Text)}
}

// extent is bytes, except that path:N stands for all of an import that starts there.
func (s site) extent() span {
	at := s.bytes()
	if statement, ok := s.seen.importStartingOn(at); ok && s.Pointed {
		return s.seen.wholeLines(statement)
	}
	return at
}

// now returns the target in the current page: its span, and its index if it is
// a symbol, or else -1.
func (s site) now(r request) (span, int, error) {
	p := s.current()
	at, symbol := s.since.span(s.extent()), -1
	switch s.Form {
	case locate.File:
		return span{Start: p.lineStart(0), End: len(p.Text)}, -1, nil
	case locate.Symbol:
		if symbol = s.since.symbol(s.Index); symbol < 0 {
			return at, symbol, refuse("an earlier edit of the batch removes %s", s.Match)
		}
		at = p.symbol(symbol).Span
	default:
		if _, kept := s.since.byteAt(s.extent().Start); !kept && at.Empty() && r.overwrites() {
			return at, symbol, s.overlap()
		}
		at = p.wholeLines(at)
	}
	if r.overwrites() && s.wasEdited() {
		return at, symbol, s.overlap()
	}
	return at, symbol, nil
}

// wasEdited reports whether an earlier edit, other than a rename, changed any
// of the target's bytes or put new ones among them.
func (s site) wasEdited() bool {
	at := s.extent()
	for _, c := range s.since {
		overlaps := func(other splice) bool { return other.Start < max(at.End, at.Start+1) && at.Start < other.End }
		if !c.renames && slices.ContainsFunc(c.splices, overlaps) {
			return true
		}
		at = trail{c}.span(at)
	}
	return false
}

func (s site) overlap() error {
	return refuse("%s overlaps an earlier edit of the batch", s.Match)
}
