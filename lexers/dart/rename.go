package dart

import "code-mcp/lexers/convention"

var renaming = convention.Rename{
	Reflects:  convention.Never,
	IsOwn:     convention.Underscored,
	Overrides: convention.UnlessAmong("Object Exception Error Comparable"),
	Property:  `@override\b`,
	Wire:      convention.Wire{Marks: `@(JsonSerializable|JsonEnum|freezed|Freezed|HiveType)\b`, Pins: `\bname: *['"]|@JsonValue\b`},
	Link:      convention.BracketLink,
}
