package locate

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
)

const project = `
-- net/http/client.go --
package http

import "fmt"

// Client sends.
type Client struct{ Base string }

// Do sends one.
func (c *Client) Do() {
	fmt.Println()
}

func Do() {}
-- my app/a,b.py --
class Job:
    def run(self):
        pass

    def run(self, twice):
        pass

def build():
    pass

def config():
    pass
-- build --
make all
-- config/notes.txt --
one
two
-- broken.ts --
function fine() {}
function open() {
`

func newResolver(t *testing.T) Resolver {
	t.Helper()
	repo, err := index.Open(testrepo.New(t, project))
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := repo.Refresh(t.Context(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snapshot.Close)
	return Resolver{Repo: repo, Snapshot: func() (*index.Snapshot, error) { return snapshot, nil }}
}

func resolved(r Resolver, text string) string {
	matches, err := r.Resolve(text)
	if err != nil {
		return fault.Code(err) + ": " + err.Error()
	}
	var labels []string
	for _, match := range matches {
		labels = append(labels, match.String())
	}
	return strings.Join(labels, " | ")
}

func TestTargetsThatNameTheirFileNeedNoIndex(t *testing.T) {
	r := newResolver(t)
	r.Snapshot = func() (*index.Snapshot, error) { return nil, errors.New("the index was asked for") }
	const client = "net/http/client.go"
	absolute := filepath.Join(r.Repo.Root, "net", "http", "client.go")
	for text, want := range map[string]string{
		client:                       client,
		client + ":Client.Do":        client + ":Client.Do",
		client + ":Do":               client + ":Do",
		"./" + client + ":Client#Do": client + ":Client.Do",
		`net\http\client.go:Base`:    client + ":Client.Base",
		absolute + ":Client::Do":     client + ":Client.Do",
		client + ":6":                client + ":Client",
		client + ":8":                client + ":Client.Do",
		client + ":10:2":             client + ":Client.Do",
		client + ":3":                client + ":3-3",
		client + ":5-900":            client + ":5-13",
		client + ":12-":              client + ":12-13",
		"my app/a,b.py:Job.run":      "my app/a,b.py:Job.run@1 | my app/a,b.py:Job.run@2",
		"my app/a,b.py::Job::run@2":  "my app/a,b.py:Job.run@2",
		"my app/a,b.py:4":            "my app/a,b.py:Job",
		"config/notes.txt:2":         "config/notes.txt:2-2",
		"./build":                    "./build",
		"config/":                    "config/",
		".":                          "./",
	} {
		if got := resolved(r, text); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestNamesAreFoundAnywhere(t *testing.T) {
	r := newResolver(t)
	for text, want := range map[string]string{
		"Do":                 "net/http/client.go:Client.Do | net/http/client.go:Do",
		"Do@2":               "net/http/client.go:Do",
		"Client::Do":         "net/http/client.go:Client.Do",
		"http.Client.Do":     "net/http/client.go:Client.Do",
		"net/http.Do":        "net/http/client.go:Do",
		"net:Base":           "net/http/client.go:Client.Base",
		"build":              "./build | my app/a,b.py:build",
		"config":             "my app/a,b.py:config",
		"net":                "net/",
		"  Client.Base\r\n ": "net/http/client.go:Client.Base",
	} {
		if got := resolved(r, text); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
	r.PathsFirst = true
	if got := resolved(r, "config"); got != "config/" {
		t.Errorf("with paths first, config gives %s", got)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	r := newResolver(t)
	for text, want := range map[string]string{
		" ":                         "bad_argument: the target is empty",
		"Println":                   "not_found: no symbol Println; the word occurs in net/http/client.go",
		"Clinet":                    "not_found: no symbol Clinet; nearest: net/http/client.go:Client",
		"Server.Base":               "not_found: no symbol or file Server.Base; nearest: net/http/client.go:Client.Base",
		"net/http/client.go:client": "not_found: no symbol client in net/http/client.go; nearest: Client",
		"net/http/client.go:Do@2":   "not_found: no Do@2; there is only net/http/client.go:Do",
		"net/http/client.go:Do@0":   "bad_argument: Do@0: declarations count from 1",
		"net/http/client.go:14":     "bad_argument: line 14 is past the end of net/http/client.go, which has 13 lines",
		"net/http/client.go:0-3":    "bad_argument: net/http/client.go: lines count from 1",
		"net/http/client.go:9-3":    "bad_argument: net/http/client.go: lines 9-3 end before they start",
		"client.go:Do":              "not_found: no file client.go; nearest: net/http/client.go",
		"net:12":                    "bad_argument: net is a folder",
		"config:Do":                 "not_found: no symbol Do under config",
		"config/notes.txt:one":      "not_found: no symbol one: config/notes.txt is not in a scanned language",
		"broken.ts:gone":            "not_found: no symbol gone in broken.ts (partial: line ",
		"../elsewhere.go:f":         "outside_root: ../elsewhere.go leads outside the root",
	} {
		if got := resolved(r, text); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives\n%s, want\n%s", text, got, want)
		}
	}
}

func TestAPathMayHoldAColon(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows forbids colons in names")
	}
	r := newResolver(t)
	testrepo.Write(t, r.Repo.Root, "at 10:30.py", "def f():\n    pass\n")
	if got := resolved(r, "at 10:30.py:1"); got != "at 10:30.py:f" {
		t.Error(got)
	}
}

func TestAnAmbiguousNameListsTargetsThatWork(t *testing.T) {
	r := newResolver(t)
	matches, err := r.Resolve("run")
	if err != nil {
		t.Fatal(err)
	}
	if _, err = One("run", matches); fault.Code(err) != fault.Ambiguous {
		t.Fatalf("got %v", err)
	}
	lines := strings.Split(err.Error(), "\n")[1:]
	if len(lines) != 2 {
		t.Fatalf("got %v", err)
	}
	for _, line := range lines {
		if label, _, _ := strings.Cut(line, "  "); resolved(r, label) != label {
			t.Errorf("%s gives %s", label, resolved(r, label))
		}
	}
}
