package ruby

import (
	"path"
	"regexp"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	Doubt:     doubtRename,
	Overrides: convention.UnlessAmong("StandardError RuntimeError ArgumentError Exception Object Comparable"),
	Link:      `\{|@see\s+`,
}

// doubtRename knows that an autoloader finds OrderLine in order_line.rb, and that
// a require may name that file too.
func doubtRename(s convention.Declaration, _ string) string {
	snake := strings.ToLower(regexp.MustCompile(`([a-z\d])([A-Z])`).ReplaceAllString(s.ShortName(), "${1}_$2"))
	if isConstant := s.Kind.IsType() || s.Kind == facts.Module; isConstant && path.Base(s.Path) == snake+".rb" {
		return "an autoloader looks for it by its file, which is still named " + path.Base(s.Path)
	}
	return ""
}
