package installed

import (
	"cmp"
	"errors"
	"go/build"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// goModules are imported by their paths, and the standard library as "std".
var goModules = ecosystem{
	family: "go", manifests: []string{"go.mod"}, folder: "vendor", shared: true,
	isSource: isBuiltGo, declared: goRequirements, locked: goSummed,
}

// isBuiltGo leaves out tests, and the files that are named for another platform.
func isBuiltGo(name string) bool {
	byName := build.Default
	byName.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
	if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
		return false
	}
	matches, _ := byName.MatchFile("", name)
	return matches
}

// A goMod is what a go.mod says of other modules.
type goMod struct {
	required []module.Version
	indirect map[string]bool
	// replaced has no version in a key that stands for all, nor in a value that is a folder.
	replaced  map[module.Version]module.Version
	toolchain string
}

// parseGoMod reads line by line, because modfile refuses a whole file over one
// directive that is newer than it is, or else drops the replacements.
func parseGoMod(text string) goMod {
	mod, block := goMod{indirect: map[string]bool{}, replaced: map[module.Version]module.Version{}}, ""
	for line := range strings.Lines(strings.ReplaceAll(text, `"`, "")) {
		line, comment, _ := strings.Cut(line, "//")
		line, replacement, _ := strings.Cut(line, "=>")
		switch words := strings.Fields(block + " " + strings.Replace(line, "(", " (", 1)); {
		case len(words) < 2:
		case words[1] == "(":
			block = words[0]
		case words[1] == ")":
			block = ""
		case words[0] == "go":
			mod.toolchain = cmp.Or(mod.toolchain, "go"+words[1])
		case words[0] == "toolchain":
			mod.toolchain = words[1]
		case words[0] == "require":
			mod.required = append(mod.required, moduleOf(words[1:]))
			mod.indirect[words[1]] = strings.Contains(comment, "indirect")
		case words[0] == "replace":
			mod.replaced[moduleOf(words[1:])] = moduleOf(strings.Fields(replacement))
		}
	}
	return mod
}

func moduleOf(words []string) module.Version {
	words = append(words, "", "")
	return module.Version{Path: words[0], Version: words[1]}
}

func goRequirements(s *Shelf, dir string) []*Package {
	text := s.manifest(dir, "go.mod")
	if text == "" {
		return nil
	}
	mod := parseGoMod(text)
	var list []*Package
	for _, required := range mod.required {
		source := cmp.Or(mod.replaced[required], mod.replaced[module.Version{Path: required.Path}], required)
		if isInTree := strings.HasPrefix(source.Path, ".") && filepath.IsLocal(path.Join(dir, source.Path)); !isInTree {
			list = append(list, s.goModule(dir, required.Path, source, mod.indirect[required.Path]))
		}
	}
	return append(list, s.goStandard(mod.toolchain))
}

// goSummed finds what a go.mod from before Go 1.17 leaves to go.sum.
func goSummed(s *Shelf, dir, key string) *Package {
	newest := ""
	for line := range strings.Lines(s.manifest(dir, "go.sum")) {
		if rest, ok := strings.CutPrefix(line, key+" "); ok {
			if found, _, _ := strings.Cut(rest, " "); semver.Compare(found, newest) > 0 {
				newest = found
			}
		}
	}
	if newest == "" {
		return nil
	}
	return s.goModule(dir, key, module.Version{Path: key, Version: newest}, true)
}

// goModule returns the module of this name, whose files are those of source.
func (s *Shelf) goModule(dir, name string, source module.Version, indirect bool) *Package {
	return &Package{Name: name, Version: source.Version, Indirect: indirect, provides: importedAs(name), find: func() (string, error) {
		if module.CheckImportPath(name) != nil {
			return "", errNotInstalled
		}
		if vendored, err := s.folderIn(s.root, path.Join(dir, "vendor", name)); err == nil {
			return vendored, nil
		}
		if source.Version == "" {
			return "", errElsewhere
		}
		return s.inModuleCache(source)
	}}
}

func (s *Shelf) inModuleCache(m module.Version) (string, error) {
	home, _ := os.UserHomeDir()
	gopath, _, _ := strings.Cut(cmp.Or(goSetting("GOPATH"), filepath.Join(home, "go")), string(filepath.ListSeparator))
	cache := userFolder(cmp.Or(goSetting("GOMODCACHE"), filepath.Join(gopath, "pkg", "mod")))
	name, badName := module.EscapePath(m.Path)
	release, badRelease := module.EscapeVersion(m.Version)
	if cache == "" || errors.Join(badName, badRelease) != nil {
		return "", errNotInstalled
	}
	return s.folderIn(cache, name+"@"+release)
}

// goSetting is `go env NAME`, without running it.
func goSetting(name string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	config, _ := os.UserConfigDir()
	text, _ := os.ReadFile(cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env")))
	for line := range strings.Lines(string(text)) {
		if value, ok := strings.CutPrefix(line, name+"="); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// goStandard returns the library of the user's Go, or of the newer one that it has
// downloaded because the project wants it.
func (s *Shelf) goStandard(wanted string) *Package {
	p := &Package{Name: "std", Standard: true, provides: importedAs("std")}
	p.find = func() (string, error) {
		goroot := s.goRoot()
		if goroot == "" {
			return "", errNotInstalled
		}
		stamp, _, _ := strings.Cut(s.read(goroot, "VERSION"), "\n")
		if p.Version = strings.TrimSpace(stamp); !version.IsValid(p.Version) {
			p.Version = "go"
		}
		if version.Compare(wanted, p.Version) > 0 {
			toolchain := module.Version{Path: "golang.org/toolchain", Version: "v0.0.1-" + wanted + "." + runtime.GOOS + "-" + runtime.GOARCH}
			if dir, err := s.inModuleCache(toolchain); err == nil {
				goroot, p.Version = dir, wanted
			}
		}
		if dir := userFolder(goroot, "src"); dir != "" {
			return dir, nil
		}
		return "", errNotInstalled
	}
	return p
}

// goRoot is where the go command on the user's path lies, unless the repository put it there.
func (s *Shelf) goRoot() string {
	if set := goSetting("GOROOT"); set != "" {
		return userFolder(set)
	}
	command, err := exec.LookPath("go")
	if _, isInRoot := below(s.root, userFolder(filepath.Dir(command))); err != nil || isInRoot {
		return ""
	}
	return userFolder(filepath.Dir(filepath.Dir(userFolder(command))))
}
