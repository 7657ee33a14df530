package php

import (
	"regexp"
	"strings"

	"code-mcp/lexers/convention"
)

var moving = &convention.Move{
	Package: convention.PackageByFolder, Clause: "namespace", Separator: `\`, Root: `\`,
	Frame: func(f convention.File, pkg string) (head, foot string) {
		if head = "<?php\n"; regexp.MustCompile(`declare\(strict_types *= *1\)`).MatchString(f.Text) {
			head += "\ndeclare(strict_types=1);\n"
		}
		line, _ := convention.PackageLine("\nnamespace ", ";")(f, strings.ReplaceAll(pkg, ".", `\`))
		return head + line, ""
	},
	Retarget: func(r convention.Retargeting) (string, bool) { return convention.RelativePath(r.Importer, r.To), true },
	Locators: "__DIR__", Namers: "__FILE__ __NAMESPACE__", Manifests: "composer.json",
	// An autoloader finds a class by the name of its file, and nothing else.
	Doubt: func(from, to convention.File) string {
		if from.Package == "" && to.Package != "" {
			return "the library's classes need an import inside a namespace"
		}
		for _, s := range to.Symbols {
			if s.Parent < 0 && from.Text != to.Text && !strings.HasSuffix("/"+to.Path, "/"+s.Name+".php") {
				return "no autoloader finds " + s.Name + " in " + to.Path + ", so something must require that file"
			}
		}
		return ""
	},
}
