// Package search finds the symbols and files that a few words are about.
//
// Bleve holds one document for each file. A query ranks files with BM25, reads
// the best of them, and ranks the symbols inside. Lines that hold the query as it
// is written, or the format string of a message, go before that ranking. [Grep]
// ranks nothing: it gives every line that matches a pattern.
package search

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/internal/secret"
	"code-mcp/lexers/facts"
)

// A Query is what to find.
type Query struct {
	Text  string
	Files bool         // rank files rather than symbols
	Kinds []facts.Kind // only symbols of these kinds, or files that have one
	Path  string       // only files that match this glob, or lie in this folder
	Tests bool         // rank tests first
	Limit int          // the most hits to return; above 0
}

// A Result is the answer to a [Query].
type Result struct {
	Hits []Hit // best first
	// More counts the further matches that were seen, and Unread the further
	// files that have some of the query but were not read.
	More, Unread int
	// MoreLines counts the further lines that hold the query as it is written.
	MoreLines int
	// Missing are the query's words that no hit has.
	Missing []string
	// ReadAs gives, for each word that occurs nowhere, what was sought instead:
	// a name that it is half of or a typo for, or its own parts.
	ReadAs map[string]string
	// Nearest are the names most like the query. They are given only without hits.
	Nearest []string

	scope scope
}

// Open returns the file of a hit, to show more of it.
func (r *Result) Open(hit Hit) *File { return r.scope.open(hit.File) }

// A Hit is a symbol, or a file if Symbol is nil.
type Hit struct {
	File      *index.File
	Symbol    *facts.Symbol
	Signature string
	// Text is the line that matched, where the name alone does not explain the
	// hit, and TextLine is its number.
	Text     string
	TextLine int
	Why      Why // for a query of files
	// Named is set if the query is the symbol's name or the file's path. Literal
	// is set if Text holds the query, or is its format string.
	Named, Literal bool
}

// Line returns the line that matched, else the one that declares the symbol,
// else the file's first. It has no text.
func (h Hit) Line() Line {
	line := Line{Symbol: h.Symbol}
	if line.Number = max(1, h.TextLine); h.TextLine == 0 && h.Symbol != nil {
		line.Number = h.Symbol.Line
	}
	return line
}

// Why is how a file matched.
type Why struct {
	Path     []string // words of the query that are in its path
	Declares []string // its symbols that match best
	Mentions []string // the other words that it has
}

const maxLimit = 1 << 20

// A finder answers one query.
type finder struct {
	Query
	*phrase
	snapshot *index.Snapshot
	reader   *reader
	scope
	corpus   corpus
	declared bool // the query is one name, and some file declares it or is called so
	files    map[*index.File]*candidate
	readAs   map[string]string
}

// Find answers q. The snapshot must have been refreshed with [NewIndexer].
func Find(ctx context.Context, snapshot *index.Snapshot, q Query) (*Result, error) {
	parsed, err := parsePhrase(q.Text)
	if err != nil {
		return nil, err
	}
	within, err := newScope(snapshot, q.Path)
	if err != nil {
		return nil, err
	}
	q.Limit = min(q.Limit, maxLimit)
	f := &finder{
		Query: q, phrase: parsed, snapshot: snapshot, reader: openReader(snapshot), scope: within,
		corpus: measure(snapshot.Files()), files: map[*index.File]*candidate{}, readAs: map[string]string{},
	}
	defer f.reader.close()
	files, unread, err := f.examineBest(ctx, f.rankFiles())
	if err != nil {
		return nil, err
	}
	best := f.bestSymbols
	if q.Files {
		best = f.bestFiles
	}
	result, found := best(files, unread)
	result.Missing = f.missing(found)
	if len(result.Hits) > 0 {
		result.ReadAs = f.readAs
	} else {
		result.Nearest = f.nearestNames()
	}
	if err := f.withLiteralLines(ctx, result); err != nil {
		return nil, err
	}
	result.scope = within
	f.maskSecrets(result.Hits)
	return result, snapshot.Err()
}

func (f *finder) maskSecrets(hits []Hit) {
	for i := range hits {
		hit := &hits[i]
		if hit.Text+hit.Signature == "" {
			continue
		}
		if source, err := f.snapshot.Source(hit.File); err == nil && !f.hides(source.Path, source.Text) {
			continue
		}
		if hit.Signature = secret.Mask(hit.Signature); !hit.Literal { // whose line came masked
			hit.Text = secret.Mask(hit.Text)
		}
	}
}

func (q Query) wantsKind(s *facts.Symbol) bool {
	if s == nil {
		return len(q.Kinds) == 0
	}
	return len(q.Kinds) == 0 || slices.Contains(q.Kinds, s.Kind)
}
