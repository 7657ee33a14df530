package tool

// Schema is the part of JSON Schema that every MCP client accepts: one type
// per property, and no references.
type Schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       *Schema           `json:"items,omitempty"`
	Properties  map[string]Schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

// Schema describes the tool's arguments in MCP.
func (t Tool) Schema() Schema {
	object := Schema{Type: "object", Properties: map[string]Schema{}}
	for _, p := range t.NewCall(MCP).Params() {
		property := p.value.schema()
		property.Description = p.Hint
		object.Properties[p.Name] = property
		if p.Required {
			object.Required = append(object.Required, p.Name)
		}
	}
	return object
}
