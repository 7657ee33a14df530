package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var moving = &convention.Move{
	Frame: func(f convention.File, _ string) (head, foot string) {
		for _, directive := range directive().FindAllString(f.Text, -1) {
			head += directive + "\n"
		}
		return head, ""
	},
	Retarget: retarget,
	Reaches: func(s convention.Declaration, home, user convention.Site, _ bool) bool {
		return s.Symbol.Parent >= 0 || s.Has(facts.Exported) || home.Path == user.Path
	},
	Expose:    expose,
	Forbids:   needsWrittenType,
	Reexport:  func(statement string) string { return strings.Replace(statement, "import", "export", 1) },
	Whole:     importWhole,
	Declarers: "export declare const let var",
	Pure:      "freeze Symbol RegExp join replace test has includes",
	Cycles: func(f convention.File) convention.Cycles {
		if isCommonJS(convention.Wanted{Importer: f, Declarer: f}) {
			return convention.Forbidden
		}
		return convention.AtLoad
	},
	CopiesValues: true,
	Locators:     "__dirname import.meta.url import.meta.dirname import.meta.glob",
	Namers:       "__filename require.main",
	Manifests:    "package.json",
	Doubt:        doubtMove,
}

var (
	directive    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^['"]use (strict|client|server)['"];?`) })
	exportedList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^module\.exports = \{(\s*)(\}?)`) })
)

// retarget keeps the way in which a path was written: its alias, and its extension.
func retarget(r convention.Retargeting) (string, bool) {
	if isThroughBuild(r.Written, r.From) {
		return "", false
	}
	stem := func(file string) string { return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d") }
	from, to, written, extension := stem(r.From), stem(r.To), r.Written, ""
	switch name := path.Base(written); {
	case name == path.Base(r.From):
		extension = path.Ext(r.To)
	case stem(name) == path.Base(from) && name != stem(name):
		extension = path.Ext(name)
	case name != path.Base(from): // the folder stands for its index
		from, to = path.Dir(from), strings.TrimSuffix(to, "/index")
	default:
		to = strings.TrimSuffix(to, "/index")
		if name == "index" {
			to = stem(r.To)
		}
	}
	if !strings.HasPrefix(written, ".") {
		if extension != "" {
			written = stem(written)
		}
		aliased, shared, ok := convention.Rebase(written, "/", from, to)
		if shared == 0 {
			return "", false
		} else if ok {
			return aliased + extension, true
		}
	}
	return convention.RelativePath(r.Importer, to) + extension, true
}

// isThroughBuild reports whether a relative path names what is built from a source, and not that.
func isThroughBuild(written, source string) bool {
	folders := strings.Split(path.Dir(source), "/")
	return strings.HasPrefix(written, ".") && slices.ContainsFunc(strings.Split(written, "/"), func(part string) bool {
		return scan.Among(part, builtFolders) && !slices.Contains(folders, part) && !strings.HasPrefix(path.Base(source), part+".")
	})
}

func importWhole(statement string, imp facts.Import) (whole, name string) {
	name, _, _ = strings.Cut(path.Base(imp.Path), ".")
	name = regexp.MustCompile(`^\d|[^\w$]`).ReplaceAllString(name, "_")
	_, rest, _ := strings.Cut(statement, "}")
	if strings.HasPrefix(statement, "import") {
		return "import * as " + name + rest, name
	}
	return "const " + name + rest, name
}

func expose(source, f convention.File, s *facts.Symbol) (at int, text string) {
	isExported := s.Has(facts.Exported) || strings.HasPrefix(f.Text[s.Decorators:], "export")
	list := exportedList().FindStringSubmatchIndex(f.Text)
	end := ""
	if strings.Contains(source.Text, ";\n") || strings.Contains(source.Text, ";\r") {
		end = ";"
	}
	switch {
	case !isCommonJS(convention.Wanted{Importer: source, Declarer: source}):
		if strings.Contains(f.Text[s.Decorators:max(s.Decorators, s.NameAt)], "export ") {
			return 0, ""
		}
		return s.Head, "export "
	case isExported:
		return 0, ""
	case list != nil && list[5] > list[4]:
		return list[2], " " + s.Name + " "
	case list != nil:
		return list[2], f.Text[list[2]:list[3]] + s.Name + ","
	case strings.Contains(f.Text, "exports"):
		return len(strings.TrimRight(f.Text, "\r\n")), "\nmodule.exports." + s.Name + " = " + s.Name + end
	}
	return len(strings.TrimRight(f.Text, "\r\n")), "\n\nmodule.exports = { " + s.Name + " }" + end
}

func doubtMove(from, to convention.File) string {
	isExported := func(s facts.Symbol) bool { return s.Parent < 0 && s.Has(facts.Exported) }
	isScript := len(from.Imports)+len(from.Exports) == 0 && !slices.ContainsFunc(from.Symbols, isExported)
	switch {
	case from.Text == to.Text:
	case isScript:
		return from.Path + " is a script, and whatever loads it must load " + to.Path + " too"
	case strings.Contains(from.Text, "\nexports.") && strings.Contains(to.Text, "module.exports ="):
		return to.Path + " replaces its exports, and " + from.Path + " adds to them"
	case strings.HasSuffix(from.Path, "x") && strings.HasSuffix(to.Path, ".ts") && strings.Contains(to.Text, "/>"):
		return to.Path + " cannot hold markup"
	}
	return ""
}

// needsWrittenType knows that isolatedDeclarations lets nothing be exported whose type must be inferred.
func needsWrittenType(d convention.Declaration) string {
	const written = `^[\w$]+\s*(?::|= *(?:-?[\d._]+|"[^"]*"|'[^']*'|true|false);?$)|^[\w$]+[^{]*\)\s*:`
	isType := d.Kind == facts.Interface || d.Kind == facts.Type || d.Kind == facts.Enum
	if isType || d.Kind != facts.Class && regexp.MustCompile(written).MatchString(d.Source[d.NameAt:d.End]) {
		return ""
	}
	return "isolatedDeclarations"
}
