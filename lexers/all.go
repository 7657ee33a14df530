package lexers

import (
	"code-mcp/lexers/golang"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/python"
)

// All is every language that we scan.
var All = []*Language{
	golang.Language,
	python.Language,
	javascript.JavaScript,
	javascript.TypeScript,
	javascript.TSX,
}
