package javascript

import (
	"path"
	"strings"

	"code-mcp/lexers/angular"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

// Angular is the template of a component, in a file of its own.
var Angular = &scan.Language{
	Name:        "angular",
	Patterns:    []string{"*.component.html", "*.page.html"},
	Standing:    scan.Auxiliary,
	Parse:       parseAngular,
	Syntax:      syntax,
	Semantics:   semantics,
	Conventions: conventions,
}

// ownComponent is the import path that leads from a template to the class that it belongs to.
const ownComponent = "<own component>"

func parseAngular(o *scan.Outline) {
	template.Parse(o)
	if o.File.Imports = nil; !o.Deep {
		return
	}
	whole := facts.Span{Start: o.Start(), End: len(o.Src)}
	o.Detail.Strings = []facts.Span{whole}
	o.Detail.Refs = angular.References(o.Src, whole, facts.Wrap(facts.Instance, &facts.Expr{Op: facts.Imported, Name: ownComponent}))
	for i := range o.Detail.Refs {
		o.Detail.Refs[i].Line = o.Line(o.Detail.Refs[i].At)
	}
}

// inlineTemplate reads the template in a class's @Component({ template: `…` }).
func (g *grammar) inlineTemplate(class *scan.Decl, decorators scan.Cursor) {
	if !g.Deep {
		return
	}
	options := decorators.Find("Component").After().Inside().Inside()
	value := options.Find("template").After()
	if !value.Accept(":") || value.Kind() != scan.String {
		return
	}
	text := facts.Span{Start: value.Offset() + 1, End: max(value.Offset()+1, value.After().Passed()-1)}
	for _, ref := range angular.References(g.Src, text, facts.Wrap(facts.Instance, class.Expr())) {
		g.Refer(ref.Expr, ref.Relation, ref.Flags)
	}
}

// componentOf returns the class beside a template whose decorator names it.
func (r *resolver) componentOf(file string) binding.Module {
	source := strings.TrimSuffix(file, ".html") + ".ts"
	stored, text := r.tree.Facts(source), r.tree.Read(source)
	if stored == nil {
		return binding.Module{Missing: true}
	}
	for _, s := range stored.Symbols {
		if s.Kind == facts.Class && s.Head <= len(text) && strings.Contains(text[s.Decorators:s.Head], path.Base(file)) {
			return binding.Module{Files: []string{source}, Inside: s.Name}
		}
	}
	return binding.Module{Missing: true}
}
