package refactor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// audit looks for what a rename may have missed, apart from the references that
// the binder gave: a rename is complete only if nothing here finds a doubt.
func (n *renaming) audit() error {
	rules, now := n.doc.Conventions(), n.Change.After.Symbol(n.Change.Subject)
	// A test is found by its prefix or its attribute, whatever the rest of its name.
	isStillFound := now.Has(facts.Implicit) && now.Has(facts.Test)
	if n.symbol.Has(facts.Implicit) && !isStillFound {
		n.doubt("a framework or the runtime may call it by name")
	}
	if n.symbol.Has(facts.Parametric) {
		n.doubt("it is also a parameter, whose uses in the constructor and in named arguments were not changed")
	}
	if rules.Files.IsNamedAfter(n.Target.Path, n.symbol) {
		n.doubt("its file is still named " + path.Base(n.Target.Path))
	}
	if n.isMember() {
		if err := n.auditInheritance(); err != nil {
			return err
		}
	}
	implements := func(ref graph.Reference) bool { return ref.Relation == facts.Implements && !ref.File.Test }
	if rules.Types.Structural != nil && n.isContract() && n.isPublicMethod() && !slices.ContainsFunc(n.refs, implements) {
		n.doubt("no source in the tree implements it, so a type from outside may")
	}
	n.auditExamples(rules.Rename)
	if err := n.auditLibraries(rules.Types.Structural); err != nil {
		return err
	}
	if err := n.auditDefinition(); err != nil {
		return err
	}
	return n.auditMentions()
}

// auditMentions looks into every file that has the old name.
func (n *renaming) auditMentions() error {
	structural := n.doc.Conventions().Types.Structural
	literalsMayImplement := structural != nil && structural.Literals && n.isContract()
	for _, file := range n.snapshot.Mentioning(n.from) {
		source, err := n.snapshot.Source(file)
		if err != nil {
			return err
		}
		if !source.Language.SharesNamesWith(n.doc.Language) {
			continue
		}
		doc := rewrite.NewDocument(source)
		n.auditWords(file, doc)
		if literalsMayImplement {
			n.auditLiterals(file, doc)
		}
	}
	return nil
}

func (n *renaming) isMember() bool { return n.isFieldOrMethod() || n.symbol.Has(facts.Unscoped) }

func (n *renaming) isPublicMethod() bool {
	return n.symbol.Kind == facts.Method && n.symbol.Has(facts.Exported)
}

// isContract reports whether the symbol is a member of an interface or a type
// alias, which any object with the right keys satisfies.
func (n *renaming) isContract() bool {
	if n.symbol.Parent < 0 {
		return false
	}
	kind := n.decl.Facts.Symbols[n.symbol.Parent].Kind
	return kind == facts.Interface || kind == facts.Trait || kind == facts.Enum || kind == facts.Type
}

// auditLiterals lists the keys of that name in object literals of unknown type.
func (n *renaming) auditLiterals(file *index.File, doc *rewrite.Document) {
	for _, symbol := range doc.Symbols() {
		if symbol.Has(facts.Unscoped) && symbol.ShortName() == n.from {
			n.leave(leftPossible, referenceIn(file, doc, symbol.NameAt))
		}
	}
	for _, ref := range doc.Deep().Detail.Refs {
		if ref.Name == n.from && isKey(ref) {
			n.leave(leftPossible, referenceIn(file, doc, ref.At))
		}
	}
}

func isKey(ref facts.Ref) bool {
	if ref.Flags&facts.Shorthand != 0 {
		return true
	}
	return ref.Expr.Op == facts.Member && ref.Expr.Form == facts.AsKey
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
				n.leave(leftExamples, workspace.ReferenceAt(index.Decl{File: file, Facts: stored, Index: i}))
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
	if structural == nil || !n.isPublicMethod() || len(n.Doubts)+len(n.left) > 0 {
		return nil
	}
	if slices.ContainsFunc(n.refs, func(ref graph.Reference) bool { return ref.Exact && !ref.File.Test }) {
		taker, err := n.graph.HandedTo(n.ctx, n.decl, structural.IsThirdParty)
		if taker != "" {
			n.doubt(fmt.Sprintf("a %s may be handed to %s, whose interfaces cannot be seen", n.symbol.OwnerName(), taker))
		}
		return err
	}
	for _, file := range n.snapshot.Mentioning(n.symbol.OwnerName()) {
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
		inherits := ref.Relation == facts.Overrides || ref.Relation == facts.Implements
		if ref.At != n.symbol.NameAt || !inherits {
			continue
		}
		if ref.To.File == nil {
			n.doubt(fmt.Sprintf("it may override or implement %s, outside the tree", ref.External))
			continue
		}
		n.leave(leftOverrides, workspace.ReferenceAt(ref.To))
	}
	return nil
}

// auditWords goes through every occurrence of the old name in a file. One that
// the scan took for neither a declaration nor a use was never shown to the
// binder, so nothing has ruled it out.
func (n *renaming) auditWords(file *index.File, doc *rewrite.Document) {
	known := knownWords(doc, n.from)
	for _, at := range rewrite.Occurrences(doc.Text, n.from) {
		isAccountedFor := known[at] || doc.InComment(at) || at < doc.Deep().Detail.Preamble || n.isPlanned(file, at)
		switch {
		case isAccountedFor || !rewrite.IsWordAt(doc.Text, at, n.from):
		case doc.InString(at):
			if n.isDottedPath(doc, at) || n.isKeyString(doc, at) {
				n.leave(leftStrings, referenceIn(file, doc, at))
			}
		case n.isMember() || !isLabel(doc, at+len(n.from)):
			n.leave(leftPossible, referenceIn(file, doc, at))
		}
	}
}

func referenceIn(file *index.File, doc *rewrite.Document, at int) graph.Reference {
	ref := graph.Reference{File: file, At: at, Line: doc.LineAt(at)}
	if i := doc.Deep().Enclosing(at); i >= 0 {
		ref.From = index.Decl{File: file, Facts: doc.Deep(), Index: i}
	}
	return ref
}

// knownWords returns the offsets at which the scan knows what a name is.
func knownWords(doc *rewrite.Document, name string) map[int]bool {
	known, file := map[int]bool{}, doc.Deep()
	// A name may start with a sigil, as #a and @a do, and is then another name.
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
		for _, at := range rewrite.Occurrences(doc.Bytes(imp.Statement), name) {
			known[imp.Statement.Start+at] = true
		}
	}
	return known
}

// isLabel reports whether the word that ends at an offset is a key, a named
// argument or an attribute, and so no use of anything but a member.
func isLabel(doc *rewrite.Document, end int) bool {
	rest := strings.TrimLeft(doc.Code()[end:doc.LineEnd(end)], " \t?")
	startsWithOne := func(sign string) bool { return strings.HasPrefix(rest, sign) && !strings.HasPrefix(rest, sign+sign) }
	return startsWithOne(":") || startsWithOne("=")
}

// isDottedPath reports whether a string ends in the symbol's name behind that of
// its owner or module, as what is patched or loaded by name does.
func (n *renaming) isDottedPath(doc *rewrite.Document, at int) bool {
	base := path.Base(n.decl.File.Path)
	qualifier := cmp.Or(n.symbol.OwnerName(), strings.TrimSuffix(base, path.Ext(base))) + "."
	literal := doc.Bytes(doc.StringAt(at))
	return strings.HasSuffix("."+strings.Trim(literal, `"'`), "."+qualifier+n.from) && !strings.Contains(literal, " ")
}

// isKeyString reports whether a string is just a member's name, and stands where
// it may pick one: as the argument after an object, as in getattr(a, "b"). In a
// file that names the member's owner, any list or operator will do.
func (n *renaming) isKeyString(doc *rewrite.Document, at int) bool {
	text, end := doc.Text, at+len(n.from)
	isQuoted := at > 0 && end < len(text) && text[at-1] == text[end] && strings.ContainsRune("\"'`", rune(text[end]))
	if !isQuoted || !n.isMember() {
		return false
	}
	before := doc.PrevCode(at - 1)
	followsName := doc.CodeAt(before) == ',' && rewrite.IsWordByte(doc.CodeAt(doc.PrevCode(before)))
	if followsName && doc.CodeAt(doc.Brackets(facts.Span{Start: before, End: before}).Start) == '(' {
		return true
	}
	isOperand := strings.ContainsRune("[<,|", rune(doc.CodeAt(before))) || strings.HasPrefix(text[doc.NextText(end+1):], "in ")
	return isOperand && strings.Contains(text, n.symbol.OwnerName())
}

// auditDefinition doubts a function whose body is elsewhere, in assembly or a
// native library, where it keeps the old name.
func (n *renaming) auditDefinition() error {
	isOnlyDeclared := true
	for _, d := range n.decls {
		source, err := n.snapshot.Source(d.File)
		if err != nil {
			return err
		}
		if d.Symbol().Has(facts.Prototype) {
			continue
		}
		if isOnlyDeclared = lacksBody(d.Symbol(), source.Text); isOnlyDeclared {
			break // one variant is enough: the others are for other platforms
		}
	}
	if isOnlyDeclared && !n.symbol.Kind.IsType() {
		n.doubt("it is only declared here, and what defines it keeps the old name")
	}
	return nil
}

// lacksBody reports whether a function ends with its signature, and no subtype
// is meant to supply the rest.
func lacksBody(s *facts.Symbol, text string) bool {
	isFunction := s.Kind == facts.Function || s.Kind == facts.Method
	if !isFunction || s.Body.Start > 0 || s.Has(facts.Abstract|facts.Accessor) {
		return false
	}
	return strings.Trim(text[min(s.HeadEnd, s.End):s.End], " \t;") == "" && strings.Contains(text[s.NameAt:s.End], "(")
}
