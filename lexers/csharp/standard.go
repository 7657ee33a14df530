package csharp

import (
	_ "embed" // for the library's types
	"strings"

	"code-mcp/lexers/convention"
)

// libraryTypes are those of the namespaces that most code uses.
//
//go:generate sh -c "dotnet run library.cs > library.txt"
//go:embed library.txt
var libraryTypes convention.Catalogue

// libraryType returns what can be implemented of a type, which may be qualified.
func libraryType(name string) (members []string, isListed bool) {
	if strings.HasPrefix(name, "System.") {
		name = name[strings.LastIndexByte(name, '.')+1:]
	}
	return libraryTypes.Members(name)
}

func isStandard(name string) bool {
	_, isListed := libraryType(name)
	return isListed
}
