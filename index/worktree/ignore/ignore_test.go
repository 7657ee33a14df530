package ignore

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

var paths = strings.Fields("a b ab abc a.go A.GO x.log 1 ] - ! #a é d/k d/e/k d/e/f/a.go src/x.log src/d/k src/a.go")

// agree compares Covers with git check-ignore on paths, which need not exist.
func agree(t *testing.T, dir, patterns string) {
	t.Helper()
	testrepo.Write(t, dir, ".gitignore", patterns)
	cmd := testrepo.GitCommand(dir, "-c", "core.ignoreCase=false", "-c", "core.precomposeUnicode=false", "check-ignore", "-z", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00"))
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatal(err)
	}
	ignored, rules := strings.Split(string(out), "\x00"), Parse(patterns, false)
	for _, path := range paths {
		if got := rules.Covers(path); got != slices.Contains(ignored, path) {
			t.Errorf("%q on %s: ignored = %v, unlike git", patterns, path, got)
		}
	}
}

func newRepository(t testing.TB) string {
	dir := testrepo.New(t, "")
	testrepo.Git(t, dir, "init", "-q")
	return dir
}

// dependsOnGitVersion spots what git itself has read in more than one way:
// ** beside anything but a plain slash, and NUL bytes.
func dependsOnGitVersion(patterns string) bool {
	for line := range strings.Lines(patterns) {
		for part := range strings.SplitSeq(strings.TrimRight(line, "\n"), "/") {
			if strings.Contains(part, "**") && strings.Trim(part, "*") != "" {
				return true
			}
		}
	}
	return strings.Contains(patterns, "\x00")
}

func FuzzAgreesWithGit(f *testing.F) {
	for _, seed := range []string{
		"*\n!*/\n!*.go", "*.log\n!src/", "d/**\n!d/k", "[!a]", "[[:digit:]]", "\ufeffa", "a\r\nb\r", "a  ", `a\ `,
		"#a", `\#a`, `\!`, "[]]", "[a-]", "[^a-b]", "[b-a]", "[a", `a\`, "[[:nope:]]", "[[:a]", "**/k", "d/**/k", "/a",
		"d/", "d/**/", "/**", "**", "/", "d//k", "d[/]k", "??", "*/*", "d\n!d/k",
	} {
		f.Add(seed)
	}
	dir := newRepository(f)
	f.Fuzz(func(t *testing.T, patterns string) {
		if !dependsOnGitVersion(patterns) {
			agree(t, dir, patterns)
		}
	})
}

func TestRandomPatternsAgreeWithGit(t *testing.T) {
	dir := newRepository(t)
	parts := append(strings.Fields(`* * ? / / /**/ a b d k e src .go [ [ ] ] ! ^ - \ [:alpha:] [a-c] 1`), " ", "\n", "\n!")
	random := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		var patterns string
		for range 1 + random.IntN(7) {
			patterns += parts[random.IntN(len(parts))]
		}
		if !dependsOnGitVersion(patterns) {
			agree(t, dir, patterns)
		}
	}
}

func TestFoldCase(t *testing.T) {
	rules := Parse("*.Go\n[Bb]in/\n[!a-z]", true)
	for path, want := range map[string]bool{"A.GO": true, "BIN/x": true, "1": true, "X": false} {
		if rules.Covers(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestManyStarsDoNotBacktrack(t *testing.T) {
	rules := Parse(strings.Repeat("*a", 50)+"b*\n"+strings.Repeat("**/a/", 50)+"b*", false)
	if rules.Covers(strings.Repeat("a/", 200) + strings.Repeat("a", 200)) {
		t.Error("matched")
	}
}

func TestBelow(t *testing.T) {
	for _, c := range []struct {
		pattern, dir string
		want         Reach
	}{
		{"gen/api", "gen", Named}, {"g*/**/x", "gen/a/b", Named}, {"gen/api", "other", Unreached},
		{"gen/api", "gen/api", Unreached}, {"!gen/api", "gen", Unreached}, {"*.go", "gen", Anywhere}, {"**/a/b", "gen", Anywhere},
	} {
		if got := Parse(c.pattern, false).Below(c.dir); got != c.want {
			t.Errorf("%s below %s = %d, want %d", c.pattern, c.dir, got, c.want)
		}
	}
}
