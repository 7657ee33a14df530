package lint

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"
)

func runClippy(ctx context.Context, j *job) ([]Finding, error) {
	args := []string{"clippy", "--quiet", "--all-targets", "--message-format=json"}
	if !hasBuildFolder(j) {
		// Cargo would create target/, which the project may not ignore.
		args = append(args, "--target-dir", filepath.Join(j.project.Cache, "cargo"))
	}
	return j.exec(ctx, parseClippy, "cargo", args...)
}

// hasBuildFolder reports whether the crate or its workspace has been built,
// so that Cargo can reuse that work.
func hasBuildFolder(j *job) bool {
	for dir := j.dir; ; dir = path.Dir(dir) {
		if _, err := os.Stat(filepath.Join(j.abs(dir), "target")); err == nil {
			return true
		}
		if dir == "." {
			return os.Getenv("CARGO_TARGET_DIR") != ""
		}
	}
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
