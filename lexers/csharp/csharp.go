package csharp

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("csharp", javascript.Rules)
