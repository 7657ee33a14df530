package tool

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// SetJSON sets the arguments of a JSON object. It forgives the slips of a
// model that leave no doubt: "5" for 5, null for an absent argument, dryRun
// for dry_run, a list for several targets, another tool's name for an argument.
func (c *Call) SetJSON(object json.RawMessage) error {
	var given arguments
	if len(object) > 0 && json.Unmarshal(object, &given) != nil {
		return fault.New(fault.BadArgument, "the arguments must be a JSON object")
	}
	delete(given, "json") // MCP replies are always text
	given, err := given.respelt(c.params)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := c.setNamed(name, given[name]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) setNamed(name string, raw json.RawMessage) error {
	var names []string
	for _, p := range c.params {
		if p.Name == name {
			return c.setRaw(p, raw)
		}
		names = append(names, p.Name)
	}
	return fault.New(fault.BadArgument, "unknown argument %.60q; %s takes %s", name, c.tool.MCPName(), strings.Join(names, ", "))
}

func (c *Call) setRaw(p Param, raw json.RawMessage) error {
	schema := p.value.schema()
	var texts []string
	var text string
	switch {
	case json.Unmarshal(raw, &text) == nil:
		if text == "" && (schema.Type != "string" || schema.Enum != nil) {
			return nil // some clients fill in every argument
		}
		texts = []string{text}
	case p.Repeats() && json.Unmarshal(raw, &texts) == nil:
	case p.Name == "target" && json.Unmarshal(raw, &texts) == nil:
		texts = []string{strings.Join(texts, ",")}
	case schema.Type != "string":
		texts = []string{string(raw)}
	default:
		return fault.New(fault.BadArgument, "%s must be a string, not %.60s", p.Name, raw)
	}
	for i, text := range texts {
		if i == 1 && p.overflow != "" {
			p = c.params[slices.IndexFunc(c.params, func(other Param) bool { return other.Name == p.overflow })]
		}
		if err := c.Set(p, text); err != nil {
			return err
		}
	}
	return nil
}
