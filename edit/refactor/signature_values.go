package refactor

// A use as a value matters only if the value may be called.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
)

// What stands around an operand that is only compared, caught or matched.
var (
	qualifiers  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\w+\.)*$`) })
	lastName    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\w+|[)\]])$`) })
	comparedTo  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[=!]=|\bis|\bis not|\bexcept\*?)\s*$`) })
	compared    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:[=!]=|is |(?:not )?in )`) })
	searched    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bin\s*$`) })
	opensLoop   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bfor\b[\w\s,()]*\bin\s*$`) })
	operandEnds = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[^\s(\[.]`) })
)

// callOf returns the call of the function that is named at an offset, or nil. That may be the call
// of a library's function which passes its last arguments on to it; skipped counts the others.
func (s *resigning) callOf(doc *rewrite.Document, at int) (site *facts.CallSite, skipped int) {
	if site = doc.Deep().Detail.CallAt(at); site != nil || s.style.Forwarders == nil {
		return site, 0
	}
	if site = callAround(doc.Source, at); site == nil || len(site.Args) != len(site.Expr.Args) {
		return nil, 0
	}
	i, forwards := s.style.Forwarders[site.Name()]
	if !forwards || i >= len(site.Args) || slices.ContainsFunc(site.Args[:i+1], func(a facts.Arg) bool { return a.Spread || a.Label != "" }) {
		return nil, 0
	}
	given := site.Expr.Args[i]
	if given == nil || given.At != at || given.At+len(given.Name) != site.Args[i].End || len(s.snapshot.Declaring(site.Name())) > 0 {
		return nil, 0
	}
	return site, i + 1
}

// isExamined reports whether a value, or a list that it is written in, goes no further than a
// comparison or one of the language's Examiners.
func (s *resigning) isExamined(doc *rewrite.Document, value facts.Span) bool {
	if s.style.Examiners == "" {
		return false
	}
	code, detail := doc.Code(), doc.Deep().Detail
	value.Start -= len(qualifiers().FindString(code[doc.LineStart(value.Start):value.Start]))
	for {
		before, after := code[doc.LineStart(value.Start):value.Start], code[value.End:]
		isSearched := searched().MatchString(before) && !opensLoop().MatchString(code[max(0, value.Start-200):value.Start])
		if (comparedTo().MatchString(before) || isSearched) && operandEnds().MatchString(after+";") || compared().MatchString(after) {
			return true
		}
		group := detail.GroupAround(value.Start)
		if group == nil || !strings.ContainsRune("([{,|", rune(doc.CodeAt(doc.PrevCode(value.Start)))) || !strings.ContainsRune(")]},|", rune(doc.CodeAt(doc.NextCode(value.End)))) {
			return false
		}
		if callee := lastName().FindString(code[doc.LineStart(group.Start):group.Start]); callee != "" && !doc.Language.IsKeyword(callee) {
			isFirst := doc.NextCode(group.Inside.Start) == value.Start
			return group.Bracket == facts.Parens && (scan.Among(callee, s.style.Examiners) || isFirst && scan.Among(callee, s.style.ExaminersOfFirst))
		}
		value = group.Span
	}
}

// mayLeadToCall reports whether some text with this verdict may have the function called.
func (n *renaming) mayLeadToCall(o graph.Occurrence, v verdict) bool {
	if o.Role == graph.InText && n.rules.Reflection != nil && !n.isMember() && !lexers.IsTemplate(o.File.Path) { // a setting names it with its module
		return v != settled && (strings.IndexByte(".:", o.Source.Text[max(0, o.At-1)]) >= 0 || strings.HasPrefix(o.Source.Text[o.End():], "("))
	}
	if v == settled || !n.isOwnString(o) {
		return v != settled
	}
	site, _ := argumentAt(o.Source, o.Literal())
	return !n.isOwnDescription(o) && (site == nil || !scan.Among(site.Name(), n.rules.Reflection.Testers))
}
