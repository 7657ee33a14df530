package javascript

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var renaming = convention.Rename{
	// A type is gone when the program runs, and a module shows only its exports.
	Reflects: func(s *facts.Symbol) bool {
		isErased := s.Kind == facts.Interface || s.Kind == facts.Type
		isShown := s.Has(facts.Exported|facts.Unscoped) || s.Kind == facts.Field || s.Kind == facts.Method
		return isShown && !isErased
	},
	IsOwn:     func(name string) bool { return name[0] == '#' || convention.Underscored(name) },
	Library:   vocabulary,
	Overrides: mayOverride,
	Remaps:    "`(\\w*)\\$\\{[^}`]*(?:Capitalize<|keyof |& string|string &|\\b[A-Z]\\b)[^}`]*\\}(\\w*)`",
	Contextual: `any bigint boolean never number object string symbol undefined unknown
		abstract accessor as asserts async declare from get infer is keyof module namespace of override readonly satisfies set
		static type unique using`,
	Wire: convention.Wire{
		Marks: `@(Entity|Column|Schema|Prop|ObjectType|InputType|Field|Expose|ApiProperty)\b`, Siblings: true,
		Pins:     `\bname: *['"]`,
		Encoders: `\bJSON\.(parse|stringify)\(|\.json\(`,
	},
	Link: convention.TagLink + `|@\w+\s*\{[^}]*`,
}

func mayOverride(s convention.Declaration, base string) bool {
	base = strings.TrimPrefix(base, "globalThis.")
	if scan.Among(base, "Date Event CustomEvent Promise RegExp Uint8Array") && isUnlisted(s.ShortName()) {
		return false
	}
	return convention.UnlessAmong("Error TypeError RangeError SyntaxError Object", knownBases...)(s, base)
}

// knownBases are the built-in types that are often extended or implemented.
var knownBases = []convention.Base{
	{
		Names: "Map WeakMap ReadonlyMap Set WeakSet ReadonlySet",
		Members: `add clear delete difference entries forEach get getOrInsert getOrInsertComputed has intersection isDisjointFrom
			isSubsetOf isSupersetOf keys set size symmetricDifference union values`,
	},
	{Names: "Array ReadonlyArray", Members: objects.Members},
	{Names: "Iterable AsyncIterable PromiseLike"}, // the protocol has what they ask for
	{Names: "EventTarget", Members: "addEventListener dispatchEvent removeEventListener when"},
	{Names: "URL", Members: "hash host hostname href origin password pathname port protocol search searchParams username"},
}
