package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A place is a line of a file, relative to the repository.
type place struct {
	Path string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// A definition is a symbol as a judge sees it.
type definition struct {
	place
	Name       string
	Group      string  // functions, methods, types or fields
	EndLine    int     // 0 if the judge does not say
	Redeclared []place // such as a prototype in a header
	Uses       []place
	Namesakes  []place // lines where its name means only something else
}

// A truth is what a judge says of a repository. The scripts print it as JSON.
type truth struct {
	Definitions []*definition
	// A compiler resolves all of Files, but for the lines that Unsure has under
	// a name. A language server vouches only for the lines that it lists.
	Files          []string
	Unsure         map[string][]place
	ListsNamesakes bool
}

// refutes reports whether a line that is none of d's uses surely does not use d.
func (t truth) refutes(d *definition, at place) bool {
	if t.ListsNamesakes {
		return slices.Contains(d.Namesakes, at)
	}
	return slices.Contains(t.Files, at.Path) && !slices.Contains(t.Unsure[d.Name], at)
}

// A judge is a language's own compiler, or its language server.
type judge struct {
	server bool
	sample sampling
	python string   // the interpreter
	cmake  []string // options
	tests  string   // a glob of the Ruby tests to run
}

var extensions = map[string]string{
	"c": ".c .h", "cpp": ".cc .cpp .cxx .h .hh .hpp", "csharp": ".cs", "dart": ".dart", "go": ".go",
	"java": ".java", "kotlin": ".kt", "php": ".php", "python": ".py", "ruby": ".rb", "rust": ".rs", "typescript": ".ts .tsx",
}

func (j judge) languages() []string {
	if j.tests != "" {
		return []string{"ruby"}
	}
	if j.server {
		return []string{"c", "cpp", "csharp", "dart", "go", "kotlin", "php", "python", "rust", "typescript"}
	}
	return []string{"go", "java", "python", "typescript"}
}

// mainLanguage returns the one of the judge's languages that has the most
// files, and those.
func (j judge) mainLanguage(paths []string) (main string, files []string) {
	for _, language := range j.languages() {
		endings := strings.Fields(extensions[language])
		own := slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !slices.Contains(endings, path.Ext(name)) })
		if len(own) > len(files) {
			main, files = language, own
		}
	}
	return main, files
}

func (j judge) ask(repo, language string, paths []string) (t truth, err error) {
	if language == "go" && !j.server {
		return askGo(repo, paths), nil
	}
	tools, err := openToolbox()
	if err != nil {
		return t, err
	}
	script, err := j.script(tools, repo, language)
	if err != nil {
		return t, err
	}
	kept, err := openCache(repo, tools.source)
	if err != nil {
		return t, err
	}
	if language == "python" && !j.server {
		kept = cache{} // the answer changes when jedi is installed
	}
	out, err := kept.get(script.String(), func() ([]byte, error) { return output(script, strings.Join(paths, "\x00")) })
	if err == nil {
		err = json.Unmarshal(out, &t)
	}
	return t, err
}

func (j judge) script(tools toolbox, repo, language string) (*exec.Cmd, error) {
	size := strconv.Itoa(j.sample.size)
	switch {
	case language == "ruby":
		run := exec.Command("ruby", "-W0", tools.path("calls.rb"), j.tests)
		run.Dir = repo
		return run, nil
	case language == "kotlin": // its server's compiler, asked once
		jars := tools.path("servers/kotlin-language-server/libexec/kotlin-language-server/lib")
		return exec.Command("java", "-Xss16m", "-XX:TieredStopAtLevel=1", "-cp", jars+"/*", tools.path("KotlinUses.java"), repo, jars), nil
	case j.server:
		return tools.node("lsp/uses.mjs", append([]string{repo, language, size, j.sample.seed}, j.cmake...)...)
	case language == "python":
		// -I keeps the repository's own modules from standing in for the library's.
		return exec.Command(j.python, "-I", tools.path("uses.py"), repo, size), nil
	case language == "java":
		return exec.Command("java", "-Xss16m", tools.path("Uses.java"), repo), nil
	}
	return tools.node("uses.cjs", repo)
}
