package data

import (
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// INI is settings under headers in square brackets.
var INI = &scan.Language{
	Name: "ini",
	Extensions: []string{
		".ini", ".cfg", ".editorconfig", ".gitconfig", ".gitmodules", ".npmrc", ".pylintrc", ".flake8", ".coveragerc", ".pypirc", ".desktop",
	},
	Standing: scan.Content,
	Parse:    settings{comments: "#;", separators: "=:", headers: true, valueEnd: indentedEnd}.parse,
	Content:  &convention.Content{HasKeys: true},
}

// Properties is Java's settings. A key with dots is one name.
var Properties = &scan.Language{
	Name:       "properties",
	Extensions: []string{".properties"},
	Standing:   scan.Content,
	Parse:      settings{comments: "#!", separators: "=: \t", valueEnd: continuedEnd}.parse,
	Content:    &convention.Content{HasKeys: true},
}

// Env is a file of environment variables.
var Env = &scan.Language{
	Name:       "env",
	Extensions: []string{".env", ".flaskenv"},
	Patterns:   []string{".env.*", ".env-*"},
	Standing:   scan.Content,
	Parse:      settings{comments: "#", separators: "=", prefix: "export ", valueEnd: shellEnd}.parse,
	Content:    &convention.Content{HasKeys: true},
}

// settings is a format with one key to a line.
type settings struct {
	comments   string // the signs that start one
	separators string // the signs that end a key
	prefix     string // what may stand before a key
	headers    bool
	// valueEnd returns the end of the value that begins at an offset.
	valueEnd func(src string, start int) int
}

func (f settings) parse(o *scan.Outline) {
	end := 0
	for at := o.Start(); at < len(o.Src); at = textfile.NextLine(o.Src, at) {
		lineEnd := textfile.LineEnd(o.Src, at)
		line := strings.TrimLeft(o.Src[at:lineEnd], " \t\f")
		start := lineEnd - len(line)
		switch closer := strings.LastIndexByte(line, ']'); {
		case line == "":
		case strings.IndexByte(f.comments, line[0]) >= 0:
			o.Comment(start, lineEnd)
		case f.headers && line[0] == '[' && closer > 0:
			if o.Innermost() != nil {
				o.Close(end)
			}
			openKey(o, strings.TrimSpace(line[1:closer]), start).NameAt++
			end = lineEnd
		default:
			end = f.entry(o, start, lineEnd)
			at = end
		}
	}
	if o.Innermost() != nil {
		o.Close(end)
	}
}

// entry reads the key on a line, if it has one, and returns where its value ends.
func (f settings) entry(o *scan.Outline, start, lineEnd int) int {
	nameAt := lineEnd - len(strings.TrimLeft(strings.TrimPrefix(o.Src[start:lineEnd], f.prefix), " \t"))
	at := nameAt
	for ; at < lineEnd && strings.IndexByte(f.separators, o.Src[at]) < 0; at++ {
		if o.Src[at] == '\\' && at+1 < lineEnd {
			at++
		}
	}
	name := strings.TrimSpace(o.Src[nameAt:at])
	isProse := at == lineEnd && strings.Contains(name, " ")
	if isProse || name == "" {
		return lineEnd
	}
	rest := strings.TrimLeft(o.Src[at:lineEnd], " \t")
	if rest != "" && strings.IndexByte(f.separators, rest[0]) >= 0 {
		rest = strings.TrimLeft(rest[1:], " \t")
	}
	valueAt := lineEnd - len(rest)
	end := f.valueEnd(o.Src, valueAt)
	openKey(o, unescapeKey.Replace(name), start).NameAt = nameAt
	closeKey(o, valueAt, start+len(strings.TrimRight(o.Src[start:end], blanks)))
	if lineEnd = textfile.LineEnd(o.Src, end); end < lineEnd {
		o.Comment(end+1, lineEnd)
	}
	return end
}

var unescapeKey = strings.NewReplacer(`\ `, " ", `\:`, ":", `\=`, "=")

// continuedEnd ends a value with the first line that does not end in a backslash.
func continuedEnd(src string, at int) int {
	for {
		end := textfile.LineEnd(src, at)
		if backslashes := end - at - len(strings.TrimRight(src[at:end], `\`)); backslashes%2 == 0 || end == len(src) {
			return end
		}
		at = textfile.NextLine(src, end)
	}
}

// indentedEnd ends a value with the last line that is indented below its key.
func indentedEnd(src string, at int) int {
	indent, end := len(textfile.Indent(src, at)), textfile.LineEnd(src, at)
	for {
		lineStart, text := nextText(src, at)
		if text == len(src) || text-lineStart <= indent || src[text] == '[' {
			return end
		}
		if at = text; src[text] != '#' && src[text] != ';' {
			end = textfile.LineEnd(src, text)
		}
	}
}

// shellEnd ends a value with its closing quote, or before a comment.
func shellEnd(src string, at int) int {
	if at < len(src) && strings.IndexByte("\"'`", src[at]) >= 0 {
		if end, closed := quotedEnd(src, at, ""); closed {
			at = end
		}
	}
	value, _, _ := strings.Cut(src[at:textfile.LineEnd(src, at)], " #")
	return at + len(value)
}
