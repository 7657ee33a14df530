package php

import "code-mcp/lexers/convention"

var renaming = convention.Rename{
	AsProperties: true,

	Moves: convention.FileOfType, // as PSR-4 has it
	Overrides: convention.UnlessAmong(`Exception RuntimeException InvalidArgumentException LogicException Throwable Stringable
		Countable JsonSerializable ArrayAccess Iterator IteratorAggregate Traversable`),
	Wire: convention.Wire{Marks: `\b(Entity|Column|Embeddable)\b`, Siblings: true, Pins: `\bname: *['"]`, Encoders: `\b(json_encode|serialize)\(`},
	Link: convention.TagLink,
}
