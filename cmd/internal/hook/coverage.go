package hook

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// outlineStandsFor reports whether a reader could choose from a file's outline what
// to read: most of its code lies in symbols that have no parts, and no one of those
// is most of it. A script of loose statements fails, and so does one large table.
func outlineStandsFor(source *index.Source) bool {
	file := source.Deep()
	code := []byte(source.Text)
	aside := slices.Clone(file.Detail.Comments)
	for _, imported := range file.Imports {
		aside = append(aside, imported.Statement)
	}
	for _, span := range aside {
		clear(code[span.Start:span.End])
	}
	size := func(span facts.Span) (n int) {
		for _, c := range code[span.Start:span.End] {
			if c > ' ' {
				n++
			}
		}
		return n
	}
	total, listed, largest, end := size(facts.Span{End: len(code)}), 0, 0, 0
	for i := range file.Symbols {
		s := &file.Symbols[i]
		part := facts.Span{Start: max(s.Start, end), End: s.End}
		if hasParts := i+1 < len(file.Symbols) && file.Symbols[i+1].Parent == i; hasParts && !s.Kind.IsCallable() {
			part.End = s.HeadEnd
		}
		if !part.Empty() {
			n := size(part)
			listed, largest, end = listed+n, max(largest, n), part.End
		}
	}
	const leastListed, mostInOne = 0.6, 0.8
	return file.Problem == nil && float64(listed) > leastListed*float64(total) && float64(largest) < mostInOne*float64(total)
}
