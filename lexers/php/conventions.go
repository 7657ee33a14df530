package php

import (
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Entry:     convention.Entry{Paths: "public/index.php web/index.php artisan bin/console"},
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "$"},
	Modifiers: "public protected private final",
}

func isTest(file string) bool {
	return strings.HasSuffix(file, "Test.php") || strings.HasSuffix(file, "Cest.php")
}
