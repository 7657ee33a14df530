package main

import (
	"strings"

	"code-mcp/cmd/internal/tool"
)

// A query is one row of the table of warm queries.
type query struct {
	label, command string
	arguments      func(function) map[string]string // named as in MCP
}

func warmQueries() []query {
	on := func(target func(function) string) func(function) map[string]string {
		return func(f function) map[string]string { return map[string]string{"target": target(f)} }
	}
	return []query{
		{"find NAME", "find", func(f function) map[string]string { return map[string]string{"query": f.ShortName()} }},
		{"slice NAME", "slice", on(func(f function) string { return f.Name })},
		{"slice PATH:LINE", "slice", on(function.target)},
		{"outline PATH", "outline", on(func(f function) string { return f.path })},
		{"impact PATH:LINE", "impact", on(function.target)},
		{"pack PATH:LINE", "pack", on(function.target)},
		{"edit --dry-run", "edit", func(f function) map[string]string {
			return map[string]string{"target": f.target(), "text": respaced(f), "dry_run": "true"}
		}},
	}
}

// respaced returns the function with a harmless change, where one is at hand:
// a second space before its name.
func respaced(f function) string {
	head, rest := f.text[:f.NameAt-f.Start], f.text[f.NameAt-f.Start:]
	if f.NameAt > f.Head && strings.HasSuffix(head, " ") && !strings.Contains(head[f.Head-f.Start:], "\n") {
		return head + " " + rest
	}
	return f.text
}

func (q query) tool() tool.Tool {
	for _, t := range tool.All() {
		if t.Name == q.command {
			return t
		}
	}
	panic("no tool is named " + q.command)
}

// commandLine returns the query's arguments for the CLI.
func (q query) commandLine(f function) []string {
	arguments := q.arguments(f)
	flags, positional := []string{q.command}, []string{"--"}
	for _, p := range q.tool().NewCall(tool.CLI).Params() {
		if value, ok := arguments[p.Name]; ok && p.Positional {
			positional = append(positional, value)
		} else if ok {
			flags = append(flags, "--"+p.Flag()+"="+value)
		}
	}
	return append(flags, positional...)
}
