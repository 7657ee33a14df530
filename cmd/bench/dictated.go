package main

import (
	"regexp"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A name is dictated if the language or a library has chosen it, so that nobody
// would ask to change it. That is read from the declarations alone, and not from
// what the product says of the edit.

// universal are the methods that a runtime calls on any type.
const universal = "toString equals hashCode toJSON ToString Equals GetHashCode GetEnumerator String Error"

var saysOverride = regexp.MustCompile(`@[oO]verride\b|\boverride `)

// ownMembers are the names of the members that the sampled files declare without
// overriding anything.
type ownMembers map[string]bool

// read notes a symbol. It returns a test of it, to make once all are read.
func (own ownMembers) read(source *index.Source, symbols []facts.Symbol, i int) (isDictated func() bool) {
	s := &symbols[i]
	name, parent := s.ShortName(), &facts.Symbol{}
	if s.Parent >= 0 {
		parent = &symbols[s.Parent]
	}
	isInTraitBlock := parent.Has(facts.Reopens) && len(parent.Bases) > 0 && source.Language.Name == "rust"
	overrides := isInTraitBlock || saysOverride.MatchString(source.Text[s.Decorators:max(s.Decorators, s.NameAt)])
	if !overrides && parent.Kind.IsType() && !parent.Has(facts.Reopens) {
		own[name] = true
	}
	isUniversal := s.Kind == facts.Method && scan.Among(name, universal)
	isSpecial := s.Has(facts.Implicit) && s.Kind != facts.Constructor && special.MatchString(name)
	return func() bool { return isUniversal || isSpecial || overrides && !own[name] }
}

// special are the names of entry points, and Python's for what its syntax calls.
var special = regexp.MustCompile(`^(main|Main|init|serialVersionUID|_|__\w+__)$`)

// passOverDictated returns the first n edits that are not of a dictated name, and
// counts those that it passes over on the way.
func passOverDictated(edits []trialEdit, n int) (free []trialEdit, passed int) {
	for _, e := range edits {
		switch {
		case len(free) == n:
		case e.isDictated != nil && e.isDictated():
			passed++
		default:
			free = append(free, e)
		}
	}
	return free, passed
}
