package refactor

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// judgeSession changes the name in an interactive example where it must be the symbol's.
// Output is left to the caller: the runtime prints the names of types and of their fields.
func (n *renaming) judgeSession(o graph.Occurrence) verdict {
	isShown := n.symbol.Kind.IsType() || n.symbol.Kind == facts.Field && strings.HasPrefix(o.Source.Text[o.End():], "=")
	switch {
	case o.Name != n.from || n.examples.prompt == nil:
		return settled
	case isShown && n.examples.isOutput(o):
		return mentioned
	case !n.examples.isCode(o):
		return settled
	}
	session := n.examples.session(o.Source.Text)
	names, isOfValue := namesUpTo(o)
	isWord := len(names) == 1 && !isOfValue
	_, isImport := importAt(session, o.At)
	isAssigned := isWord && labelEnd().MatchString(session.Text[o.End():]) // a keyword argument, or a variable
	isUse := isImport || len(refsIn(session, facts.Span{Start: o.At, End: o.End()})) > 0 && !isAssigned
	beginsStatement := session.LineStart(o.At) == o.At && session.Deep().Detail.GroupAround(o.At) == nil
	isVariable := isWord && (isUse || isAssigned && beginsStatement)
	if session.InComment(o.At) || n.isMember() && isVariable {
		return settled
	}
	file, at := o.File, o.At
	if o.Role == graph.InDocument { // it has no scope of its own
		file, at = n.decl.File, 0
	}
	var meant []index.Decl
	if !isOfValue {
		meant = n.graph.Written(file, at, names)
	}
	isOurs := slices.ContainsFunc(meant, func(d index.Decl) bool { return slices.Contains(n.decls, d) })
	hasNamesake := o.Role == graph.InDocument && isWord && len(n.snapshot.Declaring(n.from)) > 1
	switch {
	case isOurs && isUse && !hasNamesake && !n.bindsOtherwise(session, names[0]):
		return changed
	case isOurs || len(meant) == 0:
		return mentioned
	}
	return settled
}

var labelEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ *=[^=]`) })

// bindsOtherwise reports whether a session declares a name, or imports it from a
// package that the symbol is not in.
func (n *renaming) bindsOtherwise(session *rewrite.Document, name string) bool {
	imp, isImported := importOf(session, facts.Ref{Name: name, At: -1})
	module := "/" + n.doc.Conventions().Files.ModuleOf(n.decl.File.Path) + "/"
	return isImported && !strings.Contains(module, "/"+word().FindString(imp.Path)+"/") || declares(session, name)
}

// declares reports whether a document has a top-level symbol or any variable of a name.
func declares(doc *rewrite.Document, name string) bool {
	return slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Name == name }) ||
		slices.ContainsFunc(doc.Deep().Detail.Locals, func(local facts.Local) bool { return local.Name == name })
}
