package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/cmd/internal/setup"
	"code-mcp/cmd/internal/tool"
	"code-mcp/internal/reply"
)

// An initJob is the flags of one run of init.
type initJob struct {
	setup.Options
	dryRun bool
	budget reply.Budget
}

func initCommand() *cobra.Command {
	var job initJob
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Register the server with this project's agents and editors",
		Long: `Register the server with this project's agents and editors.

For each client, init adds the server to its configuration in the project, a few
marked lines to the instruction file that it reads, and a short skill. All else
in those files is kept. If one cannot be parsed, none is changed. Running it
again changes nothing.

Without --client it takes the clients that have files in the project or, if
there are none, those that have a folder in your home.`,
		Example: `  code-mcp init --client claude --hook
  code-mcp init --global --dry-run
  code-mcp init --remove`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			answer, err := job.run()
			if err != nil {
				return err
			}
			return printResult(cmd, tool.Result{Output: job.budget.Print(answer)})
		},
	}
	flags, clients := cmd.Flags(), setup.ClientNames()
	flags.SortFlags = false
	flags.StringSliceVar(&job.Clients, "client", nil, "set up the client `NAME`: "+strings.Join(clients, ", "))
	flags.BoolVar(&job.Hook, "hook", false, "also register the hook, which points searches and large reads to the tools")
	flags.BoolVar(&job.Global, "global", false, "set up your own configuration, for every project, instead of this project's")
	flags.BoolVar(&job.Remove, "remove", false, "take out what init added, the hook included")
	flags.BoolVar(&job.dryRun, "dry-run", false, "print the diff and write nothing")
	flags.StringVar(&job.Command, "command", "", "the `PROGRAM` that clients run (default: code-mcp if on the PATH, else this file)")
	flags.StringVar(&job.Root, "root", "", "the project's `DIR` (default: the repository around the working folder)")
	flags.BoolVar(&job.budget.JSON, "json", false, "print one JSON object")
	cmd.MarkFlagsMutuallyExclusive("global", "root")
	// These fail only for a missing flag.
	_ = cmd.RegisterFlagCompletionFunc("client", cobra.FixedCompletions(clients, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("root")
	return cmd
}

func (j *initJob) run() (_ reply.Reply, err error) {
	if !j.Global {
		if j.Root, err = tool.Root(j.Root); err != nil {
			return reply.Reply{}, err
		}
	}
	plan, err := setup.Prepare(j.Options)
	if err != nil {
		return reply.Reply{}, err
	}
	j.Root = plan.Root
	data := struct {
		Clients []string       `json:"clients"`
		Changes []setup.Change `json:"changes"`
	}{plan.Clients, plan.Changes()}
	if len(data.Changes) > 0 {
		j.budget.Notice = reply.Inline(strings.Join(plan.Notes, "; "))
	}
	if !j.dryRun {
		err = plan.Apply()
	}
	return reply.Reply{Text: j.describe(data.Clients, data.Changes), Data: data}, err
}

func (j *initJob) describe(clients []string, changes []setup.Change) string {
	var text strings.Builder
	for _, c := range changes {
		if j.dryRun {
			text.WriteString(c.Diff)
		} else {
			fmt.Fprintf(&text, "%sd %s\n", c.Action, reply.Inline(c.Path))
		}
	}
	where := strings.Join(clients, ", ") + " in " + reply.Inline(j.Root)
	switch {
	case len(changes) == 0 && j.Remove:
		return "nothing to remove in " + reply.Inline(j.Root)
	case len(changes) == 0:
		return "already set up for " + where
	case j.dryRun:
		return text.String() + "dry run: nothing was written"
	case j.Remove:
		return text.String() + "removed from " + where
	}
	return text.String() + "set up for " + where + "; restart the client to load the server"
}
