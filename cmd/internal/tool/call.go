package tool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"code-mcp/edit"
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
)

// maxAttempts is how often a read-only tool runs while files change under it.
const maxAttempts = 3

// Call is one use of a tool: set its arguments, then run it once.
type Call struct {
	tool   Tool
	door   Door
	job    job
	params []Param
	given  map[string]bool
	root   string
	budget reply.Budget
}

// Host is what a front door lends to a call. Only Open is required.
type Host struct {
	// Open returns the repository for the call's root, which may be "".
	Open func(root string) (*index.Repo, error)
	// ReadInput reads a file that an argument names. Without it, only files
	// inside the root can be named.
	ReadInput func(name string) ([]byte, error)
	// Progress hears about long work, perhaps from several goroutines.
	Progress func(task string, done, total int)
	// Deadline is when to stop waiting for the index and answer from a part.
	Deadline time.Time
}

// Result is what a front door prints.
type Result struct {
	Output string
	Status reply.Status
	JSON   bool
}

// NewCall starts a call with the default arguments.
func (t Tool) NewCall(door Door) *Call {
	c := &Call{tool: t, door: door, job: t.newJob(), given: map[string]bool{}, budget: reply.Budget{Tokens: t.Budget}}
	c.params = append(c.job.params(),
		Param{Name: "root", Arg: "DIR", value: textValue(&c.root), Help: "the project's folder (default: the repository around the working folder)"},
		Param{Name: "budget", Arg: "TOKENS", value: numberValue(&c.budget.Tokens, 0), Help: "the most that the reply may cost; 0 for no limit"},
		Param{Name: "json", value: switchValue(&c.budget.JSON), only: CLI, Help: "print one JSON object"},
	)
	c.params = slices.DeleteFunc(c.params, func(p Param) bool { return p.only != 0 && p.only != door })
	return c
}

// Params returns the arguments that the call takes through its door.
func (c *Call) Params() []Param { return c.params }

// Set gives a value to one of the call's Params.
func (c *Call) Set(p Param, text string) error {
	if err := p.value.set(text); err != nil {
		return fault.New(fault.BadArgument, "%s must be %v, not %.60q", c.label(p), err, text)
	}
	c.given[p.Name] = true
	return nil
}

// label names an argument as the caller wrote it.
func (c *Call) label(p Param) string {
	switch {
	case c.door == MCP:
		return p.Name
	case p.Positional:
		return p.Arg
	default:
		return "--" + p.Flag()
	}
}

// Run does the work. Errors and panics become results.
func (c *Call) Run(ctx context.Context, host Host) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic in %s: %s\n%s", c.tool.Name, reply.Escape(fmt.Sprint(cause)), debug.Stack())
			result = c.Fail(fault.New(fault.Internal, "a bug in %s: %v", c.tool.Name, cause))
		}
	}()
	if c.budget.JSON {
		tokens.Preload()
	}
	repo, err := c.prepare(host)
	if err != nil {
		return c.Fail(err)
	}
	// No answer may rest on half of an edit without saying so.
	if c.budget.Notice, err = edit.Recover(ctx, repo); err != nil {
		c.budget.Notice = err.Error()
	}
	for attempt := 1; ; attempt++ {
		req := &request{ctx: ctx, call: c, host: host, repo: repo, budget: c.budget}
		result := req.answer()
		if !c.tool.ReadOnly || req.snap == nil || !req.snap.Outdated() || attempt == maxAttempts {
			return result
		}
	}
}

// prepare checks the arguments and opens the repository.
func (c *Call) prepare(host Host) (*index.Repo, error) {
	for _, p := range c.params {
		if p.Required && strings.TrimSpace(p.String()) == "" {
			return nil, fault.New(fault.BadArgument, "%s is required: %s", c.label(p), p.Help)
		}
	}
	repo, err := host.Open(c.root)
	if err != nil {
		return nil, err
	}
	for _, p := range c.params {
		if list, ok := p.value.(*targets); ok {
			*list = splitTargets(repo.Root, *list)
		}
	}
	return repo, nil
}

// Fail returns the result for an error that kept the call from running.
func (c *Call) Fail(err error) Result { return failure(err, c.budget, false) }

// Fail returns the result for an error outside any call.
func Fail(err error, asJSON bool) Result {
	return failure(err, reply.Budget{Tokens: listBudget, JSON: asJSON}, false)
}

// failure prints an error. For a tool that only looks, finding nothing is an
// answer; for one that acts, it is a refusal.
func failure(err error, budget reply.Budget, readOnly bool) Result {
	if errors.Is(err, context.Canceled) {
		err = fault.New("cancelled", "cancelled")
	}
	code, message, status := fault.Code(err), err.Error(), reply.Failed
	if readOnly && code == fault.NotFound {
		status = reply.Negative
	} else if !budget.JSON {
		message = "error: " + message
	}
	return Result{budget.PrintError(code, message), status, budget.JSON}
}
