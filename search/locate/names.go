package locate

import (
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// A candidate is a symbol that a name may mean.
type candidate struct {
	source *index.Source
	facts  *facts.File
	index  int
}

func (c candidate) symbol() *facts.Symbol { return &c.facts.Symbols[c.index] }

// At returns the match for symbol i of a file.
func At(source *index.Source, i int) Match {
	symbol := &source.Facts().Symbols[i]
	return Match{Form: Symbol, Path: source.Path, Source: source, Index: i, StartLine: symbol.StartLine, EndLine: symbol.EndLine}
}

// A rule tells whether a dotted name means a symbol of a file.
type rule func(name, filePath string, file *facts.File, symbol *facts.Symbol) bool

func byWholeName(name, _ string, _ *facts.File, symbol *facts.Symbol) bool {
	return symbol.Name == name
}

func byTail(name, _ string, _ *facts.File, symbol *facts.Symbol) bool {
	return symbol.HasTail(name)
}

// byOpenOwner accepts a name that leaves out an owner whose members are visible
// beside it, as code does: Lamp.make for Lamp.Companion.make.
func byOpenOwner(name, _ string, file *facts.File, symbol *facts.Symbol) bool {
	if symbol.Parent < 0 || !file.Symbols[symbol.Parent].Has(facts.Open) {
		return false
	}
	owner := &file.Symbols[symbol.Parent]
	return hasTail(strings.TrimSuffix(owner.Name, owner.ShortName())+symbol.ShortName(), name)
}

// byModule accepts the symbol's name behind its package, its folder or its
// file, which is how code elsewhere writes it: http.Client.Do, app.Flask.
func byModule(name, filePath string, file *facts.File, symbol *facts.Symbol) bool {
	prefix, ok := strings.CutSuffix(name, "."+symbol.Name)
	if !ok {
		return false
	}
	if prefix == "crate" {
		return true
	}
	prefix = strings.TrimPrefix(prefix, "crate.")
	module := strings.ReplaceAll(strings.TrimSuffix(filePath, path.Ext(filePath)), "/", ".")
	folder := strings.ReplaceAll(path.Dir(filePath), "/", ".")
	return hasTail(file.Package, prefix) || hasTail(module, prefix) || hasTail(folder, prefix)
}

// byFileName accepts for a default export without a name the one that its
// importers give it: Button for Button.vue or Button/index.js, MyTag for my-tag.vue.
func byFileName(name, filePath string, _ *facts.File, symbol *facts.Symbol) bool {
	if symbol.Name != facts.Default {
		return false
	}
	stem, _, _ := strings.Cut(path.Base(filePath), ".")
	if stem == "index" {
		stem = path.Base(path.Dir(filePath))
	}
	return stem == name || strings.Contains(stem, "-") && strings.EqualFold(strings.ReplaceAll(stem, "-", ""), name)
}

// candidates returns the symbols of a file that the name means by the rule.
func candidates(source *index.Source, file *facts.File, name string, means rule) []candidate {
	var found []candidate
	for i := range file.Symbols {
		if means(name, source.Path, file, &file.Symbols[i]) {
			found = append(found, candidate{source, file, i})
		}
	}
	return found
}

// principal leaves out the candidates that only echo another one: a prototype
// or an impl block beside the declaration, a constructor beside its class, a
// title beside the code that it is about.
func principal(all []candidate, name string) []candidate {
	isTitle := func(c candidate) bool { return c.symbol().Kind.IsTitle() }
	if code := slices.DeleteFunc(slices.Clone(all), isTitle); len(code) > 0 {
		all = code
	}
	const echoes = facts.Prototype | facts.Reopens
	declared := map[string]bool{}
	for _, c := range all {
		if !c.symbol().Has(echoes) {
			declared[ownedName(c.symbol())] = true
		}
	}
	hasType := slices.ContainsFunc(all, func(c candidate) bool { return c.symbol().Kind.IsType() })
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		symbol := c.symbol()
		if hasType && symbol.Kind == facts.Constructor && symbol.HasTail(name+"."+name) {
			return true
		}
		isEcho := symbol.Has(echoes) && declared[ownedName(symbol)]
		if symbol.Kind == facts.Table { // if code creates it, its first alteration stands for it
			declared[ownedName(symbol)] = true
		}
		return isEcho
	})
}

// ownedName is a name with its nearest owner only. A definition may leave out
// the namespaces that its prototype stands in.
func ownedName(s *facts.Symbol) string { return s.OwnerName() + "." + s.ShortName() }

func matchesOf(found []candidate, err error) ([]Match, error) {
	var matches []Match
	for _, c := range found {
		matches = append(matches, At(c.source, c.index))
	}
	return matches, err
}
