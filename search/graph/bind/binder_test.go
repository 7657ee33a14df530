package bind

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// texts are Files that are only in memory. The rules of each language are held
// by the marker fixtures in testdata/<language>/bind.
type texts struct {
	files   []*index.File
	sources map[*index.File]*index.Source
	read    []string // the paths whose facts were asked for
}

func newTexts(pathsAndTexts ...string) *texts {
	t := &texts{sources: map[*index.File]*index.Source{}}
	for pair := range slices.Chunk(pathsAndTexts, 2) {
		source := index.NewSource(pair[0], pair[1])
		f := &index.File{Path: source.Path, Language: source.Language.Name, Package: source.Facts().Package}
		t.files, t.sources[f] = append(t.files, f), source
	}
	return t
}

func (t *texts) File(path string) *index.File {
	if i := slices.IndexFunc(t.files, func(f *index.File) bool { return f.Path == path }); i >= 0 {
		return t.files[i]
	}
	return nil
}

func (t *texts) Under(dir string) []*index.File {
	return filter(t.files, func(f *index.File) bool { return dir == "." || strings.HasPrefix(f.Path, dir+"/") })
}

func (t *texts) Declaring(name string) []*index.File { return t.Mentioning(name) }

func (t *texts) Mentioning(text string) []*index.File {
	return filter(t.files, func(f *index.File) bool {
		return all(strings.Fields(text), func(word string) bool { return strings.Contains(t.sources[f].Text, word) })
	})
}

func (t *texts) Facts(f *index.File) *facts.File {
	t.read = append(t.read, f.Path)
	return t.sources[f].Facts()
}

func (t *texts) Source(f *index.File) (*index.Source, error) { return t.sources[f], nil }

// meaningOf binds the last reference of this name in the first file.
func (t *texts) meaningOf(name string) Meaning {
	b, f := New(t), t.files[0]
	deep := t.sources[f].Deep()
	b.Use(f, deep)
	refs := filter(deep.Detail.Refs, func(ref facts.Ref) bool { return ref.Name == name })
	return b.Ref(f, &refs[len(refs)-1])
}

func TestOnlyTheFilesOnTheWayAreRead(t *testing.T) {
	files := newTexts(
		"main.py", "from store import find\nfind().save()\n",
		"store.py", "class User:\n    def save(self): ...\ndef find() -> User: ...\n",
		"other.py", "class Draft:\n    def save(self): ...\n",
	)
	targets := files.meaningOf("save").Targets()
	if len(targets) != 1 || targets[0].Symbol().Name != "User.save" || !targets[0].Exact {
		t.Errorf("save means %+v", targets)
	}
	if slices.Contains(files.read, "other.py") {
		t.Errorf("read %v", files.read)
	}
}

func TestCyclesAndLongChainsEndAsUnknown(t *testing.T) {
	chain := "class A:\n    def save(self): ...\nv0 = A()\n"
	for i := range 2 * maxDepth {
		chain += fmt.Sprintf("v%d = v%d\n", i+1, i)
	}
	for name, files := range map[string]*texts{
		"imports": newTexts("a.py", "from b import x\nx.save()\n", "b.py", "from a import x\n"),
		"bases":   newTexts("a.py", "class A(B): ...\nclass B(A): ...\nA().save()\n"),
		"chain":   newTexts("a.py", chain+fmt.Sprintf("v%d.save()\n", 2*maxDepth)),
	} {
		if m := files.meaningOf("save"); !m.IsUnknown() || len(m.Targets()) > 0 {
			t.Errorf("%s: save means %+v", name, m.Targets())
		}
	}
}

func TestAFileThatChangedSinceItWasIndexedGivesNoTypes(t *testing.T) {
	files := newTexts(
		"main.py", "from store import user\nuser.save()\n",
		"store.py", "class User:\n    def save(self): ...\ndef find():\n    return User()\nuser = find()\n",
	)
	if targets := files.meaningOf("save").Targets(); len(targets) != 1 {
		t.Fatalf("before the change, save means %+v", targets)
	}
	stale := edited{files, files.files[1], index.NewSource("store.py", "user = None\n")}
	b, main := New(stale), files.files[0]
	deep := files.sources[main].Deep()
	b.Use(main, deep)
	if m := b.Ref(main, &deep.Detail.Refs[len(deep.Detail.Refs)-1]); !m.IsUnknown() || len(m.Targets()) > 0 {
		t.Errorf("after the change, save means %+v", m.Targets())
	}
}

// edited are texts of which one no longer is what its facts say.
type edited struct {
	*texts
	file *index.File
	now  *index.Source
}

func (e edited) Source(f *index.File) (*index.Source, error) {
	if f == e.file {
		return e.now, nil
	}
	return e.texts.Source(f)
}
