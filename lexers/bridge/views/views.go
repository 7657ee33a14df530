// Package views joins a template to the code that names it: by a string with a
// template's ending, by the argument of a call that renders, by what a
// controller returns, or by the names of a controller and its action.
//
// The template answers as a whole file, so its end has no offset.
package views

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/lexers/template"
)

type views struct{ tree bridge.Tree }

// New returns the bridge for one project.
func New(tree bridge.Tree) bridge.ToFiles { return views{tree} }

func (v views) Ends(s bridge.Symbol, role bridge.Role) []bridge.End {
	if role != bridge.Asks {
		return nil
	}
	return v.EndsIn(s.File, s.Facts().Span)
}

func (v views) Partners(e bridge.End) []bridge.End {
	var partners []bridge.End
	files := template.Find(v.tree.Named, e.File.Path, e.Name)
	for _, file := range files {
		// One name is often a page in several formats.
		isRival := path.Dir(file) != path.Dir(files[0]) || path.Dir(file) != path.Dir(files[len(files)-1])
		partners = append(partners, bridge.End{Role: bridge.Answers, Name: e.Name, File: &bridge.File{Path: file}, At: bridge.WholeFile, Guessed: isRival})
	}
	return partners
}

func (v views) Naming(file string) []bridge.End {
	if !template.IsAt(file) {
		return nil
	}
	stem := template.Stem(file)
	candidates := v.tree.Mentioning(stem, nil)
	if strings.HasPrefix(path.Base(file), "_") {
		candidates = append(candidates, v.tree.Mentioning("_"+stem, nil)...)
	}
	var ends []bridge.End
	seen := map[*bridge.File]bool{}
	for _, f := range candidates {
		if seen[f] || !mayName(f, stem) {
			continue
		}
		seen[f] = true
		for _, e := range v.EndsIn(f, facts.Span{End: len(f.Text)}) {
			if !strings.Contains(e.Name, stem) {
				continue
			}
			partners := v.Partners(e)
			if at := slices.IndexFunc(partners, func(p bridge.End) bool { return p.File.Path == file }); at >= 0 {
				e.Guessed = partners[at].Guessed
				ends = append(ends, e)
			}
		}
	}
	return ends
}

// mayName spares the scan of a file that has the word only as a name of its own.
func mayName(f *bridge.File, stem string) bool {
	return isController(f) || f.Has(stem+`"`, stem+"'", stem+"`", stem+".", stem+" ::", ":"+stem)
}

func isController(f *bridge.File) bool {
	return strings.Contains(strings.ToLower(path.Base(f.Path)), "controller") || f.Has("@Controller")
}

func (v views) EndsIn(f *bridge.File, span facts.Span) []bridge.End {
	if f.Values() == nil {
		return nil
	}
	var ends []bridge.End
	add := func(name string, at int) {
		isKnown := slices.ContainsFunc(ends, func(e bridge.End) bool { return e.At == at })
		if name, _, _ = strings.Cut(name, " ::"); name != "" && !isKnown {
			ends = append(ends, bridge.End{Role: bridge.Asks, Name: name, File: f, At: at})
		}
	}
	for _, call := range f.Detail().CallsIn(span) {
		if name := rendered(f, &call); name.Shape == facts.Literal {
			add(besideController(f, name.Text), name.Start)
		}
	}
	returnsViews := f.Has("@Controller")
	for _, literal := range f.Detail().Strings {
		text := f.Text[literal.Start:literal.End]
		if !span.Contains(literal) || len(text) > longestName || len(text) < 2 || text[0] != text[len(text)-1] {
			continue
		}
		before := strings.TrimRight(f.Text[max(0, literal.Start-20):literal.Start], " ")
		isResult := returnsViews && (strings.HasSuffix(before, "return") || strings.HasSuffix(before, " ="))
		if name := text[1 : len(text)-1]; isResult || isFileName(name) {
			add(name, literal.Start)
		}
	}
	for _, s := range f.Deep().Symbols {
		if name := byConvention(f, &s); name != "" && span.Holds(s.NameAt) {
			add(name, s.NameAt)
		}
	}
	return ends
}

const longestName = 200

// isFileName reports whether a string names a file as a template does. A page's
// own address, such as "/index.html", does not.
func isFileName(name string) bool {
	return template.HasEnding(name) && !strings.HasPrefix(name, "/") && !strings.Contains(name, "://")
}

// rendered returns the first string that a call is given, if its name says that it renders.
func rendered(f *bridge.File, call *facts.CallSite) facts.Value {
	callee := strings.ToLower(call.Name())
	renders := slices.ContainsFunc([]string{"render", "template", "partial"}, func(word string) bool { return strings.Contains(callee, word) })
	if !renders && !strings.HasSuffix(callee, "view") && !scan.Among(callee, "html layout setviewname") {
		return facts.Value{}
	}
	for position := range min(len(call.Args), 3) {
		value := f.Argument(call, position)
		isName := value.Key == "" || scan.Among(value.Key, "partial template action layout name view viewName template_name")
		if value.Shape == facts.Literal && isName && !strings.HasPrefix(value.Text, "/") {
			return value
		}
	}
	return facts.Value{}
}

// folderOf returns the folder of a controller's views: "admin/users" for
// controllers/admin/users_controller.rb, and "Home" for HomeController.cs.
func folderOf(f *bridge.File) string {
	name := strings.TrimSuffix(f.Path, path.Ext(f.Path))
	if folder, ok := strings.CutSuffix(name, "_controller"); ok {
		_, folder, _ = strings.Cut("/"+folder, "/controllers/")
		return folder
	}
	if folder, ok := strings.CutSuffix(path.Base(name), "Controller"); ok && f.Has("View(") && !f.Has("@Controller", "<?php") {
		return folder
	}
	return ""
}

// besideController puts a name without a folder into that of its controller.
func besideController(f *bridge.File, name string) string {
	if strings.Contains(name, "/") || strings.HasPrefix(name, "_") {
		return name
	}
	return path.Join(folderOf(f), name)
}

// byConvention returns the view that an action renders if it names none.
func byConvention(f *bridge.File, s *facts.Symbol) string {
	if s.Kind != facts.Method || !s.Has(facts.Exported) {
		return ""
	}
	if folder := folderOf(f); folder != "" {
		return folder + "/" + s.ShortName()
	}
	return ""
}
