package rust

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("rust", javascript.Rules)
