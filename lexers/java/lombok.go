package java

import (
	"regexp"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Spring has a @Value for fields, which writes nothing.
var (
	encapsulatesField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@(lombok\.)?(Getter|Setter|With)\b`) })
	encapsulatesAll   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@(lombok\.)?(Getter|Setter|With|Data|Value)\b`) })
)

// markLombok marks the fields that Lombok writes accessors for.
func (g *grammar) markLombok() {
	if !strings.Contains(g.Src, "lombok") {
		return
	}
	head := func(d *scan.Decl) string { return g.Src[d.Decorators:max(d.Decorators, d.NameAt)] }
	whole := map[*scan.Decl]bool{}
	for _, d := range g.Declared() {
		switch {
		case d.Kind.IsType():
			whole[d] = encapsulatesAll().MatchString(head(d))
		case d.Kind == facts.Field:
			byClass := whole[d.Outer] && !d.Has(facts.Static)
			if byClass || encapsulatesField().MatchString(head(d)) {
				d.Flags = d.Flags&^facts.FileLocal | facts.Encapsulated
			}
		}
	}
}

// spellings adds Lombok's accessors to those that another language's properties have.
func spellings(s *facts.Symbol, foreign bool) []string {
	if !s.Has(facts.Encapsulated) {
		return accessorNames(s, foreign)
	}
	names := Accessors(s.ShortName())
	// The boolean isOpen gives isOpen() and setOpen().
	if rest, ok := strings.CutPrefix(s.ShortName(), "is"); ok && scan.IsCapitalised(rest) {
		names = append(names, Accessors(rest)...)
	}
	return names
}

// fieldsBehind returns the names of the fields that an accessor may be for.
func fieldsBehind(accessor string) []string {
	for _, prefix := range []string{"get", "set", "is", "with"} {
		if rest, ok := strings.CutPrefix(accessor, prefix); ok && scan.IsCapitalised(rest) {
			return []string{strings.ToLower(rest[:1]) + rest[1:], rest, "is" + rest}
		}
	}
	return nil
}
