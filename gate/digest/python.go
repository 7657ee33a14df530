package digest

import (
	"slices"
	"strings"
)

var (
	pytestHeader  = pattern(`^_+ (\S*[^_ ].*?) _+$`)
	pytestEnd     = pattern(`^(?:_+ \S*[^_ ].* _+$|=+ .* =+$|\d+ (failed|errors?)\b)`)
	pytestOutput  = pattern(`^-+ Captured .* -+$`)
	pytestAdvice  = pattern(`^(?:E +(Use -v|Full diff|\?)|E +\.\.\.Full output)`)
	pytestListed  = pattern(`^(?:FAILED|ERROR) (\S+\.py)(?:::(.+?))?(?: - (.*))?$`)
	unittestTitle = pattern(`^(?:FAIL|ERROR): (\w+ \(.*|\w+)$`)
	unittestEnd   = pattern(`^(={70}|-{70})$`)
	unindented    = pattern(`^\S`)
)

// pytestSection reads one part of the FAILURES or ERRORS that pytest prints.
func pytestSection(r *reader, lines []string) int {
	m := pytestHeader().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	block := upTo(lines[1:], pytestEnd())
	trace := upTo(block, pytestOutput())
	stack := r.locate(trace, pytestFrame())
	var message []string
	for _, line := range without(trace, pytestAdvice()) {
		if text, ok := strings.CutPrefix(line, "E  "); ok {
			message = append(message, text)
		}
	}
	if len(message) == 0 && len(stack) == 0 && !slices.ContainsFunc(trace, pythonFrame().MatchString) {
		return 0 // a banner, or a failure that the summary will name
	}
	if len(message) == 0 {
		message = trace
	}
	stack = append(stack, r.locate(message, pythonFrame())...)
	slices.Reverse(stack)
	r.add(traced(m[1], message, stack))
	return 1 + len(block)
}

// pytestSummary reads a line of the closing list, unless its section was read.
func pytestSummary(r *reader, lines []string) int {
	m := pytestListed().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	test := strings.ReplaceAll(m[2], "::", ".")
	name, _, _ := strings.Cut(test, " - ")
	if name == "" {
		name = m[1]
	}
	known := r.Omitted > 0 || slices.ContainsFunc(r.Failures, func(f Failure) bool {
		return strings.Contains(" "+f.Test+" ", " "+name+" ") && f.Location != r.paths.Resolve(m[1], "")
	})
	if !known {
		r.add(Failure{Location: r.paths.Resolve(m[1], ""), Test: test, Message: m[3:]})
	}
	return 1
}

func unittestCase(r *reader, lines []string) int {
	m := unittestTitle().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	// A docstring's first line may stand between the title and the rule.
	rule := slices.IndexFunc(lines[:min(3, len(lines))], unittestEnd().MatchString)
	if rule < 0 {
		return 0
	}
	block := upTo(lines[rule+1:], unittestEnd())
	last := 0
	for i, line := range block {
		if pythonFrame().MatchString(line) {
			last = i
		}
	}
	stack := r.locate(block, pythonFrame())
	slices.Reverse(stack)
	name, rest, _ := strings.Cut(m[1], " ")
	_, subtest, _ := strings.Cut(rest, ")")
	r.add(traced(name+subtest, block[last+len(upTo(block[last:], unindented())):], stack))
	return rule + 1 + len(block)
}

func pythonTraceback(r *reader, lines []string) int {
	if lines[0] != "Traceback (most recent call last):" {
		return 0
	}
	taken := 1 + len(upTo(lines[1:], unindented()))
	if taken == len(lines) {
		return 0
	}
	stack := r.locate(lines[:taken], pythonFrame())
	slices.Reverse(stack)
	r.add(traced("", lines[taken:taken+1], stack))
	return taken + 1
}
