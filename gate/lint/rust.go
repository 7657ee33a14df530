package lint

import (
	"cmp"
	"context"
	"strings"
)

func runClippy(ctx context.Context, j *job) ([]Finding, error) {
	return j.exec(ctx, parseClippy, "cargo", "clippy", "--quiet", "--all-targets", "--message-format=json")
}

type rustMessage struct {
	Level, Message string
	Code           struct{ Code string }
	Spans          []struct {
		FileName  string `json:"file_name"`
		LineStart int    `json:"line_start"`
		IsPrimary bool   `json:"is_primary"`
		Label     string
	}
}

func parseClippy(output string) ([]Finding, error) {
	var findings []Finding
	err := errUnreadable
	for text := range jsonStarts(output, "{") {
		var event struct {
			Reason  string
			Message rustMessage
		}
		if decode(text, &event) != nil {
			continue // printed by a macro
		}
		if event.Reason == "build-finished" {
			err = nil
		}
		if f, ok := event.Message.finding(); ok {
			findings = append(findings, f)
		}
	}
	return findings, err
}

func (m rustMessage) finding() (Finding, bool) {
	for _, span := range m.Spans {
		if !span.IsPrimary {
			continue
		}
		f := Finding{span.FileName, span.LineStart, "rustc/" + cmp.Or(m.Code.Code, "syntax"), m.Message, Warning}
		if lint, ok := strings.CutPrefix(m.Code.Code, "clippy::"); ok {
			f.Rule = "clippy/" + lint
		}
		if m.Level == "error" {
			f.Severity = Blocking // what depends on this crate was not checked
			f.Message = strings.TrimSuffix(f.Message+": "+span.Label, ": ")
		}
		return f, true
	}
	return Finding{}, false
}
