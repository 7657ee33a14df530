package tool

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/reply"
	"code-mcp/internal/testrepo"
)

// probeJob has an argument of every kind. By default it answers with their values.
type probeJob struct {
	targets           []string
	text, side, edits string
	depth             int
	dryRun            bool
	work              func(req *request) (reply.Reply, error)
}

func (j *probeJob) params() []Param {
	return []Param{
		{Name: "target", Positional: true, Required: true, value: targetsValue(&j.targets)},
		{Name: "text", value: textValue(&j.text)},
		{Name: "side", value: choiceValue(&j.side, "in", "out")},
		{Name: "depth", value: numberValue(&j.depth, 1)},
		{Name: "dry_run", value: switchValue(&j.dryRun)},
		{Name: "edits", value: objectsValue(&j.edits, "target")},
	}
}

func (j *probeJob) run(_ context.Context, req *request) (reply.Reply, error) {
	if j.work != nil {
		return j.work(req)
	}
	return reply.Reply{Text: fmt.Sprintln(j.targets, req.given("text"), j.side, j.depth, j.dryRun, j.edits)}, nil
}

func runProbe(t *testing.T, root string, readOnly bool, arguments string, work func(*request) (reply.Reply, error)) Result {
	t.Helper()
	probe := Tool{Name: "probe", ReadOnly: readOnly, Budget: listBudget, newJob: func() job { return &probeJob{side: "in", depth: 1, work: work} }}
	call := probe.NewCall(MCP)
	if err := call.SetJSON([]byte(arguments)); err != nil {
		return call.Fail(err)
	}
	return call.Run(t.Context(), Host{Open: func(string) (*index.Repo, error) { return index.Open(root) }})
}

func TestArgumentsFromAModel(t *testing.T) {
	root := testrepo.New(t, "")
	for arguments, want := range map[string]string{
		`{"target":"a, b"}`: "[a b] false in 1 false",
		`{"targets":["a","b,c"],"text":"","side":"OUT","depth":"5","dryRun":"true"}`: "[a b c] true out 5 true",
		`{"path":"a","text":null,"side":"","depth":2.0,"dry-run":"","json":true}`:    "[a] false in 2 false",
		`{"target":"a","edits":[{"target":"b"}]}`:                                    `[a] false in 1 false [{"target":"b"}]`,
		`{"target":"a","edits":"[{}]"}`:                                              `[a] false in 1 false [{}]`,

		`null`:                          "error: target is required",
		`{"target":" , "}`:              "error: target is required",
		`[1]`:                           "error: the arguments must be a JSON object",
		`{"target":5}`:                  "error: target must be a string, not 5",
		`{"target":"a","text":["x"]}`:   `error: text must be a string, not ["x"]`,
		`{"target":"a","depth":1.5}`:    `error: depth must be a whole number, 1 or more, not "1.5"`,
		`{"target":"a","depth":1e99}`:   "error: depth must be a whole number",
		`{"target":"a","dry_run":{}}`:   `error: dry_run must be true or false, not "{}"`,
		`{"target":"a","side":"up"}`:    `error: side must be one of in, out, not "up"`,
		`{"file":"a","path":"b"}`:       "error: target is given twice",
		`{"target":"a","command":"ls"}`: `error: unknown argument "command"; probe takes target, text, side, depth, dry_run, edits, root, budget`,
	} {
		got := runProbe(t, root, true, arguments, nil)
		if !strings.HasPrefix(got.Output, want) || (got.Status == reply.Failed) != strings.HasPrefix(want, "error") {
			t.Errorf("%s: got %+v, want %q", arguments, got, want)
		}
	}
}

func FuzzSetJSON(f *testing.F) {
	f.Add(`{"target":["a,b"],"depth":"2","edits":[{}],"dryRun":null}`)
	f.Fuzz(func(t *testing.T, arguments string) {
		for _, tool := range All() {
			if err := tool.NewCall(MCP).SetJSON([]byte(arguments)); err != nil && fault.Code(err) != fault.BadArgument {
				t.Errorf("%s: %v has the code %s", tool.Name, err, fault.Code(err))
			}
		}
	})
}

func TestSplitTargets(t *testing.T) {
	root := testrepo.New(t, "-- a,b/c, d.go --\n-- x.go --\n")
	for argument, want := range map[string][]string{
		"x.go:f, g,,":               {"x.go:f", "g"},
		"x.go,a,b/c, d.go:f,x.go:3": {"x.go", "a,b/c, d.go:f", "x.go:3"},
		"Map<K, V>.get,f":           {"Map<K, V>.get", "f"},
		"V.operator<,V.operator>":   {"V.operator<", "V.operator>"},
		"open(,g":                   {"open(", "g"},
	} {
		if got := splitTargets(root, []string{argument}); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", argument, got, want)
		}
	}
}

func TestFindingNothingFailsOnlyAToolThatActs(t *testing.T) {
	root := testrepo.New(t, "")
	missing := func(*request) (reply.Reply, error) { return reply.Reply{}, fault.New(fault.NotFound, "no \x1b[2J") }
	for readOnly, want := range map[bool]Result{
		true:  {Output: "no \\x1b[2J\n", Status: reply.Negative},
		false: {Output: "error: no \\x1b[2J\n", Status: reply.Failed},
	} {
		if got := runProbe(t, root, readOnly, `{"target":"a"}`, missing); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPanicStopsAtTheCall(t *testing.T) {
	got := runProbe(t, testrepo.New(t, ""), true, `{"target":"a"}`, func(*request) (reply.Reply, error) { panic("on purpose") })
	if want := (Result{Output: "error: a bug in probe: on purpose\n", Status: reply.Failed}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestQueryRunsAgainWhenAFileChangesUnderIt(t *testing.T) {
	root := testrepo.New(t, "-- a.go --\npackage a\n")
	runs := 0
	got := runProbe(t, root, true, `{"target":"a"}`, func(req *request) (reply.Reply, error) {
		snap, err := req.snapshot()
		if err != nil {
			return reply.Reply{}, err
		}
		if runs++; runs == 1 {
			testrepo.Write(t, root, "a.go", "package changed\n")
		}
		_, err = snap.Source(snap.File("a.go"))
		return reply.Reply{Text: fmt.Sprint("run ", runs)}, err
	})
	if got.Output != "run 2\n" {
		t.Errorf("got %+v", got)
	}
}

func TestInputFilesOverMCPStayInsideTheRoot(t *testing.T) {
	dir := testrepo.New(t, "-- outside.txt --\nout\n-- root/inside.txt --\nin\n")
	for name, want := range map[string]string{"inside.txt": "in\n", "../outside.txt": "error: ", "-": "error: - is not a file"} {
		got := runProbe(t, dir+"/root", false, `{"target":"a"}`, func(req *request) (reply.Reply, error) {
			data, err := req.readInput(name)
			return reply.Reply{Text: string(data)}, err
		})
		if !strings.HasPrefix(got.Output, want) {
			t.Errorf("%s: got %q, want %q", name, got.Output, want)
		}
	}
}
