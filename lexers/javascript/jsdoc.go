package javascript

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// docType returns the type that the JSDoc above c gives with `tag {Type} name`.
// TypeScript does not read JSDoc types, so neither do we there.
func (g *grammar) docType(c scan.Cursor, tag, name string) *facts.Expr {
	if g.Parser.File.Language != "javascript" {
		return nil
	}
	const longest = 8000
	text, offset := g.DocComment(c)
	for text = text[:min(len(text), longest)]; ; {
		_, rest, found := strings.Cut(text, tag)
		if !found {
			return nil
		}
		written, after, _ := strings.Cut(strings.TrimLeft(rest, "s "), "}")
		if strings.HasPrefix(written, "{") && (name == "" || leadingName(strings.TrimLeft(after, " [")) == name) {
			return docValue(written[1:], offset)
		}
		text = rest
	}
}

func leadingName(text string) string {
	end := 0
	for end < len(text) && (scan.IsLetter(text[end]) || text[end] == '$' || text[end] == '.') {
		end++
	}
	return text[:end]
}

// docValue returns a value of a JSDoc type, whose names are looked up at offset.
// It knows names, arrays, one type argument and unions of those.
func docValue(text string, offset int) *facts.Expr {
	text = strings.Trim(text, " ?!=()")
	name := leadingName(text)
	switch rest := text[len(name):]; {
	case name == "" || len(text) > 200 || strings.Contains(name, "."):
		return nil
	case strings.HasPrefix(rest, "<") && strings.HasSuffix(rest, ">") && strings.Count(rest, "<") == 1:
		generic := &facts.Expr{Op: facts.Generic, X: &facts.Expr{Name: name, At: offset}}
		for argument := range strings.SplitSeq(rest[1:len(rest)-1], ",") {
			generic.Args = append(generic.Args, docValue(argument, offset))
		}
		return facts.Wrap(facts.Instance, generic)
	case strings.Contains(rest, "|") && !strings.ContainsAny(rest, "<("):
		first, others, _ := strings.Cut(text, "|")
		return scan.Either(docValue(first, offset), docValue(others, offset))
	case rest == "[]":
		return facts.BuiltinType(facts.List, docValue(name, offset))
	case rest != "":
		return nil
	}
	switch name {
	case "null", "undefined", "void":
		return scan.Null
	case "string", "number", "boolean":
		return scan.Scalar
	}
	return facts.Wrap(facts.Instance, &facts.Expr{Name: name, At: offset})
}

// typedefs makes imports of the `@typedef {import("path").Name} Alias` comments.
func (g *grammar) typedefs() {
	const opening = `@typedef {import(`
	for at := 0; g.Parser.File.Language == "javascript"; {
		n := strings.Index(g.Src[at:], opening)
		if n < 0 {
			return
		}
		start := at + n
		at = start + len(opening)
		inside, after, _ := strings.Cut(g.Src[at:min(len(g.Src), at+300)], "} ")
		path, member, closed := strings.Cut(inside, ")")
		member, alias := strings.TrimPrefix(member, "."), leadingName(after)
		if !closed || alias == "" || member != leadingName(member) {
			continue
		}
		item := facts.Span{Start: start, End: at + len(inside) + len("} ") + len(alias)}
		g.Parser.File.Imports = append(g.Parser.File.Imports, facts.Import{
			Path: strings.Trim(path, `"'`), Name: member, Alias: alias, Flags: facts.TypeOnly | facts.Commented,
			Line: g.Line(start), Item: item, Statement: item,
		})
	}
}
