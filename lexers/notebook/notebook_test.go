package notebook

import (
	"encoding/json"
	"strings"
	"testing"
)

const sample = `{"cells":[{"cell_type":"code","outputs":[1],"source":"a = 1\n# %% not a cell\n"},` +
	`{"cell_type":"raw","source":["x\r\n","\n"]}],"metadata":{"kernelspec":{"language":"R"}},"nbformat_minor":5}`

func TestOnlyTheChangedSourceIsWritten(t *testing.T) {
	script, _ := unwrap(sample)
	if want := "# %% cell 1 [code]\na = 1\n## %% not a cell\n# %% cell 2 [raw]\nx\n"; script != want {
		t.Fatalf("the script is %q", script)
	}
	got, err := wrap(sample, strings.Replace(script, "a = 1", `a = "<"`, 1))
	if want := strings.Replace(sample, "a = 1", `a = \"<\"`, 1); got != want || err != nil {
		t.Errorf("got %s (%v)", got, err)
	}
}

// Whatever is read can be written back, as JSON that has the cells of the script.
func FuzzNotebook(f *testing.F) {
	f.Add(sample, "# %% [markdown]\nnew")
	f.Add("{\n \"cells\": []\n}", "# %% cell 7\ndef f():\n  pass")
	f.Fuzz(func(t *testing.T, stored, added string) {
		script, ok := unwrap(stored)
		if !ok {
			return
		}
		script += added
		if problem := Language.ScanDeep(script).Problem; problem != nil && strings.HasPrefix(problem.Message, "scanner fault") {
			t.Fatal(problem.Message)
		}
		written, err := wrap(stored, script)
		if err != nil {
			return
		}
		again, _ := unwrap(written)
		if !json.Valid([]byte(strings.TrimPrefix(written, "\uFEFF"))) || len(cellsOf(again)) != len(cellsOf(script)) {
			t.Errorf("%q became %q", script, written)
		}
	})
}
