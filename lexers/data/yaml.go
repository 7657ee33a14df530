package data

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// YAML is YAML, also with a template's directives in it. The keys of all of a
// file's documents are at its top level.
var YAML = &scan.Language{
	Name:       "yaml",
	Extensions: []string{".yaml", ".yml", ".cff", ".clang-format", ".clang-tidy", "pubspec.lock", "Podfile.lock"},
	Standing:   scan.Content,
	Parse:      func(o *scan.Outline) { parseYAML(o) },
	Content:    &convention.Content{HasKeys: true, Check: checkYAML, Emptied: emptiedYAML, Nests: true},
}

// checkYAML passes a file that was a template, or that the edit makes one with a
// directive. A mere {{ a }} that lacks its quotes is a mistake.
func checkYAML(before, after string) *facts.Problem {
	problem := staysValid(validYAML(repeatedKey), validYAML(func(*yaml.Node) *yaml.Node { return nil }))(before, after)
	if problem == nil {
		return nil
	}
	was, is := templating(before), templating(after)
	newHoles := before == "" && is.holes
	if was.holes || was.directives || is.directives || newHoles {
		return nil
	}
	return problem
}

func templating(src string) (found template) {
	(&scan.Language{Parse: func(o *scan.Outline) { found = parseYAML(o) }}).Scan(src)
	return found
}

// validYAML builds nodes and no values, so an alias is never expanded.
func validYAML(badKey func(*yaml.Node) *yaml.Node) parser {
	return func(src string) *facts.Problem { return yamlProblem(src, badKey) }
}

func yamlProblem(src string, badKey func(*yaml.Node) *yaml.Node) *facts.Problem {
	decoder := yaml.NewDecoder(strings.NewReader(src))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		} else if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
			return &facts.Problem{Line: max(1, failure.Mark.Line), Message: failure.Message}
		} else if err != nil {
			return &facts.Problem{Line: 1, Message: err.Error()}
		}
		if key := badKey(&document); key != nil {
			return &facts.Problem{Line: key.Line, Message: "the key " + key.Value + " is there twice"}
		}
	}
}

// repeatedKey returns the first key that its mapping already has, or nil.
func repeatedKey(node *yaml.Node) *yaml.Node {
	seen := map[[2]string]bool{}
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey && child.Kind == yaml.ScalarNode && child.Value != "<<" {
			key := [2]string{child.Tag, child.Value}
			if seen[key] {
				return child
			}
			seen[key] = true
		}
		if key := repeatedKey(child); key != nil {
			return key
		}
	}
	return nil
}

// emptiedYAML keeps a collection without entries from being read as null.
func emptiedYAML(src string, entry *facts.Symbol) string {
	if isIndicator(src, entry.Head, '-') {
		return " []"
	}
	return " {}"
}
