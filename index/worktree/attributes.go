package worktree

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"code-mcp/index/worktree/ignore"
)

// An attributeRule is one line of a gitattributes file.
type attributeRule struct {
	pattern  *ignore.Rules
	settings []string
}

// attributes are those of one file. One that is merely set has the value "set".
type attributes map[string]string

// attributesOf reads the files that speak of name, the weakest first.
func (c *comparison) attributesOf(name string) attributes {
	repo, found := c.history.repo, attributes{}
	apply := func(file, name string) {
		for _, rule := range c.attributeRules(file) {
			if rule.pattern.Match(name, false) == ignore.Matched {
				found.set(rule.settings)
			}
		}
	}
	apply(xdgFile("attributes"), name)
	apply(expandHome(c.history.config["core.attributesfile"]), name)
	parts := strings.Split(name, "/")
	for i := range parts {
		apply(filepath.Join(repo.top, path.Join(parts[:i]...), ".gitattributes"), path.Join(parts[i:]...))
	}
	apply(filepath.Join(repo.commonDir, "info", "attributes"), name)
	return found
}

func (a attributes) set(settings []string) {
	for _, setting := range settings {
		switch key, value, hasValue := strings.Cut(setting, "="); {
		case key == "binary":
			a["text"] = "unset"
		case strings.HasPrefix(key, "-"):
			a[key[1:]] = "unset"
		case strings.HasPrefix(key, "!"):
			delete(a, key[1:])
		case hasValue:
			a[key] = value
		default:
			a[key] = "set"
		}
	}
}

func (a attributes) has(key string) bool { return a[key] != "" && a[key] != "unset" }

func (c *comparison) attributeRules(file string) []attributeRule {
	rules, known := c.attributeFiles[file]
	if known {
		return rules
	}
	for line := range strings.Lines(readOptional(file)) {
		if fields := strings.Fields(line); len(fields) > 1 {
			if pattern := ignore.Parse(fields[0], false); pattern != nil {
				rules = append(rules, attributeRule{pattern, fields[1:]})
			}
		}
	}
	c.attributeFiles[file] = rules
	return rules
}

// convertsLines reports whether git stores a CRLF file with LF.
func (a attributes) convertsLines(config gitConfig) bool {
	asked := config.enabled("core.autocrlf") || slices.ContainsFunc([]string{"text", "crlf", "eol"}, a.has)
	return asked && a["text"] != "unset"
}

// clean undoes what git does to a file's text on checkout, line endings apart.
func (a attributes) clean(text string) string {
	name := strings.NewReplacer("-BOM", "", "latin-", "latin").Replace(a["working-tree-encoding"])
	if stored, err := htmlindex.Get(name); err == nil {
		if decoded, _, err := transform.String(unicode.BOMOverride(stored.NewDecoder()), text); err == nil {
			text = decoded
		}
	}
	if a.has("ident") {
		text = regexp.MustCompile(`\$Id:[^$\n]*\$`).ReplaceAllLiteralString(text, "$Id$")
	}
	return text
}

// lfsPointer returns what Git LFS stores in a file's place, or "".
func lfsPointer(file string) string {
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }() // nothing was written
	digest := sha256.New()
	size, err := io.Copy(digest, f)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", digest.Sum(nil), size)
}
