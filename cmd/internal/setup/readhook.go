package setup

import (
	"path"
	"path/filepath"
	"strings"
)

// addHook registers the Read hook in Claude Code's settings. It enforces,
// because the model sees nothing of a hook that lets the read pass.
func addHook(text string, p program) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	self := p.shellWord()
	if hook := findHook(root, self); hook != nil {
		command := hook.child("command")
		registered, flags, _ := cutHookCommand(command.str())
		if registered == self || !p.replaces(strings.Trim(registered, `'"`)) {
			return text, nil
		}
		return command.replace(quote(self + " hook" + flags)), nil
	}
	group := `{"matcher": "Read", "hooks": [{"type": "command", "command": ` + quote(self+" hook --enforce") + `}]}`
	hooks := root.child("hooks")
	if hooks == nil {
		return root.add("hooks", member("PreToolUse", "["+group+"]")), nil
	}
	if groups := hooks.child("PreToolUse"); groups != nil {
		return groups.addIf('[', "", group)
	}
	return hooks.addIf('{', "PreToolUse", "["+group+"]")
}

func removeHook(text string, p program) (string, error) {
	for text != "" {
		root, err := parseJSON(text)
		if err != nil {
			return "", err
		}
		hook := findHook(root, p.shellWord())
		if hook == nil {
			break
		}
		if len(hook.parent.children()) == 1 {
			hook = hook.parent.parent // its group, matcher and all
		}
		text = hook.prune()
	}
	return text, nil
}

// findHook returns the first hook that runs code-mcp, or nil. self is how this
// program would be written, in case it has been given another name.
func findHook(root *node, self string) *node {
	for _, group := range root.child("hooks").child("PreToolUse").children() {
		for _, hook := range group.child("hooks").children() {
			program, _, ok := cutHookCommand(hook.child("command").str())
			if ok && (program == self || strings.HasPrefix(path.Base(strings.Trim(program, `'"`)), serverName)) {
				return hook
			}
		}
	}
	return nil
}

// cutHookCommand splits a command at the word "hook", if that is nearly all of it.
func cutHookCommand(command string) (program, flags string, ok bool) {
	for _, flags := range []string{" --enforce", ""} {
		if program, ok := strings.CutSuffix(command, " hook"+flags); ok {
			return program, flags, true
		}
	}
	return "", "", false
}

// shellWord quotes p for the POSIX shell in which Claude Code runs hooks.
func (p program) shellWord() string {
	s := filepath.ToSlash(p.command)
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
