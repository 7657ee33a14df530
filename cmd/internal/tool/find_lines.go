package tool

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/worktree"
	"code-mcp/internal/reply"
	"code-mcp/search"
	"code-mcp/search/grep"
)

const (
	// The most bytes to show of a line, for a model and for a program.
	lineWidth, jsonLineWidth = 200, 2000
	// leastLineTokens is what a line costs at least, with its number and its ending.
	leastLineTokens = 3
	// maxRestPlaces is how many files or folders account for the lines left out.
	maxRestPlaces = 10
)

type linesReply struct {
	Results []lineResult `json:"results"`
	Total   int          `json:"total"`
	Omitted int          `json:"omitted,omitempty"`
	// Rest says where the omitted lines are.
	Rest        []placeCount `json:"rest,omitempty"`
	NotSearched string       `json:"not_searched,omitempty"`
}

type lineResult struct {
	Path    string         `json:"path"`
	Line    int            `json:"line,omitempty"`
	Text    string         `json:"text"`
	Name    string         `json:"name"`
	Kind    string         `json:"kind"`
	Context []numberedLine `json:"context,omitempty"`
	Source  string         `json:"source,omitempty"`

	Dependency string `json:"dependency,omitempty"`
}

type numberedLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

type placeCount struct {
	Path  string `json:"path"`
	Lines int    `json:"lines"`
}

// A lineSearch is one query of find --exact or --regex.
type lineSearch struct {
	*findJob
	*search.Matches
	json bool
	// shares are how many lines each of the matches' files may show.
	shares []int
	read   map[*index.File]matchedFile
}

// everyLine answers with all the lines that match.
func (j *findJob) everyLine(ctx context.Context, snap *index.Snapshot, q search.Query, budget reply.Budget) (reply.Reply, error) {
	compile := grep.Literal
	if j.regex {
		compile = grep.Compile
	}
	pattern, err := compile(q.Text)
	if err != nil {
		return reply.Reply{}, err
	}
	matches, err := search.Grep(ctx, snap, pattern, q)
	if err != nil {
		return reply.Reply{}, err
	}
	s := &lineSearch{findJob: j, Matches: matches, json: budget.JSON, shares: j.shares(matches), read: map[*index.File]matchedFile{}}
	if matches.Total == 0 {
		return s.none(q.Text, snap), nil
	}
	limit := cmp.Or(q.Limit, matches.Total)
	if budget.Tokens > 0 {
		limit = min(limit, budget.Tokens/leastLineTokens)
	}
	if j.files {
		return budget.Fit(min(limit, len(matches.Files)), s.fileCounts), nil
	}
	answer := budget.Fit(min(limit, matches.Total), func(keep int) reply.Reply { return s.first(ctx, keep, limit, budget) })
	return answer, ctx.Err()
}

// shares returns how many lines to show of each file. Where code matches, a folder
// with many more lines in tests, translations or generated files shows a sample,
// and the rest is counted: they would cost most of the reply, and say little.
func (j *findJob) shares(matches *search.Matches) []int {
	const many = 8
	sample := 4
	if j.context > 0 || j.source {
		sample = 1
	}
	isAside := func(f *index.File) bool { return f.Test != j.tests || f.Generated || f.Language == "" }
	aside, codeMatches := map[string]int{}, false
	for _, count := range matches.Files {
		if isAside(count.File) {
			aside[path.Dir(count.File.Path)] += count.Lines
		} else {
			codeMatches = true
		}
	}
	var shares []int
	shown := map[string]int{}
	for _, count := range matches.Files {
		share, folder := count.Lines, path.Dir(count.File.Path)
		if j.samples && codeMatches && isAside(count.File) && aside[folder] > many {
			share = min(share, sample-shown[folder])
			shown[folder] += share
		}
		shares = append(shares, share)
	}
	return shares
}

// first gives the first keep lines, and counts the rest.
func (s *lineSearch) first(ctx context.Context, keep, limit int, budget reply.Budget) reply.Reply {
	data := linesReply{Total: s.Total, NotSearched: notSearched(s.Skipped, s.json)}
	var text strings.Builder
	var rest []placeCount
	for i, count := range s.Files {
		shown := 0
		// Past this size the reply cannot fit, and further files need not be read.
		isHopeless := budget.Tokens > 0 && text.Len() > maxTokenBytes*budget.Tokens
		if keep > 0 && s.shares[i] > 0 && !isHopeless {
			file, ok := s.read[count.File]
			if !ok {
				file.File, file.lines = s.Read(ctx, count.File, min(limit, s.shares[i]))
				s.read[count.File] = file
			}
			file.lines = file.lines[:min(keep, len(file.lines))]
			shown, keep = len(file.lines), keep-len(file.lines)
			if s.json {
				data.Results = append(data.Results, s.results(file)...)
			} else {
				file.write(&text, s.findJob)
			}
		}
		if left := count.Lines - shown; left > 0 {
			rest, data.Omitted = append(rest, placeCount{count.File.Path, left}), data.Omitted+left
		}
	}
	data.Rest = summarize(rest)
	return reply.Reply{Text: text.String() + data.closing(), Data: data}
}

// maxTokenBytes is more than a token of source holds on average.
const maxTokenBytes = 6

// reach is how many lines to show on each side of a match.
func (j *findJob) reach(line search.Line) int {
	if !j.source || j.context > 0 {
		return j.context
	}
	if s := line.Symbol; s != nil && (isShort(s) || line.Number == s.Line) {
		return min(s.EndLine-s.StartLine, maxContext)
	}
	return sourceReach
}

func (s *lineSearch) results(file matchedFile) (all []lineResult) {
	shownTo := 0 // the last line of the source given so far
	for _, line := range file.lines {
		r := lineResult{Path: file.Path, Line: line.Number, Text: line.Excerpt(jsonLineWidth), Kind: "file", Dependency: s.dependencyOf(file.Path)}
		if line.Symbol != nil {
			r.Name, r.Kind = line.Symbol.Name, line.Symbol.Kind.String()
		}
		if s.context > 0 {
			r.Context = numbered(file.Around(line, s.context))
		}
		if s.source && line.Number > shownTo {
			r.Source = joined(file.Around(line, s.reach(line)))
			_, shownTo = file.Window(line, s.reach(line))
		}
		all = append(all, r)
	}
	return all
}

func numbered(lines []search.Line) (all []numberedLine) {
	for _, line := range lines {
		all = append(all, numberedLine{line.Number, indentOf(line) + line.Excerpt(lineWidth)})
	}
	return all
}

func joined(lines []search.Line) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, indentOf(line)+line.Excerpt(jsonLineWidth))
	}
	return strings.Join(texts, "\n")
}

// fileCounts gives the first keep files, each with its number of matching lines.
func (s *lineSearch) fileCounts(keep int) reply.Reply {
	var all []placeCount
	for _, count := range s.Files {
		all = append(all, placeCount{count.File.Path, count.Lines})
	}
	data := linesReply{Total: s.Total, Omitted: s.Total, Rest: summarize(all[keep:]), NotSearched: notSearched(s.Skipped, s.json)}
	var text strings.Builder
	for _, file := range all[:keep] {
		fmt.Fprintf(&text, "%s %d\n", reply.Inline(file.Path), file.Lines)
		data.Omitted -= file.Lines
	}
	return reply.Reply{Text: text.String() + data.closing(), Data: struct {
		linesReply
		Results []placeCount `json:"results"`
	}{data, all[:keep]}}
}

func (s *lineSearch) none(query string, snap *index.Snapshot) reply.Reply {
	gaps := append([]string{notSearched(s.Skipped, true)}, outsideTheListing(snap)...)
	data := linesReply{NotSearched: strings.TrimPrefix(strings.Join(gaps, "; "), "; ")}
	return reply.Reply{Text: s.noMatchFor(query) + "\n" + data.closing(), Data: data, Status: reply.Negative}
}

// closing says what the reply leaves out.
func (d linesReply) closing() (text string) {
	if d.Omitted > 0 {
		var places []string
		for _, place := range d.Rest {
			places = append(places, fmt.Sprintf("%s %d", place.Path, place.Lines))
		}
		text = reply.More(d.Omitted, "lines: "+reply.Inline(strings.Join(places, ", ")))
	}
	if d.NotSearched != "" {
		text += "not searched: " + reply.Inline(d.NotSearched) + "\n"
	}
	return text
}

// notSearched names the files that could hide a match. Binary ones surprise no
// one, and are counted only where nothing was found.
func notSearched(skipped []grep.Count, withBinary bool) string {
	byReason := map[string][]string{}
	for _, count := range skipped {
		isSearchedElsewhere := strings.HasPrefix(count.Skipped, worktree.InnerLink)
		if !isSearchedElsewhere && (withBinary || count.Skipped != index.Binary) {
			byReason[count.Skipped] = append(byReason[count.Skipped], count.File.Path)
		}
	}
	var groups []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		if reason == index.Binary {
			groups = append(groups, fmt.Sprintf("%d binary", len(byReason[reason])))
			continue
		}
		groups = append(groups, fileGroup{reason, byReason[reason]}.describe(namedGaps))
	}
	return strings.Join(groups, "; ")
}

// summarize counts files by the deepest folders that keep the list short, the
// largest first. A folder with one such file goes by that file.
func summarize(files []placeCount) []placeCount {
	places := files
	if len(files) > maxRestPlaces {
		places = byFolder(files, 1)
		for depth := 2; depth <= maxFolderDepth; depth++ {
			deeper := byFolder(files, depth)
			saysWhere := len(places) > 1 || len(deeper) == len(files)
			if len(deeper) > maxRestPlaces && saysWhere {
				break
			}
			places = deeper
		}
	}
	places = slices.SortedStableFunc(slices.Values(places), func(a, b placeCount) int { return b.Lines - a.Lines })
	if len(places) <= maxRestPlaces {
		return places
	}
	others := placeCount{Path: "elsewhere"}
	for _, place := range places[maxRestPlaces-1:] {
		others.Lines += place.Lines
	}
	return append(places[:maxRestPlaces-1], others)
}

const maxFolderDepth = 12

// byFolder joins the files that share their first depth folders.
func byFolder(files []placeCount, depth int) (places []placeCount) {
	at := map[string]int{}
	for _, file := range files {
		folder := firstParts(file.Path, depth)
		if i, ok := at[folder]; ok {
			places[i] = placeCount{folder, places[i].Lines + file.Lines}
		} else {
			at[folder], places = len(places), append(places, file)
		}
	}
	return places
}

// firstParts returns the first n folders of a path, or all of a shorter one.
func firstParts(path string, n int) string {
	end := 0
	for range n {
		slash := strings.IndexByte(path[end:], '/')
		if slash < 0 {
			return path
		}
		end += slash + 1
	}
	return path[:end]
}
