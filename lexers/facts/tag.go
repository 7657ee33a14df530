package facts

// NewTag returns a value of the type of one string, such as tells the members of a
// union apart. The text is at the offset.
func NewTag(text string, at int) *Expr {
	return &Expr{Op: Builtin, Name: Scalar, At: at, X: &Expr{Op: Entry, Name: text}}
}

// Tag returns the string that x is the type of, if it is one.
func (x *Expr) Tag() (string, bool) {
	if x == nil || x.Op != Builtin || x.X == nil {
		return "", false
	}
	return x.X.Name, true
}
