// Package tauri joins a Tauri application's front end to its Rust: an invoke to
// its command, and an event to its listeners in either direction.
package tauri

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
)

type tauri struct{ tree bridge.Tree }

// New returns the bridge for one project.
func New(tree bridge.Tree) bridge.Bridge { return tauri{tree} }

// words are those of which a file with an end has one.
var words = []string{"invoke", "emit", "listen", "once", "trigger", "command"}

// endsIn returns the ends in part of a file.
func (t tauri) endsIn(f *bridge.File, within facts.Span) []bridge.End {
	switch {
	case isRust(f):
		return append(commands(f, within), t.rustEvents(f, within)...)
	case isFrontEnd(f):
		return t.frontEnds(f, within)
	}
	return nil
}

func whole(f *bridge.File) facts.Span { return facts.Span{End: len(f.Text)} }

func (t tauri) Ends(s bridge.Symbol, role bridge.Role) []bridge.End {
	return slices.DeleteFunc(t.endsIn(s.File, s.Facts().Span), func(e bridge.End) bool {
		isInner := e.Role == bridge.Answers && e.Handler != s // a command inside it
		return e.Role != role || isInner
	})
}

// Partners also returns a string in the other language, which a project's own
// function may pass on.
func (t tauri) Partners(e bridge.End) []bridge.End {
	all := bridge.Names{
		Tree: t.tree, Words: words, Key: commandOf,
		In: func(f *bridge.File) []bridge.End { return t.endsIn(f, whole(f)) },
	}.Find(commandOf(e.Name))
	var sure, guessed []bridge.End
	for _, other := range all {
		switch {
		case !other.Guessed && other.Role == bridge.Opposite(e.Role) && t.joins(e, other, all):
			sure = append(sure, other)
		case other.Guessed && e.Role != bridge.Asks && !other.File.Language.SharesNamesWith(e.File.Language):
			guessed = append(guessed, other)
		}
	}
	if isPlainWord := !strings.ContainsAny(e.Name, "_-:/"); isPlainWord && len(sure) > 0 {
		return sure
	}
	return append(sure, guessed...)
}

// joins reports whether two ends of opposite roles meet. all have their name.
func (t tauri) joins(a, b bridge.End, all []bridge.End) bool {
	if a.Role == bridge.Answers {
		a, b = b, a
	}
	if a.Role != bridge.Asks {
		return a.Name == b.Name
	}
	plugin, _ := splitPlugin(a.Name)
	if !t.serves(b, plugin) {
		return false
	}
	// Of several applications in one tree, a front end calls its own.
	return isInApp(a.File, b) || !slices.ContainsFunc(all, func(other bridge.End) bool {
		return !other.Guessed && other.Role == bridge.Answers && isInApp(a.File, other) && t.serves(other, plugin)
	})
}

// isInApp reports whether f lies in the folder that holds a command's src-tauri.
func isInApp(f *bridge.File, command bridge.End) bool {
	app, _, ok := strings.Cut(command.File.Path, "src-tauri/")
	return ok && strings.HasPrefix(f.Path, app)
}

// serves reports whether a command belongs to the plugin, or with "" to an
// application. It belongs to a plugin whose builder names it; and to one that is
// built in a folder above it, if that lists its commands somewhere else.
func (t tauri) serves(command bridge.End, plugin string) bool {
	registered, isBelow := false, false
	for _, f := range t.tree.Mentioning("tauri plugin Builder", command.File.Language) {
		dir := path.Dir(f.Path)
		isAbove := dir == "." || strings.HasPrefix(command.File.Path, dir+"/")
		for _, builder := range t.builders(f) {
			lists, names := t.registers(builder, command)
			if names && builder.Name == plugin {
				return true
			}
			registered = registered || names
			if !lists && builder.Name == plugin && isAbove {
				isBelow = true
			}
		}
	}
	mayBelong := plugin == "" || isBelow
	return !registered && mayBelong
}

// registers reports whether the function that builds a plugin lists commands, and
// whether it names this one.
func (t tauri) registers(builder, command bridge.End) (lists, names bool) {
	function, inFunction := builder.File.Enclosing(builder.At)
	answering, ok := command.File.Enclosing(command.At)
	if !ok || !inFunction {
		return false, false
	}
	for _, ref := range builder.File.Detail().Refs {
		if ref.At < builder.At || !function.Facts().Holds(ref.At) {
			continue
		}
		lists = lists || ref.Name == "generate_handler"
		if ref.Name == answering.Facts().ShortName() && t.tree.MayMean(builder.File, ref.At, answering) {
			names = true
		}
	}
	return lists, names
}

func (t tauri) Offered(f *bridge.File) []string {
	if !isRust(f) || !t.tree.Mentions("tauri", nil) {
		return nil
	}
	var names []string
	for _, command := range commands(f, whole(f)) {
		names = append(names, command.Name)
	}
	return names
}

// Unanswered leaves out a plugin's commands, which are mostly outside the tree,
// and everything when the tree has no Tauri application.
func (t tauri) Unanswered(f *bridge.File) []bridge.Fault {
	hasApp := t.tree.Mentions("generate_handler", nil) || t.tree.Mentions("tauri invoke_handler", nil)
	if !hasApp || !isFrontEnd(f) {
		return nil
	}
	var faults []bridge.Fault
	for _, e := range t.frontEnds(f, whole(f)) {
		if plugin, _ := splitPlugin(e.Name); e.Role == bridge.Asks && plugin == "" && len(t.Partners(e)) == 0 {
			faults = append(faults, bridge.Fault{End: e, Message: fmt.Sprintf("no Tauri command is named %q", e.Name)})
		}
	}
	return faults
}

// splitPlugin takes "plugin:name|command" apart. plugin is "" for any other name.
func splitPlugin(name string) (plugin, command string) {
	if prefix, command, ok := strings.Cut(name, "|"); ok && strings.HasPrefix(prefix, "plugin:") {
		return strings.TrimPrefix(prefix, "plugin:"), command
	}
	return "", name
}

func commandOf(name string) string {
	_, command := splitPlugin(name)
	return command
}
