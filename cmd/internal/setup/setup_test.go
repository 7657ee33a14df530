package setup

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"code-mcp/internal/testrepo"
)

// inHome gives the test a home of its own, and no variable that moves a client's folder.
func inHome(t *testing.T, archive string) string {
	home := testrepo.New(t, archive)
	for _, name := range strings.Fields("XDG_CONFIG_HOME CLAUDE_CONFIG_DIR CODEX_HOME COPILOT_HOME GEMINI_CLI_HOME") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("APPDATA", filepath.Join(home, "AppData"))
	return home
}

func apply(t *testing.T, o Options) *Plan {
	t.Helper()
	o.Command = serverName
	plan, err := Prepare(o)
	if err == nil {
		err = plan.Apply()
	}
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func contents(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = testrepo.Read(t, root, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestGuidanceHidesNoInstructions(t *testing.T) {
	const own, ours = " --\nUse tabs.\n", " --\n" + beginMark + "\nOld words.\n" + endMark + "\n"
	for name, c := range map[string]struct{ clients, archive, guided, says string }{
		"none of its own":        {"claude codex", "", "AGENTS.md CLAUDE.md", ""},
		"Claude reads AGENTS.md": {"claude", "-- AGENTS.md" + own, "AGENTS.md", ""},
		"both":                   {"claude", "-- AGENTS.md" + own + "-- CLAUDE.md" + own, "CLAUDE.md", ""},
		"OpenCode reads CLAUDE":  {"opencode", "-- CLAUDE.md" + own, "CLAUDE.md", ""},
		"ours hid AGENTS.md":     {"claude", "-- AGENTS.md" + own + "-- CLAUDE.md" + ours, "AGENTS.md", ""},
		"ours hid CLAUDE.md":     {"opencode", "-- AGENTS.md" + ours + "-- CLAUDE.md" + own, "CLAUDE.md", ""},
		"hidden from another":    {"codex opencode", "-- CLAUDE.md" + own, "CLAUDE.md", "would hide CLAUDE.md from opencode"},
		"hidden from a stranger": {"codex", "-- CLAUDE.md" + own, "AGENTS.md", "follow @CLAUDE.md"},
		"an override":            {"codex", "-- AGENTS.md" + own + "-- AGENTS.override.md" + own, "AGENTS.override.md", ""},
		"a fallback":             {"codex", "-- TEAM.md" + own + "-- .codex/config.toml --\nproject_doc_fallback_filenames = ['TEAM.md']\n", "TEAM.md", ""},
		"past the limit":         {"codex", "-- AGENTS.md --\n" + strings.Repeat("Use tabs.\n", 4000), "AGENTS.md", "first 32 KB"},
		"another name":           {"gemini", "-- .gemini/settings.json --\n" + `{"context": {"fileName": "RULES.md"}}`, "RULES.md", ""},
		"several names": {"gemini", "-- B.md" + own + "-- .gemini/settings.json --\n" +
			`{"context": {"fileName": ["../A.md", "A.md", "B.md"]}}`, "B.md", ""},
		"Zed's order": {"zed vscode", "-- AGENTS.md" + own + "-- .clinerules/a.md" + own, "AGENTS.md", ""},
	} {
		t.Run(name, func(t *testing.T) {
			inHome(t, "")
			root := testrepo.New(t, c.archive)
			before, o := contents(t, root), Options{Root: root, Clients: strings.Fields(c.clients)}
			said := strings.Join(apply(t, o).Notes, "\n")
			var guided []string
			for name, text := range contents(t, root) {
				if strings.Contains(text, beginMark) {
					guided, said = append(guided, name), said+text
				}
			}
			if slices.Sort(guided); strings.Join(guided, " ") != c.guided || !strings.Contains(said, c.says) {
				t.Errorf("guided %q, want %q and %q in:\n%.500s", guided, c.guided, c.says, said)
			}
			if again := apply(t, o).Changes(); again != nil {
				t.Errorf("a second run changed %+v", again)
			}
			o.Remove = true
			apply(t, o)
			for name, text := range before {
				if strings.HasPrefix(text, beginMark) {
					delete(before, name)
				}
			}
			if diff := cmp.Diff(before, contents(t, root)); diff != "" {
				t.Errorf("after removal:\n%s", diff)
			}
		})
	}
}

func TestEveryClientComesAndGoes(t *testing.T) {
	for _, c := range allClients() {
		for _, global := range []bool{false, true} {
			if global && c.user.configs == nil {
				continue
			}
			project, home := testrepo.New(t, ""), inHome(t, "")
			written, other := project, home
			if global {
				written, other = home, project
			}
			o := Options{Root: project, Global: global, Clients: []string{c.name}, Hook: c.hasHooks()}
			apply(t, o)
			if len(contents(t, written)) == 0 || len(contents(t, other)) > 0 || apply(t, o).Changes() != nil {
				t.Errorf("%s, global %v: wrote %q and %q", c.name, global, contents(t, written), contents(t, other))
			}
			apply(t, Options{Root: project, Global: global, Remove: true})
			if left, _ := os.ReadDir(written); len(left) > 0 {
				t.Errorf("%s, global %v: left %v", c.name, global, contents(t, written))
			}
		}
	}
}

func TestGlobalFollowsTheUsersLinksAndVariables(t *testing.T) {
	elsewhere, home := testrepo.New(t, "-- claude.json --\n{\"theme\": 1}\n"), inHome(t, "-- .claude/CLAUDE.md --\nMine.\n")
	if err := os.Symlink(filepath.Join(elsewhere, "claude.json"), filepath.Join(home, ".claude.json")); err != nil {
		t.Skip(err)
	}
	t.Setenv("CODEX_HOME", elsewhere)
	apply(t, Options{Global: true, Clients: []string{claude, "codex", "opencode"}})
	for _, name := range []string{"claude.json", "config.toml", "AGENTS.md"} {
		if !strings.Contains(testrepo.Read(t, elsewhere, name), serverName) {
			t.Errorf("%s was not written", name)
		}
	}
	if _, hides := contents(t, home)[".config/opencode/AGENTS.md"]; hides {
		t.Error("OpenCode no longer reads ~/.claude/CLAUDE.md")
	}
}

func TestFormerEntriesAreUpdatedAndOwnFilesKept(t *testing.T) {
	inHome(t, "")
	root := testrepo.New(t, `-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Read", "hooks": [{"type": "command", "command": "code-mcp hook --enforce"}]}]}}
-- .codex/config.toml --
[mcp_servers.code-mcp]
command = "code-mcp"
args = ["serve"]
-- .claude/skills/code-mcp/SKILL.md --
My own.
`)
	apply(t, Options{Root: root, Hook: true})
	files := contents(t, root)
	if hook := files[".claude/settings.json"]; !strings.Contains(hook, `"Read|Grep|Bash"`) || strings.Count(hook, serverName) != 1 {
		t.Errorf("the hook is %s", hook)
	}
	if !strings.Contains(files[".codex/config.toml"], "JAVA_HOME") {
		t.Errorf("Codex has %s", files[".codex/config.toml"])
	}
	apply(t, Options{Root: root, Remove: true})
	if files = contents(t, root); len(files) != 2 || files[".claude/skills/code-mcp/SKILL.md"] != "My own.\n" {
		t.Errorf("left %q", files)
	}
}
