package data

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// JSON is JSON. A file that has comments or trailing commas may keep them.
var JSON = &scan.Language{
	Name: "json",
	Extensions: []string{
		".json", ".webmanifest", ".arb", ".geojson", ".avsc", ".jsonld", ".xcstrings",
		"composer.lock", "Pipfile.lock", "flake.lock", "deno.lock", "Package.resolved",
	},
	Standing: scan.Content,
	Parse:    parseJSON,
	Content:  &convention.Content{HasKeys: true, Check: staysValid(withUniqueKeys(strictJSON), strictJSON, withUniqueKeys(commentedJSON), commentedJSON), Nests: true},
}

// JSONC is JSON in the files whose readers take comments and trailing commas.
var JSONC = &scan.Language{
	Name: "jsonc",
	Extensions: []string{
		".jsonc", ".code-workspace", ".babelrc", ".swcrc", ".jshintrc", ".eslintrc.json", "bun.lock",
		"devcontainer.json", ".devcontainer.json", "launch.json", "tasks.json", "keybindings.json", "deno.json",
	},
	Patterns: []string{"tsconfig*.json", "jsconfig*.json", "appsettings*.json"},
	Standing: scan.Content,
	Parse:    parseJSON,
	Content:  &convention.Content{HasKeys: true, Check: staysValid(withUniqueKeys(commentedJSON), commentedJSON), Nests: true},
}

func strictJSON(src string) *facts.Problem {
	err := json.Unmarshal([]byte(src), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return problemAt(src, int(syntax.Offset)-1, syntax.Error())
	}
	return nil
}

func commentedJSON(src string) *facts.Problem {
	// hujson recurses without a bound, and wants a last comment to end its line.
	if problem := scanJSON.Scan(src).Problem; problem != nil {
		return problem
	}
	if _, err := hujson.Parse([]byte(src + "\n")); err != nil {
		return problemOfHuJSON(err)
	}
	return nil
}

var scanJSON = &scan.Language{Parse: parseJSON}

// withUniqueKeys also refuses an object that has a key twice, which JSON allows
// and its readers settle by dropping one.
func withUniqueKeys(parse parser) parser {
	return func(src string) *facts.Problem {
		if problem := parse(src); problem != nil {
			return problem
		}
		type key struct {
			owner int
			name  string
		}
		seen := map[key]bool{}
		for _, s := range scanJSON.Scan(src).Symbols {
			k := key{s.Parent, s.ShortName()}
			if seen[k] && k.name != "//" { // which stands for a comment
				return &facts.Problem{Line: s.Line, Message: "the key " + k.name + " is there twice"}
			}
			seen[k] = true
		}
		return nil
	}
}

// problemOfHuJSON takes apart "hujson: line 3, column 1: message".
func problemOfHuJSON(err error) *facts.Problem {
	problem := &facts.Problem{Line: 1, Message: err.Error()}
	if cause := errors.Unwrap(err); cause != nil {
		problem.Message = cause.Error()
	}
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &problem.Line)
	return problem
}

// A jsonScanner reads JSON, its dialects, and what is left of a broken file.
type jsonScanner struct {
	*scan.Outline
	at  int
	end int // of the latest token
}

func parseJSON(o *scan.Outline) {
	j := &jsonScanner{Outline: o, at: o.Start()}
	if j.next() != 0 {
		j.value()
	}
	if j.next(); j.at < len(j.Src) {
		j.Problem(j.at, "text after the end of the value")
	}
}

// next moves past blanks and comments, and returns the byte there, or 0.
func (j *jsonScanner) next() byte {
	for j.at < len(j.Src) {
		start, rest := j.at, j.Src[j.at:]
		switch {
		case rest[0] <= ' ':
			j.at++
			continue
		case strings.HasPrefix(rest, "//"):
			j.at = textfile.LineEnd(j.Src, j.at)
		case strings.HasPrefix(rest, "/*"):
			inside, _, closed := strings.Cut(rest[2:], "*/")
			if j.at = min(len(j.Src), j.at+len(inside)+len("/**/")); !closed {
				j.Problem(start, "the comment is not closed")
			}
		default:
			return rest[0]
		}
		j.Comment(start, j.at)
	}
	return 0
}

func (j *jsonScanner) take(n int) { j.at, j.end = j.at+n, j.at+n }

func (j *jsonScanner) value() {
	switch j.next() {
	case '{':
		j.entries('}')
	case '[':
		j.entries(']')
	case 0, ',', '}', ']':
		j.Problem(j.end, "a value is missing")
	default:
		j.scalar()
	}
}

// scalar reads a string or a bare word, and at least one byte.
func (j *jsonScanner) scalar() string {
	start := j.at
	if c := j.Src[start]; c == '"' || c == '\'' {
		end, closed := quotedEnd(j.Src, start, "\r\n")
		if j.take(end - start); !closed {
			j.Problem(start, "the string is not closed")
		}
		return j.Src[start:end]
	}
	for j.take(1); j.at < len(j.Src) && !strings.ContainsRune(`,:{}[]"/`+blanks, rune(j.Src[j.at])); {
		j.take(1)
	}
	return j.Src[start:j.at]
}

// entries reads an object or an array, from its opening bracket.
func (j *jsonScanner) entries(closer byte) {
	opener := j.at
	j.take(1)
	for n := 0; ; n++ {
		switch c := j.next(); c {
		case closer:
			j.take(1)
			return
		case 0, '}', ']':
			j.Problem(opener, j.Src[opener:opener+1]+" is not closed")
			return
		}
		j.entry(n, closer == '}')
		switch j.next() {
		case ',':
			j.take(1)
		case 0, '}', ']':
		default:
			j.Problem(j.end-1, "a comma is missing")
		}
	}
}

func (j *jsonScanner) entry(n int, hasKey bool) {
	start := j.at
	if hasKey {
		openKey(j.Outline, jsonKey(j.scalar()), start).Flags |= facts.Listed
		if j.next() == ':' {
			j.take(1)
		} else {
			j.Problem(start, "a key and a colon are expected")
		}
	} else {
		openItem(j.Outline, n, start).Flags |= facts.Listed
	}
	j.next()
	valueAt := j.at
	j.value()
	closeKey(j.Outline, valueAt, j.end)
}

func jsonKey(token string) string {
	isQuoted := token[0] == '"' || token[0] == '\''
	if !isQuoted || len(token) < 2 {
		return token
	}
	if strings.Contains(token, `\`) {
		var key string
		if json.Unmarshal([]byte(token), &key) == nil {
			return key
		}
	}
	return token[1 : len(token)-1]
}
