package installed

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/module"
)

// shelfOf writes files under a new folder, whose "root" is the project.
func shelfOf(t testing.TB, files map[string]string) (shelf *Shelf, dir string) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if inside, ok := strings.CutPrefix(name, "root/"); ok {
			paths = append(paths, inside)
		}
	}
	for name, inner := range map[string]string{"GOMODCACHE": "cache", "GOROOT": "goroot", "CARGO_HOME": "cargo", "VIRTUAL_ENV": "venv"} {
		t.Setenv(name, filepath.Join(dir, inner))
	}
	return New(filepath.Join(dir, "root"), slices.Values(paths)), dir
}

func TestGoModIsReadWhateverItsLayout(t *testing.T) {
	mod := parseGoMod("go 1.22\r\nnovel thing\r\nrequire(\r\n\t\"a.io/x\" v1.0.0 // indirect\r\n)\r\nrequire b.io/y v2.0.0\r\n" +
		"replace (\r\n\ta.io/x v1.0.0 => c.io/z v1.1.0\r\n\tb.io/y => ../y\r\n)\r\ntoolchain go1.23.1")
	x := module.Version{Path: "a.io/x", Version: "v1.0.0"}
	want := goMod{
		required: []module.Version{x, {Path: "b.io/y", Version: "v2.0.0"}}, indirect: map[string]bool{"a.io/x": true, "b.io/y": false},
		replaced:  map[module.Version]module.Version{x: {Path: "c.io/z", Version: "v1.1.0"}, {Path: "b.io/y"}: {Path: "../y"}},
		toolchain: "go1.23.1",
	}
	if diff := cmp.Diff(want, mod, cmp.AllowUnexported(goMod{})); diff != "" {
		t.Error(diff)
	}
}

func TestAnImportGetsTheVersionOfItsOwnProject(t *testing.T) {
	shelf, _ := shelfOf(t, map[string]string{
		"root/go.mod":                              "require a.io/x v1.0.0",
		"root/go.sum":                              "b.io/y v1.9.0 h1:=\nb.io/y v1.10.0 h1:=\nb.io/y v1.11.0/go.mod h1:=\n",
		"root/tool/go.mod":                         "require a.io/x v1.0.0\nreplace a.io/x => a.io/fork v2.0.0+incompatible",
		"cache/a.io/x@v1.0.0/x.go":                 "",
		"cache/b.io/y@v1.10.0/y.go":                "",
		"cache/a.io/fork@v2.0.0+incompatible/x.go": "",

		"root/package.json":                       `{"dependencies": {"a": "1", "b": "1"}}`,
		"root/node_modules/a/package.json":        `{"dependencies": {"b": "2"}}`,
		"root/node_modules/a/node_modules/b/i.js": "",
		"root/node_modules/b/i.js":                "",
	})
	for _, c := range []struct{ family, from, key, want string }{
		{"go", "main.go", "a.io/x", "a.io/x@v1.0.0"},
		{"go", "tool/cmd/main.go", "a.io/x", "a.io/x@v2.0.0+incompatible"},
		{"go", "main.go", "b.io/y", "b.io/y@v1.10.0"},
		{"javascript", "src/main.js", "a", "node_modules/a"},
		{"javascript", "src/main.js", "b", "node_modules/b"},
		{"javascript", "node_modules/a/i.js", "b", "node_modules/a/node_modules/b"},
	} {
		if found := shelf.Imported(c.family, c.from, c.key); len(found) != 1 || found[0].Path != c.want {
			t.Errorf("%s from %s: %+v, want %s", c.key, c.from, found, c.want)
		}
	}
}

func TestPythonManifestsNameDistributions(t *testing.T) {
	shelf, _ := shelfOf(t, map[string]string{
		"root/pyproject.toml": "[project]\ndependencies = ['A.b[x]>=1']\n[project.optional-dependencies]\nx = ['c; os_name==\"nt\"']\n" +
			"[dependency-groups]\ndev = ['d', {include-group = 'x'}]\n[tool.poetry.group.t.dependencies]\npython = '3'\ne = {version = '1'}",
		"root/requirements/base.txt": "\uFEFFf==1 \\\r\n  --hash=sha256:0\r\n-r other.txt\r\n# g\r\ngit+ssh://host/h\r\n",
	})
	var names []string
	for _, p := range shelf.Declared() {
		names = append(names, p.Name)
	}
	if diff := cmp.Diff([]string{"a-b", "c", "d", "e", "f"}, names); diff != "" {
		t.Error(diff)
	}
}

// FuzzManifests holds that no text of a manifest leads to a file outside the packages' folders.
func FuzzManifests(f *testing.F) {
	for _, seed := range []string{
		"require a.io/x v1.0.0/../../../secret\nreplace a.io/x => ../secret",
		`{"dependencies": {"../../secret": "*", "..": "*"}, "require": {"../../secret": "*"}}`,
		"[[package]]\nname = '../../../../secret'\nsource = 'registry+x'\n[[package]]\nname = 'a'\ndependencies = ['../../../../secret']",
		"../secret\nsecret",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string]string{"cache/a.io/x@v1.0.0/x.go": "", "cargo/registry/src/r/a-1/a.rs": "", "venv/lib/p/site-packages/a.py": ""}
		for _, name := range []string{"go.mod", "go.sum", "package.json", "Cargo.toml", "Cargo.lock", "composer.json", "composer.lock", "pyproject.toml", "requirements.txt", "setup.py"} {
			files["root/"+name] = text
		}
		for _, ext := range []string{".go", ".js", ".rs", ".php", ".py"} {
			files["secret/s"+ext], files["secret-/s"+ext], files["root/secret/s"+ext] = "", "", ""
		}
		shelf, dir := shelfOf(t, files)
		for _, p := range shelf.All() {
			for _, file := range shelf.Sources(p) {
				if place, _ := below(dir, shelf.Place(file)); strings.Contains(place, "secret") {
					t.Errorf("%s is at %s", file, place)
				}
			}
		}
	})
}
