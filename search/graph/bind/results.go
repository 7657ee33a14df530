package bind

import (
	"slices"
	"strconv"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// orLibraryResult returns v, which the member x gives, or better what the language
// knows that member of its library to give.
func (b *Binder) orLibraryResult(s scope, x *facts.Expr, v *value) *value {
	if x = scan.Named(x); x == nil || s.u.Calls.Conversions == nil {
		return v
	}
	rules, isVague := s.u.Calls.Conversions, v == nil || v.is(external) || v.is(method)
	isView := v.plain().is(collection) && !v.plain().hasShape(binding.Closed)
	if !isVague && !isView || x.Form == facts.Scoped {
		return v
	}
	owner := b.eval(s, x.X, asValue).plain()
	if isView && !owner.is(collection) {
		return v
	}
	if owner.is(external) && owner.unbound { // a type
		owner = externalValueOf(owner)
	}
	if x.Name == rules.Unwraps && isVague && owner != nil && owner.nullable {
		return owner.with(func(v *value) { v.nullable = false })
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(x.Name, rules.Part)); err == nil && n > 0 && owner.is(externalValue) {
		return owner.arg(n - 1)
	}
	switch name := rules.Gives(owner.libraryName(), x.Name); {
	case name == "":
		return v
	case isView: // it holds what its owner does, and is of another type
		return v.plain().with(func(v *value) { v.name = strings.TrimPrefix(name, facts.List) })
	case name == binding.Text:
		return sequence(qualified(builtin("char", nil), facts.ReadOnly))
	case name == facts.List:
		return sequence(nil)
	default:
		return externalValueOf(&value{form: external, name: name, scope: scope{u: s.u}})
	}
}

// operation returns what operators give, where no type of the tree can have redefined them.
func (b *Binder) operation(s scope, x *facts.Expr) *value {
	const most = 16
	if x.IsTest() && s.u.Calls.By == binding.ByType {
		return builtin("bool", nil)
	}
	if len(x.Args) > most || s.u.Calls.Conversions == nil || !x.IsTest() && !scan.Among(x.Name, "+ - * / % & | ^ ~ << >>") {
		return nil
	}
	operands := b.evalAll(s, x.Args)
	for i, v := range operands {
		operands[i] = v.plain()
	}
	first := operands[0]
	isBuiltIn := func(v *value) bool { return v.hasShape(binding.Closed) || v.is(null) || v.libraryName() == facts.List }
	switch {
	case x.IsTest() && all(operands, isBuiltIn):
		return builtin("bool", nil)
	case x.IsTest():
		return nil
	case x.Name == "+" && slices.ContainsFunc(operands, isText) && !slices.ContainsFunc(operands, func(v *value) bool { return v.is(instance) }):
		return builtin("string", nil)
	case first.libraryName() == facts.List && s.u.Library.Pointers && all(operands[1:], isNumber):
		return first
	case !all(operands, isNumber):
		return nil
	case scan.Among(first.name, "int long float double decimal size_t") && all(operands, func(v *value) bool { return v.name == first.name || v.name == "int" }):
		return builtin(first.name, nil)
	}
	return scalar
}

func isText(v *value) bool { return strings.EqualFold(v.libraryName(), "string") }

// character returns an element of the closed value v, which may choose another overload than v does.
func character(v *value) *value {
	if isText(v) {
		return builtin("char", nil)
	}
	return scalar
}

// isNumber reports whether v is of a closed type that has no members of interest.
func isNumber(v *value) bool {
	return v.hasShape(binding.Closed) && !startsUpper(v.name) && !strings.Contains(v.name, "string") && v.name != "object"
}
