package bind

// This file sees a value as a shape: the members that it has, wherever they are written.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Place is an offset of a file.
type Place struct {
	File *index.File
	At   int
}

// sides returns all that a value is at once: itself, its supertypes, the sides of an
// intersection, and what it wraps. nil is a part of which nothing is known.
func (b *Binder) sides(v *value) []*value {
	var parts []*value
	for queue := []*value{v}; len(queue) > 0 && len(parts) < maxLineage; queue = queue[1:] {
		switch v := queue[0]; {
		case v.is(null), v.is(instance) && slices.ContainsFunc(parts, func(p *value) bool { return p.is(instance) && p.decl == v.decl }):
		case v.is(union), v.is(intersection):
			queue = append(queue, v.args...)
		case v.hasShape(binding.Wrapper):
			queue = append(queue, v.arg(0))
		case v.is(instance):
			parts, queue = append(parts, v), append(queue, b.supertypes(v)...)
		default:
			parts = append(parts, v)
		}
	}
	return parts
}

// options returns the choices of a value, with those of a union that it only wraps.
func options(v *value) (list []*value) {
	for _, choice := range v.choices() {
		isWrapped := choice.hasShape(binding.Wrapper) || choice.is(intersection) && len(choice.args) == 1
		switch {
		case isWrapped && (!choice.arg(0).is(instance) && !choice.arg(0).is(record) || choice.is(intersection)):
			list = append(list, options(choice.arg(0))...)
		case !choice.is(null):
			list = append(list, choice)
		}
	}
	return list
}

// isLacking reports whether v is asked of a string or a collection, and is none of their members.
func (u *unit) isLacking(v *value) bool {
	return v.is(external) && v.of.is(collection) && v.of.name == "" && !scan.Among(v.name, u.Objects.Members)
}

// picked returns what indexing an object gives: the member that is declared under that very
// constant, or else any entry of an object that serves as a table.
func (b *Binder) picked(u *unit, v *value, key []*facts.Expr) *value {
	if len(key) == 1 && isOp(key[0], facts.Name) {
		if member := b.member(u, v, "["+key[0].Name+"]", asValue); exists(member) {
			return b.content(member)
		}
	}
	if !v.is(record) || len(v.expr.Args) == 0 {
		return nil
	}
	entries := make([]*value, len(v.expr.Args))
	for i, entry := range v.expr.Args {
		entries[i] = b.eval(v.scope, entry.X, asValue)
	}
	return anyOf(entries...).with(func(v *value) { v.aliased = true })
}

// isOpaque reports whether a part may have members that cannot be seen.
func isOpaque(part *value) bool {
	return part == nil || part.form == missing || part.form == external || part.form == externalValue || part.hasShape(binding.Table)
}

// A property is one declaration of a member, or one key of an object.
type property struct {
	Place
	name                string
	isOptional, isInner bool
}

// propertiesOf returns the members that are written in one part.
func (b *Binder) propertiesOf(part *value) (properties []property) {
	switch {
	case part.is(record):
		for _, entry := range part.expr.Args {
			properties = append(properties, property{Place: Place{part.scope.u.file, entry.At}, name: entry.Name, isOptional: entry.N == facts.Nullable})
		}
	case part.is(instance), part.is(symbol):
		for _, m := range b.membersOf(part.decl) {
			s, isClass := m.symbol(), part.decl.symbol().Kind == facts.Class
			if isOfType := s.Has(facts.Static) || part.decl.symbol().Kind == facts.Module; isOfType == part.is(symbol) {
				properties = append(properties, property{m.place(), s.ShortName(), s.Has(facts.Optional), isClass && !s.Has(facts.Exported)})
			}
		}
	}
	return properties
}

func (d decl) place() Place { return Place{d.u.file, d.symbol().NameAt} }

// membersOf returns the members of a type, with those that its constructor declares.
func (b *Binder) membersOf(t decl) (members []decl) {
	if t.symbol().Kind.IsCallable() {
		return nil
	}
	for _, m := range b.allChildren(t) {
		if m.symbol().Kind != facts.Constructor {
			members = append(members, m)
			continue
		}
		members = append(members, filter(m.children(), func(field decl) bool { return field.symbol().Qualifier() == t.symbol().Name })...)
	}
	return members
}

// A shape is one choice of a value, with its members.
type shape struct {
	*value
	parts      []*value
	properties []property
	// isOpen is set if it may have others too, and isLoose if it may lack some.
	isOpen, isLoose bool
}

func (t *Trace) shapeOf(v *value) *shape {
	id := identity(v, 0)
	if s := t.shapes[id]; s != nil {
		return s
	}
	s := &shape{value: v, parts: t.b.sides(v), isLoose: t.isLoose(v, 0)}
	for _, part := range s.parts {
		s.properties, s.isOpen = append(s.properties, t.b.propertiesOf(part)...), s.isOpen || isOpaque(part) && !t.isPlain(part)
		switch {
		case part.is(module), part.is(symbol), part.is(instance) && part.decl.u.file.Language != "" && len(t.named(s)) == 0:
			// It may be given members elsewhere.
			for _, m := range declarations(t.b.member(t.from, part, t.name, asValue)).choices() {
				if m.is(symbol) && !m.aliased && m.decl.symbol().ShortName() == t.name && (part.is(instance) != m.decl.symbol().Has(facts.Static) || part.is(module)) {
					s.properties = append(s.properties, property{Place: m.decl.place(), name: t.name})
				}
			}
		case part.hasShape(binding.Table) && part.arg(0).isKeyOf():
			for _, keyed := range options(part.arg(0).arg(0)) {
				s.properties = append(s.properties, t.named(t.shapeOf(keyed))...)
			}
		}
	}
	t.shapes[id] = s
	return s
}

// isPlain reports whether a value is of a library's type whose members are all listed.
func (t *Trace) isPlain(v *value) bool {
	if !v.is(externalValue) || !v.root().unbound {
		return false
	}
	_, isListed := t.from.Objects.Plain[v.of.name]
	return isListed
}

// isBuiltIn reports whether a part is one of the language's own values, and has a member.
func (t *Trace) isBuiltIn(part *value, name string) bool {
	switch {
	case t.isPlain(part):
		return scan.Among(name, t.from.Objects.Plain[part.of.name])
	case part.hasShape(binding.Closed) && startsUpper(part.name): // its members are not listed by type
		return name != t.name || t.knows(nil, "")
	}
	isListed := part.is(collection) && part.shape != binding.Table || part.is(tuple) || arity(part) >= 0
	return isListed && scan.Among(name, t.from.Objects.Members)
}

// ownerIn returns a name for the part of a shape that is the language's own and has a member, or "".
func (t *Trace) ownerIn(s *shape, name string) string {
	i := slices.IndexFunc(s.parts, func(part *value) bool { return t.isBuiltIn(part, name) })
	switch {
	case i < 0:
		return ""
	case t.isPlain(s.parts[i]):
		return s.parts[i].of.name
	}
	return cmp.Or(s.parts[i].name, "a built-in type")
}

// tagged is a value of the type of one string.
var tagged = &value{form: collection, shape: binding.Closed}

func (v *value) isKeyOf() bool { return v.hasShape(binding.Closed) && v.name == facts.KeyOf }

func (t *Trace) isLoose(v *value, depth int) bool {
	switch {
	case v.hasShape(binding.Wrapper) && scan.Among(v.name, t.from.Objects.Loose):
		return true
	case depth > maxNesting:
		return false
	case v.is(instance):
		return slices.ContainsFunc(t.b.supertypes(v), func(v *value) bool { return t.isLoose(v, depth+1) })
	}
	return (v.is(intersection) || v.hasShape(binding.Wrapper)) && slices.ContainsFunc(v.args, func(v *value) bool { return t.isLoose(v, depth+1) })
}

// named returns the properties of a shape that have the traced name.
func (t *Trace) named(s *shape) []property {
	return filter(s.properties, func(m property) bool { return m.name == t.name })
}

func (s *shape) has(name string) bool {
	return slices.ContainsFunc(s.properties, func(m property) bool { return m.name == name })
}

// names returns the names of the members that other code can see.
func (s *shape) names() (names []string) {
	for _, m := range s.properties {
		if !m.isInner && !slices.Contains(names, m.name) {
			names = append(names, m.name)
		}
	}
	return names
}

func (t *Trace) memberOf(s *shape, name string) *value {
	return t.b.content(t.b.member(t.from, s.value, name, asValue))
}

// fits reports whether a value of one shape may stand where another is wanted: it has
// what that requires, and no member of either shows that it is of another kind.
func (t *Trace) fits(given, wanted *shape) bool {
	key := [2]*shape{given, wanted}
	fits, ok := t.fitting[key]
	if !ok {
		fits = all(wanted.properties, func(m property) bool {
			if !given.has(m.name) {
				return m.isOptional || wanted.isLoose || !m.isInner && (given.isOpen || t.ownerIn(given, m.name) != "")
			}
			return !t.differ(given, wanted, m.name)
		})
		t.fitting[key] = fits
	}
	return fits
}

// differ reports whether no value can be the member of this name in both shapes.
func (t *Trace) differ(p, q *shape, name string) bool {
	others := t.b.tagsOf(t.from, q.value, name)
	haveOtherTags := all(t.b.tagsOf(t.from, p.value, name), func(x *facts.Expr) bool {
		return all(others, func(y *facts.Expr) bool { same, known := compareTags(x, y); return known && !same })
	})
	return haveOtherTags || name == t.name && kindsOf(t.memberOf(p, name))&kindsOf(t.memberOf(q, name)) == 0
}

// The kinds of value that never stand for each other.
const (
	primitive = 1 << iota
	callable
	composite
	anyKind = primitive | callable | composite
)

// kindsOf returns the kinds that a value may be of.
func kindsOf(v *value) (kinds int) {
	for _, choice := range options(v) {
		switch {
		case choice.hasShape(binding.Closed) && choice.name == "":
			kinds |= primitive
		case choice.is(function), choice.isFunction():
			kinds |= callable
		case choice.is(instance) && choice.decl.symbol().Kind == facts.Class, choice.is(tuple), choice.hasShape(binding.Sequence):
			kinds |= composite
		default:
			return anyKind
		}
	}
	if kinds == 0 {
		return anyKind
	}
	return kinds
}

// resembles reports whether two shapes share most of the names of whichever has fewer.
func (s *shape) resembles(other *shape) bool {
	own := s.names()
	return 2*len(filter(own, other.has)) > min(len(own), len(other.names()))
}

// maxNesting bounds how far types are told apart by what is inside them.
const maxNesting = 3

// identity returns a text that is the same for values of the same type.
func identity(v *value, depth int) string {
	if v == nil || depth > maxNesting {
		return "?"
	}
	var id strings.Builder
	fmt.Fprintf(&id, "%d %p %d %p %p %d %s(", v.form, v.decl.u, v.decl.i, v.expr, v.module, v.shape, v.name)
	args := v.args
	for e := v.scope.env; e != nil; e = e.outer {
		if args = slices.Concat(args, e.args); e.call != nil {
			fmt.Fprintf(&id, "%p", e.call)
		}
	}
	for _, arg := range args {
		id.WriteString(identity(arg, depth+1))
	}
	if v.form == externalValue {
		id.WriteString(v.of.qualified())
	}
	return id.String() + ")"
}
