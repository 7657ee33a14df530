package bind

import (
	"path"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// Files is all that the binder reads. An [index.Snapshot] is one.
type Files interface {
	// File returns the file at a path, or nil.
	File(path string) *index.File
	// Under returns the files below a folder, at any depth; "." is the root.
	Under(dir string) []*index.File
	// Declaring returns the files that declare a symbol of this short name.
	Declaring(shortName string) []*index.File
	// Mentioning returns the files that have all the words of the text.
	Mentioning(text string) []*index.File
	// Facts returns a file's declarations, without reading it if that can be.
	Facts(*index.File) *facts.File
	// Source reads a file.
	Source(*index.File) (*index.Source, error)
}

// tree is the files as a [binding.Resolver] sees them.
type tree struct {
	source Files
	named  map[string][]string
}

func (t *tree) Has(file string) bool { return t.source.File(file) != nil }

func (t *tree) HasDir(dir string) bool { return len(t.source.Under(dir)) > 0 }

func (*tree) Installed(_, _ string) []string { return nil }

func (*tree) IsInstalled(string) bool { return false }

func (t *tree) Files(dir string) []string {
	var files []string
	for _, f := range t.source.Under(dir) {
		if path.Dir(f.Path) == dir {
			files = append(files, f.Path)
		}
	}
	return files
}

// Named returns the paths of the files with this base name.
func (b *Binder) Named(base string) []string { return b.tree.Named(base) }

func (t *tree) Named(base string) []string {
	if t.named == nil {
		all := t.source.Under(".")
		t.named = make(map[string][]string, len(all))
		for _, f := range all {
			name := path.Base(f.Path)
			t.named[name] = append(t.named[name], f.Path)
		}
	}
	return t.named[base]
}

func (t *tree) Read(file string) string {
	if f := t.source.File(file); f != nil {
		if source, err := t.source.Source(f); err == nil {
			return source.Text
		}
	}
	return ""
}

func (t *tree) Package(file string) string {
	if f := t.source.File(file); f != nil {
		return f.Package
	}
	return ""
}

func (t *tree) Facts(file string) *facts.File {
	if f := t.source.File(file); f != nil {
		return t.source.Facts(f)
	}
	return nil
}
