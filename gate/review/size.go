package review

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
)

// unclosedSyntax warns that the other rules saw only part of a file.
func unclosedSyntax(r *review, report reporter) error {
	for _, f := range r.files {
		problem := r.snap.Facts(f).Problem
		// What did not scan before the change may be our own limit.
		if c := r.changeOf[f.Path]; problem != nil && c != nil && c.before.Facts().Problem == nil && !isFixture(f) {
			report(f.Path, problem.Line, "%s", problem.Message)
		}
	}
	return nil
}

func isFixture(f *index.File) bool {
	return slices.ContainsFunc(strings.Split(f.Path, "/"), func(part string) bool {
		return part == "testdata" || part == "fixtures" || part == "__fixtures__"
	})
}

// eachFunction visits the functions under review, unless the limit is off.
// Tests are left alone: their tables and cases are long by nature.
func (r *review) eachFunction(limit int, visit func(d index.Decl, source *index.Source)) error {
	if limit == 0 {
		return nil
	}
	return r.eachSymbol(func(d index.Decl) error {
		if s := d.Symbol(); !s.Kind.IsCallable() || s.Has(facts.Test|facts.Prototype) || d.File.Test {
			return nil
		}
		source, err := r.snap.Source(d.File)
		if err == nil && !r.snap.Outdated() {
			visit(d, source)
		}
		return err
	})
}

// formerSelf finds a changed function as it was at the base, also if it has
// since been renamed or moved. It finds none in a review of whole files.
func (r *review) formerSelf(d index.Decl, source *index.Source) (before *index.Source, at int, ok bool) {
	if r.whole {
		return nil, 0, false
	}
	now := d.Symbol()
	body := source.Text[now.Body.Start:now.Body.End]
	for _, c := range slices.Concat([]*FileChange{r.changeOf[d.File.Path]}, r.changes) {
		if c == nil {
			continue
		}
		for _, s := range c.Symbols {
			if s.before == nil {
				continue
			}
			isSame := s.after != nil && c.Path == d.File.Path && s.after.NameAt == now.NameAt
			isAlike := s.before.Name == now.Name || c.before.Text[s.before.Body.Start:s.before.Body.End] == body && body != ""
			hasMoved := s.Kind == Removed && isAlike
			if isSame || hasMoved {
				at = slices.IndexFunc(c.before.Facts().Symbols, func(other facts.Symbol) bool { return other.Span == s.before.Span })
				return c.before, at, true
			}
		}
	}
	return nil, 0, false
}

// longFunctions counts lines of code: documentation is no fault. It spares a
// function that was long before the change.
func longFunctions(r *review, report reporter) error {
	limit := r.settings.MaxFunctionLines
	length := func(source *index.Source, s *facts.Symbol) int {
		return codeLines(source, facts.Span{Start: s.Head, End: s.End})
	}
	return r.eachFunction(limit, func(d index.Decl, source *index.Source) {
		s := d.Symbol()
		if s.EndLine-s.Line < limit || length(source, s) <= limit {
			return
		}
		if before, at, ok := r.formerSelf(d, source); !ok || length(before, &before.Facts().Symbols[at]) <= limit {
			report(d.File.Path, s.Line, "%s has %d lines of code, over %d", s.Name, length(source, s), limit)
		}
	})
}

func codeLines(source *index.Source, span facts.Span) (count int) {
	detail := source.Deep().Detail
	at := span.Start
	for line := range strings.Lines(source.Text[span.Start:span.End]) {
		first := at + len(line) - len(strings.TrimLeft(line, " \t"))
		continuesString := inSpans(detail.Strings, at-1)
		if strings.TrimSpace(line) != "" && !inSpans(detail.Comments, first) && !continuesString {
			count++
		}
		at += len(line)
	}
	return count
}

// longFiles spares a change that did not make the file longer.
func longFiles(r *review, report reporter) error {
	limit := r.settings.MaxFileLines
	for _, f := range r.files {
		if limit == 0 || f.Language == "" || f.Test || f.Lines <= limit {
			continue
		}
		if r.whole || textfile.NewLines(r.changeOf[f.Path].before.Text).Count() < f.Lines {
			report(f.Path, 1, "%d lines, over %d", f.Lines, limit)
		}
	}
	return nil
}

// tooManyParameters spares a change that added none.
func tooManyParameters(r *review, report reporter) error {
	limit := r.settings.MaxParameters
	return r.eachFunction(limit, func(d index.Decl, source *index.Source) {
		count, _ := arity(d.Symbol())
		if count <= limit {
			return
		}
		if before, at, ok := r.formerSelf(d, source); ok {
			if former, _ := arity(&before.Facts().Symbols[at]); former >= count {
				return
			}
		}
		report(d.File.Path, d.Symbol().Line, "%s needs %d arguments, over %d", d.Symbol().Name, count, limit)
	})
}

// deepNesting spares a change that went no deeper.
func deepNesting(r *review, report reporter) error {
	limit := r.settings.MaxNesting
	return r.eachFunction(limit, func(d index.Decl, source *index.Source) {
		s := d.Symbol()
		if s.EndLine-s.Line <= limit {
			return
		}
		depth, deepest := nesting(source, d.Index)
		if depth <= limit {
			return
		}
		if before, at, ok := r.formerSelf(d, source); ok {
			if former, _ := nesting(before, at); former >= depth {
				return
			}
		}
		report(d.File.Path, textfile.LineAt(source.Text, deepest), "%s nests %d deep, over %d", s.Name, depth, limit)
	})
}

// isData matches an entry of a literal or an attribute of a tag. The scanners
// count these as statements, being good places to cut a long symbol.
var isData = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:["'\d<]|[\w.-]+(?:\??: *[^\s#/]|=[{"]|,|\{))`)
})

// nesting finds the function's statement with the most statements around it,
// going by their indentation. A named function inside it counts on its own.
func nesting(source *index.Source, symbol int) (deepest, at int) {
	file := source.Deep()
	span := file.Symbols[symbol].Span
	first, _ := slices.BinarySearch(file.Detail.Statements, file.Symbols[symbol].HeadEnd)
	var open []int // the indentation of the statements around this one
	for _, offset := range file.Detail.Statements[first:] {
		if !span.Holds(offset) {
			break
		}
		if file.Enclosing(offset) != symbol || isData().MatchString(source.Text[offset:min(offset+200, span.End)]) {
			continue
		}
		indent := len(strings.ReplaceAll(textfile.Indent(source.Text, offset), "\t", "        "))
		for len(open) > 0 && open[len(open)-1] >= indent {
			open = open[:len(open)-1]
		}
		if len(open) > deepest {
			deepest, at = len(open), offset
		}
		open = append(open, indent)
	}
	return deepest, at
}
