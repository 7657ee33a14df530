package setup

import (
	"path"
	"path/filepath"
	"strings"
)

// A hookFormat edits the file in which a client keeps its hooks.
type hookFormat interface {
	add(text string, p program) (string, error)
	remove(text string, p program) (string, error)
}

// enforce makes the hook stop a whole read of a large file. A model that gets
// the outline beside the file has saved nothing.
const enforce = " --enforce"

// A jsonHook is an entry in the list of one event, under "hooks".
type jsonHook struct {
	event     string
	matcher   string // the tools that it sees; "" if the client cannot choose
	flags     string
	flat      bool // the list holds commands, and not groups of them
	versioned bool // the file must state its version
}

func (h jsonHook) entry(p program) string {
	fields := `"type": "command", "command": ` + quote(p.shellWord()+" hook"+h.flags)
	if !h.flat {
		fields = `"hooks": [{` + fields + `}]`
	}
	if h.matcher != "" {
		fields = `"matcher": ` + quote(h.matcher) + ", " + fields
	}
	return "{" + fields + "}"
}

func (h jsonHook) add(text string, p program) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	if h.versioned && root.child("version") == nil {
		return h.add(root.add("version", "1"), p)
	}
	if hook := h.find(root, p); hook != nil {
		return h.repair(hook, p)
	}
	hooks := root.child("hooks")
	if hooks == nil {
		return root.add("hooks", member(h.event, "["+h.entry(p)+"]")), nil
	}
	if entries := hooks.child(h.event); entries != nil {
		return entries.addIf('[', "", h.entry(p))
	}
	return hooks.addIf('{', h.event, "["+h.entry(p)+"]")
}

// repair brings a hook up to date, and keeps what the user has adapted.
func (h jsonHook) repair(hook *node, p program) (string, error) {
	const formerMatcher = "Read"
	matcher := h.outermost(hook).child("matcher")
	if h.flags == enforce && matcher.str() == formerMatcher {
		return h.add(matcher.replace(quote(h.matcher)), p)
	}
	command := hook.child("command")
	registered, flags, _ := cutHookCommand(command.str())
	if registered == p.shellWord() || !p.replaces(strings.Trim(registered, `'"`)) {
		return hook.text, nil
	}
	return command.replace(quote(p.shellWord() + " hook" + flags)), nil
}

// outermost returns a hook's group, matcher and all, if it is alone in one.
func (h jsonHook) outermost(hook *node) *node {
	if !h.flat && len(hook.parent.children()) == 1 {
		return hook.parent.parent
	}
	return hook
}

func (h jsonHook) remove(text string, p program) (string, error) {
	for removed := false; text != ""; removed = true {
		root, err := parseJSON(text)
		if err != nil {
			return "", err
		}
		if hook := h.find(root, p); hook != nil {
			text = h.outermost(hook).prune()
			continue
		}
		if version := root.child("version"); h.versioned && removed && version != nil && len(root.children()) == 1 {
			text = version.prune()
		}
		break
	}
	return text, nil
}

// find returns the first hook that runs code-mcp, or nil. p may have been given
// another name.
func (h jsonHook) find(root *node, p program) *node {
	for _, entry := range root.child("hooks").child(h.event).children() {
		hooks := entry.child("hooks").children()
		if h.flat {
			hooks = []*node{entry}
		}
		for _, hook := range hooks {
			program, _, ok := cutHookCommand(hook.child("command").str())
			isOurs := program == p.shellWord() || strings.HasPrefix(path.Base(strings.Trim(program, `'"`)), serverName)
			if ok && isOurs {
				return hook
			}
		}
	}
	return nil
}

// cutHookCommand splits a command at the word "hook", if that is nearly all of it.
func cutHookCommand(command string) (program, flags string, ok bool) {
	for _, flags := range []string{enforce, ""} {
		if program, ok := strings.CutSuffix(command, " hook"+flags); ok {
			return program, flags, true
		}
	}
	return "", "", false
}

// shellWord quotes p for the POSIX shell in which clients run hooks.
func (p program) shellWord() string {
	s := filepath.ToSlash(p.command)
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
