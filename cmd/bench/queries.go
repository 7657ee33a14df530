package main

import "strings"

// A query is one row of the table of warm queries.
type query struct {
	label, command string
	arguments      func(function) arguments
}

func warmQueries() []query {
	on := func(target func(function) string) func(function) arguments {
		return func(f function) arguments { return arguments{"target": target(f)} }
	}
	return []query{
		{"find NAME", "find", func(f function) arguments { return arguments{"query": f.ShortName()} }},
		{"slice NAME", "slice", on(func(f function) string { return f.Name })},
		{"slice PATH:LINE", "slice", on(function.target)},
		{"outline PATH", "outline", on(func(f function) string { return f.path })},
		{"impact PATH:LINE", "impact", on(function.target)},
		{"pack PATH:LINE", "pack", on(function.target)},
		{"edit --dry-run", "edit", func(f function) arguments {
			return arguments{"target": f.target(), "text": respaced(f), "dry_run": "true"}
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

func (q query) on(f function) request { return request{q.command, q.arguments(f)} }
