package digest

import (
	"cmp"
	"slices"
	"strings"
)

var (
	goRunning  = pattern(`^=== (?:RUN|CONT|NAME) +(\S+)`)
	goFailed   = pattern(`^\s*--- FAIL: (\S+)`)
	goLogEnd   = pattern(`^(?:\S|\s*--- [A-Z]+: )`)
	goCaseEnd  = pattern(`^(--- [A-Z]+: |=== [A-Z]+ |FAIL|PASS|ok\s|panic: )`)
	goLogged   = pattern(`^\s+(\S+\.go):(\d+):\s?(.*)`)
	goLogNoise = pattern(`^\s+(Error Trace|Test):\s`)
	goResult   = pattern(`^FAIL\t(\S+)`)
	goPanicEnd = pattern(`^(FAIL|ok\s|exit status )`)
	goStack    = pattern(`^goroutine \d+ `)
)

// goTest reads a failed test. Its log follows it, or with -v comes before.
func goTest(r *reader, lines []string) int {
	if m := goRunning().FindStringSubmatch(lines[0]); m != nil {
		log := upTo(lines[1:], goCaseEnd())
		r.goLogs[m[1]] = append(r.goLogs[m[1]], log...)
		return 1 + len(log)
	}
	m := goFailed().FindStringSubmatch(lines[0])
	if m == nil {
		return 0
	}
	test, after := m[1], upTo(lines[1:], goLogEnd())
	if strings.HasPrefix(test, "Example") {
		after = upTo(lines[1:], goCaseEnd())
	}
	log := slices.Concat(r.goLogs[test], after)
	delete(r.goLogs, test)
	taken, rest := 1+len(after), lines[1+len(after):]
	if len(rest) > 0 && strings.HasPrefix(rest[0], "panic: ") {
		return taken + r.readPanic(test, rest)
	}
	hasSubtests := len(rest) > 0 && strings.HasPrefix(rest[0], " ")
	if len(log) > 0 || !hasSubtests {
		r.add(r.goFailure(test, log, r.packageAhead(lines)))
	}
	return taken
}

func (r *reader) goFailure(test string, log []string, pkg string) Failure {
	f := Failure{Test: test}
	for _, line := range without(log, goLogNoise()) {
		if m := goLogged().FindStringSubmatch(line); m != nil {
			place := cmp.Or(r.paths.Resolve(m[1], pkg), m[1]) + ":" + m[2]
			if f.Location = cmp.Or(f.Location, place); place == f.Location {
				line = m[3]
			} else {
				line = place + ": " + m[3]
			}
		}
		f.Message = append(f.Message, line)
	}
	if f.Location == "" && pkg != "" {
		f.Test += " (" + pkg + ")"
	}
	return f
}

// packageAhead gives the package that a failure belongs to, which go test
// names only after the last of them.
func (r *reader) packageAhead(lines []string) string {
	if len(lines) <= r.goPackageEnd {
		r.goPackage, r.goPackageEnd = "", 0
		if i := slices.IndexFunc(lines, goResult().MatchString); i >= 0 {
			r.goPackage, r.goPackageEnd = goResult().FindStringSubmatch(lines[i])[1], len(lines)-i
		}
	}
	return r.goPackage
}

func goPanic(r *reader, lines []string) int {
	if !strings.HasPrefix(lines[0], "panic: ") && !strings.HasPrefix(lines[0], "fatal error: ") {
		return 0
	}
	return r.readPanic("", lines)
}

func (r *reader) readPanic(test string, lines []string) int {
	block := upTo(lines, goPanicEnd())
	message := slices.DeleteFunc(slices.Clone(upTo(block, goStack())), func(line string) bool {
		return strings.HasPrefix(line, "[signal ")
	})
	message[0], _, _ = strings.Cut(message[0], " [recovered")
	r.add(traced(test, message, r.locate(block, goFrame())))
	return len(block)
}
