package facts

// Qualifiers are what a written type says besides its name. They are the N of an
// [Instance] or a [Builtin], and of an [Either] that stands for an inferred type.
const (
	Nullable  = 1 << iota // T?
	ReadOnly              // const T
	Reference             // T&
	Expiring              // T&&
	Mutable               // a field that may change although its holder may not
	Copied                // auto, which drops the qualifiers of its value
)

// Qualifiers returns those of a written type.
func (x *Expr) Qualifiers() int {
	if x == nil || x.Op != Instance && x.Op != Builtin && x.Op != Either {
		return 0
	}
	return x.N
}

// Qualified returns the written type x with more qualifiers.
func Qualified(x *Expr, qualifiers int) *Expr {
	switch {
	case x == nil || qualifiers == 0:
		return x
	case x.Op != Instance && x.Op != Builtin:
		return &Expr{Op: Either, N: qualifiers, Args: []*Expr{x}}
	}
	qualified := *x
	qualified.N |= qualifiers
	return &qualified
}
