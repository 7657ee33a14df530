package php

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var importWriter = convention.ImportWriter{Spell: spellImport}

func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	isType := w.Symbol.Kind.IsType()
	// Functions and constants fall back to the global namespace, and types do not.
	fallsBack := w.Namespace() == "" && !isType
	if w.Namespace() == w.Importer.Package || fallsBack {
		return convention.Spelling{}, true
	}
	keywords := "use "
	switch {
	case w.Symbol.Kind == facts.Function:
		keywords = "use function "
	case w.Symbol.Kind == facts.Constant:
		keywords = "use const "
	case !isType:
		return convention.Spelling{}, false
	}
	name := strings.TrimPrefix(w.Namespace()+"."+w.Symbol.ShortName(), ".")
	return convention.Spelling{Statement: keywords + strings.ReplaceAll(name, ".", `\`) + ";"}, true
}
