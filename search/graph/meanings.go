package graph

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// A Target is a declaration that a name stands for.
type Target = bind.Target

// A Meaning is what one name in the source was found to stand for.
type Meaning = bind.Meaning

// Meanings returns what the binder makes of an occurrence in code: one meaning
// for each use or import that stands there.
func (g *Graph) Meanings(o Occurrence) []bind.Meaning {
	deep := g.deep(o.File)
	var meanings []bind.Meaning
	for refs, i := o.Refs(), 0; i < len(refs); i++ {
		meanings = append(meanings, g.binder.Ref(o.File, &refs[i]))
	}
	for _, imp := range deep.Imports {
		repeatsName := imp.Name == imp.Alias && imp.Item.End == o.End() && imp.Name == o.Name // a as a
		if imp.NameAt == o.Start || repeatsName {
			meanings = append(meanings, g.binder.Import(o.File, imp))
			continue
		}
		if o.Role != InPath || !imp.Statement.Holds(o.At) {
			continue
		}
		// A path may lead through a type or a module: use a::Tone::Low.
		if parts := words.Offsets(imp.Path, o.Name); len(parts) > 0 {
			earlier := len(slices.DeleteFunc(words.Offsets(o.Source.Text[imp.Statement.Start:o.At], o.Name), func(at int) bool {
				return isInAttribute(deep.Detail, imp, imp.Statement.Start+at)
			}))
			through := facts.Import{Path: imp.Path[:parts[min(earlier, len(parts)-1)]+len(o.Name)], Item: imp.Item}
			meanings = append(meanings, g.binder.Import(o.File, through))
		}
	}
	return meanings
}

// MeaningOf returns what a use would stand for in f, though the scan has none there.
func (g *Graph) MeaningOf(f *index.File, ref *facts.Ref) Meaning {
	g.deep(f)
	return g.binder.Ref(f, ref)
}

// TypesOf returns the types of the tree that an expression of f is, or has a value of.
// It returns none if it may be anything else.
func (g *Graph) TypesOf(f *index.File, x *facts.Expr) []index.Decl {
	g.deep(f)
	return g.binder.TypesOf(f, x)
}

// Imported returns what f would get by importing a path and taking these members of it in turn.
func (g *Graph) Imported(f *index.File, path string, members []string) []Target {
	targets, _ := g.binder.Imported(f, path, members)
	return targets
}

// Declarations returns every symbol of a short name that f's language can name.
func (g *Graph) Declarations(f *index.File, name string) []index.Decl {
	return g.binder.Declarations(f, name)
}

// Callee returns what is called with the parentheses that an occurrence is in.
func (g *Graph) Callee(o Occurrence) []Target {
	detail := g.deep(o.File).Detail
	group := detail.GroupAround(o.At)
	// A pattern looks like a call without being one.
	i := sort.Search(len(detail.Refs), func(i int) bool { return detail.Refs[i].At >= group.Start }) - 1
	if i < 0 || detail.Refs[i].At+len(detail.Refs[i].Name) != group.Start {
		call := slices.IndexFunc(detail.Calls, func(call facts.CallSite) bool { return call.List.Start == group.Inside.Start })
		i = slices.IndexFunc(detail.Refs, func(ref facts.Ref) bool { return call >= 0 && ref.At == detail.Calls[call].At })
	}
	if i < 0 {
		return nil
	}
	meaning := g.binder.Ref(o.File, &detail.Refs[i])
	if targets := meaning.Targets(); targets != nil {
		return targets
	}
	return meaning.Held().Targets()
}

// IsLooseInMacro reports whether an occurrence is among the arguments of a macro of
// the tree that may put any receiver before it. The signs are that it stands for
// nothing where it is, or that the macro does so with a parameter.
func (g *Graph) IsLooseInMacro(o Occurrence) bool {
	if o.Role == Label && o.Source.Language.Conventions.Rename.Qualifies == "" {
		return false
	}
	isUnbound := o.Role == Label || slices.ContainsFunc(g.Meanings(o), Meaning.IsUnbound) && !o.Source.Language.InLibrary(o.Name)
	isBare := slices.ContainsFunc(o.Refs(), func(ref facts.Ref) bool { return ref.Expr.Op == facts.Name && ref.Call == nil })
	mayBeQualified := isBare && o.Source.Language.Conventions.Rename.Qualifies != "" && !strings.HasPrefix(o.Source.Text[o.End():], "::")
	if !isUnbound && !mayBeQualified || g.followsLibraryType(o) {
		return false
	}
	detail := g.deep(o.File).Detail
	loosens := func(t Target) bool {
		return t.Symbol().Kind == facts.Macro && (isUnbound || g.qualifiesParameter(t.Decl, map[index.Decl]bool{}))
	}
	for group := detail.GroupAround(o.At); group != nil; group = detail.Outer(group) {
		i := sort.Search(len(detail.Refs), func(i int) bool { return detail.Refs[i].At >= group.Start }) - 1
		if i >= 0 && slices.ContainsFunc(g.binder.Ref(o.File, &detail.Refs[i]).Targets(), loosens) {
			return true
		}
	}
	return false
}

// followsLibraryType reports whether an occurrence ends a path such as String::new,
// and no type of the tree has the name of that one.
func (g *Graph) followsLibraryType(o Occurrence) bool {
	return slices.ContainsFunc(o.Refs(), func(ref facts.Ref) bool {
		x := ref.Expr.X
		if ref.Expr.Form != facts.Scoped || x == nil || x.Op != facts.Name || !o.Source.Language.InLibrary(x.Name) {
			return false
		}
		return !slices.ContainsFunc(g.binder.Declarations(o.File, x.Name), func(d index.Decl) bool { return d.Symbol().Kind.IsType() })
	})
}

// qualifiesParameter reports whether a macro, or one that it uses, takes a parameter
// for a member's name. asked are those that do not.
func (g *Graph) qualifiesParameter(macro index.Decl, asked map[index.Decl]bool) bool {
	if asked[macro] {
		return false
	}
	asked[macro] = true
	d, pattern := g.Declaration(macro), lexers.Named(macro.File.Language).Conventions.Rename.Qualifies
	return regexp.MustCompile(pattern).MatchString(d.Source[d.Start:d.End]) || slices.ContainsFunc(g.References(macro.File, d.Span), func(ref Reference) bool {
		return ref.To.File != nil && ref.To.Symbol().Kind == facts.Macro && g.qualifiesParameter(ref.To, asked)
	})
}

// Written returns the declarations that a path of names, such as a link in a
// comment, stands for at an offset of f. A writer of comments imports nothing, so
// if the scopes do not tell, it is whatever has a name that ends so.
func (g *Graph) Written(f *index.File, at int, names []string) []index.Decl {
	g.deep(f)
	var found []index.Decl
	add := func(meaning bind.Meaning) bool {
		for _, target := range meaning.Targets() {
			if target.Symbol().ShortName() == names[len(names)-1] {
				found = append(found, target.Decl)
			}
		}
		return len(found) > 0 || meaning.External() != ""
	}
	around, ok := g.enclosing(f, at)
	if ok && !around.Symbol().Kind.IsType() {
		around, ok = g.binder.Owner(around)
	}
	x := &facts.Expr{Name: names[0], At: at}
	for _, name := range names[1:] {
		x = &facts.Expr{Op: facts.Member, Form: facts.Scoped, Name: name, At: at, X: x}
	}
	if add(g.binder.Ref(f, &facts.Ref{Expr: x})) {
		return found
	}
	if ok && len(names) == 1 && add(g.binder.Member(around, names[0])) && len(found) > 0 {
		return found
	}
	return slices.DeleteFunc(g.binder.Declarations(f, names[len(names)-1]), func(d index.Decl) bool {
		isMember := d.Symbol().IsQualified()
		if len(names) == 1 {
			return isMember
		}
		qualifier := names[len(names)-2]
		isInPackage := !isMember && strings.Contains("/"+d.File.Path, "/"+qualifier+"/")
		return !isInPackage && !slices.Contains(qualifiersOf(d), qualifier)
	})
}
