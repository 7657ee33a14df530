package locate

import (
	"errors"
	"strings"

	"code-mcp/internal/fault"
)

// A Result is what one of several targets names, or why it names nothing.
type Result struct {
	Target  string
	Matches []Match
	Err     error
}

// ResolveAll resolves several targets for a tool that only reads them, so it
// also takes a path by its ending, and a stack trace. It fails only if they all do.
func (r Resolver) ResolveAll(targets []string) ([]Result, error) {
	var results []Result
	for len(targets) > 0 {
		if IsTrace(targets[0]) {
			results, targets = append(results, r.resolveTrace(targets[0])...), targets[1:]
			continue
		}
		if matches, err := r.inDependency(targets[0]); matches != nil || err != nil {
			results, targets = append(results, Result{targets[0], matches, err}), targets[1:]
			continue
		}
		result, used := r.resolveFirst(targets)
		if result.Err != nil {
			result.Matches, result.Err = r.guess(strings.TrimSpace(result.Target), result.Err)
		}
		results, targets = append(results, result), targets[used:]
	}
	if len(results) == 0 {
		return nil, fault.New(fault.BadArgument, "the target is empty")
	}
	return results, Failure(results)
}

// guess resolves a target whose path is not in the tree as it was written.
// failed says why, and stands if no other reading is found.
func (r Resolver) guess(text string, failed error) ([]Match, error) {
	if fault.Code(failed) == fault.NotFound {
		var matches []Match
		if matches, failed = r.byEnding(text, failed); failed == nil {
			return matches, nil
		}
	}
	isElsewhere := fault.Code(failed) == fault.NotFound || fault.Code(failed) == fault.OutsideRoot
	if isElsewhere && isStrayFrame(text) {
		if frame := r.resolveTrace(text)[0]; frame.Err == nil {
			return frame.Matches, nil
		}
	}
	return nil, failed
}

// maxClauses is the most parts that commas are taken to have cut a name into.
const maxClauses = 4

// resolveFirst resolves the first target, and says how many entries it took
// up: a name that is a sentence, as a test's may be, was split at its commas.
func (r Resolver) resolveFirst(targets []string) (first Result, used int) {
	matches, err := r.Resolve(targets[0])
	for n := 2; fault.Code(err) == fault.NotFound && n <= min(len(targets), maxClauses); n++ {
		if !strings.Contains(strings.Join(targets[:n], ""), " ") {
			continue
		}
		sentence := strings.Join(targets[:n], ", ")
		if matches, err := r.Resolve(sentence); err == nil {
			return Result{sentence, matches, nil}, n
		}
	}
	return Result{targets[0], matches, err}, 1
}

// Failure returns nil if any result is an answer, and otherwise every error.
// Its code is not_found only if nothing worse happened.
func Failure(results []Result) error {
	var all []error
	code := fault.NotFound
	for _, result := range results {
		if result.Err == nil {
			return nil
		}
		all = append(all, result.Err)
		if code == fault.NotFound {
			code = fault.Code(result.Err)
		}
	}
	return fault.New(code, "%w", errors.Join(all...))
}
