package csharp

import "code-mcp/lexers/convention"

var signatures = &convention.Signature{Label: ": ", DefaultsLast: true, Receiver: "this ", Effects: "await new out ++ -- +="}
