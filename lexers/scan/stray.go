package scan

// IsStray reports whether the token is a bracket that opens or closes no group,
// because it has no partner or lies too deep.
func (c Cursor) IsStray() bool {
	t := c.Token()
	return t.Kind == Punct && t.Bracket != 0
}
