package refactor

// Some text follows from a name without being a use of it: a link or an example in
// a comment, a function that is named after another, a label that was left out.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// judgeComment changes the name where it opens its own comment, in links and in
// the examples that tests run. Anything else is prose.
func (n *renaming) judgeComment(o graph.Occurrence) verdict {
	text, rules := o.Source.Text, o.Source.Language.Conventions.Rename
	if o.Name != n.from {
		return settled
	}
	if use, isExample := n.inExamples[place{o.File, o.At}]; isExample {
		return use.verdict
	}
	if rules.OpensDoc && slices.ContainsFunc(n.decls, func(d index.Decl) bool { return opensDoc(o, d) }) {
		return changed
	}
	names, _ := namesUpTo(o)
	before := strings.TrimSuffix(text[textfile.LineStart(text, o.At):o.At], qualifiersBefore(o))
	if isLink := rules.Link != "" && regexp.MustCompile(`(?:`+rules.Link+`)$`).MatchString(before); !isLink {
		return n.judgeSession(o)
	}
	if slices.ContainsFunc(n.graph.Written(o.File, o.At, names), func(d index.Decl) bool { return slices.Contains(n.decls, d) }) {
		return changed
	}
	return settled
}

// qualifiersBefore returns the names and separators that lead up to an occurrence in prose.
func qualifiersBefore(o graph.Occurrence) string {
	return regexp.MustCompile(`(?:[\pL\pN_]*(?:\.|::|#|\\))*$`).FindString(o.Source.Text[textfile.LineStart(o.Source.Text, o.At):o.At])
}

// namesUpTo returns an occurrence's name after its qualifiers, and whether they follow
// a value, as in f().name.
func namesUpTo(o graph.Occurrence) (names []string, isOfValue bool) {
	qualifiers := qualifiersBefore(o)
	names = strings.FieldsFunc(qualifiers, func(r rune) bool { return strings.ContainsRune(`.:#\`, r) })
	return append(names, o.Name), strings.HasPrefix(qualifiers, ".")
}

// opensDoc reports whether an occurrence is the first word of d's comment, an
// article aside.
func opensDoc(o graph.Occurrence, d index.Decl) bool {
	s := d.Symbol()
	if d.File != o.File || o.At < s.Start || o.At >= s.Decorators {
		return false
	}
	return slices.Contains([]string{"", "A", "An", "The"}, strings.Trim(o.Source.Text[s.Start:o.At], "/* \t\r\n"))
}

// followImplied plans the changes that are at no occurrence of the name.
func (n *renaming) followImplied() error {
	for _, d := range n.decls {
		if n.rules.Follower != nil {
			n.renameFollowers(d)
		}
		if owner := n.ownerOf(d); owner.File != nil && n.from == n.rules.ImpliedLabel && owner.Symbol().Kind == facts.Interface {
			if err := n.spellOutLabels(owner); err != nil {
				return err
			}
		}
	}
	return nil
}

// renameFollowers renames the symbols that tests beside d tie to it by their names.
func (n *renaming) renameFollowers(d index.Decl) {
	folder := path.Dir(d.File.Path)
	for _, file := range n.snapshot.Under(folder) {
		if !file.Test || path.Dir(file.Path) != folder {
			continue
		}
		for _, other := range n.snapshot.Facts(file).Symbols {
			name := facts.Span{Start: other.NameAt, End: other.NameAt + len(other.ShortName())}
			to, isTied := n.rules.Follower(&other, d.Symbol(), n.to)
			if s := (rewrite.Splice{Span: name, Text: to}); to != "" && !slices.Contains(n.patch[file], s) {
				n.patch[file] = append(n.patch[file], s)
			} else if isTied && to == "" {
				n.doubt(other.Name + " in " + file.Path + " is named after it")
			}
		}
	}
}

// spellOutLabels labels the lone argument of each use of an annotation.
func (n *renaming) spellOutLabels(annotation index.Decl) error {
	usage, err := n.graph.Users(n.ctx, annotation)
	for _, ref := range usage.Refs {
		source, err := n.snapshot.Source(ref.File)
		if err != nil {
			return err
		}
		if call := source.Deep().Detail.CallAt(ref.At); call != nil && len(call.Args) == 1 && call.Args[0].Label == "" {
			n.patch[ref.File] = append(n.patch[ref.File], rewrite.Insertion(call.Args[0].Start, n.to+" = "))
		}
	}
	return err
}
