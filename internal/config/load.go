package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/internal/fault"
)

const maxFileSize = 1 << 20

// Load reads the configuration at root, or returns the defaults if there is
// none. Its errors have the code fault.Config and give the line at fault.
func Load(root string) (*Config, error) {
	path := filepath.Join(root, FileName)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	if err != nil {
		return nil, fault.New(fault.Config, "%w", err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fault.New(fault.Config, "%s must be a regular file of at most 1 MB", FileName)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New(fault.Config, "%w", err)
	}
	return parse(data)
}

func parse(data []byte) (*Config, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errorAt(1, "the file is UTF-16; save it as UTF-8")
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	// A Latin-1 byte in a comment should not make the project unusable.
	data = bytes.ToValidUTF8(data, []byte("\ufffd"))

	c := Default()
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explain(err, data)
	}
	if p := c.settle(); p != nil {
		return nil, errorAt(lineOf(data, p.key, p.item), p.key+" "+p.message)
	}
	return c, nil
}

func errorAt(line int, message string) error {
	return fault.New(fault.Config, "%s:%d: %s", FileName, line, message)
}

// explain words a decoding error in the file's terms rather than Go's.
func explain(err error, data []byte) error {
	cause, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fault.New(fault.Config, "%s: %w", FileName, err)
	}
	line, column := cause.Position()
	key := strings.Join(cause.Key(), ".")
	message := strings.TrimPrefix(cause.Error(), "toml: ")
	known, whole := typeAt(cause.Key())
	if _, unknown := errors.AsType[*toml.StrictMissingError](err); unknown {
		message = "unknown key " + key
		if !whole {
			message += " (known here: " + strings.Join(keysOf(known), ", ") + ")"
		}
	} else if whole && key != "" && strings.HasPrefix(message, "cannot ") {
		message = key + " must be " + describe(known)
	} else if r := runeAt(data, line, column); r >= utf8.RuneSelf && r != utf8.RuneError {
		// The parser names only the first byte of a pasted quote or space.
		message = fmt.Sprintf("unexpected character %#U; use plain spaces and straight quotes", r)
	}
	return errorAt(line, message)
}

// runeAt returns the character at a line and a byte column, both from 1.
func runeAt(data []byte, line, column int) rune {
	lines := bytes.Split(data, []byte("\n"))
	if line < 1 || line > len(lines) || column < 1 || column > len(lines[line-1]) {
		return utf8.RuneError
	}
	r, _ := utf8.DecodeRune(lines[line-1][column-1:])
	return r
}

// typeAt follows key through Config as far as it is known, and reports
// whether that was all of it.
func typeAt(key []string) (t reflect.Type, whole bool) {
	t = reflect.TypeFor[Config]()
	for _, part := range key {
		next, ok := fieldType(t, part)
		if !ok {
			return t, false
		}
		t = next
	}
	return t, true
}

func fieldType(table reflect.Type, key string) (reflect.Type, bool) {
	for _, f := range fieldsOf(table) {
		if f.Tag.Get("toml") == key {
			return f.Type, true
		}
	}
	return nil, false
}

// fieldsOf returns the fields of a table or of an array of tables.
func fieldsOf(t reflect.Type) []reflect.StructField {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	return reflect.VisibleFields(t)
}

func keysOf(table reflect.Type) []string {
	var keys []string
	for _, f := range fieldsOf(table) {
		keys = append(keys, f.Tag.Get("toml"))
	}
	return keys
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Int:
		return "a whole number"
	case reflect.Float64:
		return "a number of seconds"
	case reflect.Struct:
		return "a table"
	}
	if t.Elem().Kind() == reflect.String {
		return "an array of strings"
	}
	return "an array of tables"
}
