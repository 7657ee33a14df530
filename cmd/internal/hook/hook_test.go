package hook

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

func project(t *testing.T) string {
	large := "package p\n"
	for i := range 40 {
		large += fmt.Sprintf("\nfunc Step%d(n int) {\n%s}\n", i, strings.Repeat("\tprintln(n, n+1, n+2)\n", 10))
	}
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	return testrepo.New(t, "-- small.go --\npackage p\n-- src/large.go --\n"+large)
}

// ask sends an event with these fields, and fails on any verdict.
func ask(t *testing.T, dir, fields string) string {
	t.Helper()
	advice, err := Advise(strings.NewReader(fmt.Sprintf(`{"cwd": %q, %s}`, dir, fields)))
	if err != nil || advice.Outline != "" || strings.Contains(advice.JSON, "permission") || strings.Contains(advice.JSON, "decision") {
		t.Errorf("%s: %+v, %v", fields, advice, err)
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(advice.JSON)
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("%s: got %s, want %q", what, got, want)
	}
}

func TestShellCommands(t *testing.T) {
	dir := project(t)
	const slice = "slice_symbol (target src/large.go:Step0)"
	for command, want := range map[string]string{
		"cat small.go src/large.go":              slice,
		"cd src && nl -ba large.go 2>/dev/null":  slice,
		"sed -n '1,900p' src/large.go":           slice,
		"sed -n '1,40p' src/large.go":            "",
		"sed -n '30,900p' src/large.go":          "",
		"cat src/large.go | head":                "",
		"cat src/large.go > copy.go":             "",
		"cat $FILE {1..999999999}":               "",
		"rg -n -g '*.go' parseConfig src | head": "impact (target parseConfig)",
		`grep -rn "open(\|close" .`:              `query "open\\(|close", regex`,
		"git grep -F 'a.b'":                      `query "a.b", exact`,
		"rg -i -e one -e two":                    `query "(?i)one|two", regex`,
		"rg --files":                             "",
		"rg 'a(?=b)'":                            "",
		"grep -v x .":                            "",
		"grep failed run.log":                    "",
		"grep -r word ../elsewhere":              "",
		"go test ./... | grep FAIL":              "",
		"echo 'unclosed":                         "",
	} {
		expect(t, command, ask(t, dir, fmt.Sprintf(`"tool_name": "Bash", "tool_input": {"command": %q}`, command)), want)
	}
}

func TestEachClientsDialect(t *testing.T) {
	dir := project(t)
	const large, cursor = `"tool_input": {"file_path": "src/large.go"}`, `"cursor_version": "2.4", `
	const grep = `"tool_name": "Grep", "tool_input": {"pattern": "two words"}`
	for fields, want := range map[string]string{
		`"hook_event_name": "PreToolUse", ` + grep:                                             `"hookEventName":"PreToolUse"`,
		`"hook_event_name": "AfterTool", "tool_name": "read_file", ` + large:                   `"hookEventName":"AfterTool"`,
		`"tool_name": "read", "tool_input": {"filePath": "src/large.go"}`:                      "tokens whole",
		`"tool_name": "read_file", "tool_input": {"filePath": "src/large.go", "startLine": 1}`: "",
		`"tool_name": "grep_search", "tool_input": {"query": "a(", "isRegexp": false}`:         `query "a(", exact`,
		`"tool_name": "other", "tool_input": {"command": [1]}`:                                 "",
		cursor + `"hook_event_name": "postToolUse", ` + grep:                                   `{"additional_context":`,
		cursor + `"hook_event_name": "PreToolUse", "tool_name": "Read", ` + large:              "",
		cursor + `"hook_event_name": "postToolUse", "tool_name": "Read", ` + large:             "",
		`"hook_event_name": "preToolUse", "tool_name": "Read", ` + large:                       "",
	} {
		expect(t, fields, ask(t, dir, fields), want)
	}
}

func TestASessionIsToldOnce(t *testing.T) {
	dir := project(t)
	for _, c := range [][2]string{{"a", "find"}, {"a", ""}, {"b", "find"}} {
		expect(t, c[0], ask(t, dir, `"session_id": "`+c[0]+`", "tool_name": "Grep", "tool_input": {"pattern": "x"}`), c[1])
	}
}

func FuzzShell(f *testing.F) {
	f.Add(`cd a && grep -rn -e "b\|c" -A 2 . | head; sed -n 1,9p x`)
	f.Fuzz(func(t *testing.T, command string) {
		_, searches := shellIntents(command, "")
		for _, s := range searches {
			if _, call := s.betterCall(); len(call) > 20*maxPattern {
				t.Errorf("a tip of %d bytes", len(call))
			}
		}
	})
}
