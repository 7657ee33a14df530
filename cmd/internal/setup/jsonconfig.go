package setup

import (
	"errors"
	"fmt"
)

var errForeignEntry = errors.New("its " + serverName + " entry has no command: fix or remove it")

// A jsonRegistry is a JSON file with an object of servers by name.
type jsonRegistry struct {
	key       string // of that object
	transport string // the value of "type", if the client wants one
	oneList   bool   // the arguments follow the program in "command"
}

func (r jsonRegistry) entry(p program) string {
	fields := fmt.Sprintf(`"command": %s, "args": ["serve"]`, quote(p.command))
	if r.oneList {
		fields = fmt.Sprintf(`"command": [%s, "serve"]`, quote(p.command))
	}
	if r.transport != "" {
		fields = `"type": ` + quote(r.transport) + ", " + fields
	}
	return "{" + fields + "}"
}

func (r jsonRegistry) register(text string, p program) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	servers := root.child(r.key)
	if servers == nil {
		return root.add(r.key, member(serverName, r.entry(p))), nil
	}
	if entry := servers.child(serverName); entry != nil {
		return r.repair(entry, p)
	}
	return servers.addIf('{', serverName, r.entry(p))
}

// repair points an entry at p if need be, and keeps its other settings.
func (r jsonRegistry) repair(entry *node, p program) (string, error) {
	command := entry.child("command")
	if words := command.children(); len(words) > 0 {
		command = words[0]
	}
	if command.str() == "" {
		return "", errForeignEntry
	}
	if !p.replaces(command.str()) {
		return entry.text, nil
	}
	return r.ensureServe(command.replace(quote(p.command)), p)
}

// ensureServe replaces arguments that were meant for some other program.
func (r jsonRegistry) ensureServe(text string, p program) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	entry := root.child(r.key).child(serverName)
	key, want, first := "args", `["serve"]`, 0
	if r.oneList {
		key, want, first = "command", "["+quote(p.command)+`, "serve"]`, 1
	}
	list := entry.child(key)
	if list == nil {
		return entry.add(key, want), nil
	}
	if words := list.children(); len(words) > first && words[first].str() == "serve" {
		return text, nil
	}
	return list.replace(want), nil
}

func (r jsonRegistry) unregister(text string) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	if entry := root.child(r.key).child(serverName); entry != nil {
		return entry.prune(), nil
	}
	return text, nil
}
