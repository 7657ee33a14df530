package groovy

import (
	"path"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
	"code-mcp/lexers/scan"
)

// script reads Gradle's `apply from: "a.gradle"` or Jenkins's `load "a.groovy"`, if that is at c.
func (g *grammar) script(c scan.Cursor) {
	name := c.After()
	switch {
	case c.Is("apply") && name.Is("from"):
		name = name.After().After()
	case !c.Is("load") || c.Before().Is("."):
		return
	}
	item := name.One()
	if name.Is("(") {
		name = name.Inside()
	}
	if file, ok := name.Unquote(); ok && isScript(file) {
		g.Import(facts.Import{Path: file}, item, c.To(item.End()))
	}
}

func isScript(file string) bool { return path.Ext(file) == ".gradle" || path.Ext(file) == ".groovy" }

// resolver adds scripts to the packages of the JVM.
type resolver struct {
	jvm
	tree binding.Tree
}

type jvm interface {
	binding.Resolver
	binding.Globals
	binding.Projects
}

func newResolver(tree binding.Tree) binding.Resolver {
	return resolver{java.NewResolver(tree).(jvm), tree}
}

func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if imp.Name != "" || !isScript(imp.Path) {
		return r.jvm.Resolve(from, imp)
	}
	if file := binding.FindFile(r.tree, from, imp.Path); file != "" {
		return binding.Module{Files: []string{file}}
	}
	return binding.Module{Missing: true}
}
