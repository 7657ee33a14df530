package rust

// try is the name that the operator ? and the pattern Some(x) have as a method.
const try = "?"

// isStandard reports whether name is that of a crate that comes with the compiler.
func isStandard(name string) bool { return name == "std" || name == "core" || name == "alloc" }
