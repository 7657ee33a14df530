package search

import (
	"cmp"
	"context"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/search/grep"
)

const (
	// maxFormatFiles is how many files are read for a message's format string.
	maxFormatFiles = 24
	maxFormatLine  = 1000
	minFormatBytes = 10
)

// gaps cut a line into the pieces that a message may repeat word for word. They
// are the quotes, and whatever the languages put a value in the place of.
var gaps = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\\?["'` + "`]",
		`%(?:\(\w+\)|[-+#0-9.*$\[\]]*)(?:ll|[lz])?[a-zA-Z@%]`,  // %5.2f %(name)s %[1]v
		`%\{\w+\}|[$#]\{[^}]*\}|\{+[^{}\s"]*\}+|\{\{[^}]*\}\}`, // %{name} ${a + b} {0} {{ name }}
		`\$\w+(?:->\w+)*|\\\([^"]*?\)+`,                        // $name \(name)
		`\\[nrt]`,
	}, "|"))
})

// formatLines returns the lines whose strings best make up a message once their
// values are filled in: `user 7 not found` finds "user %d not found", and also
// "user " + id + " not found". A message of plain words must fit more closely.
func (f *finder) formatLines(ctx context.Context, message string, plain bool, limit int) ([]Hit, error) {
	formats := f.formats(ctx, message, plain)
	slices.SortStableFunc(formats, func(a, b format) int {
		return cmp.Or(cmp.Compare(f.distance(a.hit.File), f.distance(b.hit.File)), cmp.Compare(len(b.repeated), len(a.repeated)))
	})
	// A wrapped error has several formats, each for another part of it.
	var hits []Hit
	unexplained := message
	for _, found := range formats {
		isCopy := found.repeated == formats[0].repeated
		repeated, rest := repeatedIn(unexplained, found.line)
		if len(hits) < limit && (isCopy || isFormatOf(message, repeated, plain)) {
			hits, unexplained = append(hits, found.hit), rest
		}
	}
	return hits, ctx.Err()
}

// A format is a line that a message may have come from.
type format struct {
	hit      Hit
	line     string
	repeated string // its pieces that are in the message
}

// distance is 1 for a file that only quotes the program's messages, and else 0.
func (f *finder) distance(file *index.File) int {
	if file.Test && !f.Tests {
		return 1
	}
	return 0
}

func (f *finder) formats(ctx context.Context, message string, plain bool) (all []format) {
	clues := f.clues(message)
	for _, candidate := range f.richestIn(clues) {
		source, err := f.snapshot.Source(candidate)
		if err != nil || ctx.Err() != nil {
			continue
		}
		open, number := sync.OnceValue(func() *File { return f.open(candidate) }), 0
		for line := range strings.Lines(decode(source.Text, source.Text)) {
			if number++; !mayBeFormat(line, clues) {
				continue
			}
			repeated, _ := repeatedIn(message, line)
			if !isFormatOf(message, repeated, plain) {
				continue
			}
			first, _, _ := strings.Cut(repeated, " ")
			placed := open().place(grep.Line{Number: number, Text: strings.TrimRight(line, "\r\n"), Column: strings.Index(line, first)})
			if f.wantsKind(placed.Symbol) {
				all = append(all, format{f.lineHit(open(), placed), line, repeated})
			}
		}
	}
	return all
}

// mayBeFormat is a quick test that spares most lines the cutting.
func mayBeFormat(line string, clues []string) bool {
	hasGap := func(mark byte) bool { return strings.IndexByte(line, mark) >= 0 }
	if len(line) > maxFormatLine || !slices.ContainsFunc([]byte("\"'`%{$"), hasGap) {
		return false
	}
	shared := 0
	for _, clue := range clues {
		if strings.Contains(line, clue) {
			shared++
		}
	}
	return shared >= 2
}

// clues are the words of a message that some file has.
func (f *finder) clues(message string) (all []string) {
	for _, word := range words.All(message) {
		if len(word) > 1 && !slices.Contains(all, word) && len(f.snapshot.Mentioning(word)) > 0 {
			all = append(all, word)
		}
	}
	return all
}

// richestIn returns the files that have most of the clues, the rare ones above
// all. Unlike a ranking, it does not hold a file's length against it.
func (f *finder) richestIn(clues []string) []*index.File {
	scores := map[*index.File]float64{}
	for _, clue := range clues {
		files := f.snapshot.Mentioning(clue)
		for _, file := range files {
			if f.inScope(file.Path) {
				scores[file] += math.Log(1 + float64(len(f.snapshot.Files()))/float64(len(files)))
			}
		}
	}
	best := slices.SortedFunc(maps.Keys(scores), func(a, b *index.File) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(f.order(a), f.order(b)), strings.Compare(a.Path, b.Path))
	})
	return best[:min(len(best), maxFormatFiles)]
}

// repeatedIn returns the pieces of a line that stand in message, in their order,
// and the message without them.
func repeatedIn(message, line string) (repeated, rest string) {
	pieces := gaps().Split(line, -1)
	if len(pieces) == 1 {
		return "", message
	}
	unexplained, foreign := message, 0
	for _, piece := range pieces {
		piece = strings.TrimSpace(piece)
		if before, after, ok := strings.Cut(unexplained, piece); ok && strings.ContainsFunc(piece, unicode.IsLetter) {
			repeated, rest, unexplained = repeated+" "+piece, rest+before+"\n", after
		} else if isProse(piece) {
			foreign += len(piece)
		}
	}
	if foreign >= len(repeated) { // it says more that the message does not
		return "", message
	}
	return strings.TrimSpace(repeated), rest + unexplained
}

// isProse tells the words of a string from the code between strings.
func isProse(piece string) bool {
	return strings.Contains(piece, " ") && !strings.ContainsAny(piece, "()[]=+<;_")
}

func isFormatOf(message, repeated string, plain bool) bool {
	count := len(strings.Fields(repeated))
	if plain {
		return count >= minSentence && 2*len(repeated) >= len(message)
	}
	return count >= 2 && len(repeated) >= minFormatBytes
}
