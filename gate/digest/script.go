package digest

import (
	"cmp"
	"slices"
	"strings"
)

var (
	jestTitle   = pattern(`^ {2}● (.+)`)
	jestEnd     = pattern(`^(?: {2}● |\S| (PASS|FAIL) )`)
	jestFile    = pattern(`^ ?FAIL +(\S+)( \(.*\))?$`)
	vitestTitle = pattern(`^ FAIL +(?:\|.*?\| +)?(\S.*?)(?: > (.+)| \[ .* \])$`)
	vitestEnd   = pattern(`^(?:⎯| FAIL | Test Files )`)
	// scriptNoise is stack frames, excerpts of source, and the legend of a diff.
	scriptNoise = pattern(`^\s*(at |❯ |>? *\d* ?\|( |$)|>? *\d+\||[-+] (Expected|Received)( +[-+] \d+)?$)`)
	nodeTitle   = pattern(`^(\s*)not ok \d+ - (.*)`)
	nodeEnd     = pattern(`^\s*(\.\.\.$|(not )?ok \d|1\.\.\d|# )`)
	nodeNoise   = pattern(`^\s*(---$|error: \|-$|(duration_ms|location|failureType|type|code|name|operator): )`)
	nodeStack   = pattern(`^\s*stack: `)
	specTitle   = pattern(`^( *)✖ (.+) \([\d.]+m?s\)$`)
	eslintEntry = pattern(`^ +(\d+):\d+ +(error|warning) +(.*)`)
)

func jestCase(r *reader, lines []string) int {
	file, taken := "", 0
	if m := jestFile().FindStringSubmatch(lines[0]); m != nil && len(lines) > 1 && jestTitle().MatchString(lines[1]) {
		file, taken = r.paths.Resolve(m[1], ""), 1
	}
	m := jestTitle().FindStringSubmatch(lines[taken])
	if m == nil {
		return 0
	}
	block := upTo(lines[taken+1:], jestEnd())
	if m[1] != "Console" {
		f := traced(m[1], without(block, scriptNoise()), r.locate(block, scriptFrame()))
		f.Location = cmp.Or(f.Location, file)
		r.add(f)
	}
	return taken + 1 + len(block)
}

func vitestCase(r *reader, lines []string) int {
	m := vitestTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], vitestEnd())
	f := traced(m[2], without(block, scriptNoise()), r.locate(block, scriptFrame()))
	f.Location = cmp.Or(f.Location, r.paths.Resolve(m[1], ""), m[1])
	r.add(f)
	return 1 + len(block)
}

// nodeCase reads a failure in TAP, as node --test prints it.
func nodeCase(r *reader, lines []string) int {
	m := nodeTitle().FindStringSubmatch(lines[0])
	if m == nil || strings.Contains(m[2], "# TODO") {
		return 0
	}
	block := upTo(lines[1:], nodeEnd())
	f := Failure{Test: m[2], Message: without(upTo(block, nodeStack()), nodeNoise())}
	if places := r.locate(block, scriptFrame()); len(places) > 0 {
		f.Location = places[min(1, len(places)-1)] // the first is where the test starts
	}
	r.add(f)
	return 1 + len(block)
}

// nodeSpecCase reads a failure from the spec reporter of node --test.
func nodeSpecCase(r *reader, lines []string) int {
	m := specTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := lines[1:]
	if end := slices.IndexFunc(block, func(line string) bool { return line != "" && !strings.HasPrefix(line, m[1]+"  ") }); end >= 0 {
		block = block[:end]
	}
	// A suite has no message, and newer versions keep each for their closing list.
	if message := upTo(block, jvmTrace()); strings.TrimSpace(strings.Join(message, "")) != "" {
		r.add(traced(m[2], message, r.locate(block, scriptFrame())))
	}
	return 1 + len(block)
}

// eslintFile reads a file's errors in the default format of eslint.
func eslintFile(r *reader, lines []string) int {
	if len(lines) < 2 || !eslintEntry().MatchString(lines[1]) {
		return 0
	}
	file := r.paths.Resolve(lines[0], "")
	if file == "" {
		return 0
	}
	block := upTo(lines[1:], unindented())
	for _, line := range block {
		if m := eslintEntry().FindStringSubmatch(line); m != nil && m[2] == "error" {
			r.add(Failure{Location: file + ":" + m[1], Message: []string{strings.Join(strings.Fields(m[3]), " ")}})
		}
	}
	return 1 + len(block)
}
