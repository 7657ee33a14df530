package javascript

import (
	"regexp"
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
	Doubt:           signatureDoubt,
}

func signatureDoubt(s convention.Declaration) string {
	afterName, afterBody := s.Source[min(s.NameAt+len(s.ShortName()), s.End):], s.Source[min(max(s.Body.End, s.HeadEnd), s.End):s.End]
	isCast := regexp.MustCompile(`\)\s*(as|satisfies)\s[^()]*$|^\}\s*\)\s*(as|satisfies)\s`).MatchString(afterBody) && !strings.HasPrefix(afterName, "(")
	switch {
	case !s.Kind.IsCallable():
	case s.Kind == facts.Function && s.Has(facts.Unscoped):
		return "it is an expression, and what takes it keeps the old parameters"
	case strings.HasPrefix(afterName, ":") && !s.Has(facts.Unscoped), isCast && s.Body.Start > 0:
		return "it is declared with a type, which keeps the old parameters"
	}
	return ""
}

// withoutDefault knows that a signature without a body says a? for a = 1.
func withoutDefault(s convention.Declaration, name, head string) string {
	if !s.Has(facts.Prototype|facts.Abstract) && s.Parent().Kind != facts.Interface {
		return ""
	}
	return strings.Replace(head, name, name+"?", 1)
}
