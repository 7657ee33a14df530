package tool

import (
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/testrepo"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// toy is the example of docs/adding-a-language.md: a scanner, and nothing else.
var toy = &scan.Language{
	Name:       "toy",
	Extensions: []string{".toy"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `"`, Action: scan.Quote{}.Read},
			{Pattern: `#`, Action: scan.LineComment},
		}}
	},
	Syntax:  scan.Syntax{Keywords: "proc", Dots: ".", Lines: true},
	Grammar: func(p *scan.Parser) scan.Grammar { return toyGrammar{Parser: p} },
}

type toyGrammar struct {
	*scan.Parser
	scan.PlainExpressions
}

func (g toyGrammar) File(c scan.Cursor) { g.Block(c) }

func (g toyGrammar) Block(c scan.Cursor) {
	c.Each(func(c *scan.Cursor) {
		if c.Is("proc") && c.After().IsName() {
			g.proc(c)
		} else {
			c.Expr()
		}
	})
}

// proc reads `proc name(a, b) { … }`.
func (g toyGrammar) proc(c *scan.Cursor) {
	start := c.Take()
	d := g.Declare(facts.Function, start, c.Take())
	d.Set(facts.Exported, true)
	g.BeginFunction(*c)
	for param := range c.Group().Split(",") {
		d.Params = append(d.Params, facts.Param{Name: param.Text()})
		g.Local(param, nil, param)
	}
	g.Block(d.Block(c))
	g.End(*c)
	d.Finish(*c)
}

func init() { lexers.All = append(lexers.All, toy) }

const toyProject = `
-- greet.toy --
# Greets someone by name.
proc greet(name) {
  print("hello", name)
}

proc greetAll(people) {
  greet(people.first)
}

proc shadowed(greet) {
  greet("a parameter")
}
-- main.toy --
proc main() {
  greet("world")
}
-- other.py --
def greet():
    pass

greet()
`

func TestALanguageWithOnlyAScannerWorksInEveryTool(t *testing.T) {
	root := testrepo.New(t, toyProject)
	testrepo.Commit(t, root)
	for _, step := range []struct{ tool, arguments, want, unwanted string }{
		{"find", `{"query":"greets someone"}`, "proc greet(name)", "error"},
		{"outline", `{"target":"greet.toy"}`, "proc greetAll(people)", "print"},
		{"slice", `{"target":"greet.toy:greet"}`, "# Greets someone by name.\nproc greet(name) {", "greetAll"},
		{"impact", `{"target":"greet.toy:greet"}`, "greet(people.first)", "a parameter"},
		{"impact", `{"target":"greet.toy:greet"}`, "1 possible", "other.py"},
		{"impact", `{"target":"other.py:greet"}`, "greet()", "people.first"},
		{"pack", `{"target":"greetAll"}`, "greet.toy", "error"},
		{"edit", `{"target":"greetAll","text":"proc greetAll(people) {\n  greet(people.last)"}`, "error", "replaced"},
		{"edit", `{"target":"greetAll","text":"proc greetAll(people) {\n  greet(people.last)\n}"}`, "replaced", "error"},
		{"edit", `{"target":"greet.toy:greet","op":"rename","text":"welcome"}`, "main.toy", "error"},
		{"review", `{}`, "welcome", "error"},
	} {
		call := All()[slices.IndexFunc(All(), func(t Tool) bool { return t.Name == step.tool })].NewCall(MCP)
		if err := call.SetJSON([]byte(step.arguments)); err != nil {
			t.Fatal(err)
		}
		got := call.Run(t.Context(), Host{Open: func(string) (*index.Repo, error) { return index.Open(root) }}).Output
		if !strings.Contains(got, step.want) || strings.Contains(got, step.unwanted) {
			t.Errorf("%s %s: want %q and no %q in\n%s", step.tool, step.arguments, step.want, step.unwanted, got)
		}
	}
	// Its own file's scopes decide; a name in another file is only matched, so it is reported and left.
	renamed := testrepo.Read(t, root, "greet.toy")
	for _, want := range []string{"proc welcome(name)", "welcome(people.last)", `greet("a parameter")`} {
		if !strings.Contains(renamed, want) {
			t.Errorf("want %q in\n%s", want, renamed)
		}
	}
}
