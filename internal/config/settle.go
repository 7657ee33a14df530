package config

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"code-mcp/internal/textfile"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxTimeout, a week, keeps time-outs far from overflowing a time.Duration.
const maxTimeout Seconds = 7 * 24 * 3600

// problem is a value of the right type that still cannot be used.
type problem struct {
	key     string // dotted
	item    int    // which table of an array of tables, from 1; else 0
	message string
}

// settle fills in the defaults that decoding cannot, puts values in their
// usual form, and returns the first problem.
func (c *Config) settle() *problem {
	r := &c.Review
	return cmp.Or(
		checkEncoding(c.Project.Encoding),
		notNegative("review.max_function_lines", r.MaxFunctionLines),
		notNegative("review.max_file_lines", r.MaxFileLines),
		notNegative("review.max_nesting", r.MaxNesting),
		notNegative("review.max_parameters", r.MaxParameters),
		notNegative("hook.min_tokens", c.Hook.MinTokens),
		checkTimeout("review.timeout", 0, r.Timeout),
		settleSteps(c.Gate.Steps),
		settleLinters(r.Linters),
		checkBridges(c.Bridges),
	)
}

func checkEncoding(name string) *problem {
	if _, err := textfile.CharsetNamed(name); name != "" && err != nil {
		return &problem{"project.encoding", 0, "must be a name such as gbk, shift_jis or windows-1251"}
	}
	return nil
}

func notNegative(key string, n int) *problem {
	if n < 0 {
		return &problem{key, 0, "must not be negative"}
	}
	return nil
}

func checkTimeout(key string, item int, s Seconds) *problem {
	if s > 0 && s <= maxTimeout {
		return nil
	}
	return &problem{key, item, fmt.Sprintf("must be above 0 and at most %.0f seconds", maxTimeout)}
}

func settleSteps(steps []Step) *problem {
	names := map[string]bool{}
	for i := range steps {
		s := &steps[i]
		s.Timeout = cmp.Or(s.Timeout, DefaultStepTimeout)
		if p := cmp.Or(
			checkProgram("gate.steps", i+1, s.Name, s.Command, names),
			checkTimeout("gate.steps.timeout", i+1, s.Timeout),
		); p != nil {
			return p
		}
		s.Dir = path.Clean(strings.ReplaceAll(s.Dir, `\`, "/"))
		if !filepath.IsLocal(s.Dir) {
			return &problem{"gate.steps.dir", i + 1, "must be a relative path inside the root"}
		}
		if s.Dir == "." {
			s.Dir = ""
		}
	}
	return nil
}

func settleLinters(linters []Linter) *problem {
	names := map[string]bool{}
	for i, l := range linters {
		if p := checkProgram("review.linters", i+1, l.Name, l.Command, names); p != nil {
			return p
		}
		for j, ext := range l.Extensions {
			l.Extensions[j] = "." + strings.TrimLeft(ext, "*.")
		}
	}
	return nil
}

func checkBridges(bridges []Bridge) *problem {
	names := map[string]bool{}
	for i, b := range bridges {
		switch {
		case strings.TrimSpace(b.Name) == "":
			return &problem{"bridge.name", i + 1, "is required"}
		case names[b.Name]:
			return &problem{"bridge.name", i + 1, fmt.Sprintf("%q is used twice", b.Name)}
		}
		names[b.Name] = true
		if p := cmp.Or(checkCallees("bridge.from", i+1, b.From), checkCallees("bridge.to", i+1, b.To)); p != nil {
			return p
		}
		if at := slices.IndexFunc(b.To, func(callee string) bool { return slices.Contains(b.From, callee) }); at >= 0 {
			return &problem{"bridge.to", i + 1, fmt.Sprintf("%q is in from too", b.To[at])}
		}
	}
	return nil
}

func checkCallees(key string, item int, callees []string) *problem {
	if len(callees) == 0 {
		return &problem{key, item, "needs the name of at least one function"}
	}
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$.!?", r)
	}
	for _, callee := range callees {
		if strings.ContainsFunc(callee, isOdd) || slices.Contains(strings.Split(callee, "."), "") {
			return &problem{key, item, fmt.Sprintf("%q is no name, such as enqueue or bus.emit", callee)}
		}
	}
	return nil
}

// checkProgram checks what steps and linters share, and records the name.
func checkProgram(table string, item int, name, command string, names map[string]bool) *problem {
	switch {
	case strings.TrimSpace(name) == "":
		return &problem{table + ".name", item, "is required"}
	case strings.TrimSpace(command) == "":
		return &problem{table + ".command", item, "is required"}
	case names[name]:
		return &problem{table + ".name", item, fmt.Sprintf("%q is used twice", name)}
	}
	names[name] = true
	return nil
}

// lineOf returns the line that sets key, or else that of the nearest table
// around it. The document is known to parse.
func lineOf(document []byte, key string, item int) int {
	var parser unstable.Parser
	parser.Reset(document)
	line, table, tableItem := 1, "", 0
	items := map[string]int{}
	for parser.NextExpression() {
		node := parser.Expression()
		name, at := dottedKey(&parser, node)
		switch node.Kind {
		case unstable.Table:
			table, tableItem = name+".", 0
		case unstable.ArrayTable:
			items[name]++
			table, tableItem = name+".", items[name]
		default:
			name = table + name
		}
		inItem := tableItem == 0 || tableItem == item
		if inItem && strings.HasPrefix(key+".", name+".") {
			line = at
		}
	}
	return line
}

func dottedKey(parser *unstable.Parser, node *unstable.Node) (key string, line int) {
	var parts []string
	for it := node.Key(); it.Next(); {
		parts = append(parts, string(it.Node().Data))
		line = parser.Shape(it.Node().Raw).Start.Line
	}
	return strings.Join(parts, "."), line
}
