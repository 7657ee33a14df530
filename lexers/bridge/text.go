package bridge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Hole stands in a text for a piece that cannot be worked out.
const Hole = "\x00"

// Text returns the string that a term is, with a [Hole] for each unknown piece.
func (w *Flow) Text(t Term) string { return w.text(t, 0) }

func (w *Flow) text(t Term, depth int) string {
	const deepest, longest = 12, 2000
	// What is written out costs nothing, so that one long search spoils only its own piece.
	if t.Shape != facts.Literal && (depth > deepest || !w.Spend()) {
		return Hole
	}
	text := Hole
	switch t.Shape {
	case facts.Literal:
		text = t.Text
	case facts.Joined:
		text = ""
		for _, part := range t.Parts {
			text += w.text(t.With(part), depth+1)
		}
	case facts.Choice:
		if !w.Callers { // a route has one pattern, but a client may ask for either URL
			w.HasChosen, text = true, w.text(t.With(t.Parts[w.Branch]), depth+1)
		}
	case facts.Path:
		// A field or a variable that merely starts with a value will have others.
		isFixed := w.Callers || isParameter(t) || scan.IsCapitalised(t.Text) || w.isConstant(t)
		if text = w.sourceText(t, depth); !isFixed && !strings.Contains(text, "/") {
			text = Hole
		}
	case facts.Result:
		text = w.resultText(t, depth)
	}
	if len(text) > longest {
		return Hole
	}
	return strings.ReplaceAll(text, Hole+Hole, Hole)
}

// sourceText returns the text that all of a term's sources agree on. One that is
// known in full stands for those that are not, as a default does for a setting.
func (w *Flow) sourceText(t Term, depth int) string {
	var texts []string
	for _, source := range w.Sources(t) {
		if source.Callback {
			return Hole
		}
		texts = append(texts, w.text(source, depth+1))
	}
	if known := slices.DeleteFunc(slices.Clone(texts), hasHole); len(known) > 0 && !isParameter(t) {
		texts = known
	}
	if texts = slices.Compact(texts); len(texts) != 1 {
		return Hole
	}
	return texts[0]
}

// isConstant reports whether a bare name is declared never to change.
func (w *Flow) isConstant(t Term) bool {
	targets := w.Targets(t.File, t.At)
	return len(targets) == 1 && targets[0].Facts().Kind == facts.Constant && t.Receiver().Shape == facts.Absent
}

func hasHole(text string) bool { return strings.Contains(text, Hole) }

func isParameter(t Term) bool {
	_, ok := t.Parameter()
	return ok
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-+#\d.]*[sdvq]|\{\w*\}`) })

// resultText knows the library functions that build a URL by their usual names.
func (w *Flow) resultText(call Term, depth int) string {
	if _, isOwn := w.held(call); isOwn {
		if text := w.sourceText(call, depth); w.Callers || strings.Contains(text, "/") {
			return text
		}
		// It builds a URL in a way that cannot be followed, most likely by putting a base first.
		if args := call.Args(); len(args) > 0 && strings.HasPrefix(w.text(args[0], depth+1), "/") {
			return Hole + w.text(args[0], depth+1)
		}
		return Hole
	}
	texts := func() (texts []string) {
		for _, arg := range call.Args() {
			texts = append(texts, w.text(arg, depth+1))
		}
		return texts
	}
	switch receiver := call.Receiver(); strings.ToLower(call.Text) {
	case "format", "sprintf", "formatted":
		args := texts()
		if receiver.Shape == facts.Literal {
			args = slices.Insert(args, 0, receiver.Text)
		}
		return fill(args)
	case "join", "joinpath", "urljoin":
		if args := texts(); len(args) > 1 {
			return strings.Join(args, "/")
		}
	case "url", "uri", "request", "encodeuri", "parse", "base_path", "nameof":
		if args := texts(); len(args) > 0 {
			return args[0]
		}
	case "replace", "replaceall":
		if args := texts(); len(args) == 2 && args[0] != "" && !hasHole(args[0]) {
			return strings.ReplaceAll(w.text(receiver, depth+1), args[0], args[1])
		}
	case "tostring", "to_string", "as_str", "into":
		return w.text(receiver, depth+1)
	}
	return Hole
}

// fill puts the other texts in the placeholders of the first.
func fill(texts []string) string {
	if len(texts) == 0 {
		return Hole
	}
	rest := texts[1:]
	return placeholder().ReplaceAllStringFunc(texts[0], func(mark string) string {
		isNamed := mark[0] == '{' && mark != "{}"
		if len(rest) == 0 || isNamed {
			return Hole
		}
		text := rest[0]
		rest = rest[1:]
		return text
	})
}

// Unfilled returns a text with a [Hole] for each placeholder that a format left in it.
func Unfilled(text string) string { return placeholder().ReplaceAllString(text, Hole) }
