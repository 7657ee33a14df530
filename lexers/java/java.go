package java

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("java", javascript.Rules)
