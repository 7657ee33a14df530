package tool

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"code-mcp/gate"
	"code-mcp/internal/reply"
)

func gateTool() Tool {
	return Tool{
		Name:    "gate",
		Summary: "Run the project's own checks",
		Help: `Runs the [[gate.steps]] of .code-mcp.toml, or else steps detected from files
such as go.mod and package.json. This runs the repository's own code.`,
		Examples:    []string{"", "--affected", "--step tests --dry-run"},
		Description: "Run the project's tests and checks; gives only the failures.",
		Budget:      listBudget,
		newJob:      func() job { return &gateJob{} },
	}
}

type gateJob struct {
	step             string
	affected, dryRun bool
}

func (j *gateJob) params() []Param {
	return []Param{
		{Name: "step", Arg: "NAME", value: textValue(&j.step), Help: "run only this step"},
		{Name: "affected", value: switchValue(&j.affected), Help: "run only the tests that the change can reach", Hint: "only tests the change reaches"},
		{Name: "dry_run", value: switchValue(&j.dryRun), Help: "show what would run"},
	}
}

func (j *gateJob) run(ctx context.Context, req *request) (reply.Reply, error) {
	report, err := gate.Run(ctx, req.repo, gate.Options{
		Step: j.step, Affected: j.affected, DryRun: j.dryRun, Snapshot: req.snapshot, Progress: req.progress,
	})
	if err != nil {
		return reply.Reply{}, err
	}
	most := 0
	for _, step := range report.Steps {
		most = max(most, len(stepDetails(step)))
	}
	return req.budget.Fit(most, func(keep int) reply.Reply { return j.render(report, keep) }), nil
}

type gateReply struct {
	Passed bool       `json:"passed"`
	Reason string     `json:"reason,omitempty"`
	Steps  []gateStep `json:"steps"`
}

type gateStep struct {
	Name    string      `json:"name"`
	Status  gate.Status `json:"status"`
	Seconds float64     `json:"seconds"`
	Output  string      `json:"output"`
	Log     string      `json:"log,omitempty"`
}

// render shows up to keep details of every step, so that one cannot crowd out the rest.
func (j *gateJob) render(report *gate.Report, keep int) reply.Reply {
	data := gateReply{Passed: report.Passed, Reason: report.Reason}
	var text strings.Builder
	for _, step := range report.Steps {
		details := stepOutput(step, keep)
		data.Steps = append(data.Steps, gateStep{
			step.Name, step.Status, step.Elapsed.Round(time.Millisecond).Seconds(), strings.TrimSpace(step.Note + "\n" + details), step.Log,
		})
		headline := step.Note
		if !j.dryRun {
			headline = stepHeadline(step)
		}
		text.WriteString(reply.Inline(step.Name+": "+headline) + "\n" + details)
	}
	if report.Reason != "" {
		text.WriteString("gate failed: " + report.Reason)
	}
	answer := reply.Reply{Text: text.String(), Data: data}
	if !report.Passed && (!j.dryRun || report.Reason != "") {
		answer.Status = reply.Negative
	}
	return answer
}

func stepHeadline(step gate.Outcome) string {
	line := string(step.Status)
	if step.Status == gate.Skipped {
		return line + ", " + step.Note
	}
	if count := step.Digest.Tests.Count; step.Status == gate.Passed && count > 0 {
		line = fmt.Sprintf("%d passed", count)
	}
	line += fmt.Sprintf(" in %.1fs", step.Elapsed.Seconds())
	if step.Note != "" {
		line += " (" + step.Note + ")"
	}
	return line
}

// stepDetails are a failed step's failures. Where none was recognised, or it
// was stopped, the end of its output has to tell.
func stepDetails(step gate.Outcome) []string {
	if step.Log == "" {
		return nil
	}
	var details []string
	for _, failure := range step.Digest.Failures {
		details = append(details, failure.String())
	}
	switch rest := step.Digest.Rest; {
	case len(details) == 0 || step.Status == gate.TimedOut:
		details = append(details, rest...)
	case !step.Digest.Tests.Reported: // an unknown tool, whose last word may be the real cause
		details = append(details, rest[max(0, len(rest)-1):]...)
	}
	return details
}

func stepOutput(step gate.Outcome, keep int) string {
	if step.Log == "" {
		return ""
	}
	details := stepDetails(step)
	kept := min(keep, len(details))
	shown, more := details[:kept], reply.More(len(details)-kept+step.Digest.Omitted, "failures")
	if len(step.Digest.Failures) == 0 { // output says most at its end
		shown, more = details[len(details)-kept:], reply.More(len(details)-kept, "lines")
	}
	return strings.Join(append(slices.Clip(shown), more+"log: "+step.Log+"\n"), "\n")
}
