// Package pack writes the replies that stand in for reading a file: the
// outline of a file, the map of a folder, the slice of a symbol, and the pack
// of a symbol with its neighbourhood. Each fits itself to a token budget and
// says what it left out.
package pack

import (
	"fmt"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/tokens"
	"code-mcp/search/locate"
)

// A failure is a target that named nothing, among others that did.
type failure struct {
	Target  string `json:"target"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func failureOf(result locate.Result) failure {
	return failure{result.Target, fault.Code(result.Err), result.Err.Error()}
}

func (f failure) String() string { return "error: " + f.Message + "\n" }

// fileCosts remembers what reading each file would cost.
type fileCosts map[string]int

// total returns the cost of reading the files, each once.
func (c fileCosts) total(sources ...*index.Source) int {
	sum, counted := 0, map[string]bool{}
	for _, source := range sources {
		if _, known := c[source.Path]; !known {
			c[source.Path] = tokens.Count(locate.Decode(source, source.Text))
		}
		if !counted[source.Path] {
			counted[source.Path] = true
			sum += c[source.Path]
		}
	}
	return sum
}

// partialNote warns that a file's symbols may be missing or end wrongly.
func partialNote(source *index.Source) string {
	problem := source.Facts().Problem
	if problem == nil {
		return ""
	}
	return fmt.Sprintf(" (partial: line %d: %s)", problem.Line, problem.Message)
}

// count writes a number with its noun: "1 file", "2 files".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
