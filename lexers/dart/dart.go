package dart

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("dart", javascript.Rules)
