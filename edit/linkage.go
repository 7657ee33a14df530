package edit

import (
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// auditDefinition doubts a function whose body is elsewhere, in assembly or a
// native library, where it keeps the old name.
func (n *renaming) auditDefinition() error {
	announced := true
	for _, d := range n.decls {
		source, err := n.snapshot.Source(d.File)
		if err != nil {
			return err
		}
		if d.Symbol().Has(facts.Prototype) {
			continue
		}
		if announced = lacksBody(d, source.Text); announced {
			break // one variant is enough: the others are for other platforms
		}
	}
	if announced && !n.symbol.Kind.IsType() {
		n.doubt("it is only declared here, and what defines it keeps the old name")
	}
	return nil
}

// lacksBody reports whether a function ends with its signature, and no subtype
// is meant to supply the rest.
func lacksBody(d index.Decl, text string) bool {
	s := d.Symbol()
	if s.Kind != facts.Function && s.Kind != facts.Method || s.Body.Start > 0 || s.Has(facts.Abstract|facts.Accessor) {
		return false
	}
	return strings.Trim(text[min(s.HeadEnd, s.End):s.End], spaces+";") == "" && strings.Contains(text[s.NameAt:s.End], "(")
}

// auditLinked doubts a name that stands in a file which is not scanned, but is
// built together with the symbol's own.
func (n *renaming) auditLinked(rules *binding.Rules) {
	if rules.Linked == "" || n.symbol.Has(facts.Nested|facts.FileLocal) {
		return
	}
	files, dir := n.snapshot.Mentioning(n.from), path.Dir(n.decl.File.Path)
	if rules.Packages { // Go's assembler writes pkg·Name, which the index takes for one word
		files = n.snapshot.Under(dir)
	}
	for _, file := range files {
		if !scan.Among(strings.ToLower(path.Ext(file.Path)), rules.Linked) || rules.Packages && path.Dir(file.Path) != dir {
			continue
		}
		if source, err := n.snapshot.Source(file); err != nil || hasWord(strings.ReplaceAll(source.Text, "·", " "), n.from) {
			n.doubt(file.Path + " may name it, and files of that kind are not changed")
			return
		}
	}
}

func hasWord(text, word string) bool {
	return slices.ContainsFunc(occurrences(text, word), func(at int) bool { return isWordAt(text, at, word) })
}
