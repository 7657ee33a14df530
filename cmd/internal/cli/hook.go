package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"code-mcp/cmd/internal/hook"
	"code-mcp/internal/reply"
)

// blockRead is the exit status by which a hook stops the client's call. It is
// also that of a flag error and of a Go panic, so this command lets neither out.
const blockRead = exitStatus(2)

func hookCommand() *cobra.Command {
	var enforce bool
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Point an agent's searches and large reads to the tools",
		Long: `Point an agent's searches and large reads to the tools.

"code-mcp init --hook" registers this with each client that runs hooks, and the
event comes on standard input. For a search, or a whole read of a source file of
at least hook.min_tokens (see .code-mcp.toml), it names the better call in the
client's JSON, and the tool goes ahead. For such a read by Claude Code's Read it
prints the outline on standard error. Only --enforce ever exits other than 0.`,
		Example:           `  echo '{"tool_name":"Read","tool_input":{"file_path":"src/app.py"}}' | code-mcp hook`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := noArguments(cmd, args); err != nil {
				return letReadPass(cmd, err)
			}
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return cmd.Help()
			}
			return runHook(cmd, enforce)
		},
	}
	cmd.SetFlagErrorFunc(letReadPass)
	cmd.Flags().BoolVar(&enforce, "enforce", false, "exit 2, which blocks a whole Read and shows the model the outline")
	return cmd
}

func runHook(cmd *cobra.Command, enforce bool) error {
	// What recover cannot catch then aborts the process instead of exiting 2.
	debug.SetTraceback("crash")
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- letReadPass(cmd, fmt.Errorf("%v", cause))
			}
		}()
		done <- advise(cmd, enforce)
	}()
	select {
	case err := <-done:
		return err
	case <-cmd.Context().Done():
		return nil
	}
}

func advise(cmd *cobra.Command, enforce bool) error {
	advice, err := hook.Advise(cmd.InOrStdin())
	if err != nil {
		return letReadPass(cmd, err)
	}
	_, _ = fmt.Fprint(cmd.OutOrStdout(), advice.JSON) // a client that has stopped listening needs none
	cmd.PrintErr(advice.Outline)
	if enforce && advice.Outline != "" {
		return blockRead
	}
	return nil
}

func letReadPass(cmd *cobra.Command, cause error) error {
	cmd.PrintErrln("code-mcp hook: the read goes ahead:", reply.Inline(cause.Error()))
	return nil
}

// hookFirst reorders "--enforce hook", which cobra would take for a flag and
// its value, and fail with a status that blocks every read.
func hookFirst(args []string) []string {
	at := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if at <= 0 || args[at] != "hook" || args[at-1] == "--root" {
		return args
	}
	return slices.Concat(args[at:at+1], args[:at], args[at+1:])
}
