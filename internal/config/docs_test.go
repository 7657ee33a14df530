package config

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// values returns each key under v with its values: several in an array of tables.
func values(v reflect.Value, key string, into map[string][]reflect.Value) map[string][]reflect.Value {
	switch fields := fieldsOf(v.Type()); {
	case fields == nil:
		into[key] = append(into[key], v)
	case v.Kind() == reflect.Slice:
		values(reflect.Zero(v.Type().Elem()), key, into)
		for _, table := range v.Seq2() {
			values(table, key, into)
		}
	default:
		for _, f := range fields {
			values(v.FieldByIndex(f.Index), strings.TrimPrefix(key+"."+f.Tag.Get("toml"), "."), into)
		}
	}
	return into
}

func valuesOf(c *Config) map[string][]reflect.Value {
	return values(reflect.ValueOf(*c), "", map[string][]reflect.Value{})
}

func readTop(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestManualGivesEveryKeyAndItsDefault(t *testing.T) {
	documented := map[string]string{}
	row := regexp.MustCompile("(?m)^\\| `([a-z]+\\.[a-z_.]+)` \\| (.*?) \\|")
	for _, match := range row.FindAllStringSubmatch(readTop(t, "docs/configuration.md"), -1) {
		documented[match[1]] = strings.Trim(match[2], "`")
	}
	defaults := valuesOf(Default())
	defaults["gate.steps.timeout"][0] = reflect.ValueOf(DefaultStepTimeout)
	if diff := cmp.Diff(slices.Sorted(maps.Keys(defaults)), slices.Sorted(maps.Keys(documented))); diff != "" {
		t.Error(diff)
	}
	for key, v := range defaults {
		if want := fmt.Sprint(v[0]); !v[0].IsZero() && documented[key] != want {
			t.Errorf("%s: the manual says %s, the default is %s", key, documented[key], want)
		}
	}
}

func TestExampleLoadsAndSetsEveryKey(t *testing.T) {
	text := readTop(t, FileName+".example")
	example, err := parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	defaults := valuesOf(Default())
	for key, found := range valuesOf(example) {
		written := strings.Contains(text, "\n"+key[strings.LastIndex(key, ".")+1:]+" = ")
		if !written || !slices.ContainsFunc(found, func(v reflect.Value) bool { return !v.IsZero() }) {
			t.Errorf("%s is not set", key)
		}
		if want := defaults[key][0]; !want.IsZero() && !found[0].Equal(want) {
			t.Errorf("%s is %v, the default is %v", key, found[0], want)
		}
	}
}
