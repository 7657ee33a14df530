package csharp

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var importWriter = convention.ImportWriter{
	Spell:    spellImport,
	Implicit: convention.Listed(usingFormat, implicitTypes),
	// A type at the top level is at least internal.
	Offers:   func(s *facts.Symbol) bool { return s.Kind.IsType() },
	Standard: convention.Listed(usingFormat, standardTypes),
}

// usingFormat has the namespace and leaves out the name.
const usingFormat = "using %s;%.0s"

func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	namespace := w.Namespace()
	isAround := func(inner string) bool { return strings.HasPrefix(inner+".", namespace+".") }
	opensIt := func(s facts.Symbol) bool { return s.Kind == facts.Module && isAround(s.Name) }
	if namespace == "" || isAround(w.Importer.Package) || slices.ContainsFunc(w.Importer.Symbols, opensIt) {
		return convention.Spelling{}, true
	}
	return convention.Spelling{Statement: "using " + namespace + ";"}, true
}

// implicitTypes are common types of the namespaces that a project may import by itself.
const implicitTypes = `System: Action ArgumentException ArgumentNullException Array Attribute Console Convert DateTime DateTimeOffset
	System: Environment Exception Func Guid IDisposable InvalidOperationException Math NotSupportedException Random TimeSpan Type Uri
	System.Collections.Generic: Dictionary HashSet IDictionary IEnumerable IList IReadOnlyList KeyValuePair List Queue Stack
	System.IO: Directory File IOException MemoryStream Path Stream
	System.Linq: Enumerable IQueryable
	System.Net.Http: HttpClient
	System.Threading: CancellationToken CancellationTokenSource Interlocked SemaphoreSlim Thread
	System.Threading.Tasks: Task TaskCompletionSource ValueTask`

const standardTypes = `System.Collections.Concurrent: ConcurrentBag ConcurrentDictionary ConcurrentQueue
	System.Diagnostics: Stopwatch
	System.Globalization: CultureInfo
	System.Text: Encoding StringBuilder
	System.Text.RegularExpressions: Regex RegexOptions`
