package kotlin

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/java"
)

var moving = &convention.Move{
	Package: convention.PackageByFolder, Clause: "package", Separator: ".",
	Frame: convention.PackageLine("package ", ""), Reaches: convention.InOwnFile, Manifests: java.Manifests,
}
