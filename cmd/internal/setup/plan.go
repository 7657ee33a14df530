package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
)

// A Plan is a set of changes to files that has not been written yet.
type Plan struct {
	tree
	Clients []string
	Notes   []string // what the user should know

	known []client
	files []*file
}

func (plan *Plan) note(format string, args ...any) {
	plan.Notes = append(plan.Notes, fmt.Sprintf(format, args...))
}

type file struct {
	path          string // as the client knows it
	real          string // on disk, through any symlink
	exists        bool
	linked        bool // a symlink leads to it
	before, after string
}

// A Change is what a Plan does to one file.
type Change struct {
	Path   string `json:"path"`
	Action string `json:"action"` // create, update or delete
	Diff   string `json:"diff"`
}

// Changes returns the files that differ; none if all is as it should be.
func (plan *Plan) Changes() []Change {
	var changes []Change
	for _, f := range plan.changed() {
		action, from, to := "update", "a/"+f.path, "b/"+f.path
		if !f.exists {
			action, from = "create", "/dev/null"
		} else if plan.deletes(f) {
			action, to = "delete", "/dev/null"
		}
		changes = append(changes, Change{f.path, action, udiff.Unified(from, to, f.before, f.after)})
	}
	return changes
}

// Apply writes the plan. Every file is staged before any is replaced.
func (plan *Plan) Apply() error {
	var commits []func() error
	for _, f := range plan.changed() {
		if plan.deletes(f) {
			commits = append(commits, func() error { return plan.delete(f) })
			continue
		}
		if err := os.MkdirAll(filepath.Dir(f.real), 0o777); err != nil {
			return fault.New(fault.Refused, "%w; no file was changed", err)
		}
		staged, err := textfile.Stage(f.real, []byte(f.after))
		if err != nil {
			return fault.New(fault.Refused, "%w; no file was changed", err)
		}
		defer staged.Discard()
		commits = append(commits, staged.Commit)
	}
	for _, commit := range commits {
		if err := commit(); err != nil {
			return fault.New(fault.Refused, "%w; run init again to finish", err)
		}
	}
	return nil
}

func (plan *Plan) changed() []*file {
	return slices.DeleteFunc(slices.Clone(plan.files), func(f *file) bool { return f.before == f.after })
}

// deletes reports whether f held nothing but what init wrote. A file that a
// symlink leads to was the user's doing, and stays.
func (plan *Plan) deletes(f *file) bool {
	return f.after == "" && !f.linked
}

func (plan *Plan) delete(f *file) error {
	if err := os.Remove(f.real); err != nil {
		return err
	}
	// Its folders go too, for as long as that leaves them empty.
	dir := filepath.Dir(plan.abs(f.path))
	for strings.HasPrefix(dir, plan.Root+string(filepath.Separator)) && !isSymlink(dir) && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
	return nil
}

// edit applies change to the planned text of the file at path.
func (plan *Plan) edit(path string, change func(text string) (string, error)) error {
	f, err := plan.read(path)
	if err == nil {
		f.after, err = change(f.after)
	}
	if err != nil {
		return fault.New(fault.Refused, "%s: %w; no file was changed", path, err)
	}
	if f.after == "" && f.before != "" && !plan.deletes(f) && strings.Contains(path, ".json") {
		f.after = "{}\n"
	}
	return nil
}

// read returns one file for all the paths that lead to it: CLAUDE.md is often
// a symlink to AGENTS.md.
func (plan *Plan) read(path string) (*file, error) {
	f := &file{path: path, real: plan.real(path), linked: isSymlink(plan.abs(path))}
	if i := slices.IndexFunc(plan.files, func(known *file) bool { return known.real == f.real }); i >= 0 {
		plan.files[i].linked = plan.files[i].linked || f.linked
		return plan.files[i], nil
	}
	text, err := plan.text(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f.exists, f.before, f.after = err == nil, text, text
	plan.files = append(plan.files, f)
	return f, nil
}
