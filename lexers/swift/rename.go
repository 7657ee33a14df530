package swift

import "code-mcp/lexers/convention"

var renaming = convention.Rename{
	Wire:     convention.Wire{Marks: `\b(Codable|Encodable|Decodable)\b|@Model\b|\benum\b.*: *String\b`, Pins: `\bcase\b.*= *"`},
	Property: `\boverride\b|\bvar [^=]*\{`,
	Link:     "``",
}
