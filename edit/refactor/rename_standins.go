package refactor

import "code-mcp/lexers/facts"

// lookForStandIns doubts the method of an interface that a type from outside the tree is used as.
func (n *renaming) lookForStandIns() error {
	structural := n.doc.Conventions().Types.Structural
	if structural == nil || structural.Literals || n.symbol.Kind != facts.Method || !n.symbol.Has(facts.Exported) {
		return nil
	}
	for _, d := range n.decls {
		if !n.inContract(d) {
			continue
		}
		if other, err := n.graph.StandIn(n.ctx, n.ownerOf(d)); other != "" || err != nil {
			n.doubt(other + " may be used as a " + d.Symbol().OwnerName() + ", and is outside the tree")
			return err
		}
	}
	return nil
}
