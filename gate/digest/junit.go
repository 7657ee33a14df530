package digest

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"
)

// maxReportBytes bounds what is read of one report.
const maxReportBytes = 64 << 20

type junitCase struct {
	Name     string       `xml:"name,attr"`
	Class    string       `xml:"classname,attr"`
	File     string       `xml:"file,attr"`
	Skipped  *struct{}    `xml:"skipped"`
	Failures []junitFault `xml:"failure"`
	Errors   []junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Trace   string `xml:",chardata"`
}

// ReadJUnit adds the tests of a JUnit XML report, as far as it can be read.
func (d *Digest) ReadJUnit(report io.Reader, paths *Paths) {
	r := &reader{Digest: *d, paths: paths, seen: map[string]bool{}}
	defer func() { *d = r.Digest }()
	decoder := xml.NewDecoder(io.LimitReader(report, maxReportBytes))
	for {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		start, _ := token.(xml.StartElement)
		var c junitCase
		if start.Name.Local != "testcase" || decoder.DecodeElement(&c, &start) != nil {
			continue
		}
		r.Tests.Reported = true
		if c.Skipped == nil {
			r.Tests.Count++
		}
		if faults := slices.Concat(c.Failures, c.Errors); len(faults) > 0 {
			r.Tests.Failed++
			r.add(r.junitFailure(c, faults[0]))
		}
	}
}

func (r *reader) junitFailure(c junitCase, fault junitFault) Failure {
	var trace []string
	for line := range strings.Lines(cmp.Or(strings.TrimSpace(fault.Trace), fault.Message)) {
		trace = append(trace, clean(line))
	}
	stack := r.jvmStack(trace)
	if stack == nil {
		stack = slices.Concat(r.locate(trace, scriptFrame()), r.locate(trace, dotnetFrame()), r.locate(trace, plainFrame()))
	}
	test := strings.TrimPrefix(c.Class[strings.LastIndexByte(c.Class, '.')+1:]+"."+c.Name, ".")
	f := traced(clean(strings.ReplaceAll(test, "\n", " ")), without(upTo(trace, jvmTrace()), plainFrame()), stack)
	f.Location = cmp.Or(f.Location, r.paths.Resolve(c.File, ""))
	return f
}

// Prefer takes from the digest of a run's reports what its output lacks: Gradle
// prints no message of a failure, and a quiet Maven no count.
func (d *Digest) Prefer(reports Digest) {
	if !reports.Tests.Reported {
		return
	}
	d.Tests = Tests{Reported: true, Count: max(d.Tests.Count, reports.Tests.Count), Failed: reports.Tests.Failed, GaveUp: d.Tests.GaveUp}
	ofTest := func(f Failure) bool { return f.Test != "" }
	terse := func(f Failure) bool { return len(f.Message) > 0 && gradleCause().MatchString(f.Message[0]) }
	needsThem := !slices.ContainsFunc(d.Failures, ofTest) || slices.ContainsFunc(d.Failures, terse)
	if needsThem && len(reports.Failures) > 0 {
		d.Failures, d.Omitted = append(slices.DeleteFunc(d.Failures, ofTest), reports.Failures...), reports.Omitted
	}
}
