package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/cmd/internal/tool"
	"code-mcp/internal/reply"
)

// releaseVersion is set by the linker in a release; see .goreleaser.yaml.
var releaseVersion string

// version returns the release's version, else the one Go took from git.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}

func versionCommand() *cobra.Command {
	var budget reply.Budget
	cmd := &cobra.Command{
		Use:               "version",
		Short:             "Print the version",
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			answer := reply.Reply{Text: "code-mcp " + version(), Data: map[string]string{"version": version()}}
			return printResult(cmd, tool.Result{Output: budget.Print(answer)})
		},
	}
	cmd.Flags().BoolVar(&budget.JSON, "json", false, "print one JSON object")
	return cmd
}
