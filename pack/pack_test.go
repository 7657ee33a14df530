package pack

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"code-mcp/internal/reply"
	"code-mcp/internal/tokens"
)

func padding(functions int) string {
	var text strings.Builder
	for i := range functions {
		fmt.Fprintf(&text, "\ndef filler%d(first, second):\n    return first + second * %d\n", i, i)
	}
	return text.String()
}

func shop(fillers int) map[string]string {
	return map[string]string{
		"rates.py": "class Rate:\n    pass\n\ndef lookup(country: str) -> Rate:\n    pass\n\ndef unrelated():\n    pass\n",
		"tax.py": "import math\nimport os\nfrom rates import (\n    Rate,  # the type\n    unrelated,\n    lookup,\n)\n\n" +
			"def tax(price, country) -> Rate:\n    return math.ceil(price * lookup(country))\n" + padding(fillers),
		"cart.py":     "from tax import tax\n\ndef total(price):\n    return price + tax(price, 'no')\n",
		"test_tax.py": "from tax import tax\n\ndef test_free():\n    assert tax(0, 'no') == 0\n",
	}
}

func (p project) pack(budget reply.Budget, options Options, text string) (printedText, verdict string) {
	p.t.Helper()
	options.Snapshot = p.fresh
	r, err := Pack(p.t.Context(), text, p.resolve(text)[0].Matches, options, &budget)
	if err != nil {
		p.t.Fatal(err)
	}
	data, _ := r.Data.(packData)
	return printed(p.t, budget, r), data.Verdict
}

func TestAPackHasWhatAChangeNeedsAndNoMore(t *testing.T) {
	text, verdict := newProject(t, shop(60)).pack(reply.Budget{}, Options{}, "tax.py:tax")
	mustContain(t, text, "return math.ceil(price * lookup(country))", "import math\n", "from rates import (Rate, lookup)\n",
		"def lookup(country: str) -> Rate", "class Rate", "4 total: return price + tax(price, 'no')", "4 test_free: assert")
	if verdict != Packed || strings.Contains(text, "unrelated") || strings.Contains(text, "import os") {
		t.Errorf("%s:\n%s", verdict, text)
	}
}

func TestOverBudgetImportsGoFirstAndTestsLast(t *testing.T) {
	p := newProject(t, shop(60))
	whole, _ := p.pack(reply.Budget{}, Options{}, "tax.py:tax")
	var order []string
	for limit := tokens.Count(whole) - 1; limit >= 40; limit-- {
		text, _ := p.pack(reply.Budget{Tokens: limit}, Options{}, "tax.py:tax")
		mustContain(t, text, "[dropped: ")
		for _, part := range []string{"imports:", "callees:", "callers:", "tests:", "math.ceil"} {
			if !strings.Contains(text, part) && !slices.Contains(order, part) {
				order = append(order, part)
			}
		}
	}
	if got := strings.Join(order, " "); got != "imports: callees: callers: tests: math.ceil" {
		t.Errorf("dropped in the order %s", got)
	}
}

func TestTheFileIsReadWhenThatIsCheaper(t *testing.T) {
	files := shop(0)
	files["one.py"] = "import tax\n\ndef only():\n" + strings.Repeat("    print(tax.tax(1, 'somewhere'))\n", 40)
	p := newProject(t, files)
	for _, c := range []struct {
		target  string
		force   bool
		verdict string
		says    string
	}{
		{"total", false, ReadFile, "cart.py is only "},
		{"only", false, ReadFile, "; its pack would be "},
		{"only", true, TargetOnly, "the full pack costs "},
	} {
		for _, asJSON := range []bool{false, true} {
			text, verdict := p.pack(reply.Budget{JSON: asJSON}, Options{Force: c.force}, c.target)
			if verdict != c.verdict || !asJSON && !strings.Contains(text, c.says) || strings.Contains(text, "def ") != c.force {
				t.Errorf("%+v gives %s:\n%s", c, verdict, text)
			}
		}
	}
	if _, verdict := newProject(t, shop(12)).pack(reply.Budget{}, Options{Force: true}, "tax.py:tax"); verdict != Packed {
		t.Errorf("forced in a small file: %s", verdict)
	}
}

func TestALargeTargetComesAsSegmentsWithItsCallers(t *testing.T) {
	p := newProject(t, map[string]string{"a.go": longFunction(300) + "\nfunc main() { Long(1) }\n"})
	text, verdict := p.pack(reply.Budget{Tokens: 6000}, Options{}, "Long")
	mustContain(t, text, "func Long(n int)\nsegment 1: ", "main: func main() { Long(1) }")
	second, secondVerdict := p.pack(reply.Budget{Tokens: 6000}, Options{Segment: 2}, "Long")
	mustContain(t, second, "(segment 2 of ", "\t// step", "Long(1)")
	if verdict != Outlined || secondVerdict != Packed {
		t.Errorf("the verdicts are %s and %s", verdict, secondVerdict)
	}
}

func TestManyCallersAreCountedAndSpreadOverFiles(t *testing.T) {
	files := shop(200)
	files["busy.py"] = "from tax import tax\n\ndef busy():\n" + strings.Repeat("    tax(1, 'no')\n", 30)
	text, _ := newProject(t, files).pack(reply.Budget{}, Options{}, "tax.py:tax")
	mustContain(t, text, "4 total: ", fmt.Sprintf("+%d more\n", 31-callers.limit()))
}

func TestATightBudgetGoesToTheTargetBeforeTheNotes(t *testing.T) {
	p := newProject(t, map[string]string{
		"a.py":      "import json\ndef helper(x): pass\ndef target(a):\n    return helper(json.dumps(a))\ndef user(): target(1)\n" + manyClasses(),
		"test_a.py": "from a import target\ndef test_it(): target(2)\n",
	})
	budget := reply.Budget{Tokens: 40}
	got, err := Pack(t.Context(), "target", p.resolve("target")[0].Matches, Options{Snapshot: p.fresh}, &budget)
	if err != nil {
		t.Fatal(err)
	}
	mustContain(t, printed(t, budget, got), "return helper(json.dumps(a))\n[dropped: all else]\n")
}
