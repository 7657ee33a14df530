package refactor

// The binder reads only code. To learn what the names in examples stand for, they are
// staged: the tree is bound again with texts in which they are code.

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A stage is the tree with some examples made code.
type stage struct {
	graph *graph.Graph
	// places says where each occurrence in them is there.
	places map[place]place
}

// stage makes code of the examples that the occurrences are in. Those of a document
// go into the file host, since a document has no scope of its own.
func (e *examples) stage(occurrences []graph.Occurrence, host *index.File) (*stage, error) {
	texts, places := map[*index.File]string{}, map[place]place{}
	var last transcript
	var lastAt place
	for _, o := range occurrences {
		at := place{o.File, o.At}
		if e.rules.Examples != nil && o.Role == graph.InComment {
			if places[at] = at; texts[o.File] == "" {
				texts[o.File] = e.rules.Examples(o.Source.Text)
			}
			continue
		}
		if !e.isCode(o) {
			continue
		}
		file := o.File
		if o.Role == graph.InDocument {
			file = host
		}
		if texts[file] == "" {
			source, err := e.snapshot.Source(file)
			if err != nil {
				return nil, err
			}
			texts[file] = source.Text
		}
		if span := sessionAround(o.Source, o.At); lastAt != (place{o.File, span.Start}) {
			last, lastAt = e.transcribe(o.Source.Text, span, len(texts[file])), place{o.File, span.Start}
			texts[file] += last.code
		}
		places[at] = place{file, last.inCode(o.At)}
	}
	if len(texts) == 0 {
		return nil, nil //nolint:nilnil // there is nothing to stage
	}
	return &stage{graph.New(e.snapshot.Rewritten(texts, []string{occurrences[0].Name})), places}, nil
}

// sessionAround returns the text whose examples share their variables with the one at
// an offset: a docstring without its last quotes, or else the whole file.
func sessionAround(source *index.Source, at int) facts.Span {
	literals := source.Deep().Detail.Strings
	if i := slices.IndexFunc(literals, func(s facts.Span) bool { return s.Holds(at) }); i >= 0 && source.Language.Conventions.Rename.Prompt != "" {
		return facts.Span{Start: literals[i].Start, End: max(at, literals[i].End-len(`"""`))}
	}
	return facts.Span{End: len(source.Text)}
}

// A transcript is the input of some interactive examples as the body of a function.
type transcript struct {
	code string
	// lines has where each line starts after its prompt, in the text and in the code.
	lines []struct{ text, code int }
}

// transcribe reads the examples in a span of a text, for code that will start at an offset.
func (e *examples) transcribe(text string, span facts.Span, offset int) (t transcript) {
	var code strings.Builder
	code.WriteString("\n\n" + e.rules.Runner.Function + "\n")
	at := span.Start
	for line := range strings.Lines(text[span.Start:span.End]) {
		if prompt := e.prompt.FindString(line); prompt != "" {
			t.lines = append(t.lines, struct{ text, code int }{at + len(prompt), offset + code.Len() + 1})
			code.WriteString(" " + strings.TrimSuffix(line[len(prompt):], "\n") + "\n")
		}
		at += len(line)
	}
	t.code = code.String()
	return t
}

func (t transcript) inCode(at int) int {
	line := t.lines[max(0, sort.Search(len(t.lines), func(i int) bool { return t.lines[i].text > at })-1)]
	return line.code + at - line.text
}

func (t transcript) inText(s facts.Span) facts.Span {
	back := func(at int) int {
		line := t.lines[max(0, sort.Search(len(t.lines), func(i int) bool { return t.lines[i].code > at })-1)]
		return line.text + at - line.code
	}
	return facts.Span{Start: back(s.Start), End: back(s.End)}
}

// continuation is the start of a line that carries on an example, with its prompt.
var continuation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n[ \t]*\S+ ?`) })

// carryBack turns the rewrite of a list in the code into that of the text.
func (t transcript) carryBack(r listRewrite) listRewrite {
	whole := t.inText(r.Span)
	return listRewrite{whole, func(text func(facts.Span) string) string {
		written := r.write(func(s facts.Span) string { return continuation().ReplaceAllString(text(t.inText(s)), "\n ") })
		if prompt := continuation().FindString(text(whole)); prompt != "" {
			return strings.ReplaceAll(written, "\n ", strings.TrimRight(prompt, " ")+" ")
		}
		return written
	}}
}
