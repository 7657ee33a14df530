package javascript

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// bundlers are the tools whose configuration, such as vite.config.ts, has an `alias`.
const bundlers = "vite vitest webpack rspack rsbuild rollup vue nuxt svelte astro next craco babel electron"

// bundlerAliases returns the aliases that the bundlers of the package at dir are given.
func (r *resolver) bundlerAliases(dir string) []alias {
	if dir != "." && !r.tree.Has(path.Join(dir, "package.json")) {
		return nil
	}
	var aliases []alias
	for _, folder := range []string{".", "config", "build", "webpack"} {
		for _, file := range r.tree.Files(path.Join(dir, folder)) {
			tool, _, _ := strings.Cut(path.Base(file), ".")
			if scan.Among(tool, bundlers) && slices.Contains(extensions, path.Ext(file)) {
				aliases = append(aliases, aliasesInConfig(r.tree.Read(file), path.Dir(file), dir)...)
			}
		}
	}
	return aliases
}

// aliasesInConfig reads each `alias` of a configuration: an object, or a list of
// { find, replacement }. Its paths start from one of the folders.
func aliasesInConfig(text string, folders ...string) []alias {
	const key = "alias"
	if !strings.Contains(text, key) {
		return nil
	}
	detail := TypeScript.ScanDeep(text).Detail
	var aliases []alias
	for at := 0; strings.Contains(text[at:], key); at += len(key) {
		at += strings.Index(text[at:], key)
		for _, item := range detail.Values.Items(detail.Values.Assigned(at)) {
			name, target := nameAndTarget(detail.Values, item)
			written := literalPath(text, detail.Strings, target.Span)
			if name == "" || written == "" {
				continue
			}
			name, isExact := strings.CutSuffix(name, "$")
			name, written = strings.TrimRight(name, "/*"), strings.TrimSuffix(written, "*")
			patterns := map[string][]string{name: {written}}
			if !isExact {
				patterns[name+"/*"] = []string{written + "/*"}
			}
			for _, folder := range folders {
				aliases = append(aliases, aliasesIn(folder, patterns)...)
			}
		}
	}
	return aliases
}

func nameAndTarget(values facts.Values, item facts.Value) (name string, target facts.Value) {
	if item.Key != "" {
		return item.Key, item
	}
	for _, field := range values.Items(item) {
		if field.Key == "replacement" {
			target = field
		} else if field.Key == "find" && field.Shape == facts.Literal {
			name = field.Text
		}
	}
	return name, target
}

// literalPath joins the strings in an expression such as resolve(__dirname, "src", "ui").
// Whatever else it has is taken for the folder that they start from.
func literalPath(text string, literals []facts.Span, within facts.Span) string {
	var parts []string
	for _, literal := range literals {
		if within.Contains(literal) {
			parts = append(parts, strings.Trim(text[literal.Start:literal.End], "\"'`${}"))
		}
	}
	return path.Join(parts...)
}
