// Package setup registers code-mcp with the clients that a project uses.
//
// It splices text into their files rather than rewriting them, so comments,
// order and layout survive, and removal gives back the bytes that were there.
package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

// serverName is both the program's name and the key it is registered under.
const serverName = "code-mcp"

// Options say what to set up.
type Options struct {
	Root    string
	Clients []string // none means those that are detected
	Command string   // what clients run; "" means this program
	Hook    bool     // also register the Read hook
	Remove  bool     // undo it all, the hook included
}

// Prepare works out the new text of every file, and writes nothing. It fails
// if any file cannot be parsed.
func Prepare(o Options) (*Plan, error) {
	clients, err := o.choose()
	if err != nil {
		return nil, err
	}
	repo, err := index.Open(o.Root)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Clients: namesOf(clients), repo: repo}
	p, err := findProgram(o.Command)
	if o.Remove { // which needs no program, and only uses one to recognise its hook
		return plan, plan.remove(clients, p)
	}
	if err != nil {
		return nil, err
	}
	if o.Command == "" && p.command != serverName {
		plan.Note = serverName + " is not on the PATH, so new entries give its full path, which works only on this machine"
	}
	return plan, plan.add(clients, p, o.Hook)
}

func (plan *Plan) add(clients []client, p program, withHook bool) error {
	root := plan.repo.Root
	for _, c := range clients {
		register := func(text string) (string, error) { return c.registry.register(text, p) }
		if err := plan.edit(preferred(root, c.configs), register); err != nil {
			return err
		}
		if err := plan.edit(preferred(root, c.instructions), addGuidance); err != nil {
			return err
		}
	}
	if !withHook {
		return nil
	}
	return plan.edit(claudeSettings, func(text string) (string, error) { return addHook(text, p) })
}

func (plan *Plan) remove(clients []client, p program) error {
	root := plan.repo.Root
	for _, c := range clients {
		for _, path := range existing(root, c.configs...) {
			if err := plan.edit(path, c.registry.unregister); err != nil {
				return err
			}
		}
		for _, path := range existing(root, c.instructions...) {
			if plan.stillNeeded(path) {
				continue
			}
			if err := plan.edit(path, removeGuidance); err != nil {
				return err
			}
		}
	}
	if !slices.Contains(plan.Clients, claude) {
		return nil
	}
	return plan.edit(claudeSettings, func(text string) (string, error) { return removeHook(text, p) })
}

// stillNeeded reports whether a client that stays registered reads the same instructions.
func (plan *Plan) stillNeeded(instructions string) bool {
	return slices.ContainsFunc(allClients(), func(c client) bool {
		theirs := preferred(plan.repo.Root, c.instructions)
		return !slices.Contains(plan.Clients, c.name) &&
			plan.realPath(theirs) == plan.realPath(instructions) && plan.registered(c)
	})
}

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
