package csharp

import (
	"strings"

	"code-mcp/lexers/facts"
)

// attributeName returns the short name of an attribute's class.
func attributeName(s *facts.Symbol, _ bool) []string {
	if short, ok := strings.CutSuffix(s.ShortName(), attributeSuffix); ok && s.Kind == facts.Class && short != "" {
		return []string{short}
	}
	return nil
}
