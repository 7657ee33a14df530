// Package cli is the command line: one command for each tool in the table,
// and the few that are no tools.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"code-mcp/cmd/internal/tool"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
)

const overview = `code-mcp finds, reads and changes code by symbol. Each tool is both a command
and, through "code-mcp serve", an MCP tool.

` + targetHelp + `

Exit status: 0 an answer; 1 no match, findings or a failed gate; 2 an error.`

const targetHelp = `Targets:
  name, Outer.name    a symbol anywhere, by any tail of its full name
  path:Outer.name     in that file; add @2 for the second of that name
  path:120            the symbol on that line
  path:10-40          those lines
  path                a file or a folder, relative to the root`

// exitStatus ends a command that has already printed all it has to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command line, given without the program's name, and returns
// the exit status.
func Main(args []string) int {
	limitGarbage()
	if home, err := config.Home(); err == nil {
		tokens.CacheIn(home)
	}
	root := rootCommand()
	root.SetArgs(hookFirst(args))
	err := root.ExecuteContext(untilSignal())
	if err == nil {
		return 0
	}
	if _, printed := errors.AsType[exitStatus](err); !printed {
		err = printResult(root, tool.Fail(err, asksForJSON(args)))
	}
	status, _ := errors.AsType[exitStatus](err)
	return int(status)
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:  "code-mcp",
		Long: overview,
		Example: `  code-mcp find retry timeout
  code-mcp slice Client.Do
  code-mcp impact Client.Do
  code-mcp edit Client.Do --old 'tries := 3' --text 'tries := 5'`,
		Version:                    version(),
		Args:                       rejectUnknownCommand,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.SetVersionTemplate("code-mcp {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	// So that "code-mcp --json find x" does not read "find" as the flag's value.
	root.Flags().Bool("json", false, "")
	root.Flags().Lookup("json").Hidden = true

	root.AddGroup(&cobra.Group{ID: toolGroup, Title: "Tools:"})
	for _, t := range tool.All() {
		root.AddCommand(toolCommand(t))
	}
	root.AddCommand(serveCommand(), initCommand(), hookCommand(), completionCommand(), versionCommand())
	return root
}

func rejectUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fault.New(fault.BadArgument, "unknown command %q; did you mean %s?", args[0], near[0])
	}
	return fault.New(fault.BadArgument, "unknown command %q; see code-mcp --help", args[0])
}

func flagError(cmd *cobra.Command, err error) error {
	// A tool's own message for a bad value is clearer than pflag's around it.
	if cause := errors.Unwrap(err); fault.Code(cause) == fault.BadArgument {
		return cause
	}
	return fault.New(fault.BadArgument, "%w; see %s --help", err, cmd.CommandPath())
}

// asksForJSON looks for --json in arguments that could not be parsed.
func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json") || slices.Contains(args, "--json=true")
}

// printResult writes a result and returns its exitStatus. Only an error in
// text form goes to standard error.
func printResult(cmd *cobra.Command, result tool.Result) error {
	out := cmd.OutOrStdout()
	if result.Status == reply.Failed && !result.JSON {
		out = cmd.ErrOrStderr()
	}
	if _, err := io.WriteString(out, result.Output); err != nil {
		cmd.PrintErrln("error:", err)
		return exitStatus(reply.Failed)
	}
	return exitStatus(result.Status)
}
