package php

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/inflect"
	"code-mcp/lexers/scan"
)

// eloquentNames returns what a model's scope is called by, or its accessor read as.
func eloquentNames(s *facts.Symbol, _ bool) []string {
	if s.Kind != facts.Method {
		return nil
	}
	name := s.ShortName()
	if rest, ok := strings.CutPrefix(name, "scope"); ok && scan.IsCapitalised(rest) && len(s.Params) > 0 {
		return []string{inflect.Camel(rest)}
	}
	if result := scan.Named(s.Type); result != nil && result.Name == "Attribute" && len(s.Params) == 0 {
		return []string{inflect.Snake(name)}
	}
	name, isAccessor := strings.CutSuffix(name, "Attribute")
	for _, prefix := range []string{"get", "set"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && isAccessor && scan.IsCapitalised(rest) {
			return []string{inflect.Snake(rest), inflect.Camel(rest)}
		}
	}
	return nil
}

// methodsBehind returns the names of the scopes and accessors that may answer to a name.
func methodsBehind(name string) []string {
	word := inflect.Pascal(name)
	return []string{"scope" + word, "get" + word + "Attribute", "set" + word + "Attribute", inflect.Camel(name)}
}

var (
	mixinTag       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@mixin +([\w\\]+)`) })
	seeTag         = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@see +([\w\\]+)\s`) })
	facadeAccessor = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`getFacadeAccessor\(\)[^{]*\{\s*return\s+([\w\\]+)::class`)
	})
)

// forward notes the class that d passes unknown members on to: what @mixin names,
// or what a facade stands for.
func (g *grammar) forward(d *scan.Decl, comment doc) {
	var match []string
	if comment.has("@mixin") {
		match = mixinTag().FindStringSubmatch(comment.text)
	}
	extendsFacade := slices.ContainsFunc(d.Bases, func(x *facts.Expr) bool { return scan.Named(x) != nil && scan.Named(x).Name == "Facade" })
	if extendsFacade && d.Outer == nil && !d.Body.Empty() {
		if returned := facadeAccessor().FindStringSubmatch(g.Src[d.Body.Start:d.Body.End]); returned != nil {
			match = returned
		} else if match == nil {
			match = seeTag().FindStringSubmatch(comment.text)
		}
	}
	if match != nil {
		d.Type = facts.Wrap(facts.Instance, className(match[1], d.NameAt))
		d.Set(facts.Forwards, d.Type != nil)
	}
}
