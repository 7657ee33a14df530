package main

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A goChecker type-checks the module at a root from source. Other modules are
// not loaded, so names that depend on them stay unsure.
type goChecker struct {
	root, module string
	files        *token.FileSet
	standard     types.Importer
	byDir        map[string][]*ast.File // the files that this platform builds
	packages     map[string]*types.Package
}

func askGo(root string, paths []string) truth {
	mod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // without one, no import is the tree's own
	c := &goChecker{
		root: root, module: modfile.ModulePath(mod), files: token.NewFileSet(),
		byDir: map[string][]*ast.File{}, packages: map[string]*types.Package{},
	}
	build.Default.CgoEnabled = false
	c.standard = importer.ForCompiler(c.files, "source", nil)

	t := truth{Unsure: map[string][]place{}}
	functions := map[token.Pos]*definition{}
	for _, name := range paths {
		full := filepath.Join(root, name)
		src, _ := os.ReadFile(full) // an unreadable file does not parse
		file, err := parser.ParseFile(c.files, name, src, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		t.Definitions = append(t.Definitions, c.definitions(file, functions)...)
		if builds, _ := build.Default.MatchFile(filepath.Split(full)); builds {
			t.Files, c.byDir[path.Dir(name)] = append(t.Files, name), append(c.byDir[path.Dir(name)], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(c.byDir)) {
		byPackage := map[string][]*ast.File{}
		for _, file := range c.byDir[dir] {
			byPackage[file.Name.Name] = append(byPackage[file.Name.Name], file)
		}
		for _, files := range byPackage {
			c.noteUses(dir, files, functions, t.Unsure)
		}
	}
	return t
}

func (c *goChecker) place(pos token.Pos) place {
	at := c.files.PositionFor(pos, false)
	return place{at.Filename, at.Line}
}

func (c *goChecker) definitions(file *ast.File, functions map[token.Pos]*definition) []*definition {
	var list []*definition
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			d := &definition{place: c.place(node.Name.Pos()), Name: node.Name.Name, EndLine: c.place(node.End()).Line, Group: "functions"}
			if node.Recv != nil {
				d.Group = "methods"
			}
			list, functions[node.Name.Pos()] = append(list, d), d
		case *ast.TypeSpec:
			list = append(list, &definition{place: c.place(node.Name.Pos()), Name: node.Name.Name, EndLine: c.place(node.End()).Line})
		case *ast.File, *ast.GenDecl:
			return true
		}
		return false
	})
	return list
}

func (c *goChecker) check(dir string, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: c, Error: func(error) {}}
	pkg, _ := config.Check(dir, c.files, files, info) // what has errors is left unresolved
	return pkg
}

func (c *goChecker) noteUses(dir string, files []*ast.File, functions map[token.Pos]*definition, unsure map[string][]place) {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	c.check(dir, files, info)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			name, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if info.Uses[name] == nil {
				unsure[name.Name] = append(unsure[name.Name], c.place(name.Pos()))
			} else if d := functions[info.Uses[name].Pos()]; d != nil {
				d.Uses = append(d.Uses, c.place(name.Pos()))
			}
		}
	}
}

// Import implements types.Importer.
func (c *goChecker) Import(importPath string) (*types.Package, error) {
	rest, own := strings.CutPrefix(importPath+"/", c.module+"/")
	dir := path.Clean(rest)
	mayBeHere := own || c.module == "std"
	if mayBeHere && c.byDir[dir] != nil {
		if _, begun := c.packages[dir]; !begun {
			c.packages[dir] = nil
			isTest := func(file *ast.File) bool { return strings.HasSuffix(c.place(file.Pos()).Path, "_test.go") }
			c.packages[dir] = c.check(dir, slices.DeleteFunc(slices.Clone(c.byDir[dir]), isTest), nil)
		}
		return c.packages[dir], nil
	}
	if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") {
		return nil, fs.ErrNotExist
	}
	return c.standard.Import(importPath)
}
