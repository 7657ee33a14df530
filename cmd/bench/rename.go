package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/locate"
)

func renameCommand() *cobra.Command {
	return refactorCommand("rename", "Rename sampled symbols of all kinds", (*product).sampleRenames, 100)
}

// refactorCommand returns the command that tries one op on the edits that draw samples.
func refactorCommand(op, what string, draw func(p *product, under string) ([]trialEdit, error), sample int) *cobra.Command {
	var binary, check, under string
	var together int
	cmd := &cobra.Command{
		Use:   op + " REPO --check COMMAND",
		Short: what + ", and let a compiler judge",
		Long: what + `, each in the unchanged project, and run a check
on each edit that the reply calls complete. It fails if any of those breaks the check.

The check must pass to begin with, and should compile the tests too, or run them
where nothing is compiled. It runs in a temporary copy, without a shell; REPO is not
changed. With --together, edits of different names share one run of the check, and
are tried apart only if that fails.

Renames and signatures pass over, and count, what the language or a library
dictates: main, __len__, toString, and what says that it overrides or implements a
member that the project does not declare.`,
		Example: "  bench " + op + " ../cobra --check 'go vet ./...'",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			words, err := shlex.Split(check)
			if err != nil || len(words) == 0 || sample < 1 || together < 1 {
				return errors.New("--check must be a command, and --sample and --together 1 or more")
			}
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			trial := &editTrial{product: p, original: p.repo, check: words, together: together, out: cmd.OutOrStdout()}
			edits, err := draw(p, under)
			if err != nil {
				return err
			}
			edits, passed := passOverDictated(edits, sample)
			if passed > 0 {
				_, _ = fmt.Fprintf(trial.out, "passed over %d that the language or a library dictates\n", passed)
			}
			return trial.run(op+"s", edits)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	cmd.Flags().StringVar(&check, "check", "", "the command that judges an edit, such as 'go vet ./...'")
	cmd.Flags().StringVar(&under, "under", "", "sample only the files whose paths start so: those that the check covers")
	cmd.Flags().IntVar(&sample, "sample", sample, "how many edits to try")
	cmd.Flags().IntVar(&together, "together", 1, "how many edits share one run of the check")
	return cmd
}

// A trialEdit is one entry of a batch.
type trialEdit struct {
	Target string `json:"target"`
	Op     string `json:"op"`
	Text   string `json:"text"`
	Fill   string `json:"fill,omitempty"`
	kind   facts.Kind
	// isDictated, which may be nil, reports whether nobody would ask for it.
	isDictated func() bool
}

// sampleRenames draws symbols that have names of their own, and gives each a longer one.
func (p *product) sampleRenames(under string) ([]trialEdit, error) {
	sources, err := p.sampleSources(under, func(l *lexers.Language, _ string) bool { return l.Standing == scan.Program })
	if err != nil {
		return nil, err
	}
	var all []trialEdit
	own := ownMembers{}
	for _, source := range sources {
		for i, s := range source.Facts().Symbols {
			name := s.ShortName()
			repeatsAName := s.Kind == facts.Constructor || s.Has(facts.Reopens|facts.Embedded) || source.Language.IsKeyword(name)
			isWritten := strings.HasPrefix(strings.TrimPrefix(source.Text[s.NameAt:], "$"), name)
			if s.Kind.IsIdentifier() && !repeatsAName && isWritten && source.Language.Conventions.Names.IsValid(name) {
				target := source.Path + ":" + locate.Name(source.Facts(), i)
				all = append(all, trialEdit{Target: target, Op: "rename", Text: longer(name), kind: s.Kind, isDictated: own.read(source, source.Facts().Symbols, i)})
			}
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no symbols", p.repo)
	}
	return draw(all, len(all)), nil
}

// longer adds a word to a name, in the name's own style.
func longer(name string) string {
	switch name {
	case strings.ToUpper(name):
		return name + "_RENAMED"
	case strings.ToLower(name):
		return name + "_renamed"
	}
	return name + "Renamed"
}

// An editTrial works on a copy of the original, which is the product's repo.
type editTrial struct {
	*product
	original string
	check    []string
	together int
	out      io.Writer
	broken   int
}

// editReply is as much of edit's JSON as the trial reads.
type editReply struct {
	Edits []struct {
		Incomplete bool
		Notes      []string
		Check      []struct {
			Path, Reason string
			Line         int
		}
	}
	Diff  string
	Error *struct{ Message string }
}

func (t *editTrial) run(noun string, edits []trialEdit) error {
	t.repo = filepath.Join(t.scratch, "copy")
	if err := os.CopyFS(t.repo, os.DirFS(t.original)); err != nil {
		return err
	}
	if err := t.runCheck(); err != nil {
		return fmt.Errorf("the check fails before any edit: %w", err)
	}
	var complete []trialEdit
	refused := 0
	for _, e := range edits {
		plan, err := t.ask([]trialEdit{e}, "--dry-run")
		switch {
		case err != nil:
			return err
		case plan.Error != nil:
			refused++
			t.note(e, "refused", plan.Error.Message)
		case plan.Edits[0].Incomplete:
			why := plan.Edits[0].Notes
			if places := plan.Edits[0].Check; len(places) > 0 {
				why = append(why, fmt.Sprintf("%s (%d): %s:%d", places[0].Reason, len(places), places[0].Path, places[0].Line))
			}
			t.note(e, "incomplete", strings.Join(why, "; "))
		default:
			complete = append(complete, e)
		}
	}
	for _, group := range t.groups(complete) {
		if err := t.judge(group); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(t.out, "%d %s: %d complete, %d incomplete, %d refused; %d complete ones broke the check\n",
		len(edits), noun, len(complete), len(edits)-len(complete)-refused, refused, t.broken)
	if t.broken > 0 {
		return errors.New("an edit was wrongly called complete")
	}
	return err
}

// groups parts the edits so that none could mend what another of its group breaks.
func (t *editTrial) groups(edits []trialEdit) (groups [][]trialEdit) {
	for _, e := range edits {
		i := slices.IndexFunc(groups, func(group []trialEdit) bool {
			return len(group) < t.together && !slices.ContainsFunc(group, func(other trialEdit) bool { return other.Text == e.Text })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], e)
	}
	return groups
}

// judge makes some edits, runs the check and restores the copy. If they fail
// together it judges each half.
func (t *editTrial) judge(edits []trialEdit) error {
	plan, err := t.ask(edits, "--dry-run") // together they may change a file that none does alone
	if err != nil {
		return err
	}
	done, err := t.ask(edits)
	if err != nil {
		return err
	}
	var failure error
	if done.Error != nil {
		failure = errors.New(done.Error.Message)
	} else {
		failure = t.runCheck()
	}
	switch err = t.restore(plan.Diff); {
	case err != nil || failure == nil:
		return err
	case len(edits) > 1:
		_, _ = fmt.Fprintf(t.out, "%d fail together, and are tried apart: %v\n", len(edits), failure)
		return errors.Join(t.judge(edits[:len(edits)/2]), t.judge(edits[len(edits)/2:]))
	}
	t.broken++
	t.note(edits[0], "BROKEN", failure.Error())
	return nil
}

func (t *editTrial) runCheck() error {
	if output, err := t.peer(t.check[0], t.check[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%.600s", err, output)
	}
	return nil
}

func (t *editTrial) ask(edits []trialEdit, flags ...string) (editReply, error) {
	batch, err := json.Marshal(edits)
	if err != nil {
		return editReply{}, err
	}
	cmd := t.command(append([]string{"edit", "--batch", "-", "--json", "--budget", "0"}, flags...)...)
	cmd.Stdin = strings.NewReader(string(batch))
	output, _ := cmd.Output() // a refusal is in the reply
	var reply editReply
	if err := json.Unmarshal(output, &reply); err != nil {
		return reply, fmt.Errorf("editing %s: %w", edits[0].Target, err)
	}
	return reply, nil
}

func (t *editTrial) note(e trialEdit, verdict, why string) {
	_, _ = fmt.Fprintf(t.out, "%s %s %s -> %s: %s\n", verdict, e.kind, e.Target, e.Text, why) // the last line reports a failure
}

// restore puts back the files that a diff names.
func (t *editTrial) restore(diff string) error {
	var errs []error
	for line := range strings.Lines(strings.ReplaceAll(diff, "--- /dev/null\n+++ b/", "rename to ")) {
		line = strings.TrimSpace(line)
		if path, ok := strings.CutPrefix(line, "rename to "); ok {
			errs = append(errs, os.RemoveAll(filepath.Join(t.repo, path)))
		}
		for _, prefix := range []string{"--- a/", "rename from "} {
			if path, ok := strings.CutPrefix(line, prefix); ok {
				data, err := os.ReadFile(filepath.Join(t.original, path))
				file := filepath.Join(t.repo, path)
				errs = append(errs, err, os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, data, 0o600))
			}
		}
	}
	return errors.Join(errs...)
}
