package tool

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"code-mcp/internal/fault"
)

// SetJSON sets the arguments of a JSON object. It forgives the slips of a
// model that leave no doubt: "5" for 5, null for an absent argument, dryRun
// for dry_run, a list for several targets.
func (c *Call) SetJSON(object json.RawMessage) error {
	var arguments map[string]json.RawMessage
	if len(object) > 0 && json.Unmarshal(object, &arguments) != nil {
		return fault.New(fault.BadArgument, "the arguments must be a JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		raw := bytes.TrimSpace(arguments[name])
		if name == "json" || string(raw) == "null" { // MCP replies are always text
			continue
		}
		p, err := c.paramNamed(name)
		if err != nil {
			return err
		}
		if err := c.setRaw(p, raw); err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) paramNamed(name string) (Param, error) {
	var names []string
	for _, p := range c.params {
		if sameName(name, p.Name) || p.alias != "" && sameName(name, p.alias) || p.Repeats() && sameName(name, p.Name+"s") {
			if c.given[p.Name] {
				return p, fault.New(fault.BadArgument, "%s is given twice", p.Name)
			}
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Param{}, fault.New(fault.BadArgument, "unknown argument %.60q; %s takes %s", name, c.tool.MCPName(), strings.Join(names, ", "))
}

func sameName(a, b string) bool {
	bare := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "") }
	return strings.EqualFold(bare(a), bare(b))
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
	for _, text := range texts {
		if err := c.Set(p, text); err != nil {
			return err
		}
	}
	return nil
}
