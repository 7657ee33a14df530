// Package digest reduces the output of a build or a test run to what went
// wrong and where. It goes by the shape of the text, not by the command, so a
// runner is understood behind make or a script too.
//
// A format is a function that knows how one tool prints a failure. [Read] offers
// each line to the formats in turn, and the first that takes it says how many
// lines it used. The most telling of the other lines are kept, so that an
// unknown tool still leaves something to read.
package digest

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	maxFailures    = 200     // kept; the rest are counted
	maxLineBytes   = 1000    // read of one line
	maxShownBytes  = 300     // shown of one line
	maxDetailLines = 8       // of one failure
	tailLines      = 15      // of output that was not understood
	alarmLines     = 8       // of such output, from before its tail
	windowBytes    = 2 << 20 // of output held at once
)

// A Failure is one failed test or one error.
type Failure struct {
	Location string // path:line from the root; "" if unknown
	Test     string // "" for an error outside any test
	Message  []string
}

// String gives the location, test and message on one line, and any further
// lines of the message indented below.
func (f Failure) String() string {
	head := strings.TrimSpace(f.Location + " " + f.Test)
	if head != "" && len(f.Message) > 0 {
		head += ": "
	}
	return head + strings.Join(f.Message, "\n  ")
}

// A Digest is what an output says.
type Digest struct {
	Failures []Failure
	Omitted  int // failures beyond those kept
	Tests    Tests
	// Rest is the most telling of the output that was not understood: the
	// lines that speak of errors, then the last ones.
	Rest []string
}

// A format reads the failure that starts at lines[0], and returns the number
// of lines that it takes up: 0 if there is none.
type format func(r *reader, lines []string) int

type reader struct {
	Digest
	paths  *Paths
	seen   map[string]bool
	alarms []string // unread lines that fell out of Rest but speak of errors
	tally  tally
	// taskFolders are where the tasks of a workspace run, by the prefix of their lines.
	taskFolders map[string]string
	// goLogs are the lines that each test has logged under go test -v.
	goLogs map[string][]string
	// goPackage is the package whose result comes next, valid while more than
	// goPackageEnd lines remain.
	goPackage    string
	goPackageEnd int
}

// Read digests an output of any size in bounded memory.
func Read(output io.Reader, paths *Paths) (Digest, error) {
	r := &reader{paths: paths, seen: map[string]bool{}, taskFolders: map[string]string{}}
	in := bufio.NewReaderSize(output, maxLineBytes)
	for first := true; ; first = false {
		lines, err := readWindow(in)
		// Between its ends, a flood of output is only skimmed.
		if !first && err == nil && !mayMatter(strings.Join(lines, "\n")) {
			lines = lines[max(0, len(lines)-tailLines):]
		}
		r.readStreams(lines)
		if err != nil {
			r.Rest, r.Tests = append(r.alarms, r.Rest...), r.tally.total()
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return r.Digest, err
		}
	}
}

func (r *reader) read(lines []string) {
	formats := []format{
		goTest, goPanic, pytestSection, pytestSummary, unittestCase, pythonTraceback,
		jestCase, vitestCase, nodeCase, nodeSpecCase, eslintFile, cargoTest, arrowDiagnostic,
		surefireCase, gradleCase, dotnetCase, minitestCase, numberedCase, diagnostic,
	}
	r.goLogs, r.goPackageEnd = map[string][]string{}, len(lines)
	for len(lines) > 0 {
		taken := 0
		for i := 0; taken == 0 && i < len(formats) && lines[0] != ""; i++ {
			taken = formats[i](r, lines)
		}
		if taken == 0 {
			r.tally.count(lines[0])
			r.keep(lines[0])
		}
		lines = lines[max(taken, 1):]
	}
}

// add records a failure once: runners repeat them in their summaries.
func (r *reader) add(f Failure) {
	f.Message = r.shorten(f.Message)
	key := f.String()
	switch {
	case r.seen[key]:
	case len(r.Failures) == maxFailures:
		r.Omitted++
	default:
		r.seen[key] = true
		r.Failures = append(r.Failures, f)
	}
}

// shorten keeps both ends of a long message: a test's log ends in its failure.
func (r *reader) shorten(lines []string) []string {
	var kept []string
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" {
			kept = append(kept, line)
		}
	}
	if len(kept) > maxDetailLines {
		kept = slices.Concat(kept[:maxDetailLines/2], []string{"…"}, kept[len(kept)-maxDetailLines/2:])
	}
	for i, line := range kept {
		kept[i] = r.show(line)
	}
	return kept
}

func (r *reader) show(line string) string {
	line = r.paths.strip(line)
	if len(line) > maxShownBytes {
		line = strings.ToValidUTF8(line[:maxShownBytes], "") + "…"
	}
	return line
}

var (
	chatter = pattern(`^(?:\s*$|(ok|\?|FAIL) *\t|(FAIL|PASS)$|# \S+$|# .*\]$|=== [A-Z]+ |\s*--- (PASS|SKIP)|\[INFO\]|\[ERROR\] *$|\W+$)`)
	alarm   = pattern(`(?i)\b(fatal|fail(ed|ure)?|panic|not found)\b|(error|exception)\b`)
)

// keep offers a line that no format has read to Rest.
func (r *reader) keep(line string) {
	if chatter().MatchString(line) {
		return
	}
	line = r.show(line)
	if n := len(r.Rest); n > 0 && r.Rest[n-1] == line {
		return
	}
	if r.Rest = append(r.Rest, line); len(r.Rest) <= tailLines {
		return
	}
	if oldest := r.Rest[0]; len(r.alarms) < alarmLines && mayMatter(oldest) && alarm().MatchString(oldest) {
		r.alarms = append(r.alarms, oldest)
	}
	r.Rest = r.Rest[1:]
}

// mayMatter is far cheaper than the patterns. It finds some line of any
// failure, and of any count of tests.
func mayMatter(text string) bool {
	for _, part := range [...]string{"FA", "ail", "atal", "rror", "RROR", "xception", "panic", "found", "ok ", "pass", "Pass", "Ran ", "Tests", "PASS", "OK ("} {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// readWindow reads clean lines up to the size of a window or an error.
func readWindow(in *bufio.Reader) (lines []string, err error) {
	const overhead = 16 // so that empty lines fill a window too
	for size := 0; size < windowBytes && err == nil; {
		var part []byte
		part, err = in.ReadSlice('\n')
		lines = append(lines, clean(string(part)))
		size += len(part) + overhead
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = in.ReadSlice('\n')
		}
	}
	return lines, err
}

var escapes = pattern(`\x1b(\[[0-9;?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\))?`)

// clean gives a line as a terminal would leave it, without colours.
func clean(line string) string {
	line = strings.TrimRight(line, " \r\n")
	line = line[strings.LastIndexByte(line, '\r')+1:]
	if strings.Contains(line, "\x1b") {
		line = strings.TrimRight(escapes().ReplaceAllString(line, ""), " ")
	}
	return strings.ToValidUTF8(line, "?")
}

// pattern compiles an expression when it is first used, not at every start.
// Write ^(?:a|b), never ^a|^b, which is tried at every byte of every line.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// upTo returns the lines before the first that matches end.
func upTo(lines []string, end *regexp.Regexp) []string {
	if i := slices.IndexFunc(lines, end.MatchString); i >= 0 {
		return lines[:i]
	}
	return lines
}

// without returns the lines that do not match noise.
func without(lines []string, noise *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Clone(lines), noise.MatchString)
}
