package rust

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var moving = &convention.Move{
	Separator: separator, Parent: parentModule, Reaches: canName,
	Reexport: func(statement string) string { return "pub " + statement },
	Expose: func(_, f convention.File, s *facts.Symbol) (at int, text string) {
		if s.Has(facts.Reopens) || s.Kind == facts.Macro || strings.HasPrefix(f.Text[s.Head:], "pub") {
			return 0, ""
		}
		return s.Head, "pub(crate) "
	},
	Locators: "include_str include_bytes include", Namers: "module_path macro_rules", Above: "super", Manifests: "Cargo.toml",
}

// parentModule returns the file that declares a module. That is public, since what
// is moved into it keeps its own visibility.
func parentModule(file string, read func(string) (string, bool)) (parent, statement string) {
	source, module, ok := modulePath(file)
	if !ok || len(module) == 0 {
		return "", ""
	}
	above := path.Join(source, path.Join(module[:len(module)-1]...))
	candidates := []string{above + ".rs", above + "/mod.rs"}
	if len(module) == 1 {
		candidates = []string{source + "/lib.rs", source + "/main.rs"}
	}
	if parent = candidates[1]; slices.ContainsFunc(candidates[:1], func(file string) bool { _, exists := read(file); return exists }) {
		parent = candidates[0]
	}
	return parent, "pub mod " + module[len(module)-1] + ";"
}

// canName knows that what is not pub is seen in its module and in those below it.
func canName(s convention.Declaration, home, user convention.Site, _ bool) bool {
	parent := s.Parent()
	decides := parent.Kind == facts.Enum || parent.Kind == facts.Trait || len(parent.Bases) > 0
	inherits := s.Symbol.Parent >= 0 && decides
	_, own, _ := modulePath(home.Path)
	_, other, _ := modulePath(user.Path)
	head := s.Source[s.Head:max(s.Head, s.NameAt)]
	switch {
	case strings.HasPrefix(head, "pub(super)"):
		own = own[:max(0, len(own)-1)]
	case inherits || strings.HasPrefix(head, "pub") || s.Has(facts.Exported):
		return true
	}
	return len(other) >= len(own) && slices.Equal(other[:len(own)], own)
}
