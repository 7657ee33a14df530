package tool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Door is a way into the tools.
type Door int

// The front doors.
const (
	CLI Door = iota + 1
	MCP
)

// Param is one argument of a tool.
type Param struct {
	Name string // as in MCP, such as dry_run
	Arg  string // what stands for its value in help, such as DIR
	Help string // for --help
	// Hint is what a model reads. Leave it out when the name says enough.
	Hint       string
	Positional bool // a tool has at most one
	Required   bool

	value value
	only  Door // if the other door lacks it
	// overflow names the argument that takes all but the first of a JSON list.
	overflow string
}

// Flag returns the name on the command line, such as dry-run.
func (p Param) Flag() string { return strings.ReplaceAll(p.Name, "_", "-") }

// IsSwitch reports whether the flag stands without a value.
func (p Param) IsSwitch() bool { return p.value.schema().Type == "boolean" }

// Choices returns the only values allowed, or nil.
func (p Param) Choices() []string { return p.value.schema().Enum }

// Repeats reports whether the command takes several of this argument.
func (p Param) Repeats() bool {
	switch p.value.(type) {
	case *words, *targets, *list:
		return true
	}
	return false
}

// Usage returns a positional argument as help shows it, such as [TARGET...].
func (p Param) Usage() string {
	usage := p.Arg
	if p.Repeats() {
		usage += "..."
	}
	if !p.Required {
		usage = "[" + usage + "]"
	}
	return usage
}

// Meaning returns the help, or else the hint, followed by any choices.
func (p Param) Meaning() string {
	meaning := cmp.Or(p.Help, p.Hint)
	if choices := p.Choices(); choices != nil {
		meaning += ": " + strings.Join(choices, ", ")
	}
	return meaning
}

// String returns the current value; before any is set, the default.
func (p Param) String() string { return p.value.String() }

// A value parses an argument into a field of a job. Both doors hand it text,
// so they accept the same values and give the same errors.
type value interface {
	fmt.Stringer
	set(text string) error
	schema() Schema
}

// Each of these binds a kind of argument to a field.

func textValue(field *string) value      { return (*plainText)(field) }
func wordsValue(field *string) value     { return (*words)(field) }
func targetsValue(field *[]string) value { return (*targets)(field) }
func listValue(field *[]string) value    { return (*list)(field) }
func switchValue(field *bool) value      { return (*onOff)(field) }

func numberValue(field *int, least int) value { return wholeNumber{field, least} }

func choiceValue(field *string, choices ...string) value { return oneOf{field, choices} }

// objectsValue takes a JSON array of objects with these string properties. The
// field gets the JSON.
func objectsValue(field *string, properties ...string) value {
	return objects{(*plainText)(field), properties}
}

type plainText string

func (v *plainText) String() string        { return string(*v) }
func (v *plainText) schema() Schema        { return Schema{Type: "string"} }
func (v *plainText) set(text string) error { *v = plainText(text); return nil }

// words joins several arguments with spaces.
type words string

func (v *words) String() string { return string(*v) }
func (v *words) schema() Schema { return Schema{Type: "string"} }
func (v *words) set(text string) error {
	if *v != "" {
		*v += " "
	}
	*v += words(text)
	return nil
}

// list collects several arguments as they are.
type list []string

func (v *list) String() string { return strings.Join(*v, " ") }
func (v *list) schema() Schema { return Schema{Type: "array", Items: &Schema{Type: "string"}} }
func (v *list) set(text string) error {
	if text != "" {
		*v = append(*v, text)
	}
	return nil
}

// targets collects several arguments. [Call.Run] splits them at commas.
type targets []string

func (v *targets) String() string { return strings.Join(*v, ",") }
func (v *targets) schema() Schema { return Schema{Type: "string"} }
func (v *targets) set(text string) error {
	if strings.Trim(text, ", ") != "" {
		*v = append(*v, text)
	}
	return nil
}

type onOff bool

func (v *onOff) String() string { return strconv.FormatBool(bool(*v)) }
func (v *onOff) schema() Schema { return Schema{Type: "boolean"} }
func (v *onOff) set(text string) error {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return errors.New("true or false")
	}
	*v = onOff(on)
	return nil
}

type wholeNumber struct {
	field *int
	least int
}

func (v wholeNumber) String() string { return strconv.Itoa(*v.field) }
func (v wholeNumber) schema() Schema { return Schema{Type: "integer"} }
func (v wholeNumber) set(text string) error {
	// Some clients write every number as a float.
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(text), ".0"), 10, 32)
	if err != nil || int(n) < v.least {
		return fmt.Errorf("a whole number, %d or more", v.least)
	}
	*v.field = int(n)
	return nil
}

type oneOf struct {
	field   *string
	choices []string
}

func (v oneOf) String() string { return *v.field }
func (v oneOf) schema() Schema { return Schema{Type: "string", Enum: v.choices} }
func (v oneOf) set(text string) error {
	text = strings.ToLower(text)
	if !slices.Contains(v.choices, text) {
		return fmt.Errorf("one of %s", strings.Join(v.choices, ", "))
	}
	*v.field = text
	return nil
}

type objects struct {
	*plainText
	properties []string
}

func (v objects) schema() Schema {
	item := Schema{Type: "object", Properties: map[string]Schema{}}
	for _, name := range v.properties {
		item.Properties[name] = Schema{Type: "string"}
	}
	return Schema{Type: "array", Items: &item}
}
