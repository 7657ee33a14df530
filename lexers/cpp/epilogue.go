package cpp

import (
	"regexp"
	"strings"
	"sync"
)

var closers = sync.OnceValue(func() (patterns struct{ guard, linkage *regexp.Regexp }) {
	patterns.guard = regexp.MustCompile(`^\s*(?:#\s*pragma\s+once\s+)?#\s*if(?:ndef\s+|\s*!\s*defined\s*\(?\s*)(\w+)\s*\)?\s*#\s*define\s+(\w+)`)
	patterns.linkage = regexp.MustCompile(`(?:#\s*if[^\n]*__cplusplus[^\n]*\s+\};?\s*#\s*endif|\b\w*END_(?:C_)?DECLS)\s*$`)
	return patterns
})

// epilogue returns where a header starts to close: the end of its extern "C", or
// else the #endif of its include guard.
func epilogue(code string) int {
	end := len(code)
	if guard := closers().guard.FindStringSubmatch(code); guard != nil && guard[1] == guard[2] {
		end = guardEnd(code)
	}
	if linkage := closers().linkage.FindStringIndex(code[:end]); linkage != nil {
		return linkage[0]
	}
	return end
}

// guardEnd returns the start of the #endif of the first #if, if no code follows
// it, and otherwise the end of the code.
func guardEnd(code string) int {
	depth, at := 0, 0
	for line := range strings.Lines(code) {
		directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		switch directive = strings.TrimSpace(directive); {
		case ok && strings.HasPrefix(directive, "if"):
			depth++
		case ok && strings.HasPrefix(directive, "endif"):
			if depth--; depth > 0 {
				break
			}
			if strings.TrimSpace(code[at+len(line):]) == "" {
				return at
			}
			return len(code)
		}
		at += len(line)
	}
	return len(code)
}
