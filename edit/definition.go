package edit

import (
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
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
