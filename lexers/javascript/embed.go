package javascript

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// Embedded is the grammar as a language that holds JavaScript uses it.
type Embedded interface {
	scan.Grammar
	// Locals declares a list of parameters in the open scope. The first holds value.
	Locals(c scan.Cursor, value *facts.Expr)
}

// Embed returns the grammar for one file.
func Embed(p *scan.Parser) Embedded { return &grammar{Parser: p} }

func (g *grammar) Locals(c scan.Cursor, value *facts.Expr) {
	var expected *facts.Expr
	if value != nil {
		expected = &facts.Expr{Op: facts.Func, Args: []*facts.Expr{value}}
	}
	g.parameters(c, expected, nil)
}

// TagPath returns the path of the import that a tag implies when its component
// is registered for the whole application. It leads to the file of that name.
func TagPath(component string) string { return "<" + component + ">" }

// ComponentName returns the name that a tag or a file such as my-button stands for.
func ComponentName(kebab string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(kebab, func(r rune) bool { return r == '-' || r == '/' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}

// tagNames returns the names that a Vue file may be registered under: its own,
// and Nuxt's, which begins with its folders below components/.
func tagNames(file string) []string {
	stem, isVue := strings.CutSuffix(file, ".vue")
	if stem = strings.TrimSuffix(stem, "/index"); !isVue {
		return nil
	}
	names := []string{ComponentName(path.Base(stem))}
	if _, below, ok := strings.Cut("/"+stem, "/components/"); ok {
		names = append(names, ComponentName(below))
	}
	return names
}

// registered returns the Vue files of from's package that a tag may name.
func (r *resolver) registered(from, component string) []string {
	var files []string
	home := r.packageDir(from)
	bases := []string{"index"}
	for i := range component {
		if scan.IsCapital(component[i]) {
			bases = append(bases, component[i:], kebabCase(component[i:]))
		}
	}
	for _, base := range bases {
		for _, file := range r.tree.Named(base + ".vue") {
			isRoute := strings.Contains("/"+file, "/pages/") && !strings.Contains("/"+file, "/components/")
			if !isRoute && slices.Contains(tagNames(file), component) && r.packageDir(file) == home && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

func kebabCase(name string) string {
	var kebab []byte
	for i, b := range []byte(name) {
		if scan.IsCapital(b) && i > 0 {
			kebab = append(kebab, '-')
		}
		kebab = append(kebab, b)
	}
	return strings.ToLower(string(kebab))
}

func (r *resolver) packageDir(file string) string {
	dir := path.Dir(file)
	for dir != "." && !r.tree.Has(path.Join(dir, "package.json")) {
		dir = path.Dir(dir)
	}
	return dir
}
