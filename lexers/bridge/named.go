package bridge

import (
	"slices"
	"strings"

	"code-mcp/lexers/facts"
)

// Names finds the ends of a bridge that joins them by equal names.
type Names struct {
	Tree Tree
	// Words are the texts of which a file must have one to hold an end.
	Words []string
	// In returns the ends in one file.
	In func(*File) []End
	// Key returns the part of an end's name that must be equal.
	Key func(name string) string
}

// Find returns every end whose name has this key, written there or through a
// constant. Other strings that have it are returned as guessed.
func (n Names) Find(key string) []End {
	var found []End
	read := map[*File]bool{}
	for queue := n.Tree.Mentioning(key, nil); len(queue) > 0; {
		var files []*File
		for _, f := range queue {
			mayHold := f.Has(n.Words...) || f.Has(key+`"`, key+"'", key+"`")
			if !read[f] && mayHold {
				read[f], files = true, append(files, f)
			}
		}
		queue = nil
		for _, f := range Scan(files) {
			ends := slices.DeleteFunc(n.In(f), func(e End) bool { return n.Key(e.Name) != key })
			found = append(found, ends...)
			for _, literal := range n.strings(f, key) {
				if s, ok := f.Enclosing(literal.At); ok && ValueOf(s) == literal.Name {
					queue = append(queue, n.Tree.Mentioning(s.Facts().ShortName(), f.Language)...)
				} else if !slices.ContainsFunc(ends, func(e End) bool { return e.At == literal.At }) {
					found = append(found, literal)
				}
			}
		}
	}
	return found
}

// strings returns the plain strings in f that have the key.
func (n Names) strings(f *File, key string) []End {
	var found []End
	for _, span := range f.Detail().Strings {
		if !strings.Contains(f.Text[span.Start:span.End], key) {
			continue
		}
		isWhole := f.Text[span.Start] == f.Text[span.End-1] // and no piece beside an interpolation
		if v := f.Values().In(span); isWhole && v.Shape == facts.Literal && n.Key(v.Text) == key {
			found = append(found, End{Name: v.Text, File: f, At: span.Start, Guessed: true})
		}
	}
	return found
}

// NamedBy returns the end that a value names: a plain string, or a constant
// that is set to one.
func NamedBy(t Tree, role Role, f *File, v facts.Value) (End, bool) {
	e := End{Role: role, File: f, At: v.At}
	switch v.Shape {
	case facts.Literal:
		e.Name = v.Text
	case facts.Path:
		if targets := t.Targets(f, v.At); len(targets) == 1 {
			e.Name = ValueOf(targets[0])
		}
	}
	return e, e.Name != ""
}

// ValueOf returns the plain string that a symbol is set to, or "".
func ValueOf(s Symbol) string {
	if !s.Facts().Kind.IsValueOrMacro() {
		return ""
	}
	if v := s.File.Values().Assigned(s.Facts().NameAt); v.Shape == facts.Literal {
		return v.Text
	}
	return ""
}
