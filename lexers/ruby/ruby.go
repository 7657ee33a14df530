package ruby

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("ruby", javascript.Rules)
