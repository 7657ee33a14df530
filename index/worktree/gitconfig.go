package worktree

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/gcfg/v2"
	formats "github.com/go-git/go-git/v6/plumbing/format/config"

	"code-mcp/index/worktree/ignore"
)

// maxIncludeDepth is git's own limit, which also ends include cycles.
const maxIncludeDepth = 10

// gitConfig holds the last value of each key, such as "core.excludesfile" or
// "branch.Topic.remote". Only the middle part keeps its case. gcfg parses the
// files; go-git's config package is passed over because it follows no include.
type gitConfig map[string]string

// config reads the system's, the user's and the repository's settings.
func (r *repository) config() gitConfig {
	c := gitConfig{}
	for _, path := range append(sharedConfigFiles(), filepath.Join(r.commonDir, "config")) {
		c.read(r, path, 0)
	}
	if c.enabled("extensions.worktreeconfig") {
		c.read(r, filepath.Join(r.gitDir, "config.worktree"), 0)
	}
	return c
}

func sharedConfigFiles() []string {
	var files []string
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		system := "/etc/gitconfig"
		if programs := os.Getenv("ProgramFiles"); programs != "" {
			system = filepath.Join(programs, "Git", "etc", "gitconfig")
		}
		files = append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), system))
	}
	if global, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		return append(files, global)
	}
	return append(files, xdgFile("config"), expandHome("~/.gitconfig"))
}

func (c gitConfig) read(repo *repository, path string, depth int) {
	text := strings.TrimPrefix(readOptional(path), "\ufeff")
	if text == "" || depth > maxIncludeDepth {
		return
	}
	dir := filepath.Dir(path)
	set := func(section, subsection, name, value string, bare bool) error {
		section, name = strings.ToLower(section), strings.ToLower(name)
		if bare {
			value = "true"
		}
		switch {
		case name == "":
		case name == "path" && repo.follows(section, subsection, dir):
			c.read(repo, resolve(dir, expandHome(value)), depth+1)
		case subsection == "":
			c[section+"."+name] = value
		default:
			c[section+"."+subsection+"."+name] = value
		}
		return nil
	}
	// The parser stops at some lines that git accepts. Giving it one section
	// at a time keeps an odd alias from hiding the settings after it.
	for _, section := range splitSections(strings.ToValidUTF8(text, "\ufffd")) {
		_ = gcfg.ReadWithCallback(strings.NewReader(section), set)
	}
}

func splitSections(text string) (sections []string) {
	start, at, continued := 0, 0, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if !continued && strings.HasPrefix(trimmed, "[") && at > start {
			sections, start = append(sections, text[start:at]), at
		}
		at, continued = at+len(line), strings.HasSuffix(trimmed, `\`)
	}
	return append(sections, text[start:])
}

// follows reports whether a section includes the files that it names.
func (r *repository) follows(section, condition, configDir string) bool {
	if section == "includeif" {
		return r.meets(condition, configDir)
	}
	return section == "include"
}

// meets evaluates the condition of an includeIf in a file in configDir.
func (r *repository) meets(condition, configDir string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	switch kind {
	case "onbranch":
		return ignore.Parse("/"+pattern, false).Match(r.branch(), false) == ignore.Matched
	case "gitdir", "gitdir/i":
		if strings.HasPrefix(pattern, "./") {
			pattern = filepath.Join(configDir, pattern)
		}
		if pattern = expandHome(pattern); !filepath.IsAbs(pattern) {
			pattern = "**/" + pattern
		}
		rules := ignore.Parse(filepath.ToSlash(pattern), kind == "gitdir/i")
		return rules.Match(strings.TrimPrefix(filepath.ToSlash(r.gitDir), "/"), true) == ignore.Matched
	}
	return false
}

// branch returns the name of the branch that is checked out, or "".
func (r *repository) branch() string {
	name, ok := strings.CutPrefix(readLine(filepath.Join(r.gitDir, "HEAD")), "ref: refs/heads/")
	if !ok {
		return ""
	}
	return name
}

func (c gitConfig) enabled(key string) bool { return isTrue(c[key]) }

func (c gitConfig) objectFormat() formats.ObjectFormat {
	return formats.ObjectFormat(c["extensions.objectformat"])
}

// excludesFile returns the path of the user's own ignore patterns.
func (c gitConfig) excludesFile(top string) string {
	if path, ok := c["core.excludesfile"]; ok {
		return resolve(top, expandHome(path))
	}
	return xdgFile("ignore")
}

func isTrue(value string) bool {
	switch strings.ToLower(value) {
	case "", "false", "no", "off", "0":
		return false
	}
	return true
}

func xdgFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

// expandHome replaces a leading ~/. Git prefers HOME on Windows too.
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(cmp.Or(os.Getenv("HOME"), os.Getenv("USERPROFILE")), rest)
	}
	return path
}
