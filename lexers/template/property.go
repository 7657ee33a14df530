package template

import (
	"strings"

	"code-mcp/lexers/scan"
)

// PropertyName returns the name under which Thymeleaf, Twig and their like
// reach an accessor: firstName for getFirstName. For any other method it is "".
func PropertyName(method string) string {
	for _, prefix := range []string{"get", "set", "is", "has"} {
		if name, ok := strings.CutPrefix(method, prefix); ok && name != "" && scan.IsCapital(name[0]) {
			if len(name) > 1 && scan.IsCapital(name[1]) { // getURL
				return name
			}
			return strings.ToLower(name[:1]) + name[1:]
		}
	}
	return ""
}
