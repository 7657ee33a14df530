package lexers

import (
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/bridge/configured"
	"code-mcp/lexers/bridge/routes"
	"code-mcp/lexers/bridge/schema"
	"code-mcp/lexers/bridge/tauri"
	"code-mcp/lexers/bridge/views"
)

// Bridges returns every convention that joins code by strings, for one project.
func Bridges(tree bridge.Tree) []bridge.Bridge {
	return []bridge.Bridge{tauri.New(tree), routes.New(tree), views.New(tree), schema.NewRPC(tree), schema.NewGraphQL(tree), configured.New(tree)}
}
