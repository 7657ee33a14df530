package python

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
)

var moving = &convention.Move{
	Frame: func(f convention.File, _ string) (head, foot string) {
		for _, imp := range f.Imports {
			if imp.Path == "__future__" && imp.Name != "" { // and not the module itself
				head += "from __future__ import " + imp.Name + "\n"
			}
		}
		return head, ""
	},
	// A new folder in a package is a package too.
	Parent: func(file string, read func(string) (string, bool)) (parent, statement string) {
		if _, inPackage := read(path.Join(path.Dir(path.Dir(file)), "__init__.py")); inPackage {
			return path.Join(path.Dir(file), "__init__.py"), ""
		}
		return "", ""
	},
	Retarget: retarget,
	ForTypes: func(statement string) (needs, guarded string) {
		return "from typing import TYPE_CHECKING", "if TYPE_CHECKING:\n    " + statement
	},
	Remnant:      `(?m)(\r?\n)*^if (\w+\.)?TYPE_CHECKING:\s+pass\r?$`,
	Cycles:       convention.Always(convention.Forbidden),
	CopiesValues: true,
	Locators:     "__file__ __package__ __path__",
	Namers:       "__name__ globals",
	Manifests:    "pyproject.toml setup.py",
	Doubt: func(from, to convention.File) string {
		const lazy = "from __future__ import annotations"
		if strings.Contains(from.Text, lazy) && !strings.Contains(to.Text, lazy) && strings.Contains(from.Text, "TYPE_CHECKING") {
			return to.Path + " evaluates its annotations, and " + from.Path + " does not"
		}
		return ""
	},
}

func retarget(r convention.Retargeting) (string, bool) {
	module := func(file string) string {
		return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/__init__")
	}
	if strings.HasPrefix(r.Written, ".") {
		return relativeModule(r.Importer, module(r.To)), !strings.ContainsAny(path.Base(module(r.To)), "- ")
	}
	written, _, ok := convention.Rebase(r.Written, ".", module(r.From), module(r.To))
	return written, ok && !strings.ContainsAny(written, "- ")
}
