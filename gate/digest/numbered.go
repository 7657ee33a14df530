package digest

import (
	"cmp"
	"slices"
	"strings"
)

var (
	numberedTitle = pattern(`^ *\d+\) (\S.*)`)
	numberedEnd   = pattern(`^(?: *\d+\) |--$|Finished in |Failures:$|Failed examples:|FAILURES!|ERRORS!|There (was|were) \d|\d+ runs, )`)
	numberedNoise = pattern(`^\s*(?:# |Failure/Error: |\(compared using |stacktrace:$|at )`)
	// numberedAside opens a list of tests that did not fail.
	numberedAside  = pattern(`^(?:Pending: \(|There (was|were) \d+ (skipped|incomplete|risky)|\d+ tests? triggered )`)
	numberedResume = pattern(`^(?:Failures:$|Finished in |--$|OK\b|FAILURES!|ERRORS!|Tests: )`)
	minitestKind   = pattern(`^ *(?:\d+\) )?(?:Failure|Error):$`)
	minitestName   = pattern(`^(\S+#.+?)(?: \[(.+):(\d+)\])?:$`)
	railsRerun     = pattern(`^(?:bin/)?rails test `)
)

// numberedCase reads a failure from the numbered list that RSpec, PHPUnit, ExUnit
// and mocha print. Other output has such lists too, so it must name our source.
func numberedCase(r *reader, lines []string) int {
	if numberedAside().MatchString(lines[0]) {
		return 1 + len(upTo(lines[1:], numberedResume()))
	}
	m := numberedTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], numberedEnd())
	stack := slices.Concat(r.locate(block, plainFrame()), r.locate(block, scriptFrame()))
	if len(stack) == 0 {
		return 0
	}
	r.add(traced(m[1], without(without(block, plainFrame()), numberedNoise()), stack))
	return 1 + len(block)
}

// minitestCase reads a failure of Minitest, whose number Rails leaves out.
func minitestCase(r *reader, lines []string) int {
	if len(lines) < 2 || !minitestKind().MatchString(lines[0]) {
		return 0
	}
	m := minitestName().FindStringSubmatch(lines[1])
	if m == nil {
		return 0
	}
	block := upTo(upTo(lines[2:], blank()), railsRerun())
	f := traced(m[1], without(block, plainFrame()), r.locate(block, plainFrame()))
	if m[2] != "" {
		f.Location = cmp.Or(r.paths.Resolve(m[2], ""), strings.TrimSpace(m[2])) + ":" + m[3]
	}
	r.add(f)
	return 2 + len(block)
}
