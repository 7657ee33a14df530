package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/gate/lint"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

func (r *review) runRules() ([]lint.Finding, error) {
	var findings []lint.Finding
	for _, rule := range rules() {
		if slices.Contains(r.settings.Disable, rule.name) {
			continue
		}
		err := rule.check(r, func(path string, line int, format string, args ...any) {
			findings = append(findings, lint.Finding{
				Path: path, Line: line, Rule: rule.name, Message: fmt.Sprintf(format, args...), Severity: rule.severity,
			})
		})
		if err := cmp.Or(err, r.ctx.Err(), r.snap.Err()); err != nil {
			return nil, err
		}
		if r.snap.Outdated() {
			return nil, fault.New(fault.Refused, "a file changed during the review; run it again")
		}
	}
	return findings, nil
}

// merge adds the linters' findings that concern the review to those of the rules.
func (report *Report) merge(r *review, findings []lint.Finding) {
	seen := map[lint.Finding]bool{}
	for _, result := range report.Linters {
		for _, f := range result.Findings {
			switch {
			case seen[f]:
			case r.concerns(f):
				findings = append(findings, f)
			default:
				report.Elsewhere++
			}
			seen[f] = true
		}
	}
	slices.SortFunc(findings, func(a, b lint.Finding) int {
		return cmp.Or(int(a.Severity-b.Severity), strings.Compare(a.Path, b.Path), a.Line-b.Line,
			strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
	})
	report.Findings = slices.Compact(findings)
}

// concerns reports whether a linter's finding is on what is under review, or
// may follow from it.
func (r *review) concerns(f lint.Finding) bool {
	_, reviewed := slices.BinarySearchFunc(r.files, f.Path, func(file *index.File, path string) int { return strings.Compare(file.Path, path) })
	if f.Severity == lint.Blocking || reviewed && r.covers(f.Path, f.Line) {
		return true
	}
	source, err := r.snap.Source(r.snap.File(f.Path))
	if err != nil {
		return true
	}
	if reviewed && r.changeOf[f.Path].strandsImport(f.Line) {
		return true
	}
	if f.Severity != lint.Error {
		return false
	}
	lines := textfile.NewLines(source.Text)
	text := f.Message + " " + source.Text[lines.Start(f.Line):lines.Start(f.Line+1)]
	return slices.ContainsFunc(r.changes, func(c *FileChange) bool { return c.namedIn(text) })
}

// covers reports whether a line of a file under review is part of the review.
func (r *review) covers(path string, line int) bool {
	return r.whole || r.changeOf[path].covers(line)
}

// eachSymbol visits the symbols under review.
func (r *review) eachSymbol(visit func(d index.Decl) error) error {
	for _, f := range r.files {
		file := r.snap.Facts(f)
		for i := range file.Symbols {
			if !r.whole && !r.changeOf[f.Path].touches(&file.Symbols[i]) {
				continue
			}
			if err := cmp.Or(r.ctx.Err(), visit(index.Decl{File: f, Facts: file, Index: i})); err != nil {
				return err
			}
		}
	}
	return nil
}

// inSpans reports whether any of the spans, which are in order, holds offset.
func inSpans(spans []facts.Span, offset int) bool {
	at, _ := slices.BinarySearchFunc(spans, offset+1, func(s facts.Span, end int) int { return s.End - end })
	return at < len(spans) && spans[at].Holds(offset)
}
