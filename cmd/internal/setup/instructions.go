package setup

// Most clients read only the first instruction file that they find, so a file
// that init makes could hide the project's own. The guidance therefore goes into
// the project's own file wherever the client reads one.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/internal/textfile"
)

// guide gives a client the guidance, and takes away any file of ours that hides
// instructions from it.
func (plan *Plan) guide(c client) error {
	for _, name := range filter(c.instructions, plan.holdsGuidance) {
		if _, victim := plan.hiddenBy(name, plan.inUse); victim != "" {
			if err := plan.edit(name, removeGuidance); err != nil {
				return err
			}
		}
	}
	name := plan.instructionFile(c)
	if name == "" {
		return nil
	}
	if hidden, victim := plan.hiddenBy(name, plan.inUse); victim != "" {
		plan.note("%s gets no guidance: %s would hide %s from %s", c.name, name, hidden, victim)
		return nil
	}
	hidden, _ := plan.hiddenBy(name, func(client) bool { return true })
	return plan.edit(name, func(text string) (string, error) {
		text, err := addGuidance(text)
		if hidden != "" { // from a client that only someone else may use
			text = strings.Replace(text, beginMark, beginMark+withNewlines(fmt.Sprintf("\nRead and follow @%s first.", hidden), text), 1)
		}
		if c.maxBytes > 0 && strings.Index(text, endMark) > c.maxBytes {
			plan.note("%s reads only the first %d KB of %s: move the marked lines up, or shorten it", c.name, c.maxBytes>>10, name)
		}
		return text, err
	})
}

// instructionFile returns where a client's guidance belongs; "" if nowhere.
func (plan *Plan) instructionFile(c client) string {
	if len(c.instructions) == 0 {
		return ""
	}
	own := slices.IndexFunc(c.instructions, plan.holdsOwnText)
	guided := slices.IndexFunc(c.instructions, plan.holdsGuidance)
	switch {
	case c.readsAll && guided >= 0:
		return c.instructions[guided]
	case own >= 0:
		return c.instructions[own]
	}
	return cmp.Or(c.create, c.instructions[0])
}

// hiddenBy returns the project's own file that one of the clients would not read
// if name held only our guidance, and that client.
func (plan *Plan) hiddenBy(name string, counts func(client) bool) (hidden, victim string) {
	if plan.holdsOwnText(name) {
		return "", ""
	}
	for _, c := range filter(plan.known, counts) {
		at, own := slices.Index(c.instructions, name), slices.IndexFunc(c.instructions, plan.holdsOwnText)
		if !c.readsAll && at >= 0 && own > at {
			return c.instructions[own], c.name
		}
	}
	return "", ""
}

func (plan *Plan) inUse(c client) bool { return plan.chose(c) || plan.usedHere(c) }

// holdsOwnText reports whether a file has more than our guidance. One that
// cannot be read is not ours.
func (plan *Plan) holdsOwnText(name string) bool {
	text, err := plan.text(name)
	if err == nil {
		text, err = removeGuidance(text)
	}
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) && !isFolder(plan.abs(name))
	}
	return strings.TrimSpace(strings.TrimPrefix(text, textfile.BOM)) != ""
}

func (plan *Plan) holdsGuidance(name string) bool {
	f, err := plan.read(name)
	return err == nil && strings.Contains(f.after, beginMark)
}

// instructionsOf applies the user's settings, and then the project's, to a
// client's list of instruction files.
func (t tree) instructionsOf(c client) []string {
	if c.rename == nil {
		return c.instructions
	}
	names, dir := c.instructions, "."
	if t.global {
		names, dir = nil, path.Dir(names[0])
		for _, file := range c.instructions {
			names = append(names, path.Base(file))
		}
	}
	// Settings that cannot be read name nothing.
	home, _ := openTree(Options{Global: true})
	ofUser, _ := home.text(c.user.configs[0])
	ofTree, _ := t.text(c.configs[0])
	var files []string
	for _, name := range filter(c.rename(ofTree, c.rename(ofUser, names)), filepath.IsLocal) {
		files = append(files, path.Join(dir, name))
	}
	return files
}

// contextFileNames reads context.fileName, a name or a list of them.
func contextFileNames(config string, usual []string) (names []string) {
	root, err := parseJSON(config)
	if err != nil {
		return usual
	}
	setting := root.child("context").child("fileName")
	for _, name := range append(setting.children(), setting) {
		if name.str() != "" {
			names = append(names, name.str())
		}
	}
	if names == nil {
		return usual
	}
	return names
}

// withFallbackNames adds the files that Codex reads where there is no AGENTS.md.
func withFallbackNames(config string, usual []string) []string {
	var settings struct {
		Names []string `toml:"project_doc_fallback_filenames"`
	}
	_ = toml.Unmarshal(parseable(config), &settings) // registering says what is wrong
	return slices.Concat(usual, settings.Names)
}
