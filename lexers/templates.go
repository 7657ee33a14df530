package lexers

import "code-mcp/lexers/template"

// IsTemplate reports whether the file at a path is a template, scanned or not.
func IsTemplate(file string) bool { return template.IsAt(file) }

// PropertyName returns the name under which a template reads a method, or "".
func PropertyName(method string) string { return template.PropertyName(method) }
