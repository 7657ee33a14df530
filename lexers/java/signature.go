package java

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var signatures = &convention.Signature{Effects: "new ++ -- +=", ReadsReferences: true, Doubt: DoubtFunctional}

// DoubtFunctional doubts the only abstract method of an interface, which a lambda
// implements without naming it.
func DoubtFunctional(s convention.Declaration) string {
	if s.Parent().Kind != facts.Interface || s.Body.Start > 0 {
		return ""
	}
	for _, other := range s.File.Symbols {
		isAbstract := other.Parent == s.Symbol.Parent && other.Kind == facts.Method && other.Body.Start == 0
		if isAbstract && other.NameAt != s.NameAt {
			return ""
		}
	}
	return "a lambda may implement " + s.Name
}
