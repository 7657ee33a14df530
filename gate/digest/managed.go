package digest

import "strings"

var (
	surefireTitle = pattern(`^(?:\[ERROR\] )?(\S.*?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!$`)
	surefireEnd   = pattern(`^\[[A-Z]+\]|Time elapsed: |^Results ?:|^Running `)
	gradleTitle   = pattern(`^(\S.* > .+) FAILED$`)
	gradleCause   = pattern(`^[\w.$]+( at [\w$]+\.\w+:-?\d+)?$`)
	jvmTrace      = pattern(`^\s+(at |\.\.\. \d+ more)`)
	dotnetTitle   = pattern(`^\s*(?:Failed|failed) (\S.*?) [\[(][^\[(]*s[\])]$`)
	dotnetEnd     = pattern(`^(?:\s*(?:Failed|Passed|Skipped|failed|passed|skipped)[ !]|Test [Rr]un |Total tests)`)
	dotnetTrace   = pattern(`^\s*(Stack Trace:|at )`)
	dotnetLabel   = pattern(`^\s*Error Message:$`)
)

// surefireCase reads a failed test of Maven.
func surefireCase(r *reader, lines []string) int {
	if !strings.HasSuffix(lines[0], "!") || strings.Contains(lines[0], "Tests run: ") {
		return 0
	}
	m := surefireTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], surefireEnd())
	r.add(traced(m[1], upTo(block, jvmTrace()), r.jvmStack(block)))
	return 1 + len(block)
}

func gradleCase(r *reader, lines []string) int {
	if !strings.HasSuffix(lines[0], " FAILED") {
		return 0
	}
	m := gradleTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], unindented())
	r.add(traced(m[1], upTo(block, jvmTrace()), r.jvmStack(block)))
	return 1 + len(block)
}

// jvmStack gives the project's frames. They name a file without its folder,
// which the class's package supplies.
func (r *reader) jvmStack(lines []string) []string {
	var stack []string
	for _, line := range lines {
		m := jvmFrame().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		if file := r.paths.Resolve(strings.TrimPrefix(strings.ReplaceAll(m[1], ".", "/")+"/"+m[2], "/"), ""); file != "" {
			stack = append(stack, file+":"+m[3])
		}
	}
	return stack
}

func dotnetCase(r *reader, lines []string) int {
	m := dotnetTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], dotnetEnd())
	r.add(traced(m[1], without(upTo(block, dotnetTrace()), dotnetLabel()), r.locate(block, dotnetFrame())))
	return 1 + len(block)
}
