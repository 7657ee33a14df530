package csharp

import (
	"regexp"

	"code-mcp/lexers/convention"
)

var moving = &convention.Move{
	Package: convention.PackageByFolder, Clause: "namespace", Separator: ".",
	Frame: func(f convention.File, pkg string) (head, foot string) {
		if regexp.MustCompile(`(?m)^namespace [\w.]+\s*\{`).MatchString(f.Text) {
			return "namespace " + pkg + "\n{", "}\n"
		}
		return convention.PackageLine("namespace ", ";")(f, pkg)
	},
	Reaches: convention.InOwnFile, Manifests: "*.csproj",
}
