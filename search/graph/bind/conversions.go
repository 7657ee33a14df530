package bind

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A passing grades how values pass for the parameters of one function at one call.
type passing struct {
	b      *Binder
	in     scope // where the call is written
	at     int
	callee decl // its type parameters take any type
	// plainly is set inside a pointer or a type argument, where no function converts.
	plainly bool
	// supposes is set once what a lambda gives is to count.
	supposes supposition
}

// rules is nil in a language that tells only whether two types are one.
func (p passing) rules() *binding.Conversions { return p.in.u.Calls.Conversions }

// fit grades how given passes for a parameter that holds values like wanted.
func (p passing) fit(given, wanted *value) binding.Fit {
	if !p.b.enter() {
		return binding.Unsure
	}
	defer p.b.leave()
	grade := p.typeFit(given.plain(), wanted.plain())
	if grade >= binding.Converts && p.rules() != nil {
		return min(grade, p.nullFit(given.plain(), wanted.plain()))
	}
	return grade
}

func (p passing) typeFit(given, wanted *value) binding.Fit {
	ranks := p.rules() != nil
	switch {
	case given.is(union) && !ranks:
		return binding.Unsure
	case given.is(union), ranks && wanted.is(union):
		return p.unionFit(given, wanted)
	case ranks && wanted.isTypeParam() && wanted.decl == p.callee:
		return p.deduced(given, wanted.arg(0))
	case given == nil, given.doubt, given.is(external), given.is(method), given.is(missing):
		return binding.Unsure
	case !ranks:
		return p.nominalFit(given, wanted)
	case wanted == nil, wanted.doubt:
		return binding.Unsure
	case given.isTypeParam() || wanted.isTypeParam():
		return p.typeParamFit(given, wanted)
	case wanted.is(intersection):
		return binding.Unsure
	case given.is(intersection):
		return p.best(given.args, wanted)
	case wanted.libraryName() != "" && wanted.libraryName() == p.rules().Top && given.libraryName() != p.rules().Top:
		return binding.Converts
	case given.is(function) || given.isFunction():
		return p.functionFit(given, wanted)
	case given.is(instance) || wanted.is(instance):
		return p.classFit(given, wanted)
	}
	return p.libraryFit(given, wanted)
}

// nominalFit knows only the tree's own hierarchy, and that none of it is a number or a string.
func (p passing) nominalFit(given, wanted *value) binding.Fit {
	switch {
	case given.is(instance) && wanted.is(instance):
		if p.b.same(given.decl, wanted.decl) {
			return binding.Identical
		}
		if p.b.inherits(given.decl, wanted.decl) {
			return binding.Differs
		}
		return binding.Unfit
	case given.is(instance) && wanted.hasShape(binding.Closed), given.hasShape(binding.Closed) && wanted.is(instance):
		return binding.Unfit
	case given.is(function) && wanted.hasShape(binding.Closed):
		return binding.Unfit
	case given.is(instance) && wanted.hasShape(binding.Sequence):
		if _, outside := p.b.ancestry(given.decl); len(outside) == 0 {
			return binding.Unfit
		}
		return binding.Differs
	case given.is(instance):
		return binding.Differs
	case !given.is(collection) || given.name == "":
		return binding.Unsure
	case wanted.is(collection) && given.name == wanted.name:
		return binding.Identical
	}
	return binding.Differs
}

// unionFit grades values that each have one type, though it is not known which of several.
// Those of one alias, which a conditional defines in several ways, go together.
func (p passing) unionFit(given, wanted *value) binding.Fit {
	isIdentical := func(given, wanted *value) bool { return p.fit(given, wanted) == binding.Identical }
	if slices.EqualFunc(given.choices(), wanted.choices(), isIdentical) {
		return binding.Identical
	}
	grade := p.fit(given.choices()[0], wanted.choices()[0])
	for _, given := range given.choices() {
		if slices.ContainsFunc(wanted.choices(), func(wanted *value) bool { return p.fit(given, wanted) != grade }) {
			return binding.Unsure
		}
	}
	return grade
}

// best grades a value by those that it also is.
func (p passing) best(supertypes []*value, wanted *value) binding.Fit {
	grade := binding.Unfit
	for _, v := range supertypes {
		if next := p.fit(v, wanted); next != binding.Unfit {
			grade = max(grade, binding.Differs, min(next, binding.Converts))
		}
	}
	return grade
}

// deduced grades a value for a type parameter of the callee, which has this bound.
func (p passing) deduced(given, bound *value) binding.Fit {
	hasNoType := given.is(null) || given.is(function) || given.isFunction() || given.libraryName() == binding.Elements
	if hasNoType && !p.plainly && p.in.u.Calls.By == binding.ByType { // only another argument can say what it is
		return binding.MayCoerce
	}
	if bound.is(null) {
		return binding.Identical
	}
	bounds, grade := []*value{bound}, binding.Identical
	if bound.is(intersection) && !bound.isTypeParam() {
		bounds = bound.args
	}
	for _, bound := range bounds {
		switch next := p.fit(given, bound); {
		case next == binding.Unfit:
			return binding.Unfit
		case next == binding.Unsure && !given.is(instance) && !given.is(collection), bound == nil:
			grade = binding.Unsure
		}
	}
	return grade
}

// typeParamFit grades two values of which either is of a type parameter. Only inside
// what declares it is that a type of its own, and not even there in a template.
func (p passing) typeParamFit(given, wanted *value) binding.Fit {
	if given.isTypeParam() && wanted.isTypeParam() && given.decl == wanted.decl && given.name == wanted.name {
		return binding.Identical
	}
	mayBeAny := func(v *value) bool {
		return v.isTypeParam() && (p.in.u.Calls.By != binding.ByType || v.decl.u != p.in.u || !v.decl.symbol().Holds(p.at))
	}
	switch {
	case mayBeAny(given), mayBeAny(wanted):
		return binding.Unsure
	case given.is(null):
		return binding.Differs
	case !given.isTypeParam():
		return binding.Unfit
	case wanted.libraryName() == p.rules().Top:
		return binding.Converts
	case given.arg(0).is(null):
		return binding.Unfit
	}
	return p.best(given.args, wanted)
}

// classFit grades two values of which either is of a type of the tree.
func (p passing) classFit(given, wanted *value) binding.Fit {
	grade := binding.Unfit
	switch {
	case given.is(null) && p.in.u.Calls.By == binding.ByType && (wanted.nullable || !p.isValueType(wanted)):
		return binding.Converts
	case !given.is(instance):
	case wanted.is(instance) && p.b.same(given.decl, wanted.decl):
		return p.argumentsFit(given, wanted, isContract(wanted.decl))
	case wanted.is(instance):
		grade = p.best(filter(p.b.supertypes(given), func(v *value) bool { return v.is(instance) }), wanted)
	case given.decl.symbol().Has(facts.Open) && wanted.hasShape(binding.Closed): // an enum that is a number
		return min(p.fit(&value{form: collection, shape: binding.Closed, name: "int"}, wanted), binding.Converts)
	default:
		grade = max(p.best(p.b.supertypes(given), wanted), p.rules().Between(binding.Own, wanted.libraryName()))
	}
	if grade != binding.Unfit || p.plainly {
		return grade
	}
	return p.coerced(given, wanted)
}

// coerced grades a value that passes only if the tree declares how to convert it.
func (p passing) coerced(given, wanted *value) binding.Fit {
	grade := binding.Unfit
	for _, v := range []*value{given, wanted} {
		if v.is(instance) && slices.ContainsFunc(p.b.lineage(v.decl), hasConversion) {
			grade = binding.MayCoerce
		}
	}
	if !wanted.is(instance) || p.in.u.Calls.By != binding.ByConversion {
		return grade
	}
	p.plainly = true
	for _, p.callee = range p.b.constructors(wanted.decl) {
		if s := p.callee.symbol(); !takes(s, 1) || s.Has(facts.Explicit) || s.Owner != nil {
			continue
		}
		switch next := p.fit(given, p.b.paramValue(p.callee, newEnv(wanted.decl, wanted.args, nil), 0)); {
		case next >= binding.Converts:
			return binding.Coerced
		case next != binding.Unfit:
			grade = binding.MayCoerce
		}
	}
	return grade
}

func hasConversion(t decl) bool {
	return slices.ContainsFunc(t.children(), func(m decl) bool { return strings.HasPrefix(m.symbol().ShortName(), "operator ") })
}

// libraryFit grades two values of types from outside the tree.
func (p passing) libraryFit(given, wanted *value) binding.Fit {
	from, to := given.libraryName(), wanted.libraryName()
	switch {
	case from == "" || to == "":
		return binding.Unsure
	case from == facts.List && to == facts.List && p.in.u.Library.Pointers:
		return p.pointerFit(given.arg(0).plain(), wanted.arg(0).plain())
	case given.is(null) && wanted.nullable:
		return binding.Converts
	case from == facts.Scalar && to == facts.Scalar:
		return binding.Unsure
	case from == to:
		return p.argumentsFit(given, wanted, true)
	}
	grade := p.rules().Between(from, to)
	switch element := wanted.arg(0).plain(); {
	case grade <= binding.Unsure, grade == binding.Coerced, from == binding.Elements, len(wanted.args) == 0, len(given.args) != len(wanted.args) && element.isTypeParam():
		return grade
	case given.shape.IsMap() && len(wanted.args) == 1 && !element.hasShape(binding.Pairs): // it is a sequence of pairs
		return binding.Unfit
	case len(given.args) != len(wanted.args):
		return min(grade, binding.Differs)
	}
	if inner := p.argumentsFit(given, wanted, true); inner != binding.Unsure || grade == binding.Identical {
		return min(grade, inner)
	}
	return binding.Differs
}

func (p passing) pointerFit(given, wanted *value) binding.Fit {
	p.plainly = true
	grade := p.fit(given, wanted)
	switch {
	case wanted.libraryName() == "void" && grade != binding.Identical && given != nil:
		return binding.Converts
	case grade == binding.Converts && given.is(collection): // numbers convert, and pointers to them do not
		return binding.Unfit
	case grade < binding.Converts, given == nil, given.readOnly == wanted.readOnly:
		return grade
	case given.readOnly && !wanted.isTypeParam():
		return binding.Unfit
	case given.readOnly:
		return grade
	}
	return binding.Converts
}

// argumentsFit grades two values of one generic type by their type arguments. If it
// varies, these may also be subtypes or supertypes of each other.
func (p passing) argumentsFit(given, wanted *value, varies bool) binding.Fit {
	if len(given.args) != len(wanted.args) {
		if given.is(externalValue) && p.in.u.Calls.Arity {
			return binding.Unfit
		}
		return binding.Unsure
	}
	p.plainly = true
	grade, unsure := binding.Identical, false
	for i, arg := range given.args {
		switch inner := p.fit(arg, wanted.args[i]); {
		case inner == binding.Identical:
		case inner == binding.Unsure:
			unsure = true
		case !varies, p.isValueType(arg.plain()):
			return binding.Unfit
		case inner == binding.Converts && !given.is(externalValue):
			grade = min(grade, binding.Converts)
		case inner == binding.Unfit && (given.is(collection) || p.fit(wanted.args[i], arg) == binding.Unfit):
			return binding.Unfit
		default:
			grade = binding.Differs
		}
	}
	switch {
	case unsure && grade == binding.Identical:
		return binding.Unsure
	case unsure:
		return binding.Differs
	}
	return grade
}

// nullFit grades two values of one type by whether they may be null. That makes
// another type only of one that is held by value.
func (p passing) nullFit(given, wanted *value) binding.Fit {
	areOfRivals := given.isTypeParam() && wanted.isTypeParam() && given.decl != wanted.decl // T? is more specific than T
	switch {
	case given == nil || given.nullable == wanted.nullable:
		return binding.Identical
	case !p.isValueType(given) && !areOfRivals:
		return binding.Identical
	case wanted.nullable:
		return binding.Converts
	case wanted.isTypeParam():
		return binding.Identical
	}
	return binding.Differs
}

// plain returns the value that v only stands for: a type argument, or what a library's property gives.
func (v *value) plain() *value {
	for v.is(intersection) && !v.isTypeParam() && (len(v.args) == 1 || v.arg(0).is(method)) {
		outer := v
		if v = v.arg(-1); outer.doubt || outer.nullable || outer.readOnly {
			v = v.with(func(v *value) {
				v.doubt, v.nullable, v.readOnly = v.doubt || outer.doubt, v.nullable || outer.nullable, v.readOnly || outer.readOnly
			})
		}
	}
	return v
}

// isTypeParam reports whether v is of a type parameter for which no argument is known.
func (v *value) isTypeParam() bool { return v.is(intersection) && v.name != "" }

// isValueType reports whether v is of a type that has no null.
func (p passing) isValueType(v *value) bool {
	if v.is(instance) {
		return v.decl.symbol().Kind == facts.Struct || v.decl.symbol().Kind == facts.Enum
	}
	return v.hasShape(binding.Closed) && p.rules().Between(facts.Null, v.libraryName()) == binding.Unfit
}

// libraryName returns the name of v's type if that is from outside the tree, or "".
func (v *value) libraryName() string {
	switch {
	case v.is(null):
		return facts.Null
	case v.is(record):
		return binding.Own
	case v.hasShape(binding.Closed):
		return cmp.Or(v.name, facts.Scalar)
	case v.hasShape(binding.Sequence):
		return cmp.Or(v.name, facts.List)
	case v.is(collection), v.is(externalValue):
		return externalName(v)
	}
	return ""
}
