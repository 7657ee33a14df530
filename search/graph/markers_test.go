package graph

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fixture"
	"code-mcp/internal/testrepo"
	"code-mcp/lexers/facts"
)

// TestMarkers checks testdata/<language>/bind. Package fixture has the notation.
func TestMarkers(t *testing.T) {
	for _, c := range fixture.AllMarked(t, "../../testdata") {
		t.Run(c.Name, func(t *testing.T) {
			project, dir := c.Read(t), testrepo.New(t, "")
			for _, f := range project.Files {
				testrepo.Write(t, dir, f.Name, string(f.Data))
			}
			w := newWitness(t, snapshot(t, dir), project.Tags, "")
			for _, f := range w.snap.Files() {
				if f.Partial {
					t.Errorf("%s is only partly scanned", f.Path)
				}
			}
			project.Check(t, w.answer)
			w.checkStrangers()
		})
	}
}

type spot struct {
	file string
	at   int
}

// A witness knows the users of every symbol of a project, and so all that each
// name in it may mean.
type witness struct {
	t        *testing.T
	snap     *index.Snapshot
	tags     map[fixture.Line]string
	declared map[spot]index.Decl
	usage    map[spot]Usage       // by the name of a declaration
	meanings map[spot][]Reference // by the name of a user
}

// newWitness looks up the symbols whose names end in suffix.
func newWitness(t *testing.T, snap *index.Snapshot, tags map[fixture.Line]string, suffix string) *witness {
	w := &witness{t, snap, tags, map[spot]index.Decl{}, map[spot]Usage{}, map[spot][]Reference{}}
	for _, f := range snap.Files() {
		stored := snap.Facts(f)
		for i, s := range stored.Symbols {
			if s.Has(facts.Reopens) || !strings.HasSuffix(s.Name, suffix) {
				continue
			}
			d := index.Decl{File: f, Facts: stored, Index: i}
			usage, err := New(snap).Users(t.Context(), d)
			if err != nil {
				t.Fatal(err)
			}
			w.declared[spot{f.Path, s.NameAt}], w.usage[spot{f.Path, s.NameAt}] = d, usage
			for _, r := range usage.Refs {
				user := spot{r.File.Path, r.At}
				w.meanings[user] = append(w.meanings[user], r)
			}
		}
	}
	return w
}

var lineNumber = regexp.MustCompile(`:\d+$`)

func (w *witness) answer(c fixture.Claim) []string {
	here := spot{c.File, c.At}
	d, isDeclaration := w.declared[here]
	newName, isRename := strings.CutPrefix(c.Question, "as ")
	switch {
	case c.Question == "":
		return w.meaning(here)
	case isDeclaration && c.Question == "unseen":
		return w.usage[here].Unseen
	case isDeclaration && c.Question == "uses":
		return w.uses(d)
	case isDeclaration && c.Question == "handed":
		name, err := New(w.snap).HandedTo(w.t.Context(), d, func(string) bool { return true })
		if err != nil {
			w.t.Fatal(err)
		}
		return []string{name}
	case isDeclaration && isRename:
		if err := New(w.snap).Conflict(d, newName); err != nil {
			return []string{lineNumber.ReplaceAllString(err.Error(), "")}
		}
		return []string{"free"}
	}
	return []string{"no such question here"}
}

// meaning asks both ways: whose user the name is, and what it uses.
func (w *witness) meaning(here spot) []string {
	var answers []string
	d, isDeclaration := w.declared[here]
	for _, r := range w.meanings[here] {
		text := w.describe(r)
		if isDeclaration && (r.Relation == facts.Overrides || r.Relation == facts.Implements) {
			text = r.Relation.String() + " " + text
		}
		answers = append(answers, text)
	}
	if isDeclaration {
		for _, twin := range New(w.snap).Twins(d) {
			answers = append(answers, "twin "+w.name(twin))
		}
	}
	for _, r := range New(w.snap).References(w.snap.File(here.file), facts.Span{Start: here.at, End: here.at + 1}) {
		agrees := func(user Reference) bool { return user.To == r.To && user.Exact == r.Exact }
		switch {
		case r.To.File != nil && !slices.ContainsFunc(w.meanings[here], agrees):
			answers = append(answers, w.describe(r)+" but is not among its users")
		case r.To.File != nil:
		case r.Unbound:
			answers = append(answers, "unbound"+r.External) // it cannot be both
		default:
			answers = append(answers, "<"+r.External+">")
		}
	}
	return answers
}

// uses returns the symbols of the tree that d refers to.
func (w *witness) uses(d index.Decl) []string {
	usage, err := New(w.snap).Uses(w.t.Context(), d)
	if err != nil {
		w.t.Fatal(err)
	}
	answers := usage.Unseen
	for _, r := range usage.Refs {
		if r.To.File != nil {
			answers = append(answers, w.describe(r))
		}
	}
	return answers
}

// checkStrangers asks about the pairs that no marker can: symbols of two names,
// or of languages that cannot name each other's, are never related, and a
// constructor overrides nothing.
func (w *witness) checkStrangers() {
	binder := New(w.snap).binder
	for _, x := range w.declared {
		if x.Symbol().Kind.IsTitle() {
			continue
		}
		namesakes := binder.Declarations(x.File, x.Symbol().ShortName())
		for _, y := range w.declared {
			_, _, overrides := binder.Overrides(x, y)
			if overrides && x.Symbol().Kind == facts.Constructor {
				w.t.Errorf("the constructor %s overrides %s", w.name(x), w.name(y))
			}
			related := overrides || binder.Same(x, y)
			if related && !slices.Contains(namesakes, y) {
				w.t.Errorf("%s is taken for %s", w.name(x), w.name(y))
			}
		}
	}
}

func (w *witness) describe(r Reference) string {
	text := w.name(r.To)
	if !r.Exact {
		text += "?"
	}
	if r.Flags&facts.Aliased != 0 {
		text += "="
	}
	return text
}

func (w *witness) name(d index.Decl) string {
	return d.Symbol().Name + w.tags[fixture.Line{File: d.File.Path, Number: d.Symbol().Line}]
}
