package csharp

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell:     spellImport,
	IsBuiltin: func(name string) bool { return scan.Among(name, implicitTypes) },
	Standard:  convention.Listed("using %[1]s;%.0[2]s", standardTypes),
}

func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	namespace := w.Namespace()
	isAround := func(inner string) bool { return strings.HasPrefix(inner+".", namespace+".") }
	opensIt := func(s facts.Symbol) bool { return s.Kind == facts.Module && isAround(s.Name) }
	if namespace == "" || isAround(w.Importer.Package) || slices.ContainsFunc(w.Importer.Symbols, opensIt) {
		return convention.Spelling{}, true
	}
	return convention.Spelling{Statement: "using " + namespace + ";"}, true
}

// implicitTypes are common types of the namespaces that a project imports by itself.
const implicitTypes = `Action Array Attribute CancellationToken Console Convert DateTime Dictionary Directory Enum Environment Exception
	File Func Guid HashSet HttpClient IEnumerable Index List Math Object Path Queue Random Range Stack Stream String Task Thread
	TimeSpan Timer Tuple Type Uri Version`

const standardTypes = `System.Collections.Concurrent: ConcurrentBag ConcurrentDictionary ConcurrentQueue
	System.Diagnostics: Stopwatch
	System.Globalization: CultureInfo
	System.Text: Encoding StringBuilder
	System.Text.RegularExpressions: Regex RegexOptions`
