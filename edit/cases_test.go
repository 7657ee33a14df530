package edit

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/internal/testrepo"
	"code-mcp/internal/textfile"
)

// A saving is a way that people save text.
type saving struct {
	name string
	save func(text string) string
}

func savings() []saving {
	return []saving{
		{"LF", func(text string) string { return text }},
		{"CRLF", func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }},
		{"BOM", func(text string) string { return textfile.BOM + text }},
	}
}

// A project is a folder with an editor on it.
type project struct {
	Editor
	t *testing.T
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	root := testrepo.New(t, "")
	for name, text := range files {
		testrepo.Write(t, root, name, text)
	}
	repo, err := index.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	snapshot := func() (*index.Snapshot, error) {
		snapshot, err := repo.Refresh(t.Context(), index.Options{})
		if err == nil {
			t.Cleanup(snapshot.Close)
		}
		return snapshot, err
	}
	return &project{Editor{Repo: repo, Snapshot: snapshot}, t}
}

func (p *project) read(name string) string { return testrepo.Read(p.t, p.Repo.Root, name) }

func (p *project) apply(edits ...Edit) *Result {
	p.t.Helper()
	result, err := p.Apply(p.t.Context(), edits)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p *project) mustRefuse(reason string, edits ...Edit) {
	p.t.Helper()
	if _, err := p.Apply(p.t.Context(), edits); err == nil || !strings.Contains(err.Error(), reason) {
		p.t.Fatalf("got %v, want a refusal that says %q", err, reason)
	}
}

// TestCases runs testdata/edit/*.txtar. An archive holds a project's files, and
// then edits, each of which starts from those files:
//
//	-- $ OP TARGET ["OLD"] // what it shows --
//	the text; or for the op "batch", the JSON
//	-- = --
//	the outcome and the lines that change, or the refusal
//
// Every case must come out the same with CRLF and with a byte order mark.
// CODE_MCP_UPDATE=1 writes the "=" sections.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/edit/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		for _, saving := range savings() {
			t.Run(filepath.Base(path)+"/"+saving.name, func(t *testing.T) { runCases(t, path, saving) })
		}
	}
}

func runCases(t *testing.T, path string, saving saving) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	var p *project
	var updated []txtar.File
	update := os.Getenv("CODE_MCP_UPDATE") != "" && saving.name == "LF"
	for i, file := range archive.Files {
		if file.Name == "=" {
			continue
		}
		updated = append(updated, file)
		if !strings.HasPrefix(file.Name, "$ ") {
			if files[file.Name], p = string(file.Data), nil; file.Name != "go.mod" { // where Go itself allows no mark
				files[file.Name] = saving.save(string(file.Data))
			}
			continue
		}
		if p == nil {
			p = newProject(t, files)
		}
		got, want := p.describe(parseCase(t, file), saving), ""
		if i+1 < len(archive.Files) && archive.Files[i+1].Name == "=" {
			want = string(archive.Files[i+1].Data)
		}
		updated = append(updated, txtar.File{Name: "=", Data: []byte(got)})
		if got != want && !update {
			t.Errorf("%s (-want +got):\n%s", file.Name, cmp.Diff(want, got))
		}
	}
	if archive.Files = updated; update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func parseCase(t *testing.T, file txtar.File) []Edit {
	command := file.Name[:strings.LastIndex(file.Name, " // ")]
	words := strings.SplitN(command, " ", 4)
	text := string(file.Data)
	if words[1] == "batch" {
		edits, err := ParseBatch(text)
		if err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		return edits
	}
	e := Edit{Op: Op(words[1]), Target: words[2], Text: &text}
	if len(words) > 3 {
		var err error
		if e.Old, err = strconv.Unquote(words[3]); err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		text = strings.TrimSuffix(text, "\n")
	}
	return []Edit{e}
}

// describe plans the edits, and tells what they would do in words that do not
// depend on how the files are saved.
func (p *project) describe(edits []Edit, saving saving) string {
	b := p.newBatch(p.t.Context())
	defer b.close()
	result, err := b.plan(edits)
	if err != nil {
		return "refused: " + err.Error() + "\n"
	}
	var text strings.Builder
	for _, out := range result.Outcomes {
		fmt.Fprintln(&text, strings.Join(append([]string{fmt.Sprintf("%s %s:%s %d-%d", out.Verb, out.Path, out.Selector, out.StartLine, out.EndLine)}, out.Notes...), "; "))
		for _, followup := range out.Followups {
			text.WriteString(followup.Reason + ":")
			for _, place := range followup.Places {
				fmt.Fprintf(&text, " %s:%d(%s)%s", place.Path, place.Line, place.From, map[bool]string{true: "?"}[place.Possible])
			}
			text.WriteString("\n")
		}
	}
	for _, d := range b.Modified() {
		plain := func(text string) string { return rewrite.ToLF(strings.TrimPrefix(text, textfile.BOM)) }
		before, after := plain(d.Original.Text), plain(d.Current().Text)
		if !d.IsNew() && strings.Contains(before, "\n") && saving.save(after) != d.Current().Text {
			fmt.Fprintf(&text, "not saved as %s: %q\n", saving.name, d.Current().Text)
		}
		diff, err := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1)
		if err != nil {
			p.t.Fatal(err)
		}
		for line := range strings.Lines(diff) {
			switch {
			case strings.HasPrefix(line, "@@"):
				text.WriteString("@ " + d.Real + "\n")
			case line == " \n":
				text.WriteString("\n")
			case !strings.HasPrefix(line, "--- \n") && !strings.HasPrefix(line, "+++ \n"):
				text.WriteString(line)
			}
		}
	}
	return text.String()
}
