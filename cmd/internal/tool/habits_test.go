package tool

import (
	"strings"
	"testing"
)

func TestHabitNames(t *testing.T) {
	tools := map[string]Tool{}
	for _, tool := range All() {
		tools[tool.Name] = tool
	}
	for _, c := range []struct{ tool, arguments, want string }{
		{"find", `{"pattern":"a b","glob":"*.go","-C":2}`, "query=a b context=2 path=*.go"},
		{"find", `{"queries":["a b","c"],"path":"src/","include":"*.go"}`, "query=a b also=c path=src/**/*.go"},
		{"find", `{"query":"a","file":"x.go","files":true}`, "query=a files=true path=x.go"},
		{"slice", `{"file_path":"x.go"}`, "target=x.go"},
		{"slice", `{"path":"x.go","symbol":"A::f"}`, "target=x.go:A::f"},
		{"impact", `{"file":"x.go","target":"x.go:f"}`, "target=x.go:f"},
		{"outline", `{"path":"src","target":""}`, "target=src"},
		{"review", `{"file":"x.go"}`, "path=x.go"},
		{"edit", `{"file":"x.go","oldString":"a","new_string":""}`, "target=x.go text= old=a"},
		{"edit", `{"path":"x.go","target":"y.go:f"}`, "target is given twice, as path and target"},
		{"edit", `{"text":"a","new":"b"}`, "text is given twice, as new and text"},
		{"gate", `{"pattern":"a"}`, `unknown argument "pattern"`},
	} {
		call := tools[c.tool].NewCall(MCP)
		var got []string
		if err := call.SetJSON([]byte(c.arguments)); err != nil {
			got = append(got, err.Error())
		}
		for _, p := range call.Params() {
			if call.given[p.Name] {
				got = append(got, p.Name+"="+p.String())
			}
		}
		if all := strings.Join(got, " "); !strings.HasPrefix(all, c.want) {
			t.Errorf("%s %s: got %q, want %q", c.tool, c.arguments, all, c.want)
		}
	}
}

func TestHabitNamesInABatch(t *testing.T) {
	for batch, want := range map[string]string{
		`[{"path":"x.go","old_string":"a","new":"b","odd":1}]`: `[{"odd":1,"old":"a","target":"x.go","text":"b"}]`,
		`[{"target":"a"}] and more`:                            `[{"target":"a"}] and more`,
		`[{},{"old":"a","old_str":"b"}]`:                       "edit 2: old is given twice, as old and old_str",
	} {
		got, err := respellBatch(batch, editTool().NewCall(MCP).Params())
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s", batch, got)
		}
	}
}
