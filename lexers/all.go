package lexers

import (
	"code-mcp/lexers/component"
	"code-mcp/lexers/cpp"
	"code-mcp/lexers/csharp"
	"code-mcp/lexers/css"
	"code-mcp/lexers/dart"
	"code-mcp/lexers/dockerfile"
	"code-mcp/lexers/golang"
	"code-mcp/lexers/graphql"
	"code-mcp/lexers/java"
	"code-mcp/lexers/javascript"
	"code-mcp/lexers/kotlin"
	"code-mcp/lexers/makefile"
	"code-mcp/lexers/php"
	"code-mcp/lexers/prisma"
	"code-mcp/lexers/protobuf"
	"code-mcp/lexers/python"
	"code-mcp/lexers/ruby"
	"code-mcp/lexers/rust"
	"code-mcp/lexers/sql"
	"code-mcp/lexers/swift"
	"code-mcp/lexers/terraform"
)

// All is every language that we scan.
var All = []*Language{
	golang.Language,
	python.Language,
	javascript.JavaScript,
	javascript.TypeScript,
	javascript.TSX,
	component.Vue,
	component.Svelte,
	component.Astro,
	rust.Language,
	java.Language,
	kotlin.Language,
	csharp.Language,
	php.Language,
	ruby.Language,
	ruby.ERB,
	cpp.C,
	cpp.CPP,
	swift.Language,
	dart.Language,
	protobuf.Language,
	graphql.Language,
	prisma.Language,
	sql.Language,
	terraform.Language,
	dockerfile.Language,
	makefile.Language,
	css.Language,
}
