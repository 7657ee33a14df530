package php

import "code-mcp/lexers/javascript"

// Language claims no files yet.
var Language = javascript.Dialect("php", javascript.Rules)
