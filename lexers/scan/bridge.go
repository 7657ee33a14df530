package scan

import "code-mcp/lexers/facts"

// BridgeArgument notes the end of a bridge that the first of the arguments
// names: a plain string, or a path that may lead to a constant. For a path the
// bridge has no Name, and stands at the path's last part.
func (p *Parser) BridgeArgument(role facts.BridgeRole, arguments Cursor) {
	c := arguments.Until(",")
	c.Accept("&")
	for c.IsWord() && c.After().role()&dot != 0 {
		c = c.After().After()
	}
	if text, _ := c.Unquote(); c.After().Done() && (text != "" || c.IsName()) {
		p.Bridge(role, text, c)
	}
}
