package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/graph"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// audit looks for what a rename may have missed, apart from the references that
// the binder gave: a rename is complete only if nothing here finds a doubt.
func (n *renaming) audit(rec *record) error {
	if n.symbol.Has(facts.Implicit) {
		n.doubt("a framework or the runtime may call it by name")
	}
	base, rules := path.Base(rec.Path), rec.original.Language.Binding
	if rules.Shared && rules.ImplicitSelf && n.symbol.Kind.IsType() &&
		n.symbol.Parent < 0 && n.symbol.Has(facts.Exported) && base == n.from+path.Ext(base) {
		n.doubt("its file is still named " + base)
	}
	if n.isMember() {
		if err := n.auditInheritance(); err != nil {
			return err
		}
	}
	if library := n.libraryThatMayCall(rules); library != "" && len(n.doubts)+len(n.left) == 0 {
		n.doubt("nothing but tests calls it, so it may be there for an interface of " + library)
	}
	for _, file := range n.snapshot.Mentioning(n.from) {
		source, err := n.snapshot.Source(file)
		if err != nil {
			return err
		}
		if source.Language != nil && source.Language.Binding.Family == rules.Family {
			n.auditWords(file, newPage(source))
		}
	}
	return nil
}

func (n *renaming) isMember() bool {
	return n.symbol.Kind == facts.Method || n.symbol.Kind == facts.Field || n.symbol.Has(facts.Unscoped)
}

// libraryThatMayCall returns a third-party module whose interface a method may
// satisfy without saying so, or "". The module's source is not at hand; the sign
// is a method that nothing calls, of a type that is used beside the module.
func (n *renaming) libraryThatMayCall(rules *binding.Rules) string {
	isCalled := slices.ContainsFunc(n.refs, func(ref graph.Reference) bool { return ref.Exact && !ref.File.Test })
	if !rules.Structural || n.symbol.Kind != facts.Method || !n.symbol.Has(facts.Exported) || isCalled {
		return ""
	}
	owner := path.Ext("." + strings.TrimSuffix(n.symbol.Name, "."+n.from))[1:]
	for _, file := range n.snapshot.Mentioning(owner) {
		for _, link := range n.graph.Imports(file) {
			// The binder knows the interfaces of a standard library, whose paths name no host.
			if link.External && file.Test == n.decl.File.Test && (!rules.Packages || origin(link.Import) == hosted) {
				return link.Import.Path
			}
		}
	}
	return ""
}

// auditInheritance lists the members that this one overrides or implements.
func (n *renaming) auditInheritance() error {
	usage, err := n.graph.Uses(n.ctx, n.decl)
	if err != nil {
		return err
	}
	for _, ref := range usage.Refs {
		if ref.At != n.symbol.NameAt || ref.Relation != facts.Overrides && ref.Relation != facts.Implements {
			continue
		}
		if ref.To.File == nil {
			n.doubt(fmt.Sprintf("it may override or implement %s, outside the tree", ref.External))
			continue
		}
		n.leaveDeclaration(ref.To)
	}
	return nil
}

func (n *renaming) leaveDeclaration(d index.Decl) {
	n.leave(leftOverrides, graph.Reference{File: d.File, At: d.Symbol().NameAt, Line: d.Symbol().Line, From: d, Exact: true})
}

// auditWords goes through every occurrence of the old name in a file. One that
// the scan took for neither a declaration nor a use was never shown to the
// binder, so nothing has ruled it out.
func (n *renaming) auditWords(file *index.File, p *page) {
	known := knownWords(p, n.from)
	for _, at := range occurrences(p.Text, n.from) {
		if !isWordAt(p.Text, at, n.from) || known[at] || p.inComment(at) || at < p.Deep().Detail.Preamble || n.isPlanned(file, at) {
			continue
		}
		ref := graph.Reference{File: file, At: at, Line: p.lineAt(at)}
		if i := p.Deep().Enclosing(at); i >= 0 {
			ref.From = index.Decl{File: file, Facts: p.Deep(), Index: i}
		}
		switch {
		case p.inString(at):
			if ref.Exact = true; n.isMember() && p.isKeyString(at, n.from) {
				n.leave(leftStrings, ref)
			}
		case n.isMember() || !p.isLabel(at+len(n.from)):
			n.leave(leftPossible, ref)
		}
	}
}

// knownWords returns the offsets at which the scan knows what a name is.
func knownWords(p *page, name string) map[int]bool {
	known, file := map[int]bool{}, p.Deep()
	for _, symbol := range file.Symbols {
		known[symbol.NameAt] = true
	}
	for _, ref := range file.Detail.Refs {
		known[ref.At] = true
	}
	for _, local := range file.Detail.Locals {
		known[local.At] = true
	}
	for _, imp := range file.Imports {
		for _, at := range occurrences(p.bytes(imp.Statement), name) {
			known[imp.Statement.Start+at] = true
		}
	}
	return known
}

// isLabel reports whether the word that ends at an offset is a key, a named
// argument or an attribute, and so no use of anything but a member.
func (p *page) isLabel(end int) bool {
	rest := strings.TrimLeft(p.code()[end:p.lineEnd(end)], spaces+"?")
	return strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
}

// isKeyString reports whether a string is just this name, and stands where it
// may pick a member: in brackets, or as a later argument, as in getattr(a, "b").
func (p *page) isKeyString(at int, name string) bool {
	end := at + len(name)
	if at == 0 || end == len(p.Text) || p.Text[at-1] != p.Text[end] || !strings.ContainsRune("\"'`", rune(p.Text[end])) {
		return false
	}
	before := p.prevCode(at - 1)
	return strings.ContainsRune("[<,|", rune(p.codeAt(before))) || strings.HasPrefix(p.Text[p.nextText(end+1):], "in ")
}

// report adds to out how far the rename went.
func (n *renaming) report(out *Outcome) {
	for _, reason := range []string{leftOverrides, leftStrings, leftPossible} {
		var places []Place
		for _, ref := range n.left[reason] {
			// Another edit of the batch may have seen to it.
			if place, kept := n.placeOf(ref); kept && !n.isPlanned(ref.File, ref.At) {
				place.Possible = false
				places = append(places, place)
			}
		}
		if reason == leftPossible {
			for _, place := range n.freshMentions(n.from) {
				place.Possible = false
				places = append(places, place)
			}
		}
		out.follow("not changed, "+reason, places)
	}
	out.Incomplete = len(out.Followups)+len(n.doubts) > 0
	verdict := "complete"
	if out.Incomplete {
		verdict = "incomplete"
	}
	places := 0
	for _, splices := range n.splices {
		places += len(splices)
	}
	summary := fmt.Sprintf("%s in %s; %s", count(places, "place"), count(len(n.splices), "file"), verdict)
	out.Notes = slices.Concat(out.Notes, []string{summary}, n.doubts)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
