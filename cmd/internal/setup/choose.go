package setup

import (
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// ClientNames returns the names that Options.Clients accepts.
func ClientNames() []string { return namesOf(allClients()) }

func namesOf(clients []client) []string {
	names := make([]string, len(clients))
	for i, c := range clients {
		names[i] = c.name
	}
	return names
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}

func (c client) hasHooks() bool { return c.hooks != nil }

// knownClients returns every client that has places in the tree, with the
// instruction files that its settings there call for.
func (t tree) knownClients() (known []client) {
	for _, c := range allClients() {
		if t.global {
			c.places, c.inProject = c.user, nil
		}
		if len(c.configs) > 0 {
			c.instructions, c.usualInstructions = t.instructionsOf(c), c.instructions
			known = append(known, c)
		}
	}
	return known
}

// choose returns the clients that the options name, or else those detected.
func (plan *Plan) choose(o Options) ([]client, error) {
	names := strings.Join(namesOf(plan.known), ", ")
	for _, name := range o.Clients {
		if !slices.Contains(ClientNames(), name) {
			return nil, fault.New(fault.BadArgument, "unknown client %q; the clients are %s", name, names)
		}
		if !slices.Contains(namesOf(plan.known), name) {
			return nil, fault.New(fault.BadArgument, "%s can be set up only in a project: leave out --global", name)
		}
	}
	chosen := filter(plan.known, func(c client) bool { return slices.Contains(o.Clients, c.name) })
	if len(chosen) == 0 {
		chosen = plan.detect(o)
	}
	switch {
	case o.Remove:
	case len(chosen) == 0:
		return nil, fault.New(fault.NotFound, "found no client in %s or on this machine: name one with --client (%s)", plan.Root, names)
	case o.Hook && !slices.ContainsFunc(chosen, client.hasHooks):
		return nil, fault.New(fault.BadArgument, "--hook needs a client that runs hooks: %s", strings.Join(namesOf(filter(plan.known, client.hasHooks)), ", "))
	}
	return chosen, nil
}

// detect prefers the clients that the project already uses to all that the
// user has installed.
func (plan *Plan) detect(o Options) []client {
	found := filter(plan.known, plan.usedHere)
	if len(found) == 0 && !o.Remove {
		found = filter(plan.known, func(c client) bool { return plan.exists(c.inHome) })
	}
	if o.Hook && !slices.ContainsFunc(found, client.hasHooks) {
		found = append(filter(plan.known, func(c client) bool { return c.name == claude }), found...)
	}
	return found
}

// usedHere reports whether the tree has files of the client.
func (t tree) usedHere(c client) bool {
	if t.global && t.exists(c.inHome) {
		return true
	}
	return slices.ContainsFunc(slices.Concat(c.inProject, c.configs), t.exists)
}
