package tool

import (
	"slices"

	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/pack"
	"code-mcp/search"
	"code-mcp/search/locate"
)

const (
	maxSources = 3
	// A symbol that the query does not name is shown whole up to longSymbol lines.
	// Of a longer one, sourceReach lines on each side of the match are shown.
	longSymbol  = 60
	sourceReach = 12
)

// withSource answers with the source of the best hits as slice gives it, hash
// included, and lists the others.
func (j *findJob) withSource(result *search.Result, budget reply.Budget) (reply.Reply, error) {
	shown := bestSources(result)
	if budget.JSON {
		return j.sourcesAsJSON(result, shown, budget), nil
	}
	var sources []locate.Result
	others := *result
	others.Hits = nil
	for i, hit := range result.Hits {
		if match, ok := shown[i]; ok {
			sources = append(sources, locate.Result{Target: match.String(), Matches: []locate.Match{match}})
		} else if !isShown(hit, shown) {
			others.Hits = append(others.Hits, hit)
		}
	}
	if len(sources) == 0 {
		return j.listed(result, budget), nil
	}
	if len(others.Hits) > maxSources {
		others.Hits, others.More = others.Hits[:maxSources], others.More+len(others.Hits)-maxSources
	}
	share := budget
	if budget.Tokens > 0 {
		share.Tokens = max(1, budget.Tokens/4)
	}
	list := j.listed(&others, share)
	if budget.Tokens > 0 {
		share.Tokens = max(1, budget.Tokens-budget.Cost(list)-1)
	}
	source, err := pack.Slice(sources, pack.SliceOptions{}, share)
	return reply.Reply{Text: source.Text + "\n" + list.Text}, err
}

// sourcesAsJSON gives up hits before it gives up the source of the best one.
func (j *findJob) sourcesAsJSON(result *search.Result, shown map[int]locate.Match, budget reply.Budget) reply.Reply {
	answer := budget.Fit(len(result.Hits), func(keep int) reply.Reply {
		data := j.ranking(result, keep)
		for i, match := range shown {
			if span := match.Span(); i < keep {
				data.Results[i].Source = locate.Decode(match.Source, match.Source.Text[span.Start:span.End])
			}
		}
		return reply.Reply{Data: data}
	})
	if len(answer.Data.(findReply).Results) == 0 {
		return j.listed(result, budget)
	}
	return answer
}

// bestSources returns what to show of the best hits, by their positions. Where
// the query names symbols or stands in lines, only those are best.
func bestSources(result *search.Result) map[int]locate.Match {
	shown, best := map[int]locate.Match{}, result.Hits[0]
	for i, hit := range result.Hits {
		if len(shown) == maxSources || hit.Named != best.Named || hit.Literal != best.Literal {
			break
		}
		if isShown(hit, shown) {
			continue
		}
		if match, ok := sourceOf(hit, result.Open(hit)); ok {
			shown[i] = match
		}
	}
	return shown
}

func sourceOf(hit search.Hit, file *search.File) (match locate.Match, ok bool) {
	if file.Source == nil || file.Secret {
		return match, false
	}
	if s := hit.Symbol; s != nil && (hit.Named || isShort(s)) {
		at := slices.IndexFunc(file.Source.Facts().Symbols, func(other facts.Symbol) bool { return other.Span == s.Span && other.Name == s.Name })
		return locate.Match{Form: locate.Symbol, Path: file.Path, Source: file.Source, Index: at, StartLine: s.StartLine, EndLine: s.EndLine}, at >= 0
	}
	first, last := file.Window(hit.Line(), sourceReach)
	match, err := locate.Range(file.Source, first, last)
	return match, err == nil
}

func isShort(s *facts.Symbol) bool { return s.EndLine-s.StartLine < longSymbol }

func isShown(hit search.Hit, shown map[int]locate.Match) bool {
	line := hit.Line().Number
	for _, match := range shown {
		if match.Path == hit.File.Path && match.StartLine <= line && line <= match.EndLine {
			return true
		}
	}
	return false
}
