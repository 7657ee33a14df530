package setup

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
)

// A client is an agent or editor, and where it looks for things.
type client struct {
	name     string
	registry registry
	hooks    hookFormat // nil if it has none
	// rename gives the instruction files that its configuration names in place
	// of the usual ones; nil if it names none.
	rename   func(config string, usual []string) []string
	readsAll bool // every instruction file, and not only the first that exists
	maxBytes int  // that it reads of one; 0 for all

	inProject []string // any of these shows that the project uses the client
	inHome    string   // shows that the user has it

	places        // in a project, or those of user under Options.Global
	user   places // with no configs if it has none that we know

	usualInstructions []string // before rename
}

// places are a client's files, as slash paths from the project's root or from ~.
type places struct {
	configs      []string // each can register a server; the first is created if none exists
	instructions []string // read by the model, in the order in which the client looks
	create       string   // which of them to make if there is none; "" for the first
	skills       string   // a folder, or ""
	hookFile     string
}

// A registry edits one kind of configuration file. Empty text is no file.
type registry interface {
	register(text string, p program) (string, error)
	unregister(text string) (string, error)
}

const (
	claude   = "claude"
	agentsMD = "AGENTS.md"
)

func list(paths ...string) []string { return paths }

// folder returns the folder that an environment variable names, or else the usual one.
func folder(variable, usual string) string {
	return path.Clean(cmp.Or(filepath.ToSlash(os.Getenv(variable)), usual))
}

func allClients() []client {
	var (
		plain, typed = jsonRegistry{key: "mcpServers"}, jsonRegistry{key: "mcpServers", transport: "stdio"}
		settings     = folder("XDG_CONFIG_HOME", "~/.config")
		claudeHome   = folder("CLAUDE_CONFIG_DIR", "~/.claude")
		codexHome    = folder("CODEX_HOME", "~/.codex")
		copilotHome  = folder("COPILOT_HOME", "~/.copilot")
		geminiHome   = folder("GEMINI_CLI_HOME", "~") + "/.gemini"
		opencodeHome = settings + "/opencode"
		zedHome      = folder("APPDATA", settings) + "/zed"
	)
	applications, _ := os.UserConfigDir() // fails only without a home, which Global refuses
	return []client{{
		name: claude, registry: typed, hooks: jsonHook{event: "PreToolUse", matcher: "Read|Grep|Bash", flags: enforce},
		inProject: list(".claude", ".mcp.json", "CLAUDE.md"), inHome: claudeHome,
		places: places{configs: list(".mcp.json"), instructions: list("CLAUDE.md", ".claude/CLAUDE.md", agentsMD),
			skills: ".claude/skills", hookFile: ".claude/settings.json"},
		user: places{configs: list(folder("CLAUDE_CONFIG_DIR", "~") + "/.claude.json"), instructions: list(claudeHome + "/CLAUDE.md"),
			skills: claudeHome + "/skills", hookFile: claudeHome + "/settings.json"},
	}, {
		name: "cursor", registry: plain, hooks: jsonHook{event: "postToolUse", matcher: "Grep|Shell", flat: true, versioned: true},
		inProject: list(".cursor", ".cursorrules"), inHome: "~/.cursor",
		places: places{configs: list(".cursor/mcp.json"), instructions: list(agentsMD), skills: ".cursor/skills", hookFile: ".cursor/hooks.json"},
		user:   places{configs: list("~/.cursor/mcp.json"), skills: "~/.cursor/skills", hookFile: "~/.cursor/hooks.json"},
	}, {
		name: "codex", registry: tomlRegistry{}, hooks: jsonHook{event: "PreToolUse", matcher: "Bash"},
		rename: withFallbackNames, maxBytes: 32 << 10,
		inProject: list(".codex"), inHome: codexHome,
		places: places{configs: list(".codex/config.toml"), instructions: list("AGENTS.override.md", agentsMD), create: agentsMD,
			skills: ".agents/skills", hookFile: ".codex/hooks.json"},
		user: places{configs: list(codexHome + "/config.toml"),
			instructions: list(codexHome+"/AGENTS.override.md", codexHome+"/AGENTS.md"), create: codexHome + "/AGENTS.md",
			skills: "~/.agents/skills", hookFile: codexHome + "/hooks.json"},
	}, {
		// Its BeforeTool can only block or rewrite a call.
		name: "gemini", registry: plain, hooks: jsonHook{event: "AfterTool", matcher: "^(read_file|grep_search|run_shell_command)$"},
		rename: contextFileNames, readsAll: true,
		inProject: list(".gemini", "GEMINI.md"), inHome: geminiHome,
		places: places{configs: list(".gemini/settings.json"), instructions: list("GEMINI.md"), skills: ".agents/skills", hookFile: ".gemini/settings.json"},
		user: places{configs: list(geminiHome + "/settings.json"), instructions: list(geminiHome + "/GEMINI.md"),
			skills: "~/.agents/skills", hookFile: geminiHome + "/settings.json"},
	}, {
		name: "vscode", registry: jsonRegistry{key: "servers", transport: "stdio"}, hooks: jsonHook{event: "PostToolUse", flat: true},
		readsAll:  true,
		inProject: list(".vscode", ".github/copilot-instructions.md"), inHome: "~/.vscode",
		places: places{configs: list(".vscode/mcp.json"), instructions: list(".github/copilot-instructions.md", agentsMD),
			skills: ".github/skills", hookFile: ".github/hooks/code-mcp.json"},
		user: places{configs: list(filepath.ToSlash(applications) + "/Code/User/mcp.json"),
			skills: "~/.copilot/skills", hookFile: "~/.copilot/hooks/code-mcp.json"},
	}, {
		name: "opencode", registry: jsonRegistry{key: "mcp", transport: "local", oneList: true}, hooks: pluginHook{},
		inProject: list(".opencode", "opencode.json", "opencode.jsonc"), inHome: opencodeHome,
		places: places{configs: list("opencode.json", "opencode.jsonc"), instructions: list(agentsMD, "CLAUDE.md"),
			skills: ".opencode/skills", hookFile: ".opencode/plugins/code-mcp.js"},
		user: places{configs: list(opencodeHome+"/opencode.json", opencodeHome+"/opencode.jsonc"),
			instructions: list(opencodeHome+"/AGENTS.md", "~/.claude/CLAUDE.md"),
			skills:       opencodeHome + "/skills", hookFile: opencodeHome + "/plugins/code-mcp.js"},
	}, {
		name: "copilot", registry: typed, readsAll: true,
		inProject: list(".github/mcp.json"), inHome: copilotHome,
		places: places{configs: list(".github/mcp.json"), instructions: list(".github/copilot-instructions.md", agentsMD), skills: ".github/skills"},
		user:   places{configs: list(copilotHome + "/mcp-config.json"), skills: copilotHome + "/skills"},
	}, {
		name: "qwen", registry: plain, rename: contextFileNames, readsAll: true,
		inProject: list(".qwen", "QWEN.md"), inHome: "~/.qwen",
		places: places{configs: list(".qwen/settings.json"), instructions: list("QWEN.md", agentsMD)},
		user:   places{configs: list("~/.qwen/settings.json"), instructions: list("~/.qwen/QWEN.md")},
	}, {
		name: "kiro", registry: plain,
		inProject: list(".kiro"), inHome: "~/.kiro",
		places: places{configs: list(".kiro/settings/mcp.json"), instructions: list(agentsMD)},
		user:   places{configs: list("~/.kiro/settings/mcp.json")},
	}, {
		name: "roo", registry: plain,
		inProject: list(".roo"), inHome: "~/.roo",
		places: places{configs: list(".roo/mcp.json"), instructions: list(agentsMD, "AGENT.md")},
	}, {
		name: "zed", registry: jsonRegistry{key: "context_servers"},
		inProject: list(".zed"), inHome: zedHome,
		places: places{configs: list(".zed/settings.json"), create: agentsMD, instructions: list(".rules", ".cursorrules", ".windsurfrules",
			".clinerules", ".github/copilot-instructions.md", "AGENT.md", agentsMD, "CLAUDE.md", "GEMINI.md")},
		user: places{configs: list(zedHome + "/settings.json")},
	}, {
		name: "amp", registry: jsonRegistry{key: "amp.mcpServers"},
		inProject: list(".amp"), inHome: "~/.config/amp",
		places: places{configs: list(".amp/settings.json", ".amp/settings.jsonc"), instructions: list(agentsMD, "AGENT.md", "CLAUDE.md")},
		user:   places{configs: list("~/.config/amp/settings.json", "~/.config/amp/settings.jsonc")},
	}}
}
