// Package configured joins the calls that a project's configuration names as a
// [[bridge]]: those of its own queue or event bus, which meet by a string.
package configured

import (
	"slices"
	"strings"
	"sync"

	"code-mcp/internal/config"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

type configured struct {
	tree    bridge.Tree
	entries func() []config.Bridge
	// entryOf holds the entry of each end that was given out.
	entryOf map[bridge.End]config.Bridge
}

// New returns the bridge for one project.
func New(tree bridge.Tree) bridge.Bridge {
	return configured{tree, sync.OnceValue(tree.Configured), map[bridge.End]config.Bridge{}}
}

func (c configured) Ends(s bridge.Symbol, role bridge.Role) []bridge.End {
	var own []bridge.End
	for _, entry := range c.entries() {
		files := []*bridge.File{s.File}
		if role == bridge.Answers { // it may be registered elsewhere
			others := c.tree.Mentioning(s.Facts().ShortName(), s.File.Language)
			files = append(files, slices.DeleteFunc(others, func(f *bridge.File) bool { return f == s.File })...)
		}
		for _, f := range files {
			for _, e := range c.endsIn(f, entry, role) {
				answers, asks := role == bridge.Answers && e.Handler == s, role == bridge.Asks && s.Facts().Holds(e.At)
				if answers || asks {
					own, c.entryOf[e] = append(own, e), entry
				}
			}
		}
	}
	return own
}

func (c configured) Partners(e bridge.End) []bridge.End {
	entry, role := c.entryOf[e], bridge.Opposite(e.Role)
	all := bridge.Names{
		Tree: c.tree, Words: lastNames(callees(entry, role)), Key: func(name string) string { return name },
		In: func(f *bridge.File) []bridge.End { return c.endsIn(f, entry, role) },
	}.Find(e.Name)
	return slices.DeleteFunc(all, func(other bridge.End) bool { return other.Guessed })
}

func callees(entry config.Bridge, role bridge.Role) []string {
	return map[bridge.Role][]string{bridge.Asks: entry.From, bridge.Answers: entry.To}[role]
}

func lastNames(callees []string) []string {
	var names []string
	for _, callee := range callees {
		names = append(names, callee[strings.LastIndexByte(callee, '.')+1:])
	}
	return names
}

// endsIn returns a file's ends of one role.
func (c configured) endsIn(f *bridge.File, entry config.Bridge, role bridge.Role) []bridge.End {
	wanted := callees(entry, role)
	if !f.Has(lastNames(wanted)...) {
		return nil
	}
	var ends []bridge.End
	calls := f.Detail().Calls
	for i := range calls {
		call := f.Result(&calls[i])
		if !slices.ContainsFunc(wanted, func(callee string) bool { return isCallOf(call, callee) }) {
			continue
		}
		// The name is the first string, which a context or a queue may come before.
		for _, argument := range call.Args() {
			if e, ok := bridge.NamedBy(c.tree, role, f, argument.Value); ok {
				if role == bridge.Answers {
					e.Handler = c.handler(call)
				}
				ends = append(ends, e)
				break
			}
		}
	}
	return ends
}

// isCallOf reports whether a call is written as the callee is, which may be bus.emit.
func isCallOf(call bridge.Term, callee string) bool {
	call.Text = strings.TrimSuffix(call.Text, "Attribute")
	for _, name := range slices.Backward(strings.Split(callee, ".")) {
		if strings.TrimLeft(call.Text, "$@") != strings.TrimLeft(name, "$@") {
			return false
		}
		call = call.Receiver()
	}
	return true
}

// handler returns the function that a call decorates or is given, or else the one that it stands in.
func (c configured) handler(call bridge.Term) bridge.Symbol {
	if s, ok := call.Annotated(); ok {
		return s
	}
	flow := bridge.Flow{Tree: c.tree}
	for _, argument := range slices.Backward(call.Args()) {
		if argument.Text == "bind" {
			argument = argument.Receiver()
		}
		if s, ok := flow.Callee(argument); ok && argument.Shape == facts.Path {
			return s
		}
	}
	if s, ok := call.File.Enclosing(call.At); ok {
		return s
	}
	return bridge.Symbol{}
}
