package graph

// Where no type says what it implements, a dependency's may stand in for an interface of the tree.

import (
	"context"
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// StandIn returns a type from outside the tree that may be used as the interface, or "".
// The sign is a value with the interface's methods in code that names the interface,
// or something that holds or takes one. Of a type that cannot be read, it is a value
// on the interface's own line.
func (g *Graph) StandIn(ctx context.Context, contract index.Decl) (found string, err error) {
	carriers, err := g.carriersOf(ctx, contract)
	if err != nil {
		return "", err
	}
	files := map[*index.File]bool{}
	for _, name := range carriers {
		for _, f := range g.snap.Mentioning(name) {
			if f.Language == contract.File.Language {
				files[f] = true
			}
		}
	}
	wide := g.WithDependencies()
	err = wide.eachDeep(ctx, sortedFiles(files), func(f *index.File, deep *facts.File) {
		if deep != nil && found == "" {
			found = wide.standInAmong(f, deep, contract, carriers)
		}
	})
	return found, err
}

// carriersOf returns the name of an interface, and those of the symbols whose types or
// parameters have it, themselves or through another type.
func (g *Graph) carriersOf(ctx context.Context, contract index.Decl) ([]string, error) {
	names := []string{contract.Symbol().ShortName()}
	for types := []index.Decl{contract}; len(types) > 0; types = types[1:] {
		usage, err := g.Users(ctx, types[0])
		if err != nil {
			return nil, err
		}
		for _, ref := range usage.Refs {
			isUnwritten := ref.Relation == facts.Implements && ref.Flags&facts.Aliased != 0
			if ref.From.File == nil || isUnwritten || slices.Contains(names, ref.From.Symbol().ShortName()) {
				continue
			}
			user := ref.From.Symbol()
			if user.Kind.IsCallable() && ref.At >= user.HeadEnd {
				continue
			}
			if names = append(names, user.ShortName()); user.Kind.IsType() {
				types = append(types, ref.From)
			} else if owner, ok := g.Owner(ref.From); ok && user.Kind == facts.Field { // a literal need not name its fields
				names = append(names, owner.Symbol().ShortName())
			}
		}
	}
	return names, nil
}

func (g *Graph) standInAmong(f *index.File, deep *facts.File, contract index.Decl, carriers []string) string {
	refs := deep.Detail.Refs
	receivers, carrying, lines := map[*facts.Expr]bool{}, map[int]bool{}, map[int]bool{}
	for _, ref := range refs {
		for x := ref.Expr.X; x != nil; x = x.X {
			receivers[x] = true
		}
		if slices.Contains(carriers, ref.Name) {
			carrying[deep.Outermost(ref.At)] = true
			lines[ref.Line] = lines[ref.Line] || ref.Name == carriers[0]
		}
	}
	fits := func(t index.Decl) bool { return t.File.Installed() && g.binder.HasMethodsOf(t, contract) }
	for i, ref := range refs {
		around := deep.Outermost(ref.At)
		isDeclaration := around >= 0 && (deep.Symbols[around].Kind.IsType() || deep.Symbols[around].Kind.IsCallable() && ref.At < deep.Symbols[around].HeadEnd)
		if !carrying[around] || receivers[ref.Expr] || isDeclaration {
			continue
		}
		meaning := g.binder.Ref(f, &refs[i])
		if at := slices.IndexFunc(meaning.Types(), fits); at >= 0 {
			t := meaning.Types()[at]
			return t.File.Package + "." + t.Symbol().Name
		}
		if unread := meaning.External(); unread != "" && lines[ref.Line] {
			return unread
		}
	}
	return ""
}
