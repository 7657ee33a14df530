package pack

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

const importWidth = 600

// importsUsed returns the import statements outside a span that it relies on,
// each on one line and without the names that it does not use. refs are the
// span's bound references, and links the file's resolved imports.
func importsUsed(source *index.Source, span facts.Span, refs []graph.Reference, links []graph.Link) []neighbour {
	names := map[string]bool{}
	for _, ref := range source.Deep().Detail.Refs {
		if span.Holds(ref.At) && ref.Expr.Op == facts.Name {
			names[ref.Name] = true
		}
	}
	isUsed := func(link graph.Link) bool {
		item := link.Import
		if span.Holds(item.Statement.Start) || item.Flags&facts.Unbound != 0 || !item.Scope.Empty() && !item.Scope.Holds(span.Start) {
			return false
		}
		if item.Alias != "" {
			return names[item.Alias]
		}
		return slices.ContainsFunc(refs, func(ref graph.Reference) bool { return comesThrough(ref, link) })
	}
	var found []neighbour
	for len(links) > 0 {
		size := 1
		for size < len(links) && links[size].Import.Statement == links[0].Import.Statement {
			size++
		}
		var all, used []facts.Span
		for _, link := range links[:size] {
			if all = append(all, link.Import.Item); isUsed(link) {
				used = append(used, link.Import.Item)
			}
		}
		if len(used) > 0 {
			text := statementWith(source.Text, links[0].Import.Statement, all, used)
			found = append(found, neighbour{Line: links[0].Import.Line, Text: locate.Clip(locate.Decode(source, text), importWidth)})
		}
		links = links[size:]
	}
	return found
}

// comesThrough reports whether a reference relies on an import that does not
// spell out what it binds: an include, a wildcard, a Go package.
func comesThrough(ref graph.Reference, link graph.Link) bool {
	if ref.To.File == nil {
		rest, ok := strings.CutPrefix(ref.External, link.Import.Path)
		return ok && ref.External != "" && (rest == "" || rest[0] == '.')
	}
	kind := ref.To.Symbol().Kind
	return ref.Exact && kind != facts.Method && kind != facts.Field && slices.Contains(link.Files, ref.To.File)
}

// statementWith returns an import statement with only the used ones of all its
// items. One whose items are not a plain list is returned whole.
func statementWith(text string, statement facts.Span, all, used []facts.Span) string {
	whole := oneLine(text[statement.Start:statement.End])
	first, last := all[0], all[len(all)-1]
	if len(all) == 1 || first.Start < statement.Start || last.End > statement.End {
		return whole
	}
	separator := "; "
	for i, item := range all[1:] {
		if item.Start < all[i].End {
			return whole
		}
		gap := withoutComments(text[all[i].End:item.Start])
		if strings.Trim(gap, ",; \t\r\n\\") != "" {
			return whole
		}
		if strings.Contains(gap, ",") {
			separator = ", "
		}
	}
	items := make([]string, len(used))
	for i, item := range used {
		items[i] = oneLine(text[item.Start:item.End])
	}
	before := strings.TrimLeft(withoutComments(text[statement.Start:first.Start]), " ")
	after := strings.TrimLeft(withoutComments(text[last.End:statement.End]), ",")
	return strings.NewReplacer("( ", "(", " )", ")").Replace(oneLine(before + strings.Join(items, separator) + after))
}

// withoutComments drops the line comments from the text between imports.
func withoutComments(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		for _, marker := range []string{"//", "#"} {
			if code, _, found := strings.Cut(line, marker); found && !strings.ContainsAny(code, "\"'") {
				line = code + "\n"
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
