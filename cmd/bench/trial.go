package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"code-mcp/internal/tokens"
)

// maxTurnOutput is about what a client lets one shell command print.
const maxTurnOutput = 30_000

// A trial is a folder that has, for each arm, a checkout and a log of each task.
type trial struct{ dir string }

func trialCommand() *cobra.Command {
	var t trial
	cmd := &cobra.Command{
		Use:   "trial",
		Short: "Count the turns and tokens that whole tasks cost a coding agent",
		Long: `Count the turns and tokens that whole tasks cost a coding agent.

An arm is one fresh agent, with the product or without, that has seen neither
the tasks' commits nor the product's source. It does every task through trial do,
one call a turn, reads no history and runs no tests. An arm with the product
reads the replies to initialize and tools/list, and is told to prefer it. Check
the changes afterwards: a cheaper wrong answer is no saving.

DIR/bin is on the PATH: put the binary there. So is swap FILE OLD NEW, which
stands for a client's own edit tool, as rg and sed -n do for its Grep and Read.`,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			t.dir, err = filepath.Abs(t.dir)
			return err
		},
	}
	cmd.PersistentFlags().StringVar(&t.dir, "dir", filepath.Join(os.TempDir(), "code-mcp-trial"), "the folder of the checkouts and logs")
	cmd.AddCommand(&cobra.Command{
		Use:   "lay ARM TASKS.tsv",
		Short: "Check out the parent of each task's commit",
		Long: `Check out the parent of each task's commit. A line of TASKS.tsv has a name, a git
repository, a commit, and the task in the words of someone who wants that commit.`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return t.lay(args[0], args[1]) },
	}, &cobra.Command{
		Use:   "do ARM TASK",
		Short: "Run one turn, the script on standard input, and log it with its output",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return t.do(cmd.InOrStdin(), cmd.OutOrStdout(), args[0], args[1])
		},
	}, &cobra.Command{
		Use:   "score ARM...",
		Short: "Count each task's turns and o200k tokens",
		Long: `Count each task's turns and o200k tokens. "Carried" is what a model is billed
for, since every turn sends the earlier ones again.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, arms []string) (err error) {
			for _, arm := range arms {
				err = errors.Join(err, t.score(cmd.OutOrStdout(), arm))
			}
			return err
		},
	})
	return cmd
}

func (t *trial) lay(arm, tasksFile string) error {
	tasks, err := os.ReadFile(tasksFile)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(string(tasks), "\n") {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] == "" {
			continue
		}
		if len(fields) < 3 {
			return fmt.Errorf("%s:%d: want a name, a repository and a commit, with tabs between", tasksFile, i+1)
		}
		checkout := filepath.Join(t.dir, arm, fields[0])
		if _, err := git(".", "clone", "--quiet", "--no-checkout", "--", fields[1], checkout); err != nil {
			return err
		}
		if _, err := git(checkout, "checkout", "--quiet", "--detach", fields[2]+"^"); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) do(in io.Reader, out io.Writer, arm, task string) error {
	checkout, logs := filepath.Join(t.dir, arm, task), filepath.Join(t.dir, arm, "log", task)
	if _, err := os.Stat(checkout); err != nil {
		return fmt.Errorf("the task is not laid: %w", err)
	}
	tools, toolsErr := openToolbox()
	script, readErr := io.ReadAll(in)
	if err := errors.Join(toolsErr, readErr, os.MkdirAll(logs, 0o700)); err != nil {
		return err
	}
	turn := filepath.Join(logs, strconv.FormatInt(time.Now().UnixNano(), 10))
	if err := os.WriteFile(turn+".in", script, 0o600); err != nil {
		return err
	}
	shell := exec.Command("bash", turn+".in")
	path := strings.Join([]string{tools.path("trial"), filepath.Join(t.dir, "bin"), os.Getenv("PATH")}, string(os.PathListSeparator))
	shell.Dir, shell.Env = checkout, append(os.Environ(), "PATH="+path, "CODE_MCP_HOME="+filepath.Join(t.dir, "home"))
	printed, err := shell.CombinedOutput()
	if shell.ProcessState == nil { // a script that fails is a turn like any other
		return err
	}
	printed = printed[:min(len(printed), maxTurnOutput)]
	_, err = out.Write(printed)
	return errors.Join(err, os.WriteFile(turn+".out", printed, 0o600))
}

// A cost is in turns and tokens.
type cost struct{ turns, sent, received, carried int }

func (c cost) row(title string) []string {
	return []string{title, strconv.Itoa(c.turns), strconv.Itoa(c.sent), strconv.Itoa(c.received), strconv.Itoa(c.carried)}
}

func (t *trial) score(out io.Writer, arm string) error {
	logs := filepath.Join(t.dir, arm, "log")
	tasks, err := os.ReadDir(logs)
	if err != nil {
		return err
	}
	rows := [][]string{{arm, "turns", "sent", "received", "carried"}}
	var total cost
	for _, task := range tasks {
		c, err := taskCost(filepath.Join(logs, task.Name()))
		if err != nil {
			return err
		}
		rows = append(rows, c.row(task.Name()))
		total = cost{total.turns + c.turns, total.sent + c.sent, total.received + c.received, total.carried + c.carried}
	}
	return printTable(out, append(rows, total.row("total")))
}

func taskCost(logs string) (c cost, err error) {
	files, err := os.ReadDir(logs)
	for _, file := range files {
		turn, finished := strings.CutSuffix(filepath.Join(logs, file.Name()), ".out")
		if !finished {
			continue
		}
		sent, sentErr := os.ReadFile(turn + ".in")
		received, receivedErr := os.ReadFile(turn + ".out")
		if err := errors.Join(sentErr, receivedErr); err != nil {
			return c, err
		}
		c.turns++
		c.sent += tokens.Count(string(sent))
		c.received += tokens.Count(string(received))
		c.carried += c.sent + c.received
	}
	return c, err
}
