package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/cmd/internal/tool"
	"code-mcp/index"
	"code-mcp/internal/fault"
)

const toolGroup = "tools"

// toolCommand makes a tool's command from its definition.
func toolCommand(t tool.Tool) *cobra.Command {
	call := t.NewCall(tool.CLI)
	cmd := &cobra.Command{
		Use:               t.Name,
		GroupID:           toolGroup,
		Short:             t.Summary,
		Long:              t.Summary + ".\n\n" + t.Help,
		Example:           examples(t),
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return runTool(cmd, call) },
	}
	cmd.Flags().SortFlags = false
	for _, p := range call.Params() {
		if p.Positional {
			addPositional(cmd, call, p)
		} else {
			addFlag(cmd, call, p)
		}
	}
	return cmd
}

func examples(t tool.Tool) string {
	lines := make([]string, len(t.Examples))
	for i, arguments := range t.Examples {
		lines[i] = strings.TrimRight("  code-mcp "+t.Name+" "+arguments, " ")
	}
	return strings.Join(lines, "\n")
}

func runTool(cmd *cobra.Command, call *tool.Call) error {
	delayGC()
	bar := newProgressBar()
	result := call.Run(cmd.Context(), tool.Host{
		Open: openRoot,
		ReadInput: func(name string) ([]byte, error) {
			if name == "-" {
				return readStdin(cmd.Context(), cmd.InOrStdin())
			}
			return tool.ReadFile(name)
		},
		Progress: bar.update,
	})
	bar.close()
	return printResult(cmd, result)
}

func openRoot(dir string) (*index.Repo, error) {
	root, err := tool.Root(dir)
	if err != nil {
		return nil, err
	}
	return index.Open(root)
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fault.New(fault.BadArgument, "%s takes only flags, not %q", cmd.Name(), args[0])
	}
	return nil
}

func addPositional(cmd *cobra.Command, call *tool.Call, p tool.Param) {
	cmd.Use += " " + p.Usage()
	cmd.Long += fmt.Sprintf("\n\n%s is %s.", p.Arg, p.Help)
	if p.Arg == "TARGET" {
		cmd.Long += "\n\n" + targetHelp
	}
	cmd.ValidArgsFunction = completion(p)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 && !p.Repeats() {
			return fault.New(fault.BadArgument, "%s takes one %s, not %d", cmd.Name(), p.Arg, len(args))
		}
		for _, arg := range args {
			if err := call.Set(p, arg); err != nil {
				return err
			}
		}
		return nil
	}
}

func addFlag(cmd *cobra.Command, call *tool.Call, p tool.Param) {
	flag := cmd.Flags().VarPF(flagValue{p, call}, p.Flag(), "", p.Meaning())
	if p.IsSwitch() {
		flag.NoOptDefVal = "true"
		return
	}
	// This fails only for a flag that is missing or already has a function.
	_ = cmd.RegisterFlagCompletionFunc(p.Flag(), completion(p))
}

// flagValue lets pflag set an argument of a call.
type flagValue struct {
	tool.Param
	call *tool.Call
}

func (v flagValue) Set(text string) error { return v.call.Set(v.Param, text) }

// Type is what help shows after the flag; pflag shows nothing for "bool".
func (v flagValue) Type() string {
	if v.IsSwitch() {
		return "bool"
	}
	return v.Arg
}

// completion offers an argument's choices, or the paths its placeholder asks for.
func completion(p tool.Param) cobra.CompletionFunc {
	switch p.Arg {
	case "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "FILE", "PATH", "GLOB", "TARGET":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	default:
		return cobra.FixedCompletions(p.Choices(), cobra.ShellCompDirectiveNoFileComp)
	}
}
