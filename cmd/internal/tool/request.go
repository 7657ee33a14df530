package tool

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/internal/config"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search"
	"code-mcp/search/locate"
)

// MaxInput is the most bytes that one MCP message or one input file may hold.
const MaxInput = 16 << 20

// A request is what a job has to work with.
type request struct {
	repo *index.Repo
	// budget gains a notice if the snapshot is partial, so read it afterwards.
	budget reply.Budget
	// options may be changed before the first call of snapshot.
	options index.Options

	ctx  context.Context
	call *Call
	host Host

	refresh sync.Once
	snap    *index.Snapshot
	snapErr error
	inputs  []string // what readInput gave
}

// given reports whether the caller set this argument, even to "".
func (r *request) given(name string) bool { return r.call.given[name] }

// progress tells the caller how far long work has come.
func (r *request) progress(task string, done, total int) {
	if r.host.Progress != nil {
		r.host.Progress(task, done, total)
	}
}

// snapshot brings the index up to date, once, and returns it. It is closed
// when the call ends. Only a read-only tool is ever given a partial one.
func (r *request) snapshot() (*index.Snapshot, error) {
	r.refresh.Do(func() {
		r.options.Companion = search.NewIndexer
		r.options.Deadline = r.host.Deadline
		r.options.Progress = func(done, total int) { r.progress("indexing", done, total) }
		r.snap, r.snapErr = r.repo.Refresh(r.ctx, r.options)
		switch {
		case r.snapErr != nil || !r.snap.Partial:
		case r.call.tool.ReadOnly:
			r.notify(fmt.Sprintf("partial: still indexing; %d files not seen yet", r.snap.Pending))
		default:
			r.snapErr = fault.New(fault.Refused, "still indexing, %d files to go; try again later", r.snap.Pending)
		}
	})
	if r.snapErr != nil {
		return nil, r.snapErr
	}
	return r.snap, nil
}

// notify adds a caveat on the whole answer.
func (r *request) notify(caveat string) {
	r.budget.Notice = strings.TrimPrefix(r.budget.Notice+"; "+caveat, "; ")
}

// matches resolves the target of a tool that gives one answer for all matches.
// Of several targets with commas between, those that fail become a notice.
func (r *request) matches(text string) (matches []locate.Match, several bool, err error) {
	results, err := r.resolve(splitTargets(r.repo.Root, []string{text}))
	if err != nil {
		return nil, false, err
	}
	for _, result := range results {
		if result.Err != nil {
			r.notify("error: " + result.Err.Error())
		}
		matches = append(matches, result.Matches...)
	}
	return matches, len(results) > 1, nil
}

// answer runs the job once and prints what it returns.
func (r *request) answer() Result {
	defer func() {
		if r.snap != nil {
			r.snap.Close()
		}
	}()
	readOnly := r.call.tool.ReadOnly
	answer, err := r.call.job.run(r.ctx, r)
	if readOnly && r.snap != nil && r.snap.Err() != nil {
		err = r.snap.Err()
	}
	result := r.print(answer, err)
	if paths := r.repo.Assumed(result.Output, r.written()); len(paths) > 0 {
		r.notify(fmt.Sprintf("not UTF-8, so Latin-1 is assumed for %s; project.encoding in %s names another", strings.Join(paths, ", "), config.FileName))
		result = r.print(answer, err)
	}
	return result
}

// written returns the caller's text that may have gone into files.
func (r *request) written() string {
	if r.call.tool.ReadOnly {
		return ""
	}
	texts := slices.Clone(r.inputs)
	for _, p := range r.call.params {
		texts = append(texts, p.String())
	}
	return strings.Join(texts, "")
}

func (r *request) print(answer reply.Reply, err error) Result {
	if err != nil {
		return failure(err, r.budget, r.call.tool.ReadOnly)
	}
	return Result{r.budget.Print(answer), answer.Status, r.budget.JSON}
}

// readInput returns the bytes of a file that an argument names. On the command
// line that is any file, or "-" for standard input.
func (r *request) readInput(name string) (data []byte, err error) {
	defer func() { r.inputs = append(r.inputs, string(data)) }()
	if r.host.ReadInput != nil {
		return r.host.ReadInput(name)
	}
	rel, err := r.repo.Rel(name)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(r.repo.Root, filepath.FromSlash(rel))
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fault.New(fault.BadArgument, "%s is not a file in the root", name)
	}
	return ReadFile(path)
}

// ReadFile reads a file of at most MaxInput bytes.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "%w", err)
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file)
}

// ReadAll reads at most MaxInput bytes, and refuses more.
func ReadAll(input io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(input, MaxInput+1))
	if err != nil {
		return nil, fault.New(fault.BadArgument, "%w", err)
	}
	if len(data) > MaxInput {
		return nil, fault.New(fault.BadArgument, "the input is over the limit of %d MiB", MaxInput>>20)
	}
	return data, nil
}
