package setup

import (
	_ "embed"
	"strings"
)

// ownedMark stands in a file that is wholly ours. Without it, it is the user's.
const ownedMark = "Written by code-mcp init."

var (
	//go:embed files/SKILL.md
	skill string
	//go:embed files/plugin.js
	plugin string
)

func (c client) skillFile() string { return c.skills + "/" + serverName + "/SKILL.md" }

func addSkill(text string) (string, error) { return replaceOwned(text, skill), nil }

func removeOwned(text string) (string, error) { return replaceOwned(text, ""), nil }

func replaceOwned(text, with string) string {
	if text != "" && !strings.Contains(text, ownedMark) {
		return text
	}
	return withNewlines(with, text)
}

// pluginHook is a script for OpenCode, which runs no commands as hooks.
type pluginHook struct{}

func (pluginHook) add(text string, p program) (string, error) {
	return replaceOwned(text, strings.Replace(plugin, quote(serverName), quote(p.command), 1)), nil
}

func (pluginHook) remove(text string, _ program) (string, error) { return removeOwned(text) }
