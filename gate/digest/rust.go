package digest

import (
	"cmp"
	"slices"
	"strings"
)

var (
	cargoTitle = pattern(`^---- (.+) stdout ----$`)
	cargoEnd   = pattern(`^(?:---- .+ stdout ----$|failures:$|test result: )`)
	cargoPanic = pattern(`^thread '.*'(?: \(\d+\))? panicked at (.+?):(\d+):\d+:?$`)
	cargoTrace = pattern(`^(?:stack backtrace:|note: run with )`)
	arrowPlace = pattern(`^\s*--> (.+?):(\d+):\d+$`)
	arrowLabel = pattern(`^\s*\|[ |_-]*\^+[- ]* (\S.*)`)
	blank      = pattern(`^$`)
)

func cargoTest(r *reader, lines []string) int {
	m := cargoTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], cargoEnd())
	message := block
	if i := slices.IndexFunc(block, cargoPanic().MatchString); i >= 0 {
		message = block[i+1:] // what the test printed before is in the log
	}
	r.add(traced(m[1], upTo(message, cargoTrace()), r.locate(block, cargoPanic())))
	return 1 + len(block)
}

// arrowDiagnostic reads a message that has its place on the next line, after
// an arrow, as rustc and ruff print them.
func arrowDiagnostic(r *reader, lines []string) int {
	if len(lines) < 2 {
		return 0
	}
	m := arrowPlace().FindStringSubmatch(lines[1])
	if m == nil {
		return 0
	}
	block := upTo(lines, blank())
	if strings.HasPrefix(lines[0], "warning") {
		return len(block)
	}
	message := lines[0]
	if i := slices.IndexFunc(block, arrowLabel().MatchString); i >= 0 {
		message += ": " + arrowLabel().FindStringSubmatch(block[i])[1]
	}
	r.add(Failure{Location: cmp.Or(r.paths.Resolve(m[1], ""), m[1]) + ":" + m[2], Message: []string{message}})
	return len(block)
}
