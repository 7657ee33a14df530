package swift

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("swift", javascript.Rules)
