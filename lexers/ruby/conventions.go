package ruby

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Rename:    renaming,
	Files:     convention.Files{Sees: convention.AnyFile, LoadInOrder: true, NamedAfter: convention.AfterPublicType},
	Names:     convention.Names{Sigils: "@", Endings: "?!=", Marks: "@:$", PrivateByConvention: true},
	Types:     convention.Types{Unenforced: true},
	Modifiers: "public protected private",

	Entry: convention.Entry{Paths: "config.ru config/routes.rb exe/*"},

	Directives: convention.Directives{File: "frozen_string_literal: encoding: coding: -*- typed:", Next: "rubocop: :nodoc:"},
	Imports:    convention.ImportWriter{SearchPath: "$LOAD_PATH $:.unshift $:.push"},
}

func isTest(file string) bool {
	name := path.Base(file)
	return strings.HasSuffix(name, "_test.rb") || strings.HasSuffix(name, "_spec.rb") ||
		strings.Contains("/"+file, "/features/step_definitions/") || strings.Contains("/"+file, "/features/support/")
}
