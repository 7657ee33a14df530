package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"code-mcp/cmd/internal/server"
)

func serveCommand() *cobra.Command {
	options := server.Options{Version: version(), IndexWait: server.IndexWait}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the tools over MCP on standard input and output",
		Long: `Serve the tools over MCP on standard input and output.

A call's root is its "root" argument, else --root, else the folder that the
client names, else the repository around the working folder. With --root, a
call's root must lie inside it or be one of its git worktrees.`,
		Example:           "  code-mcp serve\n  code-mcp serve --root ~/src/app",
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A broken pipe must not kill the server before it has ended its children.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			// Whatever else prints must not land in the protocol.
			protocol := os.Stdout
			os.Stdout = os.Stderr
			return server.Serve(cmd.Context(), os.Stdin, protocol, options)
		},
	}
	cmd.Flags().StringVar(&options.Root, "root", "", "confine every call to this `DIR` and its worktrees")
	_ = cmd.MarkFlagDirname("root") // fails only for a missing flag
	return cmd
}
