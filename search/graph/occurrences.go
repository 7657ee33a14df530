package graph

import (
	"cmp"
	"context"
	"path"
	"slices"
	"sort"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// An Occurrence is one place where a name stands as a whole word. Unlike a
// [Reference] it is found in the bytes, so no gap in a grammar can hide it.
type Occurrence struct {
	File   *index.File
	Source *index.Source
	Name   string
	At     int
	Role   Role
	// Start is where the scan has the name begin: At, or the mark before it, as in $a.
	Start int
}

// Role is what a scan made of an [Occurrence].
type Role uint8

// The roles.
const (
	Declares   Role = iota // it is a symbol's name
	Refers                 // it is a use or an imported name, which the binder is shown
	Local                  // it declares a variable or a parameter, or is an import's alias
	InPath                 // it is part of an import's path or of a package clause
	Label                  // it is a key or an argument's label, and the scan says no more
	Unread                 // it is code that the scan passed over, or a directive in a comment
	InString               // it is in a string, of any language
	InText                 // it is in a file that is not bound: a template, a configuration
	InComment              // it is in a comment or a docstring of the same code
	InDocument             // it is in a document, a lock file or another language's comment
)

// Occurrences returns every place in the tree where a name stands, in the order
// of files and offsets. Only the code that shares names with language is read as
// code; other code can hold the name only in its strings.
func (g *Graph) Occurrences(ctx context.Context, name string, language *lexers.Language) ([]Occurrence, error) {
	return g.occurrencesIn(ctx, g.snap.Mentioning(name), name, language)
}

func (g *Graph) occurrencesIn(ctx context.Context, files []*index.File, name string, language *lexers.Language) ([]Occurrence, error) {
	found, failures := make([][]Occurrence, len(files)), make([]error, len(files))
	err := inParallel(ctx, files, func(i int, f *index.File) {
		var source *index.Source
		if source, failures[i] = g.snap.Source(f); failures[i] == nil {
			found[i] = occurrencesOf(f, source, name, language)
		}
	})
	if err := cmp.Or(err, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	all := slices.Concat(found...)
	for i, o := range all {
		if o.Role == Label && g.IsLooseInMacro(o) { // what it labels is up to the macro
			all[i].Role = Unread
		}
	}
	return all, nil
}

func occurrencesOf(f *index.File, source *index.Source, name string, language *lexers.Language) (found []Occurrence) {
	offsets := words.Offsets(source.Text, name)
	if len(offsets) == 0 {
		return nil
	}
	roleAt := rolesIn(f, source, name, language)
	for _, at := range offsets {
		o := Occurrence{File: f, Source: source, Name: name, At: at}
		if o.Role, o.Start = roleAt(at); o.Start >= 0 {
			found = append(found, o)
		}
	}
	return found
}

// rolesIn returns the function that tells the role of a name at an offset of one
// file, and where the scan has it start. That is -1 if it is of no interest.
func rolesIn(f *index.File, source *index.Source, name string, language *lexers.Language) func(at int) (Role, int) {
	isUnbound := source.Language == nil || source.Language.Semantics == nil || source.Language.Standing != scan.Program
	if isUnbound && !source.Language.SharesNamesWith(language) {
		role := InText
		if isDocument(f) {
			role = InDocument
		}
		return func(at int) (Role, int) { return role, at }
	}
	isOwn := source.Language.SharesNamesWith(language)
	known := scannedNames(source.Deep(), name)
	return func(at int) (Role, int) {
		role, start := roleInCode(source, known, name, at)
		switch {
		case role == InString && lexers.IsTemplate(f.Path): // its markup is scanned as one
			return InText, start
		case !isOwn && isOfMavenSite(f):
			return InDocument, start
		case isOwn || role == InString:
			return role, start
		case role == InComment:
			return InDocument, start
		}
		return role, -1
	}
}

// scannedNames returns the offsets at which a scan has found a name like this one.
// A word with two roles, as in { a }, has the one that comes first among them.
func scannedNames(deep *facts.File, name string) map[int]Role {
	known := map[int]Role{}
	for _, local := range deep.Detail.Locals {
		if strings.Contains(local.Name, name) {
			known[local.At] = Local
		}
	}
	for _, imp := range deep.Imports {
		if imp.NameAt > 0 {
			known[imp.NameAt] = Refers
		}
	}
	for _, ref := range deep.Detail.Refs {
		if strings.Contains(ref.Name, name) {
			known[ref.At] = Refers
		}
	}
	for i := range deep.Symbols {
		if s := &deep.Symbols[i]; s.Kind.IsIdentifier() {
			known[s.NameAt] = Declares
		} else { // a test's title
			known[s.NameAt] = InDocument
		}
	}
	return known
}

func roleInCode(source *index.Source, known map[int]Role, name string, at int) (Role, int) {
	text, deep := source.Text, source.Deep()
	if role, ok := known[at]; ok {
		return role, at
	}
	// The scan may have the name start at a mark, a sigil or a quote.
	for start := at - 1; start >= max(0, at-2) && strings.IndexByte("$@#~:`'\"", text[start]) >= 0; start-- {
		if role, ok := known[start]; ok {
			return role, start
		}
	}
	if comment := spanAt(deep.Detail.Comments, at); !comment.Empty() {
		if source.Language.Conventions.Rename.IsDirective(text[comment.Start:comment.End]) {
			return Unread, at
		}
		return InComment, at
	}
	for _, imp := range deep.Imports {
		switch {
		case imp.Alias != name || at+len(name) != imp.Item.End:
		case imp.Name == name: // `a as a` passes a on under whatever name it has
			return InPath, at
		case !strings.HasSuffix(imp.Path, name):
			return Local, at
		}
	}
	isImport := slices.ContainsFunc(deep.Imports, func(imp facts.Import) bool {
		return imp.Statement.Holds(at) && strings.Contains(imp.Path, name) && !isInAttribute(deep.Detail, imp, at)
	})
	literal := spanAt(deep.Detail.Strings, at)
	switch {
	case isImport:
		return InPath, at
	case !literal.Empty() && isDocstring(source, literal):
		return InComment, at
	case !literal.Empty():
		return InString, at
	case isInRemark(source, at):
		return InComment, at
	case at < deep.Detail.Preamble:
		return InPath, at
	case at > 0 && strings.IndexByte("'$", text[at-1]) >= 0 && !source.Language.Conventions.Names.IsMark(text[at-1]):
		return Local, at // a lifetime, or a macro's variable
	case isTypeParameter(deep, name, at):
		return Local, at
	case isLabel(text[:at], text[at+len(name):]):
		return Label, at
	case isParameter(source, at, len(name)):
		return Local, at
	case isContextualKeyword(source, name, at):
		return Unread, -1
	}
	return Unread, at
}

// isContextualKeyword reports whether a word that the scan passed over is the
// language's own there, as string is in a type.
func isContextualKeyword(source *index.Source, name string, at int) bool {
	isUsed := strings.HasSuffix(source.Text[:at], ".") || strings.IndexAny(source.Text[at+len(name):], "(<.") == 0
	return !isUsed && scan.Among(name, source.Language.Conventions.Rename.Contextual)
}

// isDocstring reports whether a string is a statement, where that documents.
func isDocstring(source *index.Source, literal facts.Span) bool {
	if source.Language.Conventions.StartsWithDocstring == nil {
		return false
	}
	_, isStatement := slices.BinarySearch(source.Deep().Detail.Statements, literal.Start)
	return isStatement && strings.TrimSpace(source.Text[literal.End:textfile.LineEnd(source.Text, literal.End)]) == ""
}

// isParameter reports whether a word that the scan passed over names a parameter,
// as it does in the type of a function: it is in parentheses, before a type or a comma.
func isParameter(source *index.Source, at, length int) bool {
	group, after := source.Deep().Detail.GroupAround(at), source.Text[at+length:]
	isFollowed := strings.HasPrefix(after, " ") || strings.HasPrefix(after, ",")
	return group != nil && group.Bracket == facts.Parens && isFollowed && !inAnnotation(source, at)
}

// isInAttribute reports whether an offset is in square brackets before an import, as #[cfg(…)] is.
func isInAttribute(detail *facts.Detail, imp facts.Import, at int) bool {
	for group := detail.GroupAround(at); group != nil && group.Start >= imp.Statement.Start; group = detail.Outer(group) {
		if group.Bracket == facts.Squares && group.End <= imp.Item.Start {
			return true
		}
	}
	return false
}

func isInRemark(source *index.Source, at int) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(source.Text[textfile.LineStart(source.Text, at):at], " \t"), " ")
	return first != "" && scan.Among(first, source.Language.Conventions.Rename.Remarks)
}

// isTypeParameter reports whether a word that the scan passed over declares one.
func isTypeParameter(deep *facts.File, name string, at int) bool {
	i := deep.Enclosing(at)
	return i >= 0 && at < deep.Symbols[i].HeadEnd && slices.ContainsFunc(deep.Symbols[i].TypeParams, func(p facts.Param) bool {
		return p.Name == name && !p.Borrowed
	})
}

// isLabel reports whether the text around a word makes that a key or a label.
func isLabel(before, after string) bool {
	if strings.HasSuffix(before, ".") || strings.HasSuffix(before, "case ") {
		return false
	}
	after = strings.TrimLeft(after, " \t?")
	isDoubled := strings.HasPrefix(after, "::") || strings.HasPrefix(after, "==")
	return !isDoubled && strings.IndexAny(after, ":=") == 0
}

// spanAt returns the one of some sorted spans that holds an offset, or an empty one.
func spanAt(spans []facts.Span, at int) facts.Span {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	if i < len(spans) && spans[i].Holds(at) {
		return spans[i]
	}
	return facts.Span{}
}

// isDocument reports whether no program takes the names in a file for code.
func isDocument(f *index.File) bool {
	base := path.Base(f.Path)
	if path.Ext(base) == ".txt" && lexers.IsTemplate(f.Path) {
		return false // the template of a mail
	}
	switch strings.ToLower(path.Ext(base)) {
	case ".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".lock", ".sum", ".po", ".pot", ".svg", ".map", ".log", ".patch", ".diff":
		return true
	case "":
		return base == strings.ToUpper(base) || scan.Among(strings.ToLower(base), "changelog changes history news readme") // LICENSE
	}
	isJavadoc := strings.Contains(f.Path, "/javadoc/") && path.Ext(base) == ".html" || base == "package.html"
	return f.Generated || strings.Contains(base, "-lock.") || isJavadoc || isInDocumentFolder(f)
}

func isInDocumentFolder(f *index.File) bool {
	folder, _, _ := strings.Cut(f.Path, "/")
	return scan.Among(folder, "docs doc _site website") || isOfMavenSite(f)
}

func isOfMavenSite(f *index.File) bool {
	return strings.Contains("/"+f.Path, "/src/site/") || strings.Contains("/"+f.Path, "/src/changes/")
}

// Line returns the number of the occurrence's line.
func (o Occurrence) Line() int { return textfile.LineAt(o.Source.Text, o.At) }

// IsInString reports whether the occurrence is in the text of a string that is no docstring.
func (o Occurrence) IsInString() bool {
	literal := spanAt(o.Source.Deep().Detail.Strings, o.At)
	return !literal.Empty() && !isDocstring(o.Source, literal)
}

// Literal returns the piece of a string that the occurrence is in, with its quotes.
func (o Occurrence) Literal() facts.Span { return spanAt(o.Source.Deep().Detail.Strings, o.At) }

// End returns the offset after the name.
func (o Occurrence) End() int { return o.At + len(o.Name) }

// Refs returns the uses that the scan found there. A shorthand is two.
func (o Occurrence) Refs() []facts.Ref {
	refs := o.Source.Deep().Detail.Refs
	refs = refs[sort.Search(len(refs), func(i int) bool { return refs[i].At >= o.Start }):]
	return refs[:sort.Search(len(refs), func(i int) bool { return refs[i].At > o.Start })]
}

// Symbol returns the symbol that the occurrence declares, if it does.
func (g *Graph) Symbol(o Occurrence) (index.Decl, bool) {
	stored := g.snap.Facts(o.File)
	i := slices.IndexFunc(stored.Symbols, func(s facts.Symbol) bool { return s.NameAt == o.Start })
	return index.Decl{File: o.File, Facts: stored, Index: i}, i >= 0
}

// Reference returns a reference that stands at the occurrence and is bound to nothing.
func (g *Graph) Reference(o Occurrence) Reference {
	return g.reference(o.File, o.At, o.Line(), o.Name, facts.AsValue)
}
