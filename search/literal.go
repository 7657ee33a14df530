package search

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"code-mcp/index/words"
	"code-mcp/search/grep"
)

const (
	// minSentence is how many plain words are unlikely to stand together by chance.
	minSentence = 3
	// fewHits is how many hits of the less likely sort follow or precede the others.
	fewHits = 3
)

// withLiteralLines puts the lines that hold the query as it is written before
// the ranked hits, and after only what has the query for its name.
func (f *finder) withLiteralLines(ctx context.Context, result *Result) error {
	text, quoted := unquote(strings.TrimSpace(f.Text))
	isSentence := len(strings.Fields(text)) >= minSentence
	// Plain words are more often a topic than a quotation.
	isTopic := !quoted && !strings.ContainsFunc(text, isMark)
	mayBeLiteral := !isTopic || isSentence
	wantsFilesOnTopic := f.Files && isSentence && !quoted
	if !mayBeLiteral || wantsFilesOnTopic {
		return nil
	}
	named := result.Hits
	if end := slices.IndexFunc(named, func(h Hit) bool { return !h.Named }); end >= 0 {
		named = named[:end]
	}
	ranked := result.Hits[len(named):]
	room := f.Limit - len(named)
	if isTopic || len(named) > 0 {
		room = min(room, fewHits)
	}
	lines, total, err := f.literalLines(ctx, text, room)
	// A test or a document may quote a message in full.
	isInCode := slices.ContainsFunc(lines, func(h Hit) bool { return h.File.Language != "" && !h.File.Test })
	if err == nil && isSentence && !isInCode && !f.Files {
		var formats []Hit
		formats, err = f.formatLines(ctx, text, isTopic, min(room, fewHits))
		formats = slices.DeleteFunc(formats, func(h Hit) bool { return slices.ContainsFunc(lines, h.sameLine) })
		lines, total = slices.Concat(formats, lines)[:min(room, len(formats)+len(lines))], total+len(formats)
	}
	if err != nil || total == 0 {
		return err
	}
	result.Missing, result.ReadAs, result.Nearest, result.MoreLines = nil, nil, nil, total-len(lines)
	lines = slices.DeleteFunc(lines, func(line Hit) bool { return slices.ContainsFunc(named, line.samePlace) })
	ranked = slices.DeleteFunc(slices.Clone(ranked), func(h Hit) bool { return slices.ContainsFunc(lines, h.samePlace) })
	room = f.Limit - len(named) - len(lines)
	if !isTopic {
		room = min(room, fewHits)
	}
	kept := ranked[:min(room, len(ranked))]
	result.Hits, result.More = slices.Concat(named, lines, kept), result.More+len(ranked)-len(kept)
	return nil
}

func (h Hit) samePlace(other Hit) bool {
	if h.Symbol == nil || other.Symbol == nil {
		return h.File == other.File && h.Symbol == other.Symbol
	}
	return h.File == other.File && h.Symbol.NameAt == other.Symbol.NameAt && h.Symbol.Name == other.Symbol.Name
}

func (h Hit) sameLine(other Hit) bool { return h.File == other.File && h.TextLine == other.TextLine }

// isMark reports whether r is punctuation that no name has.
func isMark(r rune) bool { return r != '_' && unicode.In(r, unicode.Punct, unicode.Symbol) }

func unquote(text string) (inner string, quoted bool) {
	for _, quote := range []string{`"`, `'`, "`"} {
		if parts := strings.Split(text, quote); len(parts) == 3 && parts[1] != "" && parts[0]+parts[2] == "" {
			return parts[1], true
		}
	}
	return text, false
}

// literalLines returns the first lines that hold text, or the first line of
// each file for a query of files, and how many there are. Text that is nowhere
// and looks like a pattern is tried as one.
func (f *finder) literalLines(ctx context.Context, text string, limit int) (hits []Hit, total int, err error) {
	readings := []string{standingAlone(text)}
	if slices.ContainsFunc([]string{"|", `\`, ".*", ".+"}, func(mark string) bool { return strings.Contains(text, mark) }) {
		readings = append(readings, text)
	}
	for _, reading := range readings {
		pattern, err := grep.Compile(reading)
		if err != nil || pattern.MatchesEveryLine() {
			continue // it was not meant as a pattern
		}
		matches, err := f.grep(ctx, pattern, f.Query)
		if err != nil {
			return nil, 0, err
		}
		if matches.Total > 0 {
			hits, total = f.firstLines(ctx, matches, limit)
			break
		}
	}
	return hits, total, nil
}

// standingAlone returns the pattern for text where it is not part of longer words.
func standingAlone(text string) string {
	edge := func(c byte) string {
		if c <= unicode.MaxASCII && words.IsWordByte(c) {
			return `\b`
		}
		return ""
	}
	return edge(text[0]) + regexp.QuoteMeta(text) + edge(text[len(text)-1])
}

func (f *finder) firstLines(ctx context.Context, matches *Matches, limit int) (hits []Hit, total int) {
	for _, count := range matches.Files {
		if count.File.Skipped != "" {
			continue // a ranking has only what is indexed
		}
		if f.Files {
			count.Lines = 1
		}
		if total += count.Lines; len(hits) == limit {
			continue
		}
		file, lines := matches.Read(ctx, count.File, min(count.Lines, limit-len(hits)))
		for _, line := range lines {
			hits = append(hits, f.lineHit(file, line))
		}
	}
	return hits, total
}

func (f *finder) lineHit(file *File, line Line) Hit {
	hit := Hit{File: file.File, Text: line.Excerpt(signatureWidth), TextLine: line.Number, Literal: true}
	if line.Symbol != nil && !f.Files {
		hit.Symbol, hit.Signature = line.Symbol, signature(file.Source.Text, line.Symbol)
	}
	return hit
}
