package locate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
)

func traceResolver(t *testing.T) Resolver {
	t.Helper()
	dir := testrepo.New(t, "")
	for name, text := range map[string]string{
		"backend/app/views.py":             "def show():\n    return 1\n\ndef hide():\n    return 2\n",
		"main.py":                          "print(1)\nprint(2)\n",
		"internal/http/server.go":          "package http\n\nfunc (s *Server) Start() {\n\tpanic(1)\n}\n",
		"src/(shop)/cart.js":               "function total() {\n  [1].map(() => {\n    throw 1\n  })\n}\n",
		"src/lib.rs":                       "fn parse() {\n    panic!()\n}\n",
		"a/src/org/shop/Cart.java":         "package org.shop;\nclass Cart {\n  int total() {\n    return 1;\n  }\n}\n",
		"a/src/org/shop/billing/Cart.java": "package org.shop.billing;\nclass Cart {\n  int total() {\n    return 1;\n  }\n}\n",
		"app/user.rb":                      "class User\n  def greet\n    raise\n  end\nend\n",
	} {
		testrepo.Write(t, dir, name, text)
	}
	repo, err := index.Open(dir)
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

var traces = map[string]struct{ text, want string }{
	"python in a container": {`Traceback (most recent call last):
  File "/usr/lib/python3.12/unittest/main.py", line 2, in run
  File "/venv/lib/site-packages/web/app/views.py", line 2, in dispatch
  File "/code/app/views.py", line 2, in show
    return 1
  File "/code/app/views.py", line 2, in show
ValueError: a, b`, "backend/app/views.py:show@2"},
	"a python line":    {`  File "/code/app/views.py", line 5, in hide`, "backend/app/views.py:hide@0"},
	"a moved function": {"File \"backend/app/views.py\", line 5, in show\nValueError", "backend/app/views.py:hide@5 moved"},
	"go": {`goroutine 1 [running]:
example.com/shop/internal/http.(*Server).Start(0xc000, {0x1, 0x2})
	/home/ci/shop/internal/http/server.go:4 +0x1d
net/http.(*conn).serve(0xc000)
	/usr/local/go/src/net/http/server.go:4 +0x5f4`, "internal/http/server.go:Server.Start@4"},
	"a go line": {"/home/ci/shop/internal/http/server.go:4", "internal/http/server.go:Server.Start@0"},
	"node": {`Error: no
    at file:///srv/src/(shop)/cart.js:3:11
    at Array.map (<anonymous>)
    at total (/srv/src/(shop)/cart.js:2:7)
    at run (/srv/node_modules/x/src/(shop)/cart.js:1:1)
    at Module._compile (node:internal/modules/cjs/loader:1256:14)`, "src/(shop)/cart.js:total@3 src/(shop)/cart.js:total@2"},
	"windows": {"Error\r\n    at total (C:\\work\\src\\(shop)\\cart.js:2:7)\r\n", "src/(shop)/cart.js:total@2"},
	"java": {`java.lang.IllegalStateException
	at org.shop.billing.Cart.total(Cart.java:4) ~[classes/:na]
	at com.other.Cart.total(Cart.java:3)
	at app//org.shop.Cart.lambda$total$0(Cart.java:4)
	at java.base/java.lang.Thread.run(Thread.java:833)`, "a/src/org/shop/billing/Cart.java:Cart.total@4 a/src/org/shop/Cart.java:Cart.total@4"},
	"rust": {`thread 'main' panicked at src/lib.rs:2:5:
   0: serde::from_str
             at /home/u/.cargo/registry/src/index/serde-1.0/src/lib.rs:1:5
   1: shop::parse
             at ./src/lib.rs:1:5`, "src/lib.rs:parse@2 src/lib.rs:parse@1"},
	"a ruby line":       {"/srv/app/user.rb:3:in 'User#greet'", "app/user.rb:User.greet@0"},
	"a compiler's line": {"src/lib.rs:2:5: error: no", "src/lib.rs:parse@0"},
	"only libraries":    {"at run (/srv/node_modules/x/src/lib.rs:1:1)", ""},
	"a range elsewhere": {"/srv/main.py:1-2", ""},
}

func TestATraceGivesTheProjectsFrames(t *testing.T) {
	resolver := traceResolver(t)
	for name, trace := range traces {
		results, _ := resolver.ResolveAll([]string{trace.text})
		var got []string
		for _, result := range results {
			for _, match := range result.Matches {
				if got = append(got, fmt.Sprintf("%s@%d", match, match.Frame)); match.Moved {
					got = append(got, "moved")
				}
			}
		}
		if strings.Join(got, " ") != trace.want {
			t.Errorf("%s: got %q, want %q", name, got, trace.want)
		}
	}
}

func TestAListOfTargetsIsNoTrace(t *testing.T) {
	if list := []string{"a.py:1, b.py:2", "Cart.total(int)", "at home", "a.test.ts:at 3 o'clock"}; slices.ContainsFunc(list, IsTrace) {
		t.Errorf("one of %q is taken for a trace", list)
	}
}

func FuzzParseFrames(f *testing.F) {
	for _, trace := range traces {
		f.Add(trace.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, frame := range parseFrames(text) {
			if frame.path == "" || frame.line < 0 {
				t.Errorf("%+v", frame)
			}
		}
	})
}
