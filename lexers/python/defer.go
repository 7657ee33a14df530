package python

// An import that closes a cycle can be put off: into the functions that use its
// names, and under TYPE_CHECKING for the annotations.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

func hasLazyAnnotations(f convention.File) bool {
	return slices.ContainsFunc(f.Imports, func(imp facts.Import) bool { return imp.Path == "__future__" && imp.Name == "annotations" })
}

func evaluates(f convention.File, ref facts.Ref) bool {
	_, annotation := annotationAround(f, ref.At)
	return annotation.Empty() || !hasLazyAnnotations(f)
}

// annotationAround returns that of a parameter, a result or a variable, with its symbol.
func annotationAround(f convention.File, at int) (*facts.Symbol, facts.Span) {
	i := f.Enclosing(at)
	if i < 0 || at < f.Symbols[i].NameAt || f.Symbols[i].Body.Holds(at) {
		return nil, facts.Span{}
	}
	s := &f.Symbols[i]
	lead, whole := ":", facts.Span{Start: s.NameAt, End: s.HeadEnd}
	if list := f.Detail.ParamsOf(s); list != nil {
		lead, whole.Start = "->", list.Inside.End
		for _, item := range list.Items {
			if item.Holds(at) {
				if lead, whole = ":", item.Span; !item.Default.Empty() {
					whole.End = item.Default.Start
				}
			}
		}
	} else if target, _, _ := strings.Cut(f.Text[s.NameAt:s.End], "="); s.Kind.IsValue() && !strings.Contains(target, "(") {
		whole.End = s.NameAt + len(target)
	} else {
		return nil, facts.Span{}
	}
	_, rest, isAnnotated := strings.Cut(f.Text[whole.Start:whole.End], lead)
	rest = strings.TrimLeft(rest, " ")
	found := facts.Span{Start: whole.End - len(rest), End: whole.End - len(rest) + len(strings.TrimRight(rest, " =:"))}
	if !isAnnotated || !found.Holds(at) {
		return nil, facts.Span{}
	}
	return s, found
}

// isForCheckers reports whether no decorator or base class may read a symbol's annotations.
func isForCheckers(f convention.File, s *facts.Symbol) bool {
	if s.Kind == facts.Field && s.Parent >= 0 {
		if s = &f.Symbols[s.Parent]; len(s.Bases) > 0 && !scan.Among(f.Text[s.NameAt+len(s.ShortName()):s.HeadEnd], "(NamedTuple) (Protocol) (object)") {
			return false
		}
	}
	return !slices.ContainsFunc(f.Detail.Annotations(s), func(call *facts.CallSite) bool {
		return !scan.Among(call.Name(), renaming.Inert+" property cached_property setter staticmethod classmethod")
	})
}

func deferImports(f convention.File, imports []facts.Import, uses []facts.Ref, typesAreRead bool) (d convention.Deferral, ok bool) {
	d.Insertions = map[int]string{}
	names := map[*facts.Symbol][]string{}
	for _, ref := range uses {
		if function := outermostFunction(f, ref.At); function != nil {
			names[function] = append(names[function], ref.Name)
			continue
		}
		s, annotation := annotationAround(f, ref.At)
		if s == nil || typesAreRead || !isForCheckers(f, s) {
			return d, false
		}
		if d.ForTypes = append(d.ForTypes, ref.Name); ref.Flags&facts.Quoted == 0 && !hasLazyAnnotations(f) {
			if strings.ContainsAny(f.Text[annotation.Start:annotation.End], "\"'\n") {
				return d, false
			}
			d.Insertions[annotation.Start], d.Insertions[annotation.End] = `"`, `"`
		}
	}
	for i := range f.Symbols {
		function := &f.Symbols[i]
		if names[function] == nil {
			continue
		}
		at, indent, ok := firstStatement(f, function)
		if !ok || readsLocals().MatchString(f.Text[function.Body.Start:function.Body.End]) {
			return d, false
		}
		used := slices.DeleteFunc(slices.Clone(imports), func(imp facts.Import) bool { return !slices.Contains(names[function], imp.Alias) })
		d.Insertions[at], d.Functions = statementFor(indent, leadOf(used[0]), itemsOf(f, used))+"\n", append(d.Functions, function.Name)
	}
	return d, true
}

var (
	readsLocals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(locals|vars)\(\)`) })
	opensString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[rRuU]?["']`) })
)

// outermostFunction returns the one whose body holds an offset, or nil.
func outermostFunction(f convention.File, at int) (function *facts.Symbol) {
	for i := f.Enclosing(at); i >= 0; i = f.Symbols[i].Parent {
		if s := &f.Symbols[i]; s.Kind.IsCallable() && s.Body.Holds(at) {
			function = s
		}
	}
	return function
}

// firstStatement returns the line below a function's docstring on which its code starts,
// with any comments above that.
func firstStatement(f convention.File, function *facts.Symbol) (line int, indent string, ok bool) {
	lineOf := func(at int) int { return strings.LastIndexByte(f.Text[:at], '\n') + 1 }
	i, _ := slices.BinarySearch(f.Detail.Statements, function.HeadEnd)
	if i < len(f.Detail.Statements) && opensString().MatchString(f.Text[f.Detail.Statements[i]:]) {
		isDocstring := !slices.ContainsFunc(f.Detail.Refs, func(ref facts.Ref) bool {
			return ref.At > f.Detail.Statements[i] && ref.At < function.End && (i+1 == len(f.Detail.Statements) || ref.At < f.Detail.Statements[i+1])
		})
		if isDocstring {
			i++
		}
	}
	if i == len(f.Detail.Statements) || f.Detail.Statements[i] >= function.End {
		return 0, "", false
	}
	line = lineOf(f.Detail.Statements[i])
	indent = f.Text[line:f.Detail.Statements[i]]
	for strings.HasPrefix(f.Text[lineOf(line-1):], indent+"#") && slices.ContainsFunc(f.Detail.Comments, func(c facts.Span) bool { return c.Start == lineOf(line-1)+len(indent) }) {
		line = lineOf(line - 1)
	}
	return line, indent, true
}

func itemsOf(f convention.File, imports []facts.Import) (items []string) {
	for _, imp := range imports {
		items = append(items, f.Text[imp.Item.Start:imp.Item.End])
	}
	return items
}

func leadOf(imp facts.Import) string {
	if imp.Name == "" {
		return "import "
	}
	return "from " + imp.Path + " import "
}
