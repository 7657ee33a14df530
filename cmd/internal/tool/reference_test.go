package tool

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const referencePath = "../../../docs/tools.md"

// TestReference checks the part of each tool's section that comes from the
// table. CODE_MCP_UPDATE=1 rewrites those parts.
func TestReference(t *testing.T) {
	data, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	page := string(data)
	for _, tool := range All() {
		open, end := "<!-- from the tool table: "+tool.Name+" -->\n", "<!-- end -->"
		before, rest, opened := strings.Cut(page, open)
		got, after, closed := strings.Cut(rest, end)
		if !opened || !closed {
			t.Fatalf("the reference has no section for %s", tool.Name)
		}
		want := referenceOf(tool)
		if got != want && os.Getenv("CODE_MCP_UPDATE") == "" {
			t.Errorf("the reference is stale; run this test with CODE_MCP_UPDATE=1. It should say:\n%s", want)
		}
		page = before + open + want + end + after
	}
	if os.Getenv("CODE_MCP_UPDATE") != "" {
		if err := os.WriteFile(referencePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func referenceOf(tool Tool) string {
	var out strings.Builder
	access := ""
	if tool.ReadOnly {
		access = ", read-only"
	}
	fmt.Fprintf(&out, "%s. In MCP: `%s`%s. Default budget: %d.\n\n```sh\n", tool.Summary, tool.MCPName(), access, tool.Budget)
	for _, example := range tool.Examples {
		fmt.Fprintln(&out, strings.TrimSpace("code-mcp "+tool.Name+" "+example))
	}
	out.WriteString("```\n\n| Command line | MCP | Meaning |\n|---|---|---|\n")
	for _, p := range tool.newJob().params() {
		flag, name := "`"+strings.TrimSpace("--"+p.Flag()+" "+p.Arg)+"`", "`"+p.Name+"`"
		switch {
		case p.Positional:
			flag = "`" + p.Usage() + "`"
		case p.only == CLI:
			name = ""
		case p.only == MCP:
			flag = ""
		}
		meaning := p.Meaning()
		if !slices.Contains([]string{"", "0", "false"}, p.String()) {
			meaning += fmt.Sprintf(" (default %s)", p)
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", flag, name, strings.ReplaceAll(meaning, "|", `\|`))
	}
	return out.String() + "\n"
}
