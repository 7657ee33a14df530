package tool

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/search/locate"
)

// maxCommas is the most commas that one target is taken to hold.
const maxCommas = 8

// splitTargets splits each argument at its commas, except those inside
// brackets, as in Map<K, V>.get, in the name of a file under root, or in a
// stack trace.
func splitTargets(root string, arguments []string) []string {
	var list []string
	for _, argument := range arguments {
		if !strings.Contains(argument, ",") || locate.IsTrace(argument) {
			list = append(list, argument)
			continue
		}
		for pieces := strings.Split(argument, ","); len(pieces) > 0; {
			n := piecesOfFirst(root, pieces)
			list = append(list, strings.TrimSpace(strings.Join(pieces[:n], ",")))
			pieces = pieces[n:]
		}
	}
	return slices.DeleteFunc(list, func(target string) bool { return target == "" })
}

// piecesOfFirst returns how many pieces make up the first target.
func piecesOfFirst(root string, pieces []string) int {
	last := min(len(pieces), maxCommas+1)
	if last > 1 && pieces[1] == "" && strings.HasSuffix(pieces[0], "operator") {
		return 2 // the comma operator
	}
	for n := 2; n <= last; n++ {
		if commasAreInPath(root, strings.TrimSpace(strings.Join(pieces[:n], ","))) {
			return n
		}
	}
	for n := 1; n <= last; n++ {
		if closesBrackets(strings.Join(pieces[:n], ",")) {
			return n
		}
	}
	return 1
}

// commasAreInPath reports whether target starts with an existing path that
// holds all its commas.
func commasAreInPath(root, target string) bool {
	comma := strings.LastIndexByte(target, ',')
	end, _, _ := strings.Cut(target[comma:], ":")
	path := filepath.FromSlash(strings.ReplaceAll(target[:comma]+end, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(root, path)
	}
	_, err := os.Lstat(path)
	return err == nil
}

func closesBrackets(target string) bool {
	for _, pair := range []string{"()", "[]", "<>"} {
		// An operator's name, such as operator<, ends in a bracket that never closes.
		if strings.Count(strings.TrimRight(target, "<="), pair[:1]) > strings.Count(target, pair[1:]) {
			return false
		}
	}
	return true
}
