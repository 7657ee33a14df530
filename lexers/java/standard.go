package java

import (
	_ "embed" // for the library's types
	"strings"

	"code-mcp/lexers/convention"
)

// libraryTypes are those of java.lang, java.io, java.util and its function and concurrent.
//
//go:generate sh -c "java Library.java > library.txt"
//go:embed library.txt
var libraryTypes convention.Catalogue

// libraryType returns what can be overridden in a type, which may be qualified.
func libraryType(name string) (members []string, isListed bool) {
	for _, listed := range []string{"java.lang.", "java.io.", "java.util.function.", "java.util.concurrent.", "java.util.", "Map."} {
		name = strings.TrimPrefix(name, listed)
	}
	return libraryTypes.Members(name)
}

func isStandard(name string) bool {
	_, isListed := libraryType(name)
	return isListed || strings.HasPrefix(name, "java.") || strings.HasPrefix(name, "javax.")
}
