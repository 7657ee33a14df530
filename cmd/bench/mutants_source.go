package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A condition is one test in the source that can be switched off.
type condition struct {
	id         int
	path       string
	line       int
	start, end int
	text       string
	off        bool // its value when it is switched off
}

// switchSource joins each instrumented package. MUTANT is the id of the
// condition that is off. MUTANT_LOG is a file that gets the id of each condition
// that has the other value at least once.
const switchSource = `package %s

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"
)

var (
	mutantID, _ = strconv.Atoi(os.Getenv("MUTANT"))
	mutantLog   = os.Getenv("MUTANT_LOG")
	mutantSeen  [%d]atomic.Bool
)

func mutantSwitch(id int, off, value bool) bool {
	if id == mutantID {
		return off
	}
	if value != off && mutantLog != "" && !mutantSeen[id].Swap(true) {
		log, err := os.OpenFile(mutantLog, os.O_APPEND|os.O_WRONLY, 0)
		if err != nil {
			panic(err)
		}
		fmt.Fprintln(log, id)
		log.Close()
	}
	return value
}

// A mutant that recurs or allocates without end must not take the machine with it.
func init() {
	debug.SetMaxStack(64 << 20)
	go func() {
		var memory runtime.MemStats
		for range time.Tick(200 * time.Millisecond) {
			if runtime.ReadMemStats(&memory); memory.HeapAlloc > 1<<30 {
				panic("out of memory")
			}
		}
	}()
}
`

// instrument writes copies of the code under work with a switch around every
// condition, so that one build serves all mutants. It returns the conditions
// that paths name, and the file for go's -overlay.
func instrument(paths []string, work string) (conditions []condition, overlay string, err error) {
	files, err := sourceFiles(paths)
	if err != nil {
		return nil, "", err
	}
	texts, packages := map[string]string{}, map[string]string{}
	next := 1
	for _, path := range slices.Sorted(maps.Keys(files)) {
		src, err := os.ReadFile(path)
		if err != nil {
			return nil, "", err
		}
		name, found, err := conditionsOf(path, string(src), next)
		if err != nil {
			return nil, "", err
		}
		next += len(found)
		texts[path], packages[filepath.Dir(path)] = withSwitches(string(src), found), name
		for _, c := range found {
			if slices.Contains(files[path], everyLine) || slices.Contains(files[path], c.line) {
				conditions = append(conditions, c)
			}
		}
	}
	if len(conditions) == 0 {
		return nil, "", fmt.Errorf("no conditions in %s", strings.Join(paths, ", "))
	}
	for dir, name := range packages {
		texts[filepath.Join(dir, "mutant_switch.go")] = fmt.Sprintf(switchSource, name, next)
	}
	overlay, err = writeOverlay(texts, work)
	return conditions, overlay, err
}

const everyLine = 0

// sourceFiles returns the Go files that paths name, each with the lines asked for.
func sourceFiles(paths []string) (map[string][]int, error) {
	files := map[string][]int{}
	for _, root := range paths {
		line := everyLine
		if file, number, ok := strings.Cut(root, ".go:"); ok {
			var err error
			if line, err = strconv.Atoi(number); err != nil {
				return nil, fmt.Errorf("%s: want FILE:LINE", root)
			}
			root = file + ".go"
		}
		err := filepath.WalkDir(filepath.Clean(root), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			built, err := build.Default.MatchFile(filepath.Split(path))
			if built {
				files[path] = append(files[path], line)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// conditionsOf returns a file's package and its conditions, numbered from first.
// One that holds another comes before it.
func conditionsOf(path, src string, first int) (pkg string, found []condition, err error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, src, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	add := func(x ast.Expr, off bool) {
		start, end := positions.Position(x.Pos()), positions.Position(x.End())
		text := strings.Join(strings.Fields(src[start.Offset:end.Offset]), " ")
		found = append(found, condition{first + len(found), path, start.Line, start.Offset, end.Offset, text, off})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl:
			return node.Tok != token.CONST
		case *ast.IfStmt:
			add(node.Cond, false)
		case *ast.SwitchStmt:
			for _, x := range caseConditions(node) {
				add(x, false)
			}
		case *ast.BinaryExpr:
			for _, x := range operands(node) {
				add(x, node.Op == token.LAND)
			}
		}
		return true
	})
	slices.SortStableFunc(found, func(a, b condition) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return file.Name.Name, found, nil
}

func caseConditions(s *ast.SwitchStmt) (list []ast.Expr) {
	if s.Tag != nil {
		return nil
	}
	for _, clause := range s.Body.List {
		list = append(list, clause.(*ast.CaseClause).List...)
	}
	return list
}

// operands returns those of && or ||. In a && b && c, a && b is not one.
func operands(x *ast.BinaryExpr) []ast.Expr {
	if x.Op != token.LAND && x.Op != token.LOR {
		return nil
	}
	if left, ok := x.X.(*ast.BinaryExpr); ok && left.Op == x.Op {
		return []ast.Expr{x.Y}
	}
	return []ast.Expr{x.X, x.Y}
}

// withSwitches returns src with a call around each condition, on the same lines.
func withSwitches(src string, conditions []condition) string {
	before := map[int]string{}
	for _, c := range conditions {
		before[c.start] += fmt.Sprintf("mutantSwitch(%d, %t, ", c.id, c.off)
		before[c.end] += ")"
	}
	var out strings.Builder
	for i := range len(src) {
		out.WriteString(before[i])
		out.WriteByte(src[i])
	}
	return out.String() + before[len(src)]
}

func writeOverlay(texts map[string]string, work string) (string, error) {
	replace := map[string]string{}
	for path, text := range texts {
		copied := filepath.Join(work, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(copied, []byte(text), 0o600); err != nil {
			return "", err
		}
		replace[path] = copied
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(work, "overlay.json")
	return overlay, os.WriteFile(overlay, data, 0o600)
}
