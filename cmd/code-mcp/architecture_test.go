package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// table returns, for each row under a heading of the architecture page, the
// names in backquotes of each of its cells.
func table(t *testing.T, heading string) [][][]string {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	quoted := regexp.MustCompile("`([^`]+)`")
	var rows [][][]string
	for line := range strings.Lines(section) {
		if !strings.HasPrefix(line, "| `") {
			continue
		}
		var row [][]string
		for _, cell := range strings.Split(line, "|")[1:] {
			var names []string
			for _, match := range quoted.FindAllStringSubmatch(cell, -1) {
				names = append(names, match[1])
			}
			row = append(row, names)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("no table under %q", heading)
	}
	return rows
}

// eachImport calls f with the package and path of every import outside of tests.
func eachImport(t *testing.T, f func(from, imported string)) {
	err := fs.WalkDir(os.DirFS("../.."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".git" && entry.IsDir(), name == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // it has parsed
			f(path.Dir(name), imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestPackagesImportOnlyFromBelow(t *testing.T) {
	rows := map[string]int{}
	for i, row := range table(t, "Packages") {
		for _, name := range row[0] {
			rows[name] = i
		}
	}
	listed := func(pkg string) string {
		for name := pkg; name != "."; name = path.Dir(name) {
			if _, ok := rows[name]; ok {
				return name
			}
		}
		t.Fatalf("%s is not in the table", pkg)
		return ""
	}
	eachImport(t, func(from, imported string) {
		user := listed(from)
		if own, ok := strings.CutPrefix(imported, "code-mcp/"); ok && listed(own) != user && rows[listed(own)] <= rows[user] {
			t.Errorf("%s imports %s, which is not below it", from, own)
		}
	})
}

// The table orders packages, and would let a folder have some on two floors.
func TestTopLevelFoldersImportOnlyFromBelow(t *testing.T) {
	floors := [][]string{{"internal"}, {"lexers"}, {"index"}, {"search"}, {"pack", "edit", "gate"}, {"cmd"}}
	floorOf := func(pkg string) (folder string, floor int) {
		folder, _, _ = strings.Cut(pkg, "/")
		floor = slices.IndexFunc(floors, func(folders []string) bool { return slices.Contains(folders, folder) })
		if floor < 0 {
			t.Fatalf("%s is on no floor", pkg)
		}
		return folder, floor
	}
	eachImport(t, func(from, imported string) {
		user, userFloor := floorOf(from)
		own, isOwn := strings.CutPrefix(imported, "code-mcp/")
		if !isOwn {
			return
		}
		if used, usedFloor := floorOf(own); used != user && usedFloor >= userFloor {
			t.Errorf("%s imports %s, but %s is not below %s", from, own, used, user)
		}
	})
}

func TestEachLibraryHasOneUser(t *testing.T) {
	libraries := table(t, "Dependencies")
	eachImport(t, func(from, imported string) {
		for _, row := range libraries {
			// The benchmark is an MCP client.
			if library, user := row[0][0], row[2][0]; strings.HasPrefix(imported, library) && from != user && from != "cmd/bench" {
				t.Errorf("%s imports %s, which is for %s alone", from, imported, user)
			}
		}
	})
}
