package rust

import (
	_ "embed" // for the names of the library's members
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

// try is the name that the operator ? and the pattern Some(x) have as a method.
const try = "?"

// isStandard reports whether name is that of a crate that comes with the compiler.
func isStandard(name string) bool { return name == "std" || name == "core" || name == "alloc" }

// libraryMembers has a line for each field of the standard library, and for each method with "()".
//
//go:generate sh -c "sh members.sh > members.txt"
//go:embed members.txt
var libraryMembers string

var vocabulary = &convention.Vocabulary{
	Lacks: func(name string, isCalled bool) bool {
		if isCalled {
			name += "()"
		}
		return !slices.Contains(strings.Fields(libraryMembers), name)
	},
}

// plainResults has what the methods of strings, characters, numbers and formatters give.
// An Option or a Result of one is as good as what it holds.
var plainResults = binding.Lookup(func() map[*facts.Expr]string {
	text, char, octet := facts.BuiltinType("str"), facts.BuiltinType("char"), facts.BuiltinType("u8")
	each := func(x *facts.Expr) *facts.Expr { return facts.BuiltinType(facts.List, x) }
	placed := &facts.Expr{Op: facts.Tuple, Args: []*facts.Expr{facts.BuiltinType("usize"), char}}
	return map[*facts.Expr]string{
		text: `as_str as_mut_str trim trim_start trim_end trim_left trim_right trim_matches trim_start_matches trim_end_matches
			strip_prefix strip_suffix replace replacen repeat split_off get_unchecked`,
		each(text): `lines split rsplit splitn rsplitn split_whitespace split_ascii_whitespace split_terminator split_inclusive
			split_at split_once rsplit_once matches`,
		each(char):   "chars Chars",
		each(placed): "char_indices CharIndices",
		each(octet):  "bytes as_bytes as_bytes_mut into_bytes to_le_bytes to_be_bytes to_ne_bytes",
		facts.BuiltinType(facts.Scalar): `len len_utf8 find rfind to_lowercase to_uppercase to_ascii_lowercase to_ascii_uppercase to_digit abs pow
			checked_add checked_sub checked_mul saturating_add saturating_sub wrapping_add wrapping_sub wrapping_mul min max
			debug_struct debug_tuple debug_list debug_set debug_map field entry entries`,
	}
})
