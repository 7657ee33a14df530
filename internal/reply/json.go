package reply

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// object returns the JSON form of r without response_tokens.
func (b Budget) object(r Reply) string {
	object := "{}"
	if r.Data != nil {
		object = marshal(r.Data)
	}
	if b.Notice != "" {
		object = openField(object, "notice") + marshal(b.Notice) + "}"
	}
	return object
}

func jsonDraft(object string) draft {
	return draft{openField(object, "response_tokens"), "}\n"}
}

// openField returns object without its closing brace, ready for the value of
// one more field.
func openField(object, name string) string {
	if object == "{}" {
		return `{"` + name + `":`
	}
	return strings.TrimSuffix(object, "}") + `,"` + name + `":`
}

// marshal returns compact JSON. Data that JSON cannot hold is a bug in a tool.
func marshal(data any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		panic(err)
	}
	return polish(strings.TrimSuffix(out.String(), "\n"))
}

// polish turns null into an empty list, and escapes the control characters
// that encoding/json lets through.
func polish(encoded string) string {
	var out strings.Builder
	copied, quoted, escaped := 0, false, false
	for i, r := range encoded {
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == '"':
			quoted = !quoted
		case r == 'n' && !quoted:
			out.WriteString(encoded[copied:i] + "[]")
			copied = i + len("null")
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `%s\u%04x`, encoded[copied:i], r)
			copied = i + len(string(r))
		}
	}
	return out.String() + encoded[copied:]
}
