package edit

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
	"code-mcp/internal/textfile"
)

func TestStoredBytesSurvive(t *testing.T) {
	const f = "def f():\n    return 1\n"
	for name, c := range map[string]struct {
		before string
		edit   Edit
		after  string
	}{
		"a Latin-1 byte above": {
			"# caf\xe9\n\n" + f, Edit{Target: "a.py:f", Text: new("def f(): return 'é'")}, "# caf\xe9\n\ndef f(): return '\xe9'\n",
		},
		"Latin-1 in old": {
			"x = 'caf\xe9'\n", Edit{Target: "a.py:x", Old: "é'", Text: new("è'")}, "x = 'caf\xe8'\n",
		},
		"a stray byte in UTF-8, on a line that stays": {
			"# 寿司\n\ndef f():\n    a = 'caf\xe9'\n    return 1\n",
			Edit{Target: "a.py:f", Text: new("def f():\n    a = 'café'\n    return 2")},
			"# 寿司\n\ndef f():\n    a = 'caf\xe9'\n    return 2\n",
		},
		"mixed line endings": {
			"a = 1\nb = 2\nc = 3\ndef f():\r\n    x()\n    return 1\r\n",
			Edit{Target: "a.py:f", Text: new("def f():\n    x()\n    y()\n    return 1")},
			"a = 1\nb = 2\nc = 3\ndef f():\r\n    x()\n    y()\r\n    return 1\r\n",
		},
		"a control character that a slice spelt out": {
			"def f():\n    a = '\x1b'\n    return 1\n",
			Edit{Target: "a.py:f", Text: new("def f():\n    a = '\\x1b'\n    return 2")},
			"def f():\n    a = '\x1b'\n    return 2\n",
		},
		"CRLF in the text": {f, Edit{Target: "a.py:f", Text: new("def f():\r\n    return 2\r\n")}, "def f():\n    return 2\n"},
		"old across CRLF": {
			"def f():\r\n    return 1\r\n", Edit{Target: "a.py:f", Old: ":\n    return 1", Text: new(":\n    pass")}, "def f():\r\n    pass\r\n",
		},
		"no final newline, after":  {"a = 1", Edit{Target: "a.py:a", Op: After, Text: new("b = 2\n")}, "a = 1\nb = 2"},
		"no final newline, append": {"a = 1", Edit{Target: "a.py", Op: Append, Text: new("b = 2\n")}, "a = 1\nb = 2"},
		"no final newline, delete": {"a = 1\r\nb = 2", Edit{Target: "a.py:b", Op: Delete}, "a = 1"},
		"no final newline, lines":  {"a = 1\nb = 2", Edit{Target: "a.py:2-2", Op: Delete}, "a = 1"},
		"the only symbol":          {textfile.BOM + f, Edit{Target: "a.py:f", Op: Delete}, textfile.BOM},
		"an empty file":            {"", Edit{Target: "a.py", Op: Import, Text: new("import os")}, "import os\n"},
		"lines that end in a blank one": {
			"a = 1\n\nb = 2\n", Edit{Target: "a.py:1-2", Text: new("a = 3\n")}, "a = 3\n\nb = 2\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, map[string]string{"a.py": c.before})
			p.apply(c.edit)
			if got := p.read("a.py"); got != c.after {
				t.Errorf("got %q, want %q", got, c.after)
			}
		})
	}
}

func TestFilesThatCannotBeWrittenBack(t *testing.T) {
	files := map[string]string{
		"latin.py": "# caf\xe9\nx = 1\n", "wide.py": "x\x00=\x001\x00\n\x00", "locked.py": "x = 1\n", "linked.py": "x = 1\n",
	}
	p := newProject(t, files)
	for _, err := range []error{os.Chmod(p.Repo.Abs("locked.py"), 0o444), os.Link(p.Repo.Abs("linked.py"), p.Repo.Abs("twin.py"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, reason := range map[string]string{"latin.py": "cannot hold", "wide.py": "UTF-16", "locked.py": "read-only", "linked.py": "hard link"} {
		p.mustRefuse(reason, Edit{Target: name + ":1-1", Text: new("x = '寿'")})
		if p.read(name) != files[name] {
			t.Errorf("%s changed", name)
		}
	}
}

func TestASymlinkAndItsTargetAreOneFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and symlinks")
	}
	p := newProject(t, map[string]string{"real.py": "a = 1\nb = 1\n"})
	for _, err := range []error{os.Chmod(p.Repo.Abs("real.py"), 0o750), os.Symlink("real.py", p.Repo.Abs("link.py"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	p.apply(Edit{Target: "link.py:a", Text: new("a = 2")}, Edit{Target: "real.py:b", Text: new("b = 2")})
	info, _ := os.Stat(p.Repo.Abs("real.py"))
	if to, _ := os.Readlink(p.Repo.Abs("link.py")); to != "real.py" || info.Mode() != 0o750 || p.read("real.py") != "a = 2\nb = 2\n" {
		t.Errorf("link to %q, mode %v, text %q", to, info.Mode(), p.read("real.py"))
	}
}

func TestExpectFollowsTheSymbolAndNotTheFile(t *testing.T) {
	p := newProject(t, map[string]string{"a.py": "def f():\n    return 1\n"})
	hash := textfile.Hash("def f():\n    return 1")
	testrepo.Write(t, p.Repo.Root, "a.py", "import os\n"+p.read("a.py"))
	first := p.apply(Edit{Target: "a.py:f", Text: new("def f():\n    return 2"), Expect: hash})
	p.mustRefuse("has changed", Edit{Target: "a.py:f", Text: new("def f():\n    return 3"), Expect: hash})
	lines := p.apply(Edit{Target: "a.py:3-3", Text: new("return 4\nreturn 5")}).Outcomes[0]
	p.mustRefuse("has changed", Edit{Target: "a.py:f", Op: Delete, Expect: first.Outcomes[0].Hash})
	p.apply(Edit{Target: fmt.Sprintf("a.py:%d-%d", lines.StartLine, lines.EndLine), Text: new("return 6"), Expect: lines.Hash})
	if got := p.read("a.py"); got != "import os\ndef f():\n    return 6\n" {
		t.Errorf("got %q", got)
	}
}

func TestParallelEditsAllLand(t *testing.T) {
	const writers = 12
	var before, after strings.Builder
	for i := range writers {
		fmt.Fprintf(&before, "def f%d():\n    pass\n", i)
		fmt.Fprintf(&after, "def f%d():\n    a()\n    b()\n", i)
	}
	p := newProject(t, map[string]string{"a.py": before.String()})
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			if _, err := p.Apply(t.Context(), []Edit{{Target: fmt.Sprintf("a.py:f%d", i), Old: "pass", Text: new("a()\nb()")}}); err != nil {
				t.Error(err)
			}
		})
	}
	if group.Wait(); p.read("a.py") != after.String() {
		t.Errorf("got:\n%s", p.read("a.py"))
	}
}

func TestANamedFileNeedsNoIndex(t *testing.T) {
	p := newProject(t, map[string]string{"a.py": "def f():\n    return 1\n"})
	p.Snapshot = func() (*index.Snapshot, error) { return nil, os.ErrInvalid }
	p.apply(Edit{Target: "a.py:f", Text: new("def f():\n    return 2")}, Edit{Target: "b.py", Op: Append, Text: new("x = 1")})
	if _, err := os.Stat(p.Repo.Dir()); err == nil {
		t.Error("an index was started")
	}
}

func TestBadRequests(t *testing.T) {
	p := newProject(t, map[string]string{"a.py": "a = 1\n", "dir/b.py": ""})
	for reason, e := range map[string]Edit{
		"target is missing": {Text: new("x")},
		"needs text":        {Target: "a.py:a"},
		"takes no text":     {Target: "a.py:a", Op: Delete, Text: new("x")},
		"takes no old":      {Target: "a.py:a", Op: After, Text: new("x"), Old: "a"},
		"op must be":        {Target: "a.py:a", Op: "erase"},
		"not valid UTF-8":   {Target: "a.py:a", Text: new("a = '\xe9'")},
		"is a folder":       {Target: "dir/", Op: Append, Text: new("x")},
		"outside the root":  {Target: "../out.py", Op: Append, Text: new("x")},
		"git's own":         {Target: ".git/hooks/x.py", Op: Append, Text: new("x")},
		"no file":           {Target: "c.py:A", Op: Append, Text: new("x")},
		"nothing was":       {Target: "a.py/b.py", Op: Append, Text: new("x")},
	} {
		p.mustRefuse(reason, e)
	}
	for text, reason := range map[string]string{
		`{}`: "JSON array", `[]`: "empty", `[{"new": "x"}]`: `unknown field "new"`, `[{"text": 5}]`: "text is of type number", `[{}] x`: "nothing after",
	} {
		if _, err := ParseBatch(text); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", text, err, reason)
		}
	}
}
