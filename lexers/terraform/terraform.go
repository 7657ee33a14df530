// Package terraform scans Terraform and other HCL. A block is named as an
// expression refers to it: var.region, local.tags, aws_s3_bucket.logs.
package terraform

import (
	"path"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Language is Terraform.
var Language = &scan.Language{
	Name:       "terraform",
	Extensions: []string{".tf", ".tofu", ".tfvars", ".hcl"},
	Standing:   scan.Auxiliary,
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `"`, Action: scan.Quote{Hole: "${"}.Read},
			{Pattern: `#`, Action: scan.LineComment},
			{Pattern: `//`, Action: scan.LineComment},
			{Pattern: `/\*`, Action: scan.BlockComment("*/")},
			{Pattern: `<<-?[\w-]+(?=\r?\n)`, Action: heredoc},
		}}
	},
	Syntax:  scan.Syntax{Operators: "== != <= >= => && || ...", Letters: "-", Dots: "."},
	Grammar: scan.Simple(blocks),
	Semantics: &binding.Semantics{
		Family:   "terraform",
		Resolver: func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
		Scopes:   binding.Scopes{By: binding.ByPackage},
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Module: convention.FolderOf, Sees: convention.SameFolder},
		Names: convention.Names{Inner: "-"},
	},
}

func heredoc(l *scan.Lexer) {
	marker := strings.TrimLeft(l.Match(), "<-")
	scan.Quote{Raw: true, Hole: "${"}.Heredoc(l, scan.Alone(marker))
}

// A blockType says what a block with labels is, and what its name begins with.
type blockType struct {
	kind   facts.Kind
	prefix string
}

var blockTypes = map[string]blockType{
	"resource": {facts.Variable, ""}, "data": {facts.Variable, "data."}, "ephemeral": {facts.Variable, "ephemeral."},
	"variable": {facts.Variable, "var."}, "output": {facts.Constant, "output."}, "module": {facts.Variable, "module."},
}

func blocks(p *scan.Parser, c scan.Cursor) {
	p.Ignore(c)
	c.Each(func(c *scan.Cursor) {
		switch line := c.Line(); {
		case !line.IsWord():
		case line.After().Is("="):
			attribute(p, facts.DataKey, "", line)
		case line.Is("locals"):
			line.After().Inside().Each(func(c *scan.Cursor) { attribute(p, facts.Constant, "local.", c.Line()) })
		case !line.Find("{").Done():
			block(p, line)
		}
	})
	if p.Deep {
		c.Tokens(reference)
	}
}

func attribute(p *scan.Parser, kind facts.Kind, prefix string, line scan.Cursor) {
	if line.IsWord() && line.After().Is("=") {
		d := p.DeclareAs(kind, line, prefix+line.Text(), line.Offset())
		d.Flags |= facts.Exported
		d.Finish(line.End())
	}
}

func block(p *scan.Parser, c scan.Cursor) {
	start, at := c.Take(), c.Before().Offset()
	t, isKnown := blockTypes[start.Text()]
	if !isKnown || c.Is("{") {
		t = blockType{facts.Section, start.Text() + "."}
	}
	var labels []string
	for ; !c.Is("{"); c.Next() {
		labels = append(labels, strings.Trim(c.Text(), `"`))
		if at = c.Offset(); c.Kind() == scan.String {
			at++
		}
	}
	d := p.DeclareAs(t.kind, start, strings.TrimSuffix(t.prefix+strings.Join(labels, "."), "."), at)
	d.Flags |= facts.Exported
	if body := d.Block(&c); start.Is("module") {
		moduleArguments(p, body)
	}
	d.Finish(c)
}

// moduleArguments imports a module of this tree, whose variables the other arguments set.
func moduleArguments(p *scan.Parser, body scan.Cursor) {
	source := body.Find("source")
	value := source.After().After()
	folder, ok := value.Unquote()
	if !ok || !strings.HasPrefix(folder, ".") {
		return
	}
	p.Import(facts.Import{Path: folder}, value.To(value.After()), source.To(value.After()))
	module := &facts.Expr{Op: facts.Imported, Name: folder, At: value.Offset()}
	p.Open().Type = &facts.Expr{Op: facts.Member, X: module, Name: "output", At: value.Offset()}
	body.Each(func(c *scan.Cursor) {
		if line := c.Line(); line.After().Is("=") && !line.IsAny("source", "version", "count", "for_each", "providers", "depends_on") {
			line.Member(&facts.Expr{Op: facts.Member, X: module, Name: "var", At: value.Offset()})
		}
	})
}

// reference reads a.b.c if it begins at c. Every reference has that form.
func reference(c scan.Cursor) {
	const most = 3 // module.name.output, data.type.name
	if !c.IsWord() || c.Before().Is(".") || !c.After().Is(".") {
		return
	}
	x := &facts.Expr{Name: c.Text(), At: c.Take().Offset()}
	for n := 1; n < most && c.Accept(".") && c.IsWord(); n++ {
		if x = c.Member(x); x.X.Name != "data" && x.X.Name != "module" && x.X.X == nil {
			return // an attribute of a provider's resource
		}
		if c.Is("[") {
			c.Next()
		}
	}
}

// resolver makes a namespace of each folder, which is a module.
type resolver struct {
	binding.ByName
	tree binding.Tree
}

func (resolver) Namespace(file, _ string) string {
	return "/" + strings.ReplaceAll(path.Dir(file), ".", "·")
}

func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	var module binding.Module
	for _, file := range r.tree.Files(path.Join(path.Dir(from), imp.Path)) {
		if path.Ext(file) == path.Ext(from) {
			module.Files, module.Namespace = append(module.Files, file), r.Namespace(file, "")
		}
	}
	module.Missing = module.Files == nil
	return module
}
