package cpp

import "code-mcp/lexers/javascript"

// They claim no files yet.
var (
	C   = javascript.Dialect("c", javascript.Rules)
	CPP = javascript.Dialect("cpp", javascript.Rules)
)
