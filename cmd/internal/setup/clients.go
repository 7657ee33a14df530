package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// A client is an agent or editor, and where in a project it looks for things.
type client struct {
	name string
	// configs can each register a server. The first is created if none exists.
	configs  []string
	registry registry
	// instructions are read by the model. Again the first is the default.
	instructions []string
	inProject    []string // any of these shows that the project uses the client
	inHome       string   // shows that the user has it
}

// A registry edits one kind of configuration file. Empty text is no file.
type registry interface {
	register(text string, p program) (string, error)
	unregister(text string) (string, error)
}

const (
	claude         = "claude"
	claudeSettings = ".claude/settings.json"
)

func allClients() []client {
	return []client{{
		name: claude, configs: []string{".mcp.json"}, registry: jsonRegistry{key: "mcpServers", transport: "stdio"},
		instructions: []string{"CLAUDE.md", ".claude/CLAUDE.md"},
		inProject:    []string{".claude", ".mcp.json", "CLAUDE.md"}, inHome: ".claude",
	}, {
		name: "cursor", configs: []string{".cursor/mcp.json"}, registry: jsonRegistry{key: "mcpServers"},
		instructions: []string{"AGENTS.md"},
		inProject:    []string{".cursor", ".cursorrules"}, inHome: ".cursor",
	}, {
		name: "codex", configs: []string{".codex/config.toml"}, registry: tomlRegistry{},
		instructions: []string{"AGENTS.md"},
		inProject:    []string{".codex"}, inHome: ".codex",
	}, {
		name: "gemini", configs: []string{".gemini/settings.json"}, registry: jsonRegistry{key: "mcpServers"},
		instructions: []string{"GEMINI.md"},
		inProject:    []string{".gemini", "GEMINI.md"}, inHome: ".gemini",
	}, {
		name: "vscode", configs: []string{".vscode/mcp.json"}, registry: jsonRegistry{key: "servers", transport: "stdio"},
		instructions: []string{".github/copilot-instructions.md"},
		inProject:    []string{".vscode", ".github/copilot-instructions.md"}, inHome: ".vscode",
	}, {
		name: "opencode", configs: []string{"opencode.json", "opencode.jsonc"}, registry: jsonRegistry{key: "mcp", transport: "local", oneList: true},
		instructions: []string{"AGENTS.md"},
		inProject:    []string{".opencode", "opencode.json", "opencode.jsonc"}, inHome: ".config/opencode",
	}}
}

// ClientNames returns the names that Options.Clients accepts.
func ClientNames() []string { return namesOf(allClients()) }

func namesOf(clients []client) []string {
	names := make([]string, len(clients))
	for i, c := range clients {
		names[i] = c.name
	}
	return names
}

// choose returns the clients that the options name, or else those detected.
func (o Options) choose() ([]client, error) {
	names, known := o.Clients, strings.Join(ClientNames(), ", ")
	for _, name := range names {
		if !slices.Contains(ClientNames(), name) {
			return nil, fault.New(fault.BadArgument, "unknown client %q; the clients are %s", name, known)
		}
	}
	if len(names) == 0 {
		if names = o.detect(); len(names) == 0 && !o.Remove {
			return nil, fault.New(fault.NotFound, "found no client in %s or on this machine: name one with --client (%s)", o.Root, known)
		}
	}
	if o.Hook && !o.Remove && !slices.Contains(names, claude) {
		return nil, fault.New(fault.BadArgument, "only Claude Code runs the hook: --hook needs --client claude")
	}
	return slices.DeleteFunc(allClients(), func(c client) bool { return !slices.Contains(names, c.name) }), nil
}

// detect prefers the clients that the project already uses to all that the
// user has installed.
func (o Options) detect() []string {
	var used, installed []string
	home, noHome := os.UserHomeDir()
	for _, c := range allClients() {
		if len(existing(o.Root, c.inProject...)) > 0 {
			used = append(used, c.name)
		}
		if noHome == nil && len(existing(home, c.inHome)) > 0 {
			installed = append(installed, c.name)
		}
	}
	if len(used) == 0 && !o.Remove {
		used = installed
	}
	if o.Hook {
		used = append(used, claude)
	}
	return used
}

func existing(dir string, paths ...string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Lstat(filepath.Join(dir, path))
		return err != nil
	})
}

// preferred returns the first of paths that exists, or else the first.
func preferred(dir string, paths []string) string {
	return append(existing(dir, paths...), paths[0])[0]
}
