package javascript

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	// A type is gone when the program runs, and a module shows only its exports.
	Reflects: func(s *facts.Symbol) bool {
		isErased := s.Kind == facts.Interface || s.Kind == facts.Type
		isShown := s.Has(facts.Exported|facts.Unscoped) || s.Kind == facts.Field || s.Kind == facts.Method
		return isShown && !isErased
	},
	IsOwn:     func(name string) bool { return name[0] == '#' || convention.Underscored(name) },
	Overrides: convention.UnlessAmong("Error TypeError RangeError Object"),
	Wire: convention.Wire{
		Marks: `@(Entity|Column|Schema|Prop|ObjectType|InputType|Field|Expose|ApiProperty)\b`, Siblings: true,
		Pins:     `\bname: *['"]`,
		Encoders: `\bJSON\.(parse|stringify)\(|\.json\(`,
	},
	Link: convention.TagLink + `|@\w+\s*\{[^}]*`,
}
