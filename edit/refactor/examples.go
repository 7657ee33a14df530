package refactor

// Comments and documents hold examples that tests run. One that is interactive has
// its input after a prompt, and below that the output that the test expects.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/search/graph"
)

// examples reads those that are written in one language.
type examples struct {
	snapshot *index.Snapshot
	language *lexers.Language
	rules    convention.Rename
	// prompt is nil where they are not interactive.
	prompt *regexp.Regexp
	// hasRunner is by the pattern that was looked for, and sessions by the text.
	hasRunner map[string]bool
	sessions  map[string]*rewrite.Document
}

func examplesIn(snapshot *index.Snapshot, language *lexers.Language) *examples {
	e := &examples{snapshot: snapshot, language: language, rules: language.Conventions.Rename}
	if e.rules.Prompt != "" {
		e.prompt = regexp.MustCompile(`^[ \t]*(?:` + e.rules.Prompt + `)`)
		e.hasRunner, e.sessions = map[string]bool{}, map[string]*rewrite.Document{}
	}
	return e
}

// isCode reports whether an occurrence is in the code of an example. A document is
// prose unless the project runs it.
func (e *examples) isCode(o graph.Occurrence) bool {
	switch {
	case o.Role == graph.InDocument:
		return e.followsPrompt(o) && e.isRun(o)
	case o.Role != graph.InComment:
		return false
	case e.rules.Examples != nil:
		return !rewrite.HoldsAny(index.NewSource(o.File.Path, e.rules.Examples(o.Source.Text)).Deep().Detail.Comments, o.At)
	}
	return e.followsPrompt(o)
}

func (e *examples) followsPrompt(o graph.Occurrence) bool {
	return e.prompt != nil && e.prompt.MatchString(o.Source.Text[textfile.LineStart(o.Source.Text, o.At):o.At])
}

// isOutput reports whether an occurrence is in what a test expects an example to print.
func (e *examples) isOutput(o graph.Occurrence) bool {
	if e.prompt == nil || e.followsPrompt(o) || !e.isRun(o) {
		return false
	}
	text := o.Source.Text
	for end := textfile.LineStart(text, o.At); end > 0; {
		start := textfile.LineStart(text, end-1)
		if line := text[start:end]; rewrite.IsBlank(line) || e.prompt.MatchString(line) {
			return !rewrite.IsBlank(line)
		}
		end = start
	}
	return false
}

// isRun reports whether the project runs the examples of the comment or the document
// that an occurrence is in.
func (e *examples) isRun(o graph.Occurrence) bool {
	if o.Role == graph.InComment {
		return e.isSetUp(e.rules.Runner.OfComments)
	}
	return strings.HasPrefix(path.Base(o.File.Path), "test") || e.isSetUp(e.rules.Runner.OfDocuments)
}

// isSetUp reports whether a file that names the runner matches a pattern.
func (e *examples) isSetUp(pattern string) bool {
	if _, isKnown := e.hasRunner[pattern]; !isKnown && e.prompt != nil {
		setUp := regexp.MustCompile(pattern)
		e.hasRunner[pattern] = slices.ContainsFunc(e.snapshot.Mentioning(e.rules.Runner.Name), func(f *index.File) bool {
			source, err := e.snapshot.Source(f)
			return err != nil || setUp.MatchString(source.Text)
		})
	}
	return e.hasRunner[pattern]
}

// session returns the input of a text's interactive examples as a program, at the same
// offsets. A prompt becomes a blank line, so what follows it starts one.
func (e *examples) session(text string) *rewrite.Document {
	if e.sessions[text] == nil {
		var code strings.Builder
		for line := range strings.Lines(text) {
			skipped := len(line)
			if prompt := e.prompt.FindString(line); prompt != "" {
				skipped = len(prompt)
			}
			code.WriteString(strings.Repeat(" ", skipped-1) + "\n" + line[skipped:])
		}
		e.sessions[text] = rewrite.NewDocument(index.NewSource("session"+e.language.Extensions[0], code.String()))
	}
	return e.sessions[text]
}
