package template

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const (
	// endings are what a template's name may leave out.
	endings = `.html .html.erb .blade.php .cshtml .razor .html.twig .twig .tmpl .gohtml .jinja .j2 .njk .erb .text.erb .js.erb
		.turbo_stream.erb .json.jbuilder .html.haml .html.slim .ejs .hbs .pug .ftl .ftlh .jsp .mustache`
	// roots are the folders that names start from.
	roots = "templates template views view pages shared layouts partials tmpl"
)

// Import returns the import of a template by its name.
func Import(name string, statement facts.Span, line int) facts.Import {
	return facts.Import{Path: name, Flags: facts.Template | facts.Lazy, Line: line, Item: statement, Statement: statement}
}

// HasEnding reports whether a name or a path ends as a template's does.
func HasEnding(name string) bool {
	extension := path.Ext(name)
	isListed := extension != "" && scan.Among(extension, endings)
	return isListed || strings.HasSuffix(name, ".blade.php")
}

// IsAt reports whether the file at a path is a template, by its ending or its folder.
func IsAt(file string) bool {
	return HasEnding(file) || strings.Contains("/"+file, "/templates/")
}

// Stem returns the last part of the name that a template goes by: "row" for shared/_row.html.erb.
func Stem(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return strings.TrimPrefix(stem, "_")
}

// Resolve is [Find] for a language's resolver.
func Resolve(tree binding.Tree, from, name string) binding.Module {
	return binding.Module{Files: Find(tree.Named, from, name)}
}

// Find returns the templates that a name in the file from may mean. Where a
// framework looks for them is set in its configuration, so this goes by custom:
// a folder such as templates/, then the file's own folder, and of several the
// nearest. named gives the files of a base name.
func Find(named func(base string) []string, from, name string) []string {
	isRelative := strings.HasPrefix(name, ".")
	if isRelative {
		name = path.Join(path.Dir(from), name)
	}
	var best []string
	bestScore := 0
	for _, spelling := range spellings(name) {
		isWhole := spelling == strings.TrimLeft(name, "~/")
		for _, file := range named(path.Base(spelling)) {
			root, ends := strings.CutSuffix("/"+file, "/"+spelling)
			isElsewhere := isRelative && root != ""
			if !ends || isElsewhere || file == from {
				continue
			}
			score := fitness(strings.TrimPrefix(root, "/"), from, isWhole)
			if score > bestScore {
				best, bestScore = nil, score
			}
			if score == bestScore && score > 0 && !slices.Contains(best, file) {
				best = append(best, file)
			}
		}
	}
	return best
}

// spellings returns the endings of paths that a name may stand for.
func spellings(name string) []string {
	name, _, _ = strings.Cut(name, "#")
	if _, inPackage, ok := strings.Cut(name, "::"); ok {
		name = inPackage
	}
	if strings.HasPrefix(name, "@") { // Twig's namespace
		_, name, _ = strings.Cut(name, "/")
	}
	if name = strings.TrimLeft(name, "~/"); name == "" || strings.ContainsAny(name, " \t\n*") {
		return nil
	}
	all := []string{name}
	if HasEnding(name) {
		return all
	}
	if path.Ext(name) == "" {
		all = nil // a file without an ending is no template
	}
	folder, base := path.Split(name)
	for ending := range strings.FieldsSeq(endings) {
		all = append(all, name+ending, folder+"_"+base+ending)
	}
	nested := strings.ReplaceAll(name, ".", "/")
	return append(all, nested+".blade.php", nested+"/index.blade.php")
}

// fitness says how likely a name is to start from a folder; 0 for not at all.
// isWhole is set if the name has its ending, and so is no accident.
func fitness(root, from string, isWhole bool) int {
	const tier = 1000
	near := 0
	for dir := range binding.Above(from) {
		isBelow := dir != "." && binding.Within(root, dir)
		if root == dir || isBelow {
			near = 1 + strings.Count(dir, "/")
			break
		}
	}
	switch isBeside := root == path.Dir(from); {
	case isBeside && !isWhole:
		return 4 * tier
	case scan.Among(strings.ToLower(path.Base(root)), roots):
		return 3*tier + near
	case isBeside, root == "":
		return 2 * tier
	case isWhole:
		return tier + near
	}
	return 0
}

type resolver struct {
	binding.ByName
	tree binding.Tree
}

// Resolve also finds the file that defines a name, in the folders around from.
func (r resolver) Resolve(from string, imp facts.Import) binding.Module {
	if found := Resolve(r.tree, from, imp.Path); found.Files != nil || slices.Contains(r.Words(from), imp.Path) {
		return found
	}
	for _, dir := range []string{path.Dir(from), path.Dir(path.Dir(from))} {
		for _, folder := range append([]string{""}, strings.Fields(roots+" common components includes")...) {
			files := slices.DeleteFunc(slices.Clone(r.tree.Files(path.Join(dir, folder))), func(file string) bool {
				isOfItsKind := path.Ext(file) == path.Ext(from) || path.Ext(file) == ".tpl"
				return !isOfItsKind || !slices.Contains(r.Words(file), imp.Path)
			})
			if len(files) > 0 {
				return binding.Module{Files: files}
			}
		}
	}
	return binding.Module{}
}

// Words returns the names that a file defines for others.
func (r resolver) Words(file string) []string {
	names := []string{Stem(file)}
	if stored := r.tree.Facts(file); stored != nil {
		for i := range stored.Symbols {
			names = append(names, stored.Symbols[i].ShortName())
		}
	}
	return names
}
