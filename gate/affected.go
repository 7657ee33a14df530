package gate

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/gate/process"
	"code-mcp/index"
	"code-mcp/index/worktree"
)

// A runner is a test command that can be told which tests to run.
type runner struct {
	extensions []string // of the source that it tests
	unit       string   // what it is given: "packages", "files"
	// command returns the arguments that run only these paths.
	command func(paths []string) []string
	// selects returns what to run for a file that the change reaches, as seen
	// from the step's folder; "" for a file that is none of the step's tests.
	selects func(f *index.File) string
	// implies returns the files that depend on f without importing it.
	implies func(f *index.File) []*index.File
	// global reports whether every test may depend on f.
	global func(f *index.File) bool
	// loaders are the words of code that imports a computed name. With none,
	// the language binds all imports before it runs.
	loaders []string
}

// narrow limits each test runner among the steps to the tests that the changes
// since HEAD can reach. Whatever it cannot tell about, it leaves whole.
func (p *project) narrow(ctx context.Context, steps []*step, snapshot func() (*index.Snapshot, error)) error {
	snap, err := snapshot()
	if err != nil {
		return err
	}
	changed, changesErr := p.changedPaths(ctx)
	for _, s := range steps {
		switch r := p.runnerOf(s, snap); {
		case s.skip:
		case r == nil && s.tests:
			s.note = "all tests: this command cannot be narrowed"
		case r == nil:
		case changesErr != nil:
			s.note = "all tests: " + changesErr.Error()
		case len(changed) == 0:
			s.skip, s.note = true, "nothing changed since HEAD"
		default:
			s.tests = true
			if reason := s.narrow(ctx, r, snap, changed); reason != "" {
				s.note = "all tests: " + reason
			}
		}
	}
	return ctx.Err()
}

func (p *project) changedPaths(ctx context.Context) ([]string, error) {
	changes, err := worktree.Changes(ctx, p.repo.Root, "", nil) // an excluded file can break a test too
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, c := range changes {
		// Test runs leave these behind, and not every project ignores them.
		if !inFolder(c.Path, "__pycache__", ".pytest_cache", "node_modules") {
			paths = append(paths, c.Path)
		}
	}
	return paths, nil
}

func (p *project) runnerOf(s *step, snap *index.Snapshot) *runner {
	args := s.args
	if s.shell != "" {
		var plain bool
		if args, plain = process.Split(s.shell); !plain {
			return nil
		}
	}
	for _, recognise := range []func(*project, *index.Snapshot, string, []string) *runner{goRunner, pytestRunner, nodeRunner} {
		if r := recognise(p, snap, s.dir, args); r != nil {
			return r
		}
	}
	return nil
}

// narrow changes the step's command, or returns why it cannot.
func (s *step) narrow(ctx context.Context, r *runner, snap *index.Snapshot, changed []string) (reason string) {
	var sources []*index.File
	for _, name := range changed {
		f := snap.File(name)
		_, inside := within(s.dir, name)
		switch {
		case f != nil && f.Skipped == "" && r.tests(f) && !inFolder(name, "testdata", "fixtures", "__fixtures__"):
			sources = append(sources, f)
		case f != nil && f.Language != "" && !r.tests(f) && !inside:
			// The source of another project, in another language.
		default:
			return name + " changed"
		}
	}
	var selected []string
	for _, f := range r.reach(ctx, snap, sources) {
		if r.global(f) {
			return "the change reaches " + f.Path
		}
		if test := r.selects(f); test != "" {
			selected = append(selected, test)
		}
	}
	slices.Sort(selected)
	paths, fits := process.FileArgs(slices.Compact(selected))
	switch {
	case !fits:
		return "the affected ones do not fit a command line"
	case len(paths) == 0:
		s.skip, s.note = true, "no test reaches the change"
	default:
		s.shell, s.args, s.note = "", r.command(paths), fmt.Sprintf("affected %s: %d", r.unit, len(paths))
	}
	return ""
}

func (r *runner) tests(f *index.File) bool { return slices.Contains(r.extensions, path.Ext(f.Path)) }

// program is the name of a command without its folder and extension.
func program(arg string) string {
	name := path.Base(strings.ReplaceAll(arg, `\`, "/"))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// inAny reports whether file is in one of the folders; with none, any file is.
func inAny(dirs []string, file string) bool {
	return len(dirs) == 0 || slices.ContainsFunc(dirs, func(dir string) bool {
		_, inside := within(path.Clean(dir), file)
		return inside
	})
}
