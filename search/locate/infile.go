package locate

import (
	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// In resolves what follows the path of a target, in one file and without an
// index. The empty selector means the file.
func In(source *index.Source, selector string) ([]Match, error) { return in(source, selector, false) }

// ToChange is [In] for a target that is to be changed. There a line number never
// stands for a whole section, key, rule or test that it merely lies in.
func ToChange(source *index.Source, selector string) ([]Match, error) {
	return in(source, selector, true)
}

func in(source *index.Source, selector string, changing bool) ([]Match, error) {
	if selector == "" {
		return []Match{Whole(source)}, nil
	}
	first, last, isLines := parseLines(selector)
	switch {
	case !isLines:
		return matchesOf(named(source, source.Facts(), selector))
	case last < 0:
		return atLine(source, first, changing)
	}
	match, err := Range(source, first, last)
	if err != nil {
		return nil, err
	}
	return []Match{match}, nil
}

// Whole returns the match for a file.
func Whole(source *index.Source) Match {
	return Match{Form: File, Path: source.Path, Source: source, Index: -1, StartLine: 1, EndLine: textfile.NewLines(source.Text).Count()}
}

// Range returns the match for some lines of a file.
func Range(source *index.Source, first, last int) (Match, error) {
	count := textfile.NewLines(source.Text).Count()
	switch {
	case first < 1:
		return Match{}, fault.New(fault.BadArgument, "%s: lines count from 1", source.Path)
	case first > count:
		return Match{}, fault.New(fault.BadArgument, "line %d is past the end of %s, which has %d lines", first, source.Path, count)
	case last < first:
		return Match{}, fault.New(fault.BadArgument, "%s: lines %d-%d end before they start", source.Path, first, last)
	}
	return Match{
		Form: Lines, Path: source.Path, Source: source, Index: -1,
		StartLine: first, EndLine: min(last, count), Clipped: last > count && last != toEnd,
	}, nil
}

// atLine returns the outermost symbols named on a line, else the innermost one
// that holds it, else the line itself.
func atLine(source *index.Source, line int, changing bool) ([]Match, error) {
	alone, err := Range(source, line, line)
	if err != nil {
		return nil, err
	}
	alone.Pointed = true
	if changing && source.Language != nil && source.Language.Standing != scan.Program {
		return []Match{alone}, nil
	}
	file := source.Facts()
	var matches []Match
	holder := -1
	for i := range file.Symbols {
		symbol := &file.Symbols[i]
		if isNamedOn(symbol, line) && !ownerNamedOn(file, symbol, line) {
			matches = append(matches, At(source, i))
		}
		mayHold := !changing || symbol.Kind.IsIdentifier()
		if mayHold && symbol.StartLine <= line && line <= symbol.EndLine {
			holder = i
		}
	}
	switch {
	case len(matches) > 0:
		return matches, nil
	case holder >= 0:
		return []Match{At(source, holder)}, nil
	}
	return []Match{alone}, nil
}

// isNamedOn is false for a key that is only a part of another's dotted name.
func isNamedOn(symbol *facts.Symbol, line int) bool {
	isUnspelt := symbol.Kind == facts.DataKey && symbol.Has(facts.Implicit)
	return symbol.Line == line && !isUnspelt
}

func ownerNamedOn(file *facts.File, symbol *facts.Symbol, line int) bool {
	for at := symbol.Parent; at >= 0; at = file.Symbols[at].Parent {
		if isNamedOn(&file.Symbols[at], line) {
			return true
		}
	}
	return false
}

// named resolves a name in one file. A whole name beats the tail of a longer
// one, or the function `run` would have no target beside `Job.run`.
func named(source *index.Source, file *facts.File, selector string) ([]candidate, error) {
	written, ordinal := cutOrdinal(selector)
	for _, name := range spellings(written) {
		for _, means := range []rule{byWholeName, byTail, byOpenOwner, byModule, byFileName} {
			if found := candidates(source, file, name, means); len(found) > 0 {
				return choose(found, name, ordinal)
			}
		}
	}
	return nil, notInFile(source, written)
}

// choose applies an ordinal, which counts every declaration of the name.
func choose(found []candidate, name string, ordinal int) ([]candidate, error) {
	switch {
	case ordinal < 0:
		return principal(found, name), nil
	case ordinal == 0:
		return nil, fault.New(fault.BadArgument, "%s@0: declarations count from 1", name)
	case ordinal > len(found):
		return nil, fault.New(fault.NotFound, "no %s@%d; there is only %s", name, ordinal, labels(found))
	}
	return found[ordinal-1 : ordinal], nil
}
