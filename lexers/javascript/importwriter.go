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

var importWriter = convention.ImportWriter{
	Spell: spellImport, Repath: repath, Expand: convention.QuotedPath, SearchPath: "module.paths",
	IsBuiltin: func(name string) bool { return scan.Among(name, globalNames) },
	// JSX may compile to calls of either.
	WorksUnnamed: func(imp facts.Import, _, text string) bool {
		hasMarkup := strings.Contains(text, "/>") || strings.Contains(text, "</")
		return hasMarkup && scan.Among(imp.Alias, "React h Fragment")
	},
}

// spellImport writes a relative import in the importer's style, or else the
// declarer's: its quotes, semicolons and extensions, and require if it has that.
func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	if takesBuild(w) {
		return convention.Spelling{}, false
	}
	model := w.Importer
	if len(model.Imports) == 0 && len(w.Declarer.Imports) > 0 {
		model = w.Declarer
	}
	sample := model.Text
	if len(model.Imports) > 0 {
		sample = model.Text[model.Imports[0].Statement.Start:model.Imports[0].Statement.End]
	}
	quote, end := `"`, ""
	if strings.Count(sample, "'") > strings.Count(sample, `"`) {
		quote = "'"
	}
	if strings.Contains(sample, ";") {
		end = ";"
	}
	module := quote + specifierOf(w) + quote
	names := "{ " + w.Symbol.Name + " }"
	if isWholeExport(w.Declarer.Exports, w.Symbol) {
		names = w.Symbol.Name
	}
	statement := "import " + names + " from " + module + end
	switch {
	case isCommonJS(w):
		statement = "const " + names + " = require(" + module + ")" + end
	case w.Symbol.Kind == facts.Interface || w.Symbol.Kind == facts.Type:
		statement = "import type " + names + " from " + module + end
	}
	return convention.Spelling{Statement: statement}, true
}

// takesBuild reports whether a file outside the sources imports what is built from them,
// and so may not be able to load the declarer itself.
func takesBuild(w convention.Wanted) bool {
	root, _, isSource := strings.Cut("/"+w.Declarer.Path, "/src/")
	return isSource && !strings.HasPrefix("/"+w.Importer.Path, root+"/src/") && slices.ContainsFunc(w.Importer.Imports, func(imp facts.Import) bool {
		inside, ok := strings.CutPrefix(path.Join("/", path.Dir(w.Importer.Path), imp.Path), root+"/")
		folder, _, _ := strings.Cut(inside, "/")
		return ok && strings.HasPrefix(imp.Path, ".") && scan.Among(folder, builtFolders) && folder != "types"
	})
}

func isWholeExport(exports []facts.Export, symbol *facts.Symbol) bool {
	return slices.ContainsFunc(exports, func(e facts.Export) bool {
		if e.Value == nil || !scan.Among(e.Name, facts.Default+" "+facts.Whole) {
			return false
		}
		return e.Value.At == symbol.NameAt || e.Value.Name == symbol.Name
	})
}

func isCommonJS(w convention.Wanted) bool {
	for _, file := range []convention.File{w.Importer, w.Declarer} {
		switch extension := path.Ext(file.Path); {
		case extension != ".js":
			return extension == ".cjs"
		case len(file.Imports) > 0:
			return strings.Contains(file.Text[file.Imports[0].Statement.Start:file.Imports[0].Statement.End], "require(")
		case strings.Contains(file.Text, "module.exports"):
			return true
		}
	}
	return false
}

// specifierOf returns the declarer's path, with the extension that the relative
// imports of the two files show, or else that Node would need.
func specifierOf(w convention.Wanted) string {
	extension := path.Ext(w.Declarer.Path)
	stem := strings.TrimSuffix(strings.TrimSuffix(w.Declarer.Path, extension), ".d")
	compiled := stem + strings.TrimSuffix(strings.Replace(extension, "ts", "js", 1), "x")
	if !scan.Among(extension, ".js .jsx .ts .tsx") {
		return convention.RelativePath(w.Importer.Path, compiled)
	}
	bare := convention.RelativePath(w.Importer.Path, strings.TrimSuffix(stem, "/index"))
	for _, imp := range slices.Concat(w.Importer.Imports, w.Declarer.Imports) {
		switch written := path.Ext(imp.Path); {
		case !strings.HasPrefix(imp.Path, "."):
		case written == ".js":
			return convention.RelativePath(w.Importer.Path, compiled)
		case scan.Among(written, ".ts .tsx .jsx"):
			return convention.RelativePath(w.Importer.Path, w.Declarer.Path)
		case written == "":
			return bare
		}
	}
	switch settings := nodeSettings(w); {
	case strings.Contains(settings, "rewriteRelativeImportExtensions"):
		return convention.RelativePath(w.Importer.Path, w.Declarer.Path)
	case settings != "", extension == ".js" && !isCommonJS(w):
		return convention.RelativePath(w.Importer.Path, compiled)
	}
	return bare
}

var moduleSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?im)^[^/\n]*"module" *: *"(\w+)"`) })

// nodeSettings returns the nearest tsconfig that says how the importer's modules are
// found, if that is as Node finds them: by their whole names.
func nodeSettings(w convention.Wanted) string {
	for folder := w.Importer.Path; folder != "." && w.Read != nil && path.Ext(w.Importer.Path) != ".js"; {
		folder = path.Dir(folder)
		for _, name := range []string{"tsconfig.json", "tsconfig.base.json"} {
			text, _ := w.Read(path.Join(folder, name))
			switch module := moduleSetting().FindStringSubmatch(text); {
			case module == nil:
			case strings.HasPrefix(strings.ToLower(module[1]), "node"):
				return text
			default:
				return ""
			}
		}
	}
	return ""
}

func repath(specifier, from, to string) (string, bool) {
	if !strings.HasPrefix(specifier, ".") {
		return specifier, true
	}
	target := path.Join(path.Dir(from), specifier)
	return convention.RelativePath(to, target), !strings.HasPrefix(target, "..")
}

const globalNames = `AbortController AbortSignal Array ArrayBuffer Awaited BigInt Blob Boolean Buffer Comment CustomEvent DataView Date
	Document Element Error Event EventTarget Exclude Extract File FormData Function HTMLElement Headers Image Infinity InstanceType
	Intl Iterable Iterator JSON Location Map Math NaN Node NonNullable Notification Number Object Omit Parameters Partial Pick
	Promise Proxy Range RangeError ReadableStream Readonly Record Reflect RegExp Request Required Response ReturnType Set Storage
	String Symbol SyntaxError Text TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WeakMap WeakSet WebSocket Window
	Worker __dirname __filename alert arguments atob btoa clearInterval clearTimeout confirm console crypto decodeURIComponent
	document encodeURIComponent exports fetch global globalThis history isFinite isNaN localStorage location module navigator
	parseFloat parseInt performance process queueMicrotask require self sessionStorage setImmediate setInterval setTimeout
	structuredClone undefined window`
