package pack

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/search/locate"
)

// SliceOptions narrow every target of a slice. Zero means not given.
type SliceOptions struct {
	Segment            int
	StartLine, EndLine int // lines of the file
	// Match folds each target to the lines that match.
	Match   *regexp.Regexp
	Numbers bool

	// frames folds each frame of a stack trace to its line.
	frames bool
}

// Slice returns the source of the targets. Over budget, it first lists the
// matches of ambiguous names instead of showing them, and then cuts source.
func Slice(results []locate.Result, options SliceOptions, budget reply.Budget) (reply.Reply, error) {
	s := slicer{answers: make([]answer, len(results)), files: fileCosts{}}
	options.frames = true
	for i, result := range results {
		var excerpts []excerpt
		if result.Err == nil {
			excerpts, results[i].Err = options.excerpts(result.Matches)
		}
		for at, e := range excerpts {
			if e.Segments != nil && budget.JSON && budget.Tokens == 0 {
				excerpts[at].Text = newExcerpt(e.match).Text // a program that sets no cap gets both
			}
		}
		s.answers[i] = answer{Result: results[i], excerpts: excerpts}
	}
	if err := locate.Failure(results); err != nil {
		return reply.Reply{}, err
	}
	return s.fit(budget), nil
}

func (o SliceOptions) excerpts(matches []locate.Match) ([]excerpt, error) {
	var all []excerpt
	var failed error
	for _, match := range matches {
		e, err := o.excerpt(match)
		if err != nil {
			failed = err // the options may suit another match
			continue
		}
		all = append(all, e)
	}
	if len(all) == 0 {
		return nil, failed
	}
	return all, nil
}

func (o SliceOptions) excerpt(match locate.Match) (excerpt, error) {
	e, err := o.narrow(match)
	switch {
	case err != nil:
		return e, err
	case o.Match != nil:
		return e.unsegmented().foldMatching(o.Match)
	case e.match.Frame > 0 && o.frames:
		return e.unsegmented().foldAt(match.Frame), nil
	case o.Numbers:
		return e.withNumbers(), nil
	}
	return e, nil
}

// narrow returns the segment or the lines of a match that were asked for.
func (o SliceOptions) narrow(match locate.Match) (excerpt, error) {
	if hasRange := o.StartLine > 0 || o.EndLine > 0; !hasRange || match.Form == locate.Folder {
		return excerptOf(match, o.Segment)
	}
	first, last := cmp.Or(o.StartLine, match.StartLine), cmp.Or(o.EndLine, math.MaxInt)
	if match.Form != locate.File && (first <= last || o.StartLine == 0) {
		if first > match.EndLine || last < match.StartLine {
			return excerpt{}, fault.New(fault.BadArgument, "%s is on lines %d-%d; start and end lines count from the top of the file",
				match, match.StartLine, match.EndLine)
		}
		first, last = max(first, match.StartLine), min(last, match.EndLine)
	}
	lines, err := locate.Range(match.Source, first, last)
	if err != nil {
		return excerpt{}, err
	}
	e, err := excerptOf(lines, o.Segment)
	e.Name = newExcerpt(match).Name
	return e, err
}

// An answer is the part of a slice for one target.
type answer struct {
	locate.Result
	// excerpts is nil for a target that failed, or whose matches are listed.
	excerpts []excerpt
	listed   int
}

type slicer struct {
	answers []answer
	files   fileCosts
}

func (s *slicer) fit(budget reply.Budget) reply.Reply {
	least := 0
	for _, a := range s.answers {
		least += leastTokens(a.excerpts)
	}
	if budget.Tokens == 0 || least <= budget.Tokens {
		if whole := s.reply(); budget.Fits(whole) {
			return whole
		}
	}
	var wanted []excerpt
	var cut []*answer
	for i := range s.answers {
		switch a := &s.answers[i]; {
		case len(a.excerpts) > 1:
			a.excerpts = nil
		case len(a.excerpts) == 1:
			wanted, cut = append(wanted, a.excerpts[0]), append(cut, a)
			a.excerpts[0] = a.excerpts[0].first(0)
		}
	}
	s.listMatches(budget)
	// Whole excerpts are worth more than the beginnings of several.
	unfinished := -1
	for i, a := range cut {
		if a.excerpts[0] = wanted[i]; !budget.Fits(s.reply()) {
			a.excerpts[0] = wanted[i].first(0)
			if unfinished < 0 {
				unfinished = i
			}
		}
	}
	if unfinished < 0 {
		return s.reply()
	}
	return budget.Fit(wanted[unfinished].size(), func(keep int) reply.Reply {
		cut[unfinished].excerpts[0] = wanted[unfinished].first(keep)
		return s.reply()
	})
}

// leastTokens is a cheap lower bound on the cost of some excerpts, so that a
// name with a thousand matches does not have all their files counted.
func leastTokens(excerpts []excerpt) int {
	const headingTokens = 8
	total := 0
	for _, e := range excerpts {
		total += headingTokens + len(strings.Fields(e.Text))
	}
	return total
}

// listMatches lists as many matches of each ambiguous name as fit.
func (s *slicer) listMatches(budget reply.Budget) {
	most := 0
	for _, a := range s.answers {
		if a.excerpts == nil {
			most = max(most, len(a.Matches))
		}
	}
	// Fit builds its choice last, which leaves the answers in that state.
	budget.Fit(most, func(keep int) reply.Reply {
		for i := range s.answers {
			s.answers[i].listed = keep
		}
		return s.reply()
	})
}

type sliceData struct {
	Slices     []excerpt       `json:"slices"`
	FileTokens int             `json:"file_tokens"`
	Matches    []locate.Choice `json:"matches,omitempty"`
	// Omitted are the targets of which nothing fitted.
	Omitted []string  `json:"omitted,omitempty"`
	Errors  []failure `json:"errors,omitempty"`
}

func (s *slicer) reply() reply.Reply {
	var data sliceData
	var parts []string
	var sources []*index.Source
	previous, isFolded := "", false
	for _, a := range s.answers {
		switch {
		case a.Err != nil:
			data.Errors = append(data.Errors, failureOf(a.Result))
			parts, previous = append(parts, failureOf(a.Result).String()), ""
		case a.excerpts == nil:
			list, choices := locate.List(a.Target, a.Matches, a.listed)
			data.Matches = append(data.Matches, choices...)
			if len(choices) < len(a.Matches) {
				data.Omitted = append(data.Omitted, a.Target)
			}
			parts, previous = append(parts, list), ""
		}
		for _, e := range a.excerpts {
			var out strings.Builder
			e.write(&out, e.Path != previous)
			parts, previous = append(parts, out.String()), e.Path
			if e.isLeftOut() {
				data.Omitted = append(data.Omitted, e.Rest)
				continue
			}
			data.Slices, sources = append(data.Slices, e), append(sources, e.match.Source)
			isFolded = isFolded || e.Folded
		}
	}
	data.FileTokens = s.files.total(sources...)
	if isFolded { // as compact as a search's lines
		return reply.Reply{Text: strings.Join(parts, ""), Data: data}
	}
	return reply.Reply{Text: strings.Join(parts, "\n"), Data: data}
}
