package csharp

import (
	"regexp"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	Derived:   derivedNames,
	Remarks:   "#region #endregion #pragma #warning #error",
	Overrides: mayOverride,
	Property:  `\{|=>|\bevent\b`,
	Inert:     "Obsolete MethodImpl Conditional Pure SuppressMessage EditorBrowsable DebuggerStepThrough Flags AttributeUsage SetUp TearDown",
	Wire: convention.Wire{
		Marks: `\[.*\b(Serializable|DataContract|DataMember|SerializeField|Table|Column|Key|Json\w+|Xml\w+)\b`, Siblings: true,
		Pins:     `\b(JsonPropertyName|JsonProperty|Column|XmlElement|XmlAttribute)\("|\bName *= *"|\b(JsonIgnore|NonSerialized|NotMapped)\b`,
		Encoders: `\b(JsonSerializer|JsonConvert|JsonUtility|XmlSerializer|DbSet|\w+Json(Async)?)[.<(]`,
	},
	Link: `cref="(?:\w:)?`,
}

// derivedNames knows that [Audit] is AuditAttribute.
func derivedNames(s convention.Declaration, name string) []string {
	if s.Kind != facts.Class || !strings.HasSuffix(s.ShortName(), attributeSuffix) {
		return nil
	}
	return []string{strings.TrimSuffix(name, attributeSuffix)}
}

// mayOverride knows that only an interface's member is implemented without a word.
func mayOverride(s convention.Declaration, base string) bool {
	isInterface := base == "" || regexp.MustCompile(`(^|\.)I[A-Z]\w*$`).MatchString(base)
	if s.Says(`\boverride\b`) && !s.Inherited {
		return true
	}
	members, isListed := libraryType(base)
	return isInterface && s.Has(facts.Exported) && (!isListed || slices.Contains(members, s.ShortName()))
}
