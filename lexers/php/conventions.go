package php

import (
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Files:     convention.Files{Sees: convention.AnyFile, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Marks: "$"},
	Modifiers: "public protected private final",

	Entry: convention.Entry{Paths: "public/index.php web/index.php artisan bin/console"},

	Imports:    importWriter,
	Directives: convention.Directives{Next: "@Route @ORM @Assert @test @dataProvider @depends @template @phpstan- @psalm- phpcs:"},
}

func isTest(file string) bool {
	return strings.HasSuffix(file, "Test.php") || strings.HasSuffix(file, "Cest.php")
}
