package target

import (
	"errors"

	"code-mcp/internal/fault"
)

// A Result is what one of several targets names, or why it names nothing.
type Result struct {
	Target  string
	Matches []Match
	Err     error
}

// ResolveAll resolves several targets. It fails only if they all do.
func (r Resolver) ResolveAll(targets []string) ([]Result, error) {
	var results []Result
	for _, text := range targets {
		matches, err := r.Resolve(text)
		results = append(results, Result{text, matches, err})
	}
	if len(results) == 0 {
		return nil, fault.New(fault.BadArgument, "the target is empty")
	}
	return results, Failure(results)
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
