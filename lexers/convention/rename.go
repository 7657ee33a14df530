package convention

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// Rename is what depends on a name without referring to it. Any part may be left out.
type Rename struct {
	// AsProperties is set if templates read getName() as name.
	AsProperties bool
	// Derived returns the other spellings that s would give rise to under a name, as
	// the field nick gives getNick. They come in the same order for any name, with
	// "" for one that this name does not have.
	Derived func(s Declaration, name string) []string
	// Follower reports whether a symbol in a test file beside s is tied to s by its
	// name alone, and returns the name that keeps it so, or "" if none does.
	Follower func(other, s *facts.Symbol, to string) (name string, isTied bool)
	// Moves returns the files and folders that take their names from s, with their
	// new paths. Those that do not exist are passed over. See [FileOfType].
	Moves func(s Declaration, to string) map[string]string
	// Doubt says what may break if s is renamed, or gives "".
	Doubt func(s Declaration, to string) string

	// Reflects reports whether a string or a template can reach s when the program
	// runs. If nil, it can reach any symbol. See [Never].
	Reflects func(s *facts.Symbol) bool
	// Inert are the annotations that wrap or register a symbol without using its
	// name, with spaces between them.
	Inert string
	// IsOwn reports whether a member's name is one that code keeps to itself, so that
	// no library's value has it in reach.
	IsOwn func(name string) bool
	// Library is what the standard library's values can be asked to do, where it is listed.
	Library *Vocabulary
	// Reflection is how text reaches a symbol, where that is listed.
	Reflection *Reflection
	// Contextual are the words that may be names, and that the grammar takes for its own
	// in other places, with spaces between them.
	Contextual string
	// Getters are the functions that take an object and the name of a member, and
	// Selves the names of a method's own object, with spaces between them.
	Getters, Selves string
	// Remaps is a regular expression for a type that makes names of members from others.
	// Its groups are what it puts before and after them.
	Remaps string
	// Qualifies is a regular expression for a macro's use of a parameter as a member's name.
	Qualifies string
	// Directives are how the comments start that a tool reads, with spaces between them.
	Directives string
	// Remarks are the preprocessor's words that begin a line of prose, with spaces between them.
	Remarks string
	// Overrides reports whether s may override a member of a base from outside the
	// tree, which is given as it is qualified, or as "" if it is unknown. If
	// nil, an exported symbol may. See [UnlessAmong].
	Overrides func(s Declaration, base string) bool
	// Property is a regular expression for the heading of a field that may override too.
	Property string
	// Wire is when a field's name is also a key outside the program.
	Wire Wire

	// ImpliedLabel is the element of an annotation that a lone argument sets.
	ImpliedLabel string
	// BindingWords are those that may stand before a variable in a pattern, and
	// stay with it when its key is spelt out.
	BindingWords string

	// Metaclass is a regular expression for the heading of a class whose instances are classes.
	Metaclass string

	// Link is a regular expression for what precedes a link to a symbol in a comment.
	Link string
	// OpensDoc is set if a symbol's comment starts with its name.
	OpensDoc bool
	// Examples returns a source in which the examples that tests run from its comments
	// are code, at the same offsets.
	Examples func(src string) string
	// Prompt is a regular expression for what starts the line of such an example,
	// where they cannot be made code in their places.
	Prompt string
	// Runner is what runs the examples that follow a Prompt.
	Runner Runner
}

// A Runner runs interactive examples as tests, in the projects that set it up.
type Runner struct {
	// Name is a word that each file which sets it up has.
	Name string
	// OfComments and OfDocuments are regular expressions for what, in such a file, has it
	// run the examples in comments, and those in documents.
	OfComments, OfDocuments string
	// Function is the head of a function whose body they can be, each line after a space.
	Function string
}

// A Vocabulary lists the members of some libraries.
type Vocabulary struct {
	// Lacks reports whether it is sure that none of them has a member of this name that
	// can be called, or else read.
	Lacks func(name string, isCalled bool) bool
	// ModuleLacks reports that of the values that an import from outside the tree can bring.
	// It is not asked where a manifest lists the dependencies.
	ModuleLacks func(path, name string) bool
	// OfTests is the module whose values a test is given without an import.
	OfTests string
}

// A Base is some of a library's types, as they are qualified, and all that a subtype
// can override in them. Both have spaces between them, and a member may be a pattern of [path.Match].
type Base struct{ Names, Members string }

// A Catalogue lists a library's types, a line each: its name, and then what a subtype can override in it.
type Catalogue string

// Members returns those of a type, and whether it is listed.
func (t Catalogue) Members(name string) ([]string, bool) {
	for line := range strings.Lines(string(t)) {
		if listed, rest, _ := strings.Cut(strings.TrimSpace(line), " "); listed == name {
			return strings.Fields(rest), true
		}
	}
	return nil, false
}

// A Declaration is a symbol with the file that it stands in.
type Declaration struct {
	*facts.Symbol
	Path, Source string
	File         *facts.File
	// Inherited is set, for [Rename.Overrides], if it overrides a member in the tree.
	Inherited bool
}

// Parent returns the declaration around this one. It is empty at the top level.
func (d Declaration) Parent() Declaration {
	if d.Symbol.Parent < 0 {
		return Declaration{Symbol: &facts.Symbol{Parent: -1}}
	}
	return Declaration{Symbol: &d.File.Symbols[d.Symbol.Parent], Path: d.Path, Source: d.Source, File: d.File}
}

// Heading is the text from its decorators to its body, or to its end.
func (d Declaration) Heading() string {
	if d.Body.Start > 0 {
		return d.Source[d.Decorators:d.Body.Start]
	}
	return d.Source[d.Decorators:d.End]
}

// Says reports whether its heading matches a regular expression. "" matches none.
func (d Declaration) Says(pattern string) bool {
	return pattern != "" && regexp.MustCompile(pattern).MatchString(d.Heading())
}

// Wire tells the fields and variants that are stored or sent under their names.
type Wire struct {
	// Marks is a regular expression for the heading of a type whose fields are.
	Marks string
	// Siblings is set if a mark in the heading of any of its fields will do too.
	Siblings bool
	// Pins is one for the heading of a field that has a key of its own, or none.
	Pins string
	// Encoders is one for a function that encodes or decodes the types that it names.
	Encoders string
}

// TextReaches reports whether a string or a template can reach s.
func (r Rename) TextReaches(s *facts.Symbol) bool { return r.Reflects == nil || r.Reflects(s) }

// Never is the [Rename.Reflects] of a language that forgets its names when it is compiled.
func Never(*facts.Symbol) bool { return false }

// Underscored is the [Rename.IsOwn] of a language that marks such names with one
// underscore, at either end.
func Underscored(name string) bool {
	return strings.HasPrefix(name, "_") != strings.HasSuffix(name, "_")
}

// IsDirective reports whether a tool reads a comment.
func (r Rename) IsDirective(comment string) bool {
	return slices.ContainsFunc(strings.Fields(r.Directives), func(start string) bool { return strings.HasPrefix(comment, start) })
}

// MayOverride reports whether s may override a member of an outside base.
func (r Rename) MayOverride(s Declaration, base string) bool {
	if r.Overrides == nil {
		return s.Has(facts.Exported)
	}
	return r.Overrides(s, base)
}

// AreInert reports whether a symbol has annotations, and none of them uses its name.
func (r Rename) AreInert(annotations []*facts.CallSite) bool {
	return len(annotations) > 0 && !slices.ContainsFunc(annotations, func(call *facts.CallSite) bool {
		return !slices.Contains(strings.Fields(r.Inert), call.Name())
	})
}

// UnlessAmong returns the [Rename.Overrides] that rules out these bases, which
// have no members to override but those that any type may have, and the known ones
// that lack the name.
func UnlessAmong(bases string, known ...Base) func(Declaration, string) bool {
	return func(s Declaration, base string) bool {
		for _, k := range known {
			if slices.Contains(strings.Fields(k.Names), base) {
				return s.Has(facts.Exported) && slices.ContainsFunc(strings.Fields(k.Members), func(member string) bool {
					matches, _ := path.Match(member, s.ShortName())
					return matches
				})
			}
		}
		return s.Has(facts.Exported) && !slices.ContainsFunc(strings.Fields(bases), func(plain string) bool {
			return base == plain || strings.HasSuffix(base, "."+plain) || strings.HasSuffix(base, "/"+plain)
		})
	}
}

// FileOfType is the [Rename.Moves] of a language that finds the type User in a
// file of that name.
func FileOfType(s Declaration, to string) map[string]string {
	if !s.Kind.IsType() || s.Symbol.Parent >= 0 || path.Base(stem(s.Path)) != s.ShortName() {
		return nil
	}
	return map[string]string{s.Path: path.Join(path.Dir(s.Path), to+path.Ext(s.Path))}
}

// What precedes a link in the comments of several languages.
const (
	BracketLink = "\\[[*`]?"                                                        // [Name]
	TagLink     = `\{@(?:link\w*|value|inheritDoc)\s+|@(?:see|throws|exception)\s+` // {@link Name}
)
