package hook

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// maxCommand bounds the parser's depth. A longer command writes a file.
const maxCommand = 4 << 10

// A script collects the intents of a shell line. Nothing in it is run.
type script struct {
	dir      string
	readings []reading
	searches []search
}

func shellIntents(command, dir string) ([]reading, []search) {
	if len(command) > maxCommand {
		return nil, nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil, nil
	}
	s := script{dir: dir}
	for _, statement := range file.Stmts {
		s.statement(statement, false)
	}
	return s.readings, s.searches
}

// statement notes what a command shows the agent. One that is piped may show only part.
func (s *script) statement(statement *syntax.Stmt, piped bool) {
	if slices.ContainsFunc(statement.Redirs, func(r *syntax.Redirect) bool { return r.N == nil }) {
		return // its input or its output is not the agent's
	}
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		isPipe := command.Op == syntax.Pipe || command.Op == syntax.PipeAll
		s.statement(command.X, piped || isPipe)
		if !isPipe {
			s.statement(command.Y, piped)
		}
	case *syntax.CallExpr:
		if words := literals(command.Args); len(words) > 1 {
			s.call(path.Base(words[0]), words[1:], piped)
		}
	}
}

// literals unquotes the words; none if any depends on the shell's state.
func literals(words []*syntax.Word) []string {
	isPlain := true
	for _, word := range words {
		syntax.Walk(word, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Lit:
				isPlain = isPlain && !strings.HasPrefix(node.Value, "~")
			case nil, *syntax.Word, *syntax.SglQuoted, *syntax.DblQuoted:
			default:
				isPlain = false
			}
			return isPlain
		})
		isPlain = isPlain && !hasBraces(word)
	}
	if !isPlain {
		return nil
	}
	fields, _ := expand.Fields(&expand.Config{}, words...) // none after an error
	return fields
}

// hasBraces reports whether a word is a list to expand, which has no bound.
func hasBraces(word *syntax.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && strings.Contains(literal.Value, "{")
	})
}

func (s *script) call(program string, args []string, piped bool) {
	read := func(lastLine int, files ...string) {
		for _, file := range files {
			if !piped && !strings.HasPrefix(file, "-") {
				s.readings = append(s.readings, reading{from(s.dir, file), lastLine})
			}
		}
	}
	switch program {
	case "cd":
		s.dir = from(s.dir, args[0])
	case "cat", "nl":
		read(0, args...)
	case "sed":
		if len(args) > 2 && args[0] == "-n" {
			last, fromTop := strings.CutPrefix(strings.TrimSuffix(args[1], "p"), "1,")
			if line, err := strconv.Atoi(strings.Replace(last, "$", "0", 1)); fromTop && err == nil {
				read(line, args[2:]...)
			}
		}
	case "rg", "egrep":
		s.grep(args, extended)
	case "grep":
		s.grep(args, basic)
	case "git":
		if args[0] == "grep" {
			s.grep(args[1:], basic)
		}
	}
}

// grep reads the options that grep, git grep and rg share.
func (s *script) grep(args []string, d dialect) {
	valued := strings.Fields("-A -B -C -m -g -t -T -M --glob --type --include --exclude --exclude-dir --context --max-count")
	found := search{dialect: d}
	var operands []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		has := func(letter, long string) bool {
			if strings.HasPrefix(arg, "--") {
				return arg == long
			}
			return strings.Contains(arg, letter)
		}
		switch {
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case arg == "-e" && i+1 < len(args):
			i++
			found.patterns = append(found.patterns, args[i])
		case slices.Contains(valued, arg):
			i++
		case slices.Contains(valued, arg[:2]): // with its value joined
		case has("v", "--invert-match"), has("f", "--files"), has("L", "--files-without-match"), has("q", "--quiet"):
			return // find does none of these
		default:
			found.ignoreCase = found.ignoreCase || has("i", "--ignore-case")
			if has("F", "--fixed-strings") {
				found.dialect = fixed
			} else if has("E", "--extended-regexp") || has("P", "--perl-regexp") {
				found.dialect = extended
			}
		}
	}
	if found.patterns == nil && len(operands) > 0 {
		found.patterns, operands = operands[:1], operands[1:]
	}
	if len(operands) == 0 {
		operands = []string{"."}
	}
	for _, operand := range operands {
		found.paths = append(found.paths, from(s.dir, operand))
	}
	s.searches = append(s.searches, found)
}
