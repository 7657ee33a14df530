package digest

import (
	"strconv"
	"strings"
)

// A Diagnostic is a message about one line of a file.
type Diagnostic struct {
	File    string // as printed
	Line    int
	Message string
}

var (
	// diagnosticLine covers a.go:1:2: (most tools), a.ts(1,2): (tsc, MSBuild),
	// a.ts:1:2 - (tsc on a terminal), A.java:[1,2] (Maven) and e: a.kt:1:2 (Kotlin).
	diagnosticLine = pattern(`^(?:\[ERROR\] |e: |vet: )?((?:file://)?/?(?:[A-Za-z]:)?[^\s:][^:]*?)` +
		`(?::(\d+)(?::\d+)?(?::| -)? |\((\d+)(?:,\d+)*\): |:\[(\d+),\d+\] )\s*(.+?)(?: \[[^\]]+proj\])?$`)
	aside        = pattern(`^(warning|note|info|in |\w+Warning)\b`)
	continuation = pattern(`^(\t(have|want) |\t\t| +(symbol|required|found|reason) *: | {2,}(Type|Types|Property|Argument|Overload) )`)
)

// ParseDiagnostic reads a line in any of the forms that compilers print.
func ParseDiagnostic(line string) (Diagnostic, bool) {
	if !strings.ContainsAny(line, ":(") {
		return Diagnostic{}, false
	}
	m := diagnosticLine().FindStringSubmatch(clean(line))
	if m == nil {
		return Diagnostic{}, false
	}
	number, err := strconv.Atoi(m[2] + m[3] + m[4])
	return Diagnostic{File: m[1], Line: number, Message: m[5]}, err == nil
}

// diagnostic reads an error about one of the project's files.
func diagnostic(r *reader, lines []string) int {
	d, ok := ParseDiagnostic(lines[0])
	if !ok {
		return 0
	}
	file := r.paths.Resolve(d.File, "")
	if file == "" || aside().MatchString(d.Message) {
		return 0
	}
	message := []string{d.Message}
	for _, line := range lines[1:] {
		line = strings.TrimPrefix(line, "[ERROR]")
		if !continuation().MatchString(line) {
			break
		}
		message = append(message, line)
	}
	r.add(Failure{Location: file + ":" + strconv.Itoa(d.Line), Message: message})
	return len(message)
}
