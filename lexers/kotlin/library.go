package kotlin

import (
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
)

// propertyName returns the name by which Kotlin reads a Java getter or setter.
func propertyName(s *facts.Symbol, foreign bool) []string {
	if !foreign {
		return nil
	}
	return java.PropertyName(s)
}
