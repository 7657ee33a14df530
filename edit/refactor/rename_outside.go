package refactor

// No occurrence shows that code outside the tree knows a name. The graph has
// already said which files it could not read and which outside bases a method may
// override; here are the other ways in which a name gets out.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/graph/bind"
)

// lookOutside doubts the rename for each party outside the tree that may know the name.
func (n *renaming) lookOutside() error {
	if n.isCalledByName() {
		n.doubt("a framework or the runtime may call it by name")
	}
	if n.isOnlyDeclared() {
		n.doubt("it is only declared here, and what defines it keeps the old name")
	}
	for _, d := range n.decls {
		if n.rules.Doubt != nil {
			if doubt := n.rules.Doubt(n.graph.Declaration(d), n.to); doubt != "" {
				n.doubt(doubt)
			}
		}
		if err := n.lookForWire(d); err != nil {
			return err
		}
		n.lookForOverridden(d)
		n.lookForOriginal(d)
		if err := n.lookForNameAsValue(d); err != nil {
			return err
		}
	}
	if n.decl.Symbol().Kind == facts.Method && n.doc.Language.Binding().Library.InProtocol(n.to) {
		n.doubt("library code may call any method named " + n.to)
	}
	return n.lookForInterfaces()
}

// lookForOverridden doubts a field or a static method, where those override too.
func (n *renaming) lookForOverridden(d index.Decl) {
	s := n.graph.Declaration(d)
	if n.rules.Reflection == nil || len(n.Doubts) > 0 || s.Kind != facts.Field && !s.Has(facts.Static) {
		return
	}
	for _, base := range n.graph.OutsideBases(d) {
		if n.rules.MayOverride(s, base) {
			n.doubt("it may override a member of " + cmp.Or(base, "a base that could not be found") + ", outside the tree")
		}
	}
}

// lookForOriginal doubts the member of a class that something from outside the tree may stand in
// for: a protocol, or a fallback, whose name its file also gives to another.
func (n *renaming) lookForOriginal(d index.Decl) {
	owner := n.ownerOf(d)
	if n.rules.Reflection == nil || owner.File == nil || !d.Symbol().Has(facts.Exported) {
		return
	}
	class := owner.Symbol()
	if n.graph.Declaration(owner).Says(n.rules.Reflection.Protocol) {
		isImplemented := slices.ContainsFunc(n.decls, func(other index.Decl) bool { return n.ownerOf(other) != owner })
		if !isImplemented || !n.rules.Library.Lacks(n.from, true) || !n.graph.LibrariesLack(n.rules.Library, n.from, d.File) {
			n.doubt("a type from outside the tree may implement " + class.Name)
		}
	}
	isAssigned := slices.ContainsFunc(owner.Facts.Symbols, func(s facts.Symbol) bool { return s.Name == class.Name && s.Kind.IsValue() })
	isImported := slices.ContainsFunc(n.graph.Imports(owner.File), func(link graph.Link) bool { return link.External && link.Import.Alias == class.Name })
	if isAssigned || isImported {
		n.doubt("another " + class.Name + " may take the place of its class")
	}
}

// lookForNameAsValue doubts a field of a class's body whose name the program is told: that of a
// descriptor, or of a member of an enumeration that is asked for members by name.
func (n *renaming) lookForNameAsValue(d index.Decl) error {
	reflection, s, owner := n.rules.Reflection, d.Symbol(), n.ownerOf(d)
	if reflection == nil || s.Kind != facts.Field || owner.File == nil || s.Parent != owner.Index {
		return nil
	}
	isTold := slices.ContainsFunc(n.graph.References(d.File, s.Span), func(ref graph.Reference) bool {
		return ref.To.File != nil && ref.Relation == facts.AsCall && ref.To.Symbol().Kind.IsType() && n.graph.HasMember(ref.To, reflection.NameHook)
	})
	if !isTold && n.graph.Declaration(owner).Says(reflection.Enumeration) {
		usage, err := n.graph.Users(n.ctx, owner)
		if err != nil {
			return err
		}
		byName := regexp.MustCompile(reflection.ByName)
		isTold = slices.ContainsFunc(usage.Refs, func(ref graph.Reference) bool {
			source, err := n.snapshot.Source(ref.File)
			return err != nil || byName.MatchString(source.Text[ref.At+len(ref.Name):])
		})
	}
	if isTold {
		n.doubt("the program uses its name as a value")
	}
	return nil
}

// isCalledByName reports whether something finds the symbol without a use of it.
func (n *renaming) isCalledByName() bool {
	// A test is found by its prefix or its attribute, whatever the rest of its name.
	now := n.Change.After.Symbol(n.Change.Subject)
	isExample := n.rules.Follower != nil && n.decl.File.Test && n.symbol.Kind == facts.Function // the language has its own doubts of those
	if now.Has(facts.Implicit) && (isExample || n.symbol.Has(facts.Test) && now.Has(facts.Test)) {
		return false
	}
	isImplicit := func(d index.Decl) bool {
		s := n.graph.Declaration(d)
		hasOwnKey := s.Kind.IsValue() && s.Says(n.rules.Wire.Pins)
		return s.Has(facts.Implicit) && s.Kind != facts.Module && !hasOwnKey && !n.isOnlyAnnotated(d)
	}
	// What implements a member of the tree is called through that member.
	isThrough := func(d index.Decl) bool { return d.Symbol().Qualifier() != n.symbol.Qualifier() && !isImplicit(d) }
	return isImplicit(n.decl) && !n.isSeenToBeCalled() && !slices.ContainsFunc(n.decls, isThrough)
}

// isOnlyAnnotated reports whether a symbol seems to be called by name just for
// annotations that do not use it. Without them it must scan as an ordinary one.
func (n *renaming) isOnlyAnnotated(d index.Decl) bool {
	if !n.hasInertAnnotations(d) {
		return false
	}
	s := n.graph.Declaration(d)
	bare := index.NewSource(s.Path, s.Source[:s.Decorators]+s.Source[s.Head:]).Facts()
	return slices.ContainsFunc(bare.Symbols, func(other facts.Symbol) bool {
		return other.NameAt == s.NameAt-(s.Head-s.Decorators) && !other.Has(facts.Implicit)
	})
}

// isOnlyDeclared reports whether a function's body is elsewhere, in assembly or a
// native library. One such variant is enough: the others are for other platforms.
func (n *renaming) isOnlyDeclared() bool {
	definitions := slices.DeleteFunc(slices.Clone(n.decls), func(d index.Decl) bool { return d.Symbol().Has(facts.Prototype) })
	if len(definitions) == 0 {
		return !n.symbol.Kind.IsType() && n.symbol.Kind != facts.Module && !n.inContract(n.decl)
	}
	return slices.ContainsFunc(definitions, func(d index.Decl) bool { return !n.inContract(d) && lacksBody(n.graph.Declaration(d)) })
}

// lacksBody reports whether a function ends with its signature, and no subtype
// is meant to supply the rest.
func lacksBody(s convention.Declaration) bool {
	if s.Kind == facts.Constructor || !s.Kind.IsCallable() || s.Has(facts.Abstract|facts.Accessor) {
		return false
	}
	return strings.Trim(s.Source[min(s.HeadEnd, s.End):s.End], " \t;") == "" && strings.Contains(s.Source[s.NameAt:s.End], "(")
}

// lookForWire doubts a field or a variant whose name is also a key outside the program.
func (n *renaming) lookForWire(d index.Decl) error {
	wire, s, owner := n.rules.Wire, n.graph.Declaration(d), n.ownerOf(d)
	isVariant := s.Parent().Kind == facts.Enum && !s.Kind.IsCallable()
	isData := s.Kind.IsValue() || s.Has(facts.Accessor) || isVariant
	isShared := s.Has(facts.Static) && s.Parent().Kind != facts.Enum
	if owner.File == nil || !isData || isShared || s.Says(wire.Pins) {
		return nil
	}
	t := n.graph.Declaration(owner)
	hasMarkedField := wire.Siblings && slices.ContainsFunc(graph.Members(owner), func(member *facts.Symbol) bool {
		sibling := t
		sibling.Symbol = member
		return !member.Kind.IsCallable() && sibling.Says(wire.Marks)
	})
	isKey := hasMarkedField || t.Says(wire.Marks)
	var err error
	if n.shapes != nil && !n.shapes.IsBlind {
		isKey = isKey || n.shapes.Ways&bind.Encoded != 0
	} else if !isKey && wire.Encoders != "" {
		isKey, err = n.isUsedBeside(owner, regexp.MustCompile(wire.Encoders))
	}
	if isKey {
		n.doubt(fmt.Sprintf("%s is also a key on the wire or in storage, which the rename changes", n.from))
	}
	return err
}

// isUsedBeside reports whether a function that names the type t matches a pattern.
func (n *renaming) isUsedBeside(t index.Decl, pattern *regexp.Regexp) (bool, error) {
	usage, err := n.graph.Users(n.ctx, t)
	return slices.ContainsFunc(usage.Refs, func(ref graph.Reference) bool {
		if ref.From.File == nil || ref.From.Symbol().Kind.IsType() {
			return false
		}
		user := n.graph.Declaration(ref.From)
		return pattern.MatchString(user.Source[user.Start:user.End])
	}), err
}

// lookForInterfaces doubts a method that may take part in an interface unseen,
// where no type says what it implements. Where a third party's source cannot
// tell, the signs are that it is handed a value of the method's type, or that nothing
// calls a method of a type that is used beside it.
func (n *renaming) lookForInterfaces() error {
	if n.shapes != nil {
		if n.lookForLibraries(); !n.shapes.IsBlind && !n.isAnnotated() {
			return nil
		}
	}
	structural := n.doc.Conventions().Types.Structural
	if structural == nil || n.symbol.Kind != facts.Method || !n.symbol.Has(facts.Exported) || len(n.Doubts) > 0 {
		return nil
	}
	implementations := slices.DeleteFunc(slices.Clone(n.decls), func(d index.Decl) bool {
		isFake := d.File.Test && !n.decl.File.Test
		return isFake || n.inContract(d)
	})
	if len(implementations) == 0 {
		n.doubt("no source in the tree implements it, so a type from outside may")
	}
	isCalled := slices.ContainsFunc(n.ledger, func(e entry) bool { return e.verdict == changed && e.Role == graph.Refers && !e.File.Test })
	for _, d := range implementations {
		sign, err := n.signOfInterface(d, isCalled, structural)
		if err != nil {
			return err
		}
		switch known, err := n.graph.InterfacesOf(n.ctx, d, sign != ""); {
		case err != nil:
			return err
		case known.Near, known.Satisfied != "" && sign != "":
			n.doubt("it implements " + known.Satisfied + ", which keeps the old name")
			return nil
		case sign != "" && !known.Complete:
			n.doubt(sign)
			return nil
		}
	}
	return nil
}

// signOfInterface says why a third party may have an interface with the method d, or gives "".
func (n *renaming) signOfInterface(d index.Decl, isCalled bool, structural *convention.Structural) (string, error) {
	if !isCalled {
		if module := n.thirdPartyBeside(d, structural); module != "" {
			return "nothing but tests calls it, so it may be there for an interface of " + module, nil
		}
		return "", nil
	}
	taker, err := n.graph.HandedTo(n.ctx, d, structural.IsThirdParty)
	if taker == "" {
		return "", err
	}
	return fmt.Sprintf("a %s may be handed to %s, whose interfaces cannot be seen", d.Symbol().OwnerName(), taker), err
}

// thirdPartyBeside returns a module that is imported where d's type is named, or "".
func (n *renaming) thirdPartyBeside(d index.Decl, structural *convention.Structural) string {
	for _, file := range n.snapshot.Mentioning(d.Symbol().OwnerName()) {
		for _, link := range n.graph.Imports(file) {
			if link.External && file.Test == d.File.Test && structural.IsThirdParty(link.Import.Path) {
				return link.Import.Path
			}
		}
	}
	return ""
}
