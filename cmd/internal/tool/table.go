// Package tool defines the nine tools, each once and in its own file. From
// that definition come its command's flags, help and completion, its MCP
// schema, and the check of docs/tools.md.
//
// A front door starts a [Call], fills in its arguments and runs it. This
// package knows neither cobra nor MCP.
package tool

import (
	"cmp"
	"context"

	"code-mcp/internal/reply"
)

// All returns the tools in the order in which help lists them.
func All() []Tool {
	return []Tool{
		findTool(), outlineTool(), sliceTool(), packTool(), impactTool(),
		editTool(), reviewTool(), gateTool(), indexTool(),
	}
}

// Default budgets, in tokens.
const (
	listBudget   = 2000
	sourceBudget = 6000
)

// Tool is one command, which is also one MCP tool.
type Tool struct {
	Name     string
	Summary  string   // one line, for the list of commands
	Help     string   // for --help, after the summary
	Examples []string // arguments of the command, as typed in a shell
	// Description is what a model reads. It is paid for on every turn.
	Description string
	// ReadOnly promises that the tool changes no file of the project and runs
	// none of its code.
	ReadOnly bool
	Budget   int // the default

	mcpName string     // if it is not Name
	newJob  func() job // returns a job with its default arguments
}

// MCPName returns the tool's name in MCP.
func (t Tool) MCPName() string { return cmp.Or(t.mcpName, t.Name) }

// A job is the arguments of one call of a tool, and what to do with them.
type job interface {
	// params describes the arguments, binding each to a field of the job.
	params() []Param
	run(ctx context.Context, req *request) (reply.Reply, error)
}
