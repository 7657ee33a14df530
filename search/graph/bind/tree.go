package bind

import (
	"path"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// tree is the snapshot as import rules see it.
type tree struct {
	snap  *index.Snapshot
	named map[string][]string
}

func (t *tree) Has(file string) bool { return t.snap.File(file) != nil }

func (t *tree) HasDir(dir string) bool { return len(t.snap.Under(dir)) > 0 }

func (t *tree) Files(dir string) []string {
	var files []string
	for _, f := range t.snap.Under(dir) {
		if path.Dir(f.Path) == dir {
			files = append(files, f.Path)
		}
	}
	return files
}

func (t *tree) Named(base string) []string {
	if t.named == nil {
		t.named = make(map[string][]string, len(t.snap.Files()))
		for _, f := range t.snap.Files() {
			name := f.Path[strings.LastIndexByte(f.Path, '/')+1:]
			t.named[name] = append(t.named[name], f.Path)
		}
	}
	return t.named[base]
}

func (t *tree) Read(file string) string {
	if f := t.snap.File(file); f != nil {
		if source, err := t.snap.Source(f); err == nil {
			return source.Text
		}
	}
	return ""
}

func (t *tree) Package(file string) string {
	if f := t.snap.File(file); f != nil {
		return f.Package
	}
	return ""
}

func (t *tree) Facts(file string) *facts.File {
	if f := t.snap.File(file); f != nil {
		return t.snap.Facts(f)
	}
	return nil
}
