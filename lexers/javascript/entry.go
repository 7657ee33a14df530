package javascript

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
)

// The paths stand in where a manifest names only what a build writes.
var entry = convention.Entry{
	Paths:    "src/main.[jt]s src/main.[jt]sx src/index.[jt]s src/index.[jt]sx src/server.[jt]s app/layout.[jt]sx app/root.[jt]sx pages/_app.[jt]sx",
	Manifest: "package.json",
	Listed:   listedEntries,
}

// listedEntries returns what may be the path of an entry point in a package.json.
func listedEntries(manifest string) []string {
	var fields struct {
		Main, Module string
		Bin          json.RawMessage
		Scripts      struct{ Start, Dev string }
	}
	_ = json.Unmarshal([]byte(manifest), &fields) // a field of another type costs only itself
	var command string
	var commands map[string]string
	if json.Unmarshal(fields.Bin, &command) != nil {
		_ = json.Unmarshal(fields.Bin, &commands)
	}
	return slices.Concat([]string{fields.Main, fields.Module, command}, slices.Sorted(maps.Values(commands)), strings.Fields(fields.Scripts.Start+" "+fields.Scripts.Dev))
}
