package dart

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var importWriter = convention.ImportWriter{
	Repath: repath, Expand: convention.QuotedPath,
	Last: func(imp facts.Import) bool { return imp.Flags&facts.HasPart != 0 },
}

func repath(uri, from, to string) (string, bool) {
	if strings.Contains(uri, ":") {
		return uri, true
	}
	return strings.TrimPrefix(convention.RelativePath(to, path.Join(path.Dir(from), uri)), "./"), true
}
