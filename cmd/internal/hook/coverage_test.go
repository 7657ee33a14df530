package hook

import (
	"strings"
	"testing"

	"code-mcp/index"
)

func TestOutlineStandsFor(t *testing.T) {
	function := "def f():\n" + strings.Repeat("    print(1, 2)\n", 10)
	for name, test := range map[string]struct {
		text string
		want bool
	}{
		"functions":        {strings.Repeat(function, 5), true},
		"a long licence":   {strings.Repeat("# Some words on copying.\n", 200) + "\n" + strings.Repeat(function, 5), true},
		"methods":          {"class A:\n" + strings.Repeat("  def f(self):\n    print(1, 2)\n", 20), true},
		"loose statements": {function + function + strings.Repeat("print(1, 2)\n", 100), false},
		"one function":     {function, false},
		"broken":           {strings.Repeat(function, 5) + "x = (", false},
	} {
		if got := outlineStandsFor(index.NewSource("a.py", test.text)); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
