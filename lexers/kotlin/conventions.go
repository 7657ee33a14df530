package kotlin

import (
	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Imports:   importWriter,
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "`$"},
	Modifiers: "public protected private internal inline final override",
}
