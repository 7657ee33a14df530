package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A jsonValue is what encoding/json decodes without a type to go by.
type jsonValue = any

type jsonObject = map[string]jsonValue

// A differ says how two replies differ, one line for each place.
type differ struct{ moreFields bool }

func (d differ) replies(was, is jsonValue) []string {
	lines := d.values("", was, is)
	// The cost follows from the rest, so it is news only by itself.
	if len(lines) > 1 || d.moreFields {
		return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, ".response_tokens:") })
	}
	return lines
}

func (d differ) values(at string, was, is jsonValue) []string {
	if reflect.DeepEqual(was, is) {
		return nil
	}
	switch was := was.(type) {
	case jsonObject:
		if is, ok := is.(jsonObject); ok {
			return d.objects(at, was, is)
		}
	case []jsonValue:
		if is, ok := is.([]jsonValue); ok {
			return d.lists(at, was, is)
		}
	case string:
		if is, ok := is.(string); ok {
			was, is := fromFirstDifference(was, is)
			return []string{fmt.Sprintf("%s: %.120q -> %.120q", at, was, is)}
		}
	}
	return []string{fmt.Sprintf("%s: %s -> %s", at, brief(was), brief(is))}
}

func (d differ) objects(at string, was, is jsonObject) (lines []string) {
	fields := maps.Clone(was)
	if !d.moreFields {
		maps.Copy(fields, is)
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		lines = append(lines, d.values(at+"."+field, was[field], is[field])...)
	}
	return lines
}

// lists pairs the items by what they are about, so that one item more does not
// make all that follow it differ.
func (d differ) lists(at string, was, is []jsonValue) (lines []string) {
	unpaired := map[string][]int{}
	for i, item := range is {
		unpaired[subject(item)] = append(unpaired[subject(item)], i)
	}
	var partners []int
	for _, item := range was {
		about := subject(item)
		if len(unpaired[about]) == 0 {
			lines = append(lines, fmt.Sprintf("%s: lost %s", at, brief(item)))
			continue
		}
		partner := unpaired[about][0]
		partners, unpaired[about] = append(partners, partner), unpaired[about][1:]
		lines = append(lines, d.values(at+"["+about+"]", item, is[partner])...)
	}
	for _, i := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(unpaired))...))) {
		lines = append(lines, fmt.Sprintf("%s: gained %s", at, brief(is[i])))
	}
	if !slices.IsSorted(partners) {
		lines = append(lines, at+": in another order")
	}
	return lines
}

// subject names what an item of a list is about.
func subject(item jsonValue) string {
	object, ok := item.(jsonObject)
	if !ok {
		return fmt.Sprint(item)
	}
	if path, ok := object["path"]; ok && object["line"] != nil {
		return fmt.Sprint(path, ":", object["line"])
	}
	for _, field := range []string{"path", "name", "target", "line"} {
		if value, ok := object[field]; ok {
			return fmt.Sprint(value)
		}
	}
	return ""
}

func brief(value jsonValue) string {
	text, _ := json.Marshal(value) // it came from JSON
	return fmt.Sprintf("%.200s", text)
}

// fromFirstDifference drops the lines that two texts start with alike.
func fromFirstDifference(a, b string) (string, string) {
	for {
		line, rest, more := strings.Cut(a, "\n")
		other, alike := strings.CutPrefix(b, line+"\n")
		if !more || !alike {
			return a, b
		}
		a, b = rest, other
	}
}
