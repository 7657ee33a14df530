package java

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var moving = &convention.Move{
	Package: convention.PackageByFolder, Clause: "package", Separator: ".",
	Frame: convention.PackageLine("package ", ";"),
	Reaches: func(s convention.Declaration, home, user convention.Site, derives bool) bool {
		isProtected := s.Symbol.Parent >= 0 && s.Says(`\bprotected\b`)
		isOpen := !isProtected || derives
		isOffered := s.Has(facts.Exported) && isOpen
		return home.Package == user.Package || isOffered
	},
	Locators:  "getResource getResourceAsStream",
	Manifests: Manifests,
}

// Manifests are the files that bound a module of Maven or Gradle.
const Manifests = "pom.xml build.gradle build.gradle.kts"
