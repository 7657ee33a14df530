package javascript

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var signatures = &convention.Signature{
	Omitted: "undefined", UnusedIsError: true, WithoutDefault: withoutDefault,
	Effects:         "await yield new delete ++ -- +=",
	Reflective:      "arguments",
	OwnClass:        `\bnew \(?this(\.constructor\b.*)?`,
	ReadsReferences: true,
	Examiners:       "name toBe toEqual toStrictEqual strictEqual",
	Inspectors:      "any instanceof instanceOf toBeInstanceOf toThrow toThrowError throws",
	Doubt: func(s convention.Declaration) string {
		if strings.HasPrefix(s.Source[min(s.NameAt+len(s.ShortName()), s.End):], ":") && !s.Has(facts.Unscoped) && s.Kind.IsCallable() {
			return "it is declared with a type, which keeps the old parameters"
		}
		return ""
	},
}

// withoutDefault knows that a signature without a body says a? for a = 1.
func withoutDefault(s convention.Declaration, name, head string) string {
	if !s.Has(facts.Prototype|facts.Abstract) && s.Parent().Kind != facts.Interface {
		return ""
	}
	return strings.Replace(head, name, name+"?", 1)
}
