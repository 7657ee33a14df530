package refactor

// A program may ask an object for a member by a name that it holds: getattr(self, kind).
// Whose member it asks for says which strings can be that name.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
)

// lookUp is what follows a getter: the object, if one is given, and how the name starts.
var lookUp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(\s*(?:([\w.]+),\s*)?(f?["']|\w)`) })

// hasFixedPart is the rest of a name that has a string in it, and is so a built one.
var hasFixedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.]* *\+ *["']`) })

// isPickedByName reports whether code may look the member up by a name that is not
// written in the call. Then any string of just that name can reach it.
func (n *renaming) isPickedByName() (bool, error) {
	if !n.isMember() {
		return false, nil
	}
	for getter := range strings.FieldsSeq(n.rules.Getters) {
		occurrences, err := n.graph.Occurrences(n.ctx, getter, n.doc.Language)
		if err != nil || slices.ContainsFunc(occurrences, n.mayPick) {
			return true, err
		}
	}
	return false, nil
}

// accountForComputed leaves open the look-ups by which a class may reach a member of its
// own under a name that stands nowhere: getattr(self, type(node).__name__.upper()). The
// signs are that no function uses the member, or that it is named like a type.
func (n *renaming) accountForComputed() error {
	isUsed := slices.ContainsFunc(sortedRefs(n.refs), func(ref graph.Reference) bool {
		return ref.From.File != nil && ref.From.Symbol().Kind.IsCallable() && !slices.Contains(n.decls, ref.From)
	})
	if first, _ := utf8.DecodeRuneInString(n.from); !n.isMember() || isUsed && !unicode.IsUpper(first) {
		return nil
	}
	for getter := range strings.FieldsSeq(n.rules.Getters) {
		occurrences, err := n.graph.Occurrences(n.ctx, getter, n.doc.Language)
		if err != nil {
			return err
		}
		for _, o := range occurrences {
			call := lookUp().FindStringSubmatch(o.Source.Text[o.End():])
			if n.mayPick(o) && scan.Among(call[1], n.rules.Selves) && !hasFixedPart().MatchString(o.Source.Text[o.End()+len(call[0]):]) {
				n.ledger = append(n.ledger, entry{o, mentioned})
			}
		}
	}
	return n.accountForListed()
}

// accountForListed leaves open the places where a class lists its own methods.
func (n *renaming) accountForListed() error {
	if n.rules.Reflection == nil || n.symbol.Kind != facts.Method {
		return nil
	}
	for lister := range strings.FieldsSeq(n.rules.Reflection.Listers) {
		occurrences, err := n.graph.Occurrences(n.ctx, lister, n.doc.Language)
		if err != nil {
			return err
		}
		for _, o := range occurrences {
			listed, _, _ := strings.Cut(strings.Replace(o.Source.Text[o.End():textfile.LineEnd(o.Source.Text, o.At)], ")", ",", 1), ",")
			if o.Role == graph.Refers && scan.Among(strings.TrimPrefix(listed, "("), n.rules.Selves) && n.mayBeOwnMember(o) {
				n.ledger = append(n.ledger, entry{o, mentioned})
			}
		}
	}
	return nil
}

func (n *renaming) mayPick(getter graph.Occurrence) bool {
	call := lookUp().FindStringSubmatch(getter.Source.Text[getter.End():])
	if getter.Role != graph.Refers || call == nil || strings.ContainsAny(call[2], `"'`) {
		return false
	}
	if call[1] == "" || scan.Among(call[1], n.rules.Selves) {
		return n.mayBeOwnMember(getter)
	}
	return slices.ContainsFunc(n.decls, func(d index.Decl) bool {
		return d.Symbol().OwnerName() != "" && len(words.Offsets(getter.Source.Text, d.Symbol().OwnerName())) > 0
	})
}

// isAskedOfOtherType reports whether a built name is looked up on self, in a class
// that has none of the declarations.
func (n *renaming) isAskedOfOtherType(part graph.Occurrence) bool {
	text := part.Source.Text
	line := text[textfile.LineStart(text, part.At):part.At]
	open := strings.LastIndexByte(line, '(')
	isGetter := open >= 0 && slices.ContainsFunc(strings.Fields(n.rules.Getters), func(getter string) bool { return strings.HasSuffix(line[:open], getter) })
	if !isGetter {
		return false
	}
	call := lookUp().FindStringSubmatch(text[part.At-len(line)+open:])
	return call != nil && call[1] != "" && scan.Among(call[1], n.rules.Selves) && !n.mayBeOwnMember(part)
}

// mayBeOwnMember reports whether self, at an occurrence, may have one of the declarations.
func (n *renaming) mayBeOwnMember(o graph.Occurrence) bool {
	from := n.graph.Reference(o).From
	if from.File == nil || n.ownerOf(from).File == nil {
		return true
	}
	return slices.ContainsFunc(n.decls, func(d index.Decl) bool {
		owner := n.ownerOf(d)
		return owner.File != nil && n.graph.HaveCommonSubtype(n.ownerOf(from), owner)
	})
}

// isWholeString reports whether an occurrence is all that a string holds.
func isWholeString(o graph.Occurrence) bool {
	isQuote := func(at int) bool {
		return at >= 0 && at < len(o.Source.Text) && strings.IndexByte(`"'`, o.Source.Text[at]) >= 0
	}
	return o.Role == graph.InString && isQuote(o.At-1) && isQuote(o.End())
}

// followsOwnModule reports whether a name that the binder has lost may follow the symbol's
// module: one that is handed around or loaded by name, or a word by which some file holds it.
func (n *renaming) followsOwnModule(o graph.Occurrence) bool {
	refs := o.Refs()
	if n.symbol.IsQualified() || !n.doc.Conventions().Types.Unenforced || len(refs) != 1 || refs[0].Expr.X == nil {
		return false
	}
	isLost := slices.ContainsFunc(n.graph.Meanings(o), func(m graph.Meaning) bool { return m.IsUnknown() && len(m.Targets()) == 0 })
	if !isLost {
		return false
	}
	if n.rules.Reflection != nil && !n.symbol.Has(facts.Nested) {
		if n.hasCodeIn(o.File, n.rules.Reflection.Globals) || len(n.graph.ModuleHolders(n.decl)) > 0 {
			return true
		}
	}
	return refs[0].Expr.X.Op == facts.Member && slices.ContainsFunc(n.graph.Importers(n.decl.File), func(link graph.Link) bool { return link.Import.Alias == refs[0].Expr.X.Name })
}

// accountForReadLists leaves open the code that reads a class's list of its fields' names,
// such as __slots__, since it may make other names of them.
func (n *renaming) accountForReadLists() error {
	for _, e := range slices.Clone(n.ledger) {
		if e.verdict != changed || !n.isMember() || !n.doc.Conventions().Types.Unenforced || !e.IsInString() {
			continue
		}
		list := n.graph.Reference(e.Occurrence).From
		if list.File == nil || list.Symbol().Kind != facts.Field || slices.Contains(n.decls, list) {
			continue
		}
		usage, err := n.graph.Users(n.ctx, list)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(usage.Refs, func(ref graph.Reference) bool { return ref.Exact && ref.Relation != facts.Overrides }); i >= 0 {
			n.doubt(fmt.Sprintf("%s is read at %s:%d", list.Symbol().Name, usage.Refs[i].File.Path, usage.Refs[i].Line))
		}
	}
	return nil
}
