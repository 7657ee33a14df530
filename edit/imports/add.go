package imports

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// Add gives a draft the imports that the code in some spans of it needs. It
// returns a note for each name that several imports could bind.
func Add(w *workspace.Workspace, d *workspace.Draft, written []facts.Span) (notes []string, err error) {
	s := &search{workspace: w, doc: d.Current()}
	if s.doc.Problem() != nil || s.doc.Conventions().Imports.Spell == nil {
		return nil, nil
	}
	for _, name := range freeNames(d, written) {
		choices, err := s.choicesFor(name)
		switch {
		case err != nil:
			return nil, err
		case len(choices) > 1:
			notes = append(notes, fmt.Sprintf("%s is not imported, and could be: %s", name.text, listSome(choices)))
		case len(choices) == 1:
			if err := addStatement(d, choices[0]); err != nil {
				notes = append(notes, fmt.Sprintf("could not add %s", choices[0]))
			}
		}
	}
	return notes, nil
}

func listSome(choices []string) string {
	const most = 3
	if len(choices) <= most {
		return strings.Join(choices, " | ")
	}
	return fmt.Sprintf("%s | +%d more", strings.Join(choices[:most], " | "), len(choices)-most)
}

func addStatement(d *workspace.Draft, statement string) error {
	text, err := d.Original.Format.Encode(statement)
	if err != nil {
		return err
	}
	changes, err := d.Current().AddImports(text)
	if err != nil {
		return err
	}
	return d.Add(changes.AsMechanical()...)
}

// A freeName is a name that nothing in its file binds.
type freeName struct {
	// member follows it after a dot, or is "".
	text, member string
	// isType is set if it is only used as a type.
	isType bool
}

// freeNames returns those that some spans of the current document use. One that
// was free in the original too is bound in some way that the file does not show.
func freeNames(d *workspace.Draft, written []facts.Span) []freeName {
	doc, writer := d.Current(), d.Current().Conventions().Imports
	bound, wasBound := boundNames(doc), boundNames(d.Original)
	for _, ref := range d.Original.Deep().Detail.Refs {
		if isBare(ref) && !wasBound[ref.Name] && !bound[ref.Name] && !isLocal(d.Original, ref) {
			bound[ref.Name] = true
		}
	}
	var names []freeName
	for _, ref := range doc.Deep().Detail.Refs {
		isUse := isBare(ref) && ref.Flags&facts.Uncertain == 0 && rewrite.HoldsAny(written, ref.At)
		if !isUse || bound[ref.Name] || isLocal(doc, ref) {
			continue
		}
		name := freeName{ref.Name, memberAfter(doc, ref.At+len(ref.Name)), isOnlyAType(doc, ref.Name)}
		isBuiltin := writer.IsBuiltin != nil && writer.IsBuiltin(name.text)
		canBeImported := name.member != "" || !writer.ModulesOnly
		if canBeImported && !isBuiltin {
			names, bound[ref.Name] = append(names, name), true
		}
	}
	return names
}

// boundNames returns what a file imports or declares, less the members, which a
// bare name need not mean.
func boundNames(doc *rewrite.Document) map[string]bool {
	names := map[string]bool{}
	for _, imp := range doc.Deep().Imports {
		names[doc.Conventions().Imports.NameOf(imp)] = true
	}
	membersAreBare := doc.Language != nil && doc.Language.Binding().Members.Bare == binding.ImplicitSelf
	for i := range doc.Symbols() {
		symbol := doc.Symbol(i)
		isMember := symbol.Kind == facts.Method || symbol.Kind == facts.Field
		if symbol.Has(facts.Reopens) {
			continue
		}
		if membersAreBare || !isMember {
			names[symbol.ShortName()] = true
		}
		for _, parameter := range symbol.TypeParams {
			names[parameter.Name] = true
		}
	}
	return names
}

func isOnlyAType(doc *rewrite.Document, name string) bool {
	return !slices.ContainsFunc(doc.Deep().Detail.Refs, func(ref facts.Ref) bool { return ref.Name == name && ref.Relation != facts.AsType })
}

func memberAfter(doc *rewrite.Document, end int) string {
	if doc.CodeAt(end) != '.' {
		return ""
	}
	last := end + 1
	for rewrite.IsWordByte(doc.CodeAt(last)) {
		last++
	}
	return doc.Text[end+1 : last]
}
