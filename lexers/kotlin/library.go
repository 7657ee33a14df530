package kotlin

import (
	"strings"

	"code-mcp/lexers/facts"
)

// propertyName returns the name by which Kotlin reads a Java getter or setter.
func propertyName(s *facts.Symbol, foreign bool) []string {
	name := s.ShortName()
	if !foreign || s.Kind != facts.Method || len(name) <= len("get") {
		return nil
	}
	if prefix, rest := name[:len("get")], name[len("get"):]; prefix == "get" && len(s.Params) == 0 || prefix == "set" && len(s.Params) == 1 {
		return []string{strings.ToLower(rest[:1]) + rest[1:]}
	}
	return nil
}
