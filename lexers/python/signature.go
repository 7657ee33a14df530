package python

import "code-mcp/lexers/convention"

var signatures = &convention.Signature{
	Label: "=", LabelsFrom: "*", PositionsUntil: "/", LabelRest: "**", DefaultsLast: true,
	PassesReceiver:  convention.OnType,
	Effects:         "await yield :=",
	Comprehension:   "for",
	Reflective:      "locals",
	OwnClass:        `\bcls|\btype\(self\)|\.__class__`,
	ReadsReferences: true,
	Inspectors:      "isinstance issubclass raises warns assertRaises assertRaisesRegex assertIsInstance cast super except is",
}
