package data

import "go.yaml.in/yaml/v4"

// YAMLList returns the strings that a document lists under a top-level key. What
// cannot be read lists nothing.
func YAMLList(text, key string) []string {
	var lists map[string][]string
	_ = yaml.Unmarshal([]byte(text), &lists) // a key of another type costs only that key
	return lists[key]
}
