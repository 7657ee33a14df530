package kotlin

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("kotlin", javascript.Rules)
