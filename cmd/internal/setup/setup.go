// Package setup registers code-mcp with the clients that a project uses.
//
// A client is one row of the table in clients.go: where it keeps its servers,
// instructions, skills and hooks, in a project and in the user's home.
//
// The package splices text into their files rather than rewriting them, so comments,
// order and layout survive, and removal gives back the bytes that were there.
package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// serverName is both the program's name and the key it is registered under.
const serverName = "code-mcp"

// Options say what to set up.
type Options struct {
	Root    string
	Global  bool     // the user's own configuration, in place of Root's
	Clients []string // none means those that are detected
	Command string   // what clients run; "" means this program
	Hook    bool     // also register the hook
	Remove  bool     // undo it all, the hook included
}

// Prepare works out the new text of every file, and writes nothing. It fails
// if any file cannot be parsed.
func Prepare(o Options) (*Plan, error) {
	t, err := openTree(o)
	if err != nil {
		return nil, err
	}
	plan := &Plan{tree: t, known: t.knownClients()}
	clients, err := plan.choose(o)
	if err != nil {
		return nil, err
	}
	plan.Clients = namesOf(clients)
	p, err := findProgram(o.Command)
	// Removing needs no program, and only uses one to recognise its hook.
	if err != nil && !o.Remove {
		return nil, err
	}
	if o.Command == "" && p.command != serverName && !o.Remove && !o.Global {
		plan.note("%s is not on the PATH, so new entries give its full path, which works only on this machine", serverName)
	}
	for _, c := range clients {
		if o.Remove {
			err = plan.remove(c, p)
		} else {
			err = plan.add(c, p, o.Hook)
		}
		if err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (plan *Plan) add(c client, p program, withHook bool) error {
	err := plan.edit(plan.preferred(c.configs), func(text string) (string, error) { return c.registry.register(text, p) })
	if err == nil {
		err = plan.guide(c)
	}
	if err == nil && c.skills != "" {
		err = plan.addSkill(c)
	}
	if err == nil && withHook && c.hasHooks() {
		err = plan.edit(c.hookFile, func(text string) (string, error) { return c.hooks.add(text, p) })
	}
	return err
}

// addSkill passes over a folder of skills that is a symlink out of the project:
// it is shared with others, and the server works without a skill.
func (plan *Plan) addSkill(c client) error {
	if _, err := plan.read(c.skillFile()); err != nil {
		plan.note("%s gets no skill: %v", c.name, err)
		return nil
	}
	return plan.edit(c.skillFile(), addSkill)
}

// remove leaves the instructions and the skill that another client still reads.
func (plan *Plan) remove(c client, p program) (err error) {
	undo := func(path string, change func(string) (string, error)) {
		if err == nil && plan.exists(path) {
			err = plan.edit(path, change)
		}
	}
	for _, path := range c.configs {
		undo(path, c.registry.unregister)
	}
	// The guidance may be older than a setting that names another file.
	for _, path := range slices.Concat(c.instructions, c.usualInstructions) {
		if plan.holdsGuidance(path) && !plan.stillNeeded(path, plan.instructionFile) {
			undo(path, removeGuidance)
		}
	}
	if _, unreadable := plan.read(c.skillFile()); c.skills != "" && unreadable == nil && !plan.stillNeeded(c.skillFile(), client.skillFile) {
		undo(c.skillFile(), removeOwned)
	}
	if c.hasHooks() {
		undo(c.hookFile, func(text string) (string, error) { return c.hooks.remove(text, p) })
	}
	return err
}

// stillNeeded reports whether path is also the file of a client that stays registered.
func (plan *Plan) stillNeeded(path string, fileOf func(client) string) bool {
	return slices.ContainsFunc(plan.known, func(c client) bool {
		return !plan.chose(c) && plan.registered(c) && plan.real(fileOf(c)) == plan.real(path)
	})
}

func (plan *Plan) chose(c client) bool { return slices.Contains(plan.Clients, c.name) }

func (plan *Plan) registered(c client) bool {
	return slices.ContainsFunc(c.configs, func(path string) bool {
		f, err := plan.read(path)
		if err != nil {
			return false
		}
		without, err := c.registry.unregister(f.before)
		return err == nil && without != f.before
	})
}

// A program is the command by which clients start code-mcp.
type program struct {
	command string
	given   bool // by the user, so that it overrides what is registered
}

// findProgram prefers the bare name, since these files are usually committed.
func findProgram(given string) (program, error) {
	if found, _ := exec.LookPath(serverName); given == "" && strings.Contains(filepath.ToSlash(found), "/_npx/") {
		return program{}, fault.New(fault.Refused, `npx leaves no program to register: install the package with "npm install --global" first`)
	}
	if given != "" || isInstalled(serverName) {
		return program{cmp.Or(given, serverName), given != ""}, nil
	}
	self, err := os.Executable()
	if err != nil {
		return program{}, fault.New(fault.Refused, "cannot find this program (%w): name it with --command", err)
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return program{}, fault.New(fault.Refused, `"go run" leaves no program to register: install code-mcp first, or name it with --command`)
	}
	return program{command: self}, nil
}

// replaces reports whether p should take the place of a registered command.
// One that works, or that the client expands, is the user's own choice.
func (p program) replaces(command string) bool {
	return command != p.command && (p.given || !strings.ContainsAny(command, "${%~") && !isInstalled(command))
}

func isInstalled(command string) bool {
	_, err := exec.LookPath(command)
	return err == nil
}
