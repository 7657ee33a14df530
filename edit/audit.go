package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// audit looks for what a rename may have missed, apart from the references that
// the binder gave: a rename is complete only if nothing here finds a doubt.
func (n *renaming) audit(rec *record) error {
	c := rec.trail[rec.last]
	// A test is found by its prefix or its attribute, whatever the rest of its name.
	if now := c.after.symbol(c.subject); n.symbol.Has(facts.Implicit) && (!now.Has(facts.Implicit) || !now.Has(facts.Test)) {
		n.doubt("a framework or the runtime may call it by name")
	}
	if n.symbol.Has(facts.Parametric) {
		n.doubt("it is also a parameter, whose uses in the constructor and in named arguments were not changed")
	}
	rules := &rec.original.Language.Conventions
	if rules.Files.IsNamedAfter(rec.Path, n.symbol) {
		n.doubt("its file is still named " + path.Base(rec.Path))
	}
	if n.isMember() {
		if err := n.auditInheritance(); err != nil {
			return err
		}
	}
	implements := func(ref graph.Reference) bool { return ref.Relation == facts.Implements && !ref.File.Test }
	if rules.Types.Structural != nil && n.isContract() && n.symbol.Kind == facts.Method && n.symbol.Has(facts.Exported) && !slices.ContainsFunc(n.refs, implements) {
		n.doubt("no source in the tree implements it, so a type from outside may")
	}
	n.auditExamples(rules.Rename)
	if err := n.auditLibraries(rules.Types.Structural); err != nil {
		return err
	}
	if err := n.auditDefinition(); err != nil {
		return err
	}
	return n.auditMentions(rec.original.Language)
}

// auditMentions looks into every file that has the old name.
func (n *renaming) auditMentions(language *lexers.Language) error {
	for _, file := range n.snapshot.Mentioning(n.from) {
		source, err := n.snapshot.Source(file)
		if err != nil {
			return err
		}
		if source.Language.SharesNamesWith(language) {
			p := newPage(source)
			n.auditWords(file, p)
			if structural := language.Conventions.Types.Structural; structural != nil && structural.Literals && n.isContract() {
				n.auditLiterals(file, p)
			}
		}
	}
	return nil
}

func (n *renaming) isMember() bool {
	return n.symbol.Kind == facts.Method || n.symbol.Kind == facts.Field || n.symbol.Has(facts.Unscoped)
}

// owner returns the short name of what the symbol is a member of, or "".
func (n *renaming) owner() string {
	return path.Ext("." + strings.TrimSuffix(strings.TrimSuffix(n.symbol.Name, n.from), "."))[1:]
}

// isContract reports whether the symbol is a member of an interface or a type
// alias, which any object with the right keys satisfies.
func (n *renaming) isContract() bool {
	parent := n.symbol.Parent
	return parent >= 0 && n.decl.Facts.Symbols[parent].Kind.IsType() && n.decl.Facts.Symbols[parent].Kind >= facts.Interface
}

// auditLiterals lists the keys of that name in object literals of unknown type.
func (n *renaming) auditLiterals(file *index.File, p *page) {
	for _, symbol := range p.symbols() {
		if symbol.Has(facts.Unscoped) && symbol.ShortName() == n.from {
			n.leave(leftPossible, p.reference(file, symbol.NameAt))
		}
	}
	for _, ref := range p.Deep().Detail.Refs {
		if ref.Name == n.from && (ref.Flags&facts.Shorthand != 0 || ref.Expr.Op == facts.Member && ref.Expr.Form == facts.AsKey) {
			n.leave(leftPossible, p.reference(file, ref.At))
		}
	}
}

// auditExamples lists the functions that are tied to the symbol by their names.
func (n *renaming) auditExamples(rules convention.Rename) {
	if rules.IsExampleOf == nil {
		return
	}
	for _, file := range n.snapshot.Under(path.Dir(n.decl.File.Path)) {
		if !file.Test || path.Dir(file.Path) != path.Dir(n.decl.File.Path) {
			continue
		}
		stored := n.snapshot.Facts(file)
		for i := range stored.Symbols {
			if rules.IsExampleOf(&stored.Symbols[i], n.symbol) {
				n.leave(leftExamples, referenceAt(index.Decl{File: file, Facts: stored, Index: i}))
			}
		}
	}
	if doubt := rules.Doubt(n.decl.File.Path, n.symbol, n.to); doubt != "" {
		n.doubt(doubt)
	}
}

// auditLibraries doubts a method that may satisfy the interface of a third-party
// module without saying so. That module's source is not at hand; the signs are
// that it is handed a value of the method's type, or that nothing calls a method
// of a type that is used beside it.
func (n *renaming) auditLibraries(structural *convention.Structural) error {
	if structural == nil || n.symbol.Kind != facts.Method || !n.symbol.Has(facts.Exported) || len(n.doubts)+len(n.left) > 0 {
		return nil
	}
	if slices.ContainsFunc(n.refs, func(ref graph.Reference) bool { return ref.Exact && !ref.File.Test }) {
		taker, err := n.graph.HandedTo(n.ctx, n.decl, structural.IsThirdParty)
		if taker != "" {
			n.doubt(fmt.Sprintf("a %s may be handed to %s, whose interfaces cannot be seen", n.owner(), taker))
		}
		return err
	}
	for _, file := range n.snapshot.Mentioning(n.owner()) {
		for _, link := range n.graph.Imports(file) {
			if link.External && file.Test == n.decl.File.Test && structural.IsThirdParty(link.Import.Path) {
				n.doubt("nothing but tests calls it, so it may be there for an interface of " + link.Import.Path)
				return nil
			}
		}
	}
	return nil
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
		n.leave(leftOverrides, referenceAt(ref.To))
	}
	return nil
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
		switch {
		case p.inString(at):
			if n.isDottedPath(p, at) || n.isMember() && p.isKeyString(at, n.from, strings.Contains(p.Text, n.owner())) {
				n.leave(leftStrings, p.reference(file, at))
			}
		case n.isMember() || !p.isLabel(at+len(n.from)):
			n.leave(leftPossible, p.reference(file, at))
		}
	}
}

func (p *page) reference(file *index.File, at int) graph.Reference {
	ref := graph.Reference{File: file, At: at, Line: p.lineAt(at)}
	if i := p.Deep().Enclosing(at); i >= 0 {
		ref.From = index.Decl{File: file, Facts: p.Deep(), Index: i}
	}
	return ref
}

// knownWords returns the offsets at which the scan knows what a name is.
func knownWords(p *page, name string) map[int]bool {
	known, file := map[int]bool{}, p.Deep()
	// A name may start with a mark, as #a and @a do, and is then another name.
	know := func(at int) { known[at], known[at+1] = true, true }
	for _, symbol := range file.Symbols {
		know(symbol.NameAt)
	}
	for _, ref := range file.Detail.Refs {
		know(ref.At)
	}
	for _, local := range file.Detail.Locals {
		know(local.At)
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

// isDottedPath reports whether a string ends in the symbol's name behind that of
// its owner or module, as what is patched or loaded by name does.
func (n *renaming) isDottedPath(p *page, at int) bool {
	base := path.Base(n.decl.File.Path)
	qualifier := cmp.Or(n.owner(), strings.TrimSuffix(base, path.Ext(base))) + "."
	literal := holder(p.Deep().Detail.Strings, at)
	return strings.HasSuffix("."+strings.Trim(p.bytes(literal), `"'`), "."+qualifier+n.from) && !strings.Contains(p.bytes(literal), " ")
}

// isKeyString reports whether a string is just this name, and stands where it
// may pick a member: as the argument after an object, as in getattr(a, "b"). In
// a file that names the member's owner, any list or operator will do.
func (p *page) isKeyString(at int, name string, nearOwner bool) bool {
	end := at + len(name)
	if at == 0 || end == len(p.Text) || p.Text[at-1] != p.Text[end] || !strings.ContainsRune("\"'`", rune(p.Text[end])) {
		return false
	}
	before := p.prevCode(at - 1)
	if p.codeAt(before) == ',' && isWordByte(p.codeAt(p.prevCode(before))) && p.codeAt(p.brackets(span{Start: before, End: before}).Start) == '(' {
		return true
	}
	return nearOwner && (strings.ContainsRune("[<,|", rune(p.codeAt(before))) || strings.HasPrefix(p.Text[p.nextText(end+1):], "in "))
}

// report adds to out how far the rename went.
func (n *renaming) report(out *Outcome) {
	for _, reason := range []string{leftOverrides, leftExamples, leftStrings, leftPossible} {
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
