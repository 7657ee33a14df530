package target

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

// ResolveAll resolves every target in some comma-separated lists. It fails only
// if they all do.
func (r Resolver) ResolveAll(lists []string) ([]Result, error) {
	var results []Result
	for _, list := range lists {
		for _, text := range r.Split(list) {
			matches, err := r.Resolve(text)
			results = append(results, Result{text, matches, err})
		}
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

// maxCommas bounds how many commas one target is searched for.
const maxCommas = 4

// Split separates a list of targets at its commas, apart from those inside a
// path or a name that exists. Bare lines, as in "a.go:1-5,20-30", belong to
// the file before them.
func (r Resolver) Split(list string) []string {
	pieces := strings.Split(list, ",")
	var targets []string
	for len(pieces) > 0 {
		taken := r.piecesOfFirst(pieces)
		text := strings.TrimSpace(strings.Join(pieces[:taken], ","))
		pieces = pieces[taken:]
		if _, _, isLines := parseLines(text); isLines && len(targets) > 0 {
			if place, _ := r.Locate(targets[len(targets)-1]); place.Selector != "" {
				text = place.Path + ":" + text
			}
		}
		if text != "" {
			targets = append(targets, text)
		}
	}
	return targets
}

// piecesOfFirst returns how many of the pieces make up the first target.
func (r Resolver) piecesOfFirst(pieces []string) int {
	for count := min(len(pieces), maxCommas+1); count > 1; count-- {
		place, err := r.Locate(strings.TrimSpace(strings.Join(pieces[:count], ",")))
		if err != nil || place.Path == "" {
			continue
		}
		if strings.Count(place.Path, ",") == count-1 || r.declares(place) {
			return count
		}
	}
	return 1
}

// declares reports whether the place's file has a symbol of that name. Few
// names hold a comma: operator, and Kotlin's in backquotes, which have spaces.
func (r Resolver) declares(place Place) bool {
	if place.IsFolder || !strings.Contains(place.Selector, " ") && !strings.Contains(place.Selector, "operator,") {
		return false
	}
	_, err := r.within(place)
	return err == nil
}
