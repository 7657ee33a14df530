// Package cpp scans C, C++ and Objective-C with one grammar.
//
// Macros are not expanded. A directive becomes a group of tokens that the
// grammar steps over, and every branch of a conditional is read. Which word of
// a declaration is its name, and which are macros, is judged from their places
// and their spelling.
//
// A pointer is a list of what it points to, and so are the library's smart
// pointers and iterators: p->a is the member a of an element of p.
package cpp

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/scan"
)

// C is C. Its headers are read as CPP.
var C = &scan.Language{
	Name:        "c",
	Extensions:  []string{".c"},
	Rules:       rules,
	Prepare:     foldBranches,
	Syntax:      syntax("", "", ""),
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p, onlyC: true} },
	Semantics:   semantics(binding.Calls{}, nil),
	Conventions: conventions,
	IsTest:      isTest,
}

// CPP is C++, and the headers of either language. A word that only C++
// reserves is a name wherever it stands as one.
var CPP = &scan.Language{
	Name: "cpp",
	Extensions: []string{
		".h", ".C", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++",
		".inl", ".ipp", ".tpp", ".tcc", ".cppm", ".ixx", ".cu", ".cuh", ".ino",
	},
	Rules:   rules,
	Prepare: foldBranches,
	Syntax: syntax(`catch class co_await co_return co_yield concept const_cast consteval constinit decltype delete
		dynamic_cast explicit export friend mutable namespace new noexcept not operator private protected public
		reinterpret_cast requires static_cast template this throw try typeid typename using virtual
		char8_t char16_t char32_t wchar_t`, "and or xor bitand bitor not_eq", "::"),
	Grammar:     func(p *scan.Parser) scan.Grammar { return &grammar{Parser: p, fixtures: map[string]bool{}} },
	Semantics:   semantics(binding.Calls{By: binding.ByConversion, Conversions: conversions}, binding.ExceptFunctions),
	Conventions: conventions,
	IsTest:      isTest,
}

func syntax(keywords, infixes, dots string) scan.Syntax {
	return scan.Syntax{
		Operators: "-> :: ... ## == != <= >= <=> && || ++ -- << += -= *= /= %= &= |= ^=",
		Keywords: `alignas alignof asm auto bool break case char const constexpr continue default do double else enum
			extern float for goto if inline int long register restrict return short signed sizeof static static_assert
			struct switch thread_local typedef typeof typeof_unqual union unsigned void volatile while
			_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Noreturn _Static_assert _Thread_local
			__asm__ __attribute__ __declspec __extension__ __inline __inline__ __restrict __restrict__ __typeof__
			__volatile__ __VA_ARGS__ __VA_OPT__ ` + keywords + " " + infixes,
		Literals:   "true false",
		Null:       "NULL nullptr",
		Dots:       ". -> " + dots,
		Prefixes:   "++ -- co_await",
		Suffixes:   "++ -- ...",
		Infixes:    infixes,
		Conditions: "=",
		Ternary:    true,
		Operations: dots != "",
	}
}
