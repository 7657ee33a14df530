package python

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var conventions = convention.Conventions{
	Signature: signatures,
	Move:      moving,
	Rename:    renaming,
	Files:     convention.Files{Module: convention.FolderFor("__init__"), LoadInOrder: true, Described: [][2]string{{".py", ".pyi"}}},
	Names:     convention.Names{PrivateByConvention: true},
	Types:     convention.Types{Unenforced: true},

	StartsWithDocstring: func(code string) bool { return strings.HasPrefix(strings.TrimLeft(code, "rRuU"), `"`) },

	Entry: convention.Entry{Paths: "__main__.py wsgi.py asgi.py main.py", Marker: "__main__"},

	Imports:    importWriter,
	Directives: convention.Directives{File: "-*- coding: coding= mypy: pyright: flake8: ruff:", Next: "pylint: type: noqa fmt:"},
}

func isTest(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py") || name == "conftest.py" || name == "tests.py"
}
