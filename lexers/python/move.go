package python

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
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
		folder := path.Dir(strings.TrimSuffix(file, "/__init__.py"))
		for above := range binding.Above(folder) {
			if _, inPackage := read(path.Join(above, "__init__.py")); inPackage {
				return path.Join(folder, "__init__.py"), ""
			}
		}
		return "", ""
	},
	Retarget: retarget,
	Whole: func(_ string, imp facts.Import) (whole, name string) {
		cut := strings.LastIndexByte(imp.Path, '.') + 1
		folder, name := imp.Path[:cut], imp.Path[cut:]
		if strings.Trim(folder, ".") != "" {
			folder = strings.TrimSuffix(folder, ".")
		}
		if folder == "" {
			return "import " + name, name
		}
		return "from " + folder + " import " + name, name
	},
	Gather: gather,
	ForTypes: func(statement string) (needs, guarded string) {
		return "from typing import TYPE_CHECKING", "if TYPE_CHECKING:\n    " + strings.ReplaceAll(statement, "\n", "\n    ")
	},
	Guard:        `(?m)^if (\w+\.)?TYPE_CHECKING:[^\n]*(\n([ \t\r#][^\n]*)?)*\z`,
	Remnant:      `(?m)(\r?\n)*^if (\w+\.)?TYPE_CHECKING:\s+pass\r?$`,
	Cycles:       convention.Always(convention.InOrder),
	Initializer:  "__init__.py",
	Evaluates:    evaluates,
	Defer:        deferImports,
	TypeReaders:  "get_type_hints get_annotations",
	ClassTests:   "isinstance issubclass",
	Hooks:        "__init_subclass__ __subclasses__ metaclass",
	Pure:         "frozenset tuple compile TypeVar ParamSpec NewType object format join replace match getLogger",
	Loaders:      `(import_module|__import__|importorskip)\(|\bmodules\[\s*[^_]`,
	Listers:      "iter_modules",
	OwnScope:     `\bglobals\(\)(\[[^"']|[^\[]|$)|\bimport .*\b__all__|modules\[__name__\]|(?m:^\S.*\b(locals|vars|dir)\(\))`,
	CopiesValues: true,
	Locators:     "__file__ __package__ __path__",
	Namers:       "__name__ globals",
	Home:         ".__module__",
	Unbinds:      "del",
	Manifests:    "pyproject.toml setup.py",
	List:         listPackage,
	Doubt:        doubtScript,
}

// packageList is where setuptools is told each package by name.
var packageList = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?ms)(?:\bsetup\(|^\[tool\.setuptools\]).*?\bpackages *= *[\[(]([^\])]*)`)
})

// listPackage puts a package after one that holds it.
func listPackage(manifest, folder string) (at int, entry string) {
	list := packageList().FindStringSubmatchIndex(manifest)
	if list == nil {
		return 0, ""
	}
	names := manifest[list[2]:list[3]]
	for _, item := range regexp.MustCompile(`["']([\w.]+)["']`).FindAllStringSubmatchIndex(names, -1) {
		outer, quote := names[item[2]:item[3]], names[item[0]:item[2]]
		_, inner, isInside := strings.Cut("."+strings.ReplaceAll(folder, "/", "."), "."+outer+".")
		if added := quote + outer + "." + inner + quote; isInside && !strings.Contains(names, added) {
			return list[2] + item[1], ", " + added
		}
	}
	return 0, ""
}

// doubtScript knows that a file which is run is loaded again if it is also imported, and
// then has two of each class and variable.
func doubtScript(from, to convention.File) string {
	isUsedBack := slices.ContainsFunc(to.Symbols, func(s facts.Symbol) bool {
		return s.Parent < 0 && slices.ContainsFunc(from.Detail.Refs, func(ref facts.Ref) bool { return ref.Name == s.Name })
	})
	if from.Text == to.Text || !isUsedBack || !runsAsScript().MatchString(from.Text) {
		return ""
	}
	for _, imp := range to.Imports {
		isFromScript := strings.HasSuffix("."+imp.Path+".py", "."+path.Base(from.Path)) && imp.Flags&facts.TypeOnly == 0
		if isFromScript && slices.ContainsFunc(from.Symbols, func(s facts.Symbol) bool {
			return s.Name == imp.Name && (s.Kind == facts.Class || s.Kind == facts.Variable)
		}) {
			return "when " + from.Path + " is run as a script, " + to.Path + " has another " + imp.Name
		}
	}
	return ""
}

var runsAsScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^if __name__ == .__main__.:`) })

// gather joins and sorts imports in the usual groups: the standard library's, those of
// other projects, the file's own project, and relative ones.
func gather(file string, statements []string) string {
	items := map[string][]string{}
	for _, statement := range statements {
		lead, item := statement, ""
		if at := strings.Index(statement, " import "); at >= 0 && !strings.HasSuffix(statement, "*") {
			lead, item = statement[:at+len(" import ")], statement[at+len(" import "):]
		}
		items[lead] = append(items[lead], item)
	}
	var groups [4][2]string
	for _, lead := range slices.Sorted(maps.Keys(items)) {
		words := strings.Fields(lead)
		top, _, _ := strings.Cut(words[1], ".")
		group, place := 1, 0
		switch {
		case top == "":
			group = 3
		case strings.Contains("/"+file, "/"+top+"/"):
			group = 2
		case scan.Among(top, standardModules+" concurrent email html http importlib urllib xml"):
			group = 0
		}
		if words[0] == "from" {
			place = 1
		}
		slices.Sort(items[lead])
		groups[group][place] += statementFor("", lead, items[lead])
	}
	var texts []string
	for _, group := range groups {
		if text := group[0] + group[1]; text != "" {
			texts = append(texts, text)
		}
	}
	return strings.TrimSuffix(strings.Join(texts, "\n"), "\n")
}

// statementFor returns the lines of an import of some items, wrapped if they are too wide.
func statementFor(indent, lead string, items []string) string {
	const widest = 79
	if line := indent + lead + strings.Join(items, ", "); len(line) <= widest || len(items) == 1 || lead == "import " {
		return line + "\n"
	}
	inner := indent + "    "
	if strings.HasPrefix(indent, "\t") {
		inner = indent + "\t"
	}
	return indent + lead + "(\n" + inner + strings.Join(items, ",\n"+inner) + ",\n" + indent + ")\n"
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
