package setup

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var testProgram = program{command: serverName}

// An editor is one thing that init can add to a file and take out again.
type editor struct{ add, remove func(string) (string, error) }

func registryEditor(r registry) editor {
	return editor{func(text string) (string, error) { return r.register(text, testProgram) }, r.unregister}
}

func formatEditor(h hookFormat) editor {
	return editor{
		func(text string) (string, error) { return h.add(text, testProgram) },
		func(text string) (string, error) { return h.remove(text, testProgram) },
	}
}

var (
	jsonEditor     = registryEditor(jsonRegistry{key: "servers"})
	tomlEditor     = registryEditor(tomlRegistry{})
	guidanceEditor = editor{addGuidance, removeGuidance}
	hookEditor     = formatEditor(allClients()[0].hooks)
)

// roundTrip adds twice and removes. It fails if adding loses a byte of text.
func (e editor) roundTrip(t *testing.T, text string) (added, removed string) {
	t.Helper()
	added, err := e.add(text)
	if err != nil {
		t.Fatalf("adding to %q: %v", text, err)
	}
	rest := text
	for i := range len(added) {
		rest = strings.TrimPrefix(rest, added[i:i+1])
	}
	if rest != "" || !strings.Contains(added, serverName) {
		t.Fatalf("adding to %q gave %q", text, added)
	}
	if again, err := e.add(added); err != nil || again != added {
		t.Fatalf("adding to %q again gave %q, %v", added, again, err)
	}
	if removed, err = e.remove(added); err != nil || strings.Contains(removed, serverName) {
		t.Fatalf("removing from %q gave %q, %v", added, removed, err)
	}
	return added, removed
}

var (
	jsonSamples = []string{
		"{\n  \"a\": 1\n}\n",
		`{"a":1}`,
		`{ "servers": { "other": {"command": "x"} }, "hooks": { "Stop": [] } }`,
		"{\n\t\"servers\": {},\n\t\"hooks\": {\"PreToolUse\": []}\n}\n",
		"// caf\xe9\n{\n    \"servers\": {\n        \"other\": {}, // why\n        /* last */\n    },\n}\n",
		"{\n  \"servers\": {\n    \"other\": {} // why\n  },\n  \"z\": \"//\" // end\n}\n",
		"{\n  \"servers\": {\n    // none yet\n  }\n}\n",
		"{\n  // nothing\n}\n",
		"// only this\n{}\n",
		"{\"a\": 1,\n \"b\": 2}",
		"{\n  \"hooks\": {\n    \"PreToolUse\": [\n      {\"matcher\": \"Read\", \"hooks\": [{\"command\": \"other hook --enforce\"}]}\n    ]\n  }\n}\n",
	}
	tomlSamples = []string{"model = 'x' # caf\xe9\n", "[mcp_servers.other]\ncommand = 'x'\n\n# the end\n\n", "s = '''\n[x]\n'''\n", "[mcp_servers]\n"}
	textSamples = []string{"# Caf\xe9\n\nText.\n", "a\n\n\n", "\n"}
)

func TestRemovalRestoresEveryByte(t *testing.T) {
	for _, c := range []struct {
		editor
		samples []string
	}{{jsonEditor, jsonSamples}, {hookEditor, jsonSamples}, {tomlEditor, tomlSamples}, {guidanceEditor, textSamples}} {
		for _, sample := range append(c.samples, "") {
			crlf := strings.ReplaceAll(sample, "\n", "\r\n")
			saved := []string{sample, crlf, strings.TrimSuffix(sample, "\n")}
			if sample != "" {
				saved = append(saved, "\ufeff"+sample)
			}
			for _, text := range saved {
				added, removed := c.roundTrip(t, text)
				if removed != text {
					t.Errorf("%q became %q, then %q", text, added, removed)
				}
				if strings.Contains(text, "\r\n") && strings.Count(added, "\n") != strings.Count(added, "\r\n") {
					t.Errorf("mixed line endings in %q", added)
				}
			}
		}
	}
}

func TestRemovalKeepsWhatWasAddedSince(t *testing.T) {
	for _, c := range []struct {
		editor
		text, want string
	}{
		{jsonEditor, "{\"servers\": {\n  // mine\n  \"code-mcp\": {}, \"b\": {}\n}}", "{\"servers\": {\n  // mine\n  \"b\": {}\n}}"},
		{jsonEditor, "{\"servers\": {\n  \"a\": {}, // mine\n  \"code-mcp\": {}}}", "{\"servers\": {\n  \"a\": {} // mine\n  }}"},
		{jsonEditor, "{\"servers\": {\n  \"code-mcp\": {},\n  \"b\": {}\n}}", "{\"servers\": {\n  \"b\": {}\n}}"},
		{hookEditor, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "x"}, {"command": "'/a b/code-mcp' hook"}]}]}}`, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "x"}]}]}}`},
		{tomlEditor, "a = 1\n\n[mcp_servers.'code-mcp']\nargs = [\n'x',\n]\n\n[mcp_servers.code-mcp.env]\nA = 'b'\n\n# next\n[z]\n", "a = 1\n\n# next\n[z]\n"},
		{guidanceEditor, "a\n\n" + guidance + "\n\nb\n", "a\n\nb\n"},
	} {
		got, err := c.remove(c.text)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestOnlyADeadCommandIsReplaced(t *testing.T) {
	list := registryEditor(jsonRegistry{key: "mcp", oneList: true})
	for _, c := range []struct {
		editor
		text, want string
	}{
		{jsonEditor, `{"servers": {"code-mcp": {"command": "/gone", "args": ["serve", "--root", "."], "env": {}}}}`, `{"servers": {"code-mcp": {"command": "code-mcp", "args": ["serve", "--root", "."], "env": {}}}}`},
		{jsonEditor, `{"servers": {"code-mcp": {"command": "/gone", "args": ["x"]}}}`, `{"servers": {"code-mcp": {"command": "code-mcp", "args": ["serve"]}}}`},
		{jsonEditor, `{"servers": {"code-mcp": {"command": "go", "args": ["tool", "code-mcp", "serve"]}}}`, ""},
		{jsonEditor, `{"servers": {"code-mcp": {"command": "${HOME}/bin/code-mcp"}}}`, ""},
		{list, `{"mcp": {"code-mcp": {"command": ["/gone"]}}}`, `{"mcp": {"code-mcp": {"command": ["code-mcp", "serve"]}}}`},
		{tomlEditor, "[mcp_servers.code-mcp]\ncommand = '/gone' # x\nargs = []\n", "[mcp_servers.code-mcp]\ncommand = \"code-mcp\" # x\nargs = [\"serve\"]\n"},
		{hookEditor, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "/gone/code-mcp hook"}]}]}}`, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "code-mcp hook"}]}]}}`},
		{guidanceEditor, beginMark + "\nold\n" + endMark + "\nmine\n", guidance + "\nmine\n"},
	} {
		if c.want == "" {
			c.want = c.text
		}
		got, err := c.add(c.text)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		editor
		text, want string
	}{
		{jsonEditor, "{\n\"a\": }", "line 2"},
		{jsonEditor, "[]", "the top level must be an object"},
		{jsonEditor, `{"servers": []}`, "servers must be an object"},
		{jsonEditor, `{"servers": {"code-mcp": {"url": "x"}}}`, "has no command"},
		{hookEditor, `{"hooks": {"PreToolUse": {}}}`, "PreToolUse must be an array"},
		{tomlEditor, "a = 1\na = 2\n", "line 2"},
		{tomlEditor, "mcp_servers = { a = { command = 'x' } }\n", "inline table"},
		{guidanceEditor, beginMark + "\nmine\n", "expected one"},
		{guidanceEditor, endMark + "\n" + beginMark, "expected one"},
	} {
		if _, err := c.add(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func FuzzEditors(f *testing.F) {
	for _, samples := range [][]string{jsonSamples, tomlSamples, textSamples} {
		for _, sample := range samples {
			f.Add(sample)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range []editor{jsonEditor, hookEditor, tomlEditor, guidanceEditor} {
			if _, err := e.add(text); err != nil || strings.Contains(strings.ToLower(text), serverName) {
				continue
			}
			_, removed := e.roundTrip(t, text)
			if _, err := e.add(removed); err != nil {
				t.Fatalf("%q was left as %q: %v", text, removed, err)
			}
		}
	})
}
