package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"
)

func renameCommand() *cobra.Command {
	var binary, check string
	var sample int
	cmd := &cobra.Command{
		Use:   "rename REPO --check COMMAND",
		Short: "Rename sampled functions one at a time, and let a compiler judge",
		Long: `Rename sampled functions and methods one at a time, and run a check after each
rename that the reply calls complete. It fails if any of those breaks the check.

The check must pass to begin with. It runs in a temporary copy, without a shell;
REPO is not changed.`,
		Example: "  bench rename ../cobra --check 'go vet ./...'",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			words, err := shlex.Split(check)
			if err != nil || len(words) == 0 || sample < 1 {
				return errors.New("--check must be a command, and --sample 1 or more")
			}
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			trial := &renameTrial{product: p, original: p.repo, check: words, out: cmd.OutOrStdout()}
			return trial.run(sample)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	cmd.Flags().StringVar(&check, "check", "", "the command that judges a rename, such as 'go vet ./...'")
	cmd.Flags().IntVar(&sample, "sample", 100, "how many functions to rename")
	return cmd
}

// A renameTrial works on a copy of the original, which is the product's repo.
type renameTrial struct {
	*product
	original string
	check    []string
	out      io.Writer

	complete, incomplete, refused, broken int
}

func (t *renameTrial) run(sample int) error {
	t.repo = filepath.Join(t.scratch, "copy")
	if err := os.CopyFS(t.repo, os.DirFS(t.original)); err != nil {
		return err
	}
	if err := t.runCheck(); err != nil {
		return fmt.Errorf("the check fails before any rename: %w", err)
	}
	if _, err := timed(t.command("index")); err != nil {
		return err
	}
	functions, err := t.sampleFunctions(sample)
	if err != nil {
		return err
	}
	for _, f := range functions {
		if err := t.rename(f); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(t.out, "%d renames: %d complete, %d incomplete, %d refused; %d complete ones broke the check\n",
		len(functions), t.complete, t.incomplete, t.refused, t.broken)
	if t.broken > 0 {
		return errors.New("a rename was wrongly called complete")
	}
	return err
}

func (t *renameTrial) runCheck() error {
	if output, err := t.peer(t.check[0], t.check[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%.600s", err, output)
	}
	return nil
}

// renameReply is as much of edit's JSON as the trial reads.
type renameReply struct {
	Edits []struct {
		Incomplete bool
		Notes      []string
		Check      []struct{ Reason string }
	}
	Diff  string
	Error *struct{ Message string }
}

func (t *renameTrial) ask(f function, flags ...string) (renameReply, error) {
	args := []string{"edit", f.target(), "--op", "rename", "--text", f.ShortName() + "Renamed", "--json", "--budget", "0"}
	output, _ := t.command(append(args, flags...)...).Output() // a refusal is in the reply
	var reply renameReply
	if err := json.Unmarshal(output, &reply); err != nil {
		return reply, fmt.Errorf("renaming %s: %w", f.target(), err)
	}
	return reply, nil
}

// rename tries one function and restores the copy. It prints why, unless the
// rename was complete and right.
func (t *renameTrial) rename(f function) error {
	plan, err := t.ask(f, "--dry-run")
	switch {
	case err != nil:
		return err
	case plan.Error != nil:
		t.refused++
		return t.note(f, "refused", plan.Error.Message)
	case plan.Edits[0].Incomplete:
		t.incomplete++
		why := plan.Edits[0].Notes
		if places := plan.Edits[0].Check; len(places) > 0 {
			why = append(why, places[0].Reason)
		}
		return t.note(f, "incomplete", strings.Join(why, "; "))
	}
	if done, err := t.ask(f); err != nil || done.Error != nil {
		return fmt.Errorf("renaming %s failed after its dry run passed: %v %w", f.target(), done.Error, err)
	}
	t.complete++
	if failure := t.runCheck(); failure != nil {
		t.broken++
		err = t.note(f, "BROKEN", failure.Error())
	}
	return errors.Join(err, t.restore(plan.Diff))
}

func (t *renameTrial) note(f function, verdict, why string) error {
	_, err := fmt.Fprintf(t.out, "%s %s %s: %s\n", verdict, f.target(), f.Name, why)
	return err
}

// restore puts back the files that a diff names.
func (t *renameTrial) restore(diff string) error {
	for line := range strings.Lines(diff) {
		path, ok := strings.CutPrefix(strings.TrimSpace(line), "+++ b/")
		if !ok {
			continue
		}
		data, err := os.ReadFile(filepath.Join(t.original, path))
		if err == nil {
			err = os.WriteFile(filepath.Join(t.repo, path), data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
