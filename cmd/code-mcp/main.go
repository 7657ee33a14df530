// Command code-mcp lets a coding agent find, read and change code by symbol,
// from the command line or as an MCP server.
package main

import (
	"os"

	"code-mcp/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
