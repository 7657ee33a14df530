package edit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"code-mcp/edit"
	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

// TestFixtures runs testdata/scenes/*.txtar through the package's public API.
// An archive holds scenes: a small tree, and requests that each start from it.
//
//	-- # name of the scene --
//	-- a.go --
//	the file
//	-- $ OP TARGET [TEXT] [old=TEXT] [fill=NAME=EXPR] [--all] [--regex] [--tidy] [--possible] [; OP TARGET ...] // what it shows --
//	what the reply says, or the refusal; then the lines that change
//
// A word with spaces is quoted as in Go. CODE_MCP_UPDATE=1 writes the answers.
func TestFixtures(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/scenes/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no scenes")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, scene := range scenesOf(archive.Files) {
			name := strings.TrimSuffix(filepath.Base(path), ".txtar") + " " + strings.TrimPrefix(scene[0].Name, "# ")
			t.Run(name, func(t *testing.T) { play(t, scene[1:]) })
		}
		if updating() {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func updating() bool { return os.Getenv("CODE_MCP_UPDATE") != "" }

// scenesOf cuts an archive before each heading.
func scenesOf(sections []txtar.File) (scenes [][]txtar.File) {
	start := 0
	for end := 1; end <= len(sections); end++ {
		if end == len(sections) || strings.HasPrefix(sections[end].Name, "# ") {
			scenes, start = append(scenes, sections[start:end]), end
		}
	}
	return scenes
}

func play(t *testing.T, sections []txtar.File) {
	root := testrepo.New(t, "")
	for _, section := range sections {
		if !strings.HasPrefix(section.Name, "$ ") {
			testrepo.Write(t, root, section.Name, string(section.Data))
		}
	}
	editor := editorOf(t, root)
	for i, section := range sections {
		request, ok := strings.CutPrefix(section.Name, "$ ")
		if !ok {
			continue
		}
		got := answer(editor.Preview(t.Context(), parseRequest(t, request)))
		if want := string(section.Data); got != want && !updating() {
			t.Errorf("%s (-want +got):\n%s", request, cmp.Diff(want, got))
		}
		sections[i].Data = []byte(got)
	}
}

func editorOf(t *testing.T, root string) edit.Editor {
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return edit.Editor{Repo: repo, Snapshot: func() (*index.Snapshot, error) {
		snapshot, err := repo.Refresh(t.Context(), index.Options{})
		if err == nil {
			t.Cleanup(snapshot.Close)
		}
		return snapshot, err
	}}
}

var requestWord = regexp.MustCompile(`(?:\w+=)?"(?:[^"\\]|\\.)*"|\S+`)

func parseRequest(t *testing.T, request string) []edit.Edit {
	unquoted := func(word string) string {
		if !strings.HasPrefix(word, `"`) {
			return word
		}
		text, err := strconv.Unquote(word)
		if err != nil {
			t.Fatalf("%s: %v", request, err)
		}
		return text
	}
	edits := []edit.Edit{{}}
	for _, word := range requestWord.FindAllString(request, -1) {
		e := &edits[len(edits)-1]
		switch key, value, _ := strings.Cut(word, "="); {
		case word == "//":
			return edits
		case word == ";":
			edits = append(edits, edit.Edit{})
		case e.Op == "":
			e.Op = edit.Op(word)
		case e.Target == "":
			e.Target = unquoted(word)
		case word == "--possible":
			e.Possible = true
		case word == "--all", word == "--regex", word == "--tidy":
			e.All, e.Regex, e.Tidy = e.All || word == "--all", e.Regex || word == "--regex", e.Tidy || word == "--tidy"
		case key == "fill":
			if e.Fill == nil {
				e.Fill = &edit.Fills{}
			}
			*e.Fill = append(*e.Fill, unquoted(value))
		case key == "old":
			e.Old = unquoted(value)
		default:
			e.Text = new(unquoted(word))
		}
	}
	return edits
}

func answer(result *edit.Result, err error) string {
	if err != nil {
		return "refused: " + err.Error() + "\n"
	}
	var text strings.Builder
	for _, out := range result.Outcomes {
		head := fmt.Sprintf("%s %s %d-%d", out.Verb, strings.TrimSuffix(out.Path+":"+out.Selector, ":"), out.StartLine, out.EndLine)
		fmt.Fprintln(&text, strings.Join(append([]string{head}, out.Notes...), "; "))
		for _, followup := range out.Followups {
			text.WriteString(followup.Reason + ":")
			for _, place := range followup.Places {
				fmt.Fprintf(&text, " %s:%d", place.Path, place.Line)
				if place.From != "" {
					text.WriteString("(" + place.From + ")")
				}
				if place.Possible {
					text.WriteString("?")
				}
			}
			text.WriteString("\n")
		}
	}
	return text.String() + changedLines(result.Diff)
}

// changedLines shortens a unified diff to its new lines, each behind its path and
// number, and a count of the old lines that no new one stands for.
func changedLines(diff string) string {
	var text strings.Builder
	var path string
	var number, removed int
	flush := func() {
		if removed > 0 {
			fmt.Fprintf(&text, "%s:%d- %d removed\n", path, number, removed)
		}
		removed = 0
	}
	for line := range strings.Lines(diff) {
		switch {
		case strings.HasPrefix(line, "--- "):
			flush()
		case strings.HasPrefix(line, "rename "):
			text.WriteString(line)
		case strings.HasPrefix(line, "+++ "):
			path = strings.TrimSpace(strings.TrimPrefix(line, "+++ b/"))
		case strings.HasPrefix(line, "@@"):
			flush()
			_, after, _ := strings.Cut(line, "+")
			number, _ = strconv.Atoi(after[:strings.IndexAny(after, ", ")])
		case line[0] == '-':
			removed++
		case line[0] == '+':
			fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%s:%d: %s", path, number, line[1:]), " \n"))
			number, removed = number+1, removed-1
		case line[0] == ' ':
			flush()
			number++
		}
	}
	flush()
	return text.String()
}
