package cpp

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var conversions = &binding.Conversions{
	Between: between,
	Gives:   gives,
	Handles: "unique_ptr shared_ptr weak_ptr span reference_wrapper QPointer QScopedPointer QSharedPointer",
}

// arithmetic returns what a type of numbers is on any platform, or "" for another
// type. The widest ones go by several names, which may or may not be one type.
func arithmetic(name string) string {
	const pairs = " int8_t=signed_char uint8_t=unsigned_char int16_t=short uint16_t=unsigned_short int32_t=int uint32_t=unsigned_int "
	if _, rest, ok := strings.Cut(pairs, " "+name+"="); ok {
		name, _, _ = strings.Cut(rest, " ")
	}
	switch {
	case scan.Among(name, "long long_long int64_t ssize_t ptrdiff_t intptr_t"):
		return wide
	case scan.Among(name, "unsigned_long unsigned_long_long uint64_t size_t uintptr_t"):
		return "unsigned_" + wide
	case scan.Among(name, `bool char signed_char unsigned_char short unsigned_short int unsigned_int float double long_double
		wchar_t char8_t char16_t char32_t`):
		return name
	}
	return ""
}

const wide = "wide"

// isClass reports whether the name is known to be a class of the library, and so
// not another name for a number or a pointer.
func isClass(name string) bool {
	return isStream(name) || scan.Among(name, `string basic_string wstring string_view vector array deque list set unordered_set map
		unordered_map unique_ptr shared_ptr weak_ptr FILE va_list`)
}

func isStream(name string) bool { return strings.HasSuffix(name, "stream") }

// streamFit grades two streams, whose first letter says whether they are only read or only written.
func streamFit(from, to string) binding.Fit {
	reads, writes := from[0] != 'o', from[0] != 'i' || from == "iostream"
	if to == "istream" && reads || to == "ostream" && writes || to == "iostream" && reads && writes {
		return binding.Converts
	}
	return binding.Unfit
}

func between(from, to string) binding.Fit {
	from, to = strings.TrimPrefix(from, "basic_"), strings.TrimPrefix(to, "basic_")
	number, wanted := arithmetic(from), arithmetic(to)
	isPointer := from == facts.List || from == facts.Null
	switch {
	case from == to: // one is spelt with its type arguments
		return binding.Unsure
	case number != "" && number == wanted && strings.HasSuffix(number, wide):
		return binding.Unsure
	case number != "" && number == wanted:
		return binding.Identical
	case number != "" && wanted != "", from == facts.List && to == "bool", from == facts.Null && to == facts.List:
		return binding.Converts
	case from == facts.List && (to == "string" || to == "string_view"), from == "string" && to == "string_view":
		return binding.Coerced
	case from == binding.Own && (wanted != "" || to == facts.List || isClass(to) && !strings.HasSuffix(to, "_ptr")):
		return binding.Unfit
	case from == binding.Own, from == binding.Lambda && wanted == "" && !isClass(to):
		return binding.Differs
	case isStream(from) && isStream(to):
		return streamFit(from, to)
	case from == facts.Null, from == "int" && to == facts.List, strings.HasSuffix(to, "_ptr") && strings.HasSuffix(from, "_ptr"):
		return binding.Differs
	case number == "" && !isPointer && !isClass(from) && from != binding.Lambda: // it may be another name for anything
		return binding.Unsure
	case wanted != "" || to == facts.List || isClass(to):
		return binding.Unfit
	case isClass(from):
		return binding.Differs
	}
	return binding.Unsure
}

// gives knows the members that most often supply a string or a number.
func gives(owner, member string) string {
	switch {
	case isClass(owner) && (member == "size" || member == "length"):
		return "size_t"
	case isClass(owner) && member == "empty":
		return "bool"
	case isStream(owner) && member == "str", member == "substr" && owner == "string":
		return "string"
	case member == "c_str", member == "data" && owner == "string":
		return binding.Text
	case (isClass(owner) || owner == "span") && !isStream(owner) && scan.Among(member, "get release data"):
		return facts.List
	case owner != "" && scan.Among(member, "begin end cbegin cend rbegin rend find lower_bound upper_bound") && owner != "string":
		return "iterator"
	case owner == "weak_ptr" && member == "lock":
		return "shared_ptr"
	}
	return ""
}

var characters = facts.BuiltinType(facts.List, facts.Qualified(facts.BuiltinType("char"), facts.ReadOnly))

// literal reads a number, a string or a truth value, whose type may choose an overload.
func literal(c *scan.Cursor) (*facts.Expr, bool) {
	value := scan.Scalar
	switch word, kind := c.Text(), c.Kind(); {
	case word == "true", word == "false":
		value = facts.BuiltinType("bool")
	case kind == scan.String && word[0] == '"':
		value = characters
	case kind == scan.String && word[0] == '\'':
		value = facts.BuiltinType("char")
	case kind != scan.Number:
		return nil, false
	case strings.Trim(word, "0123456789") == "" && len(word) <= len("999999999"):
		value = facts.BuiltinType("int")
	case strings.Trim(word, "0123456789") == ".":
		value = facts.BuiltinType("double")
	}
	c.Literal()
	return value, true
}

// arithmeticName returns one name for a type of the language, however its words are ordered.
func arithmeticName(word string, t traits) string {
	switch {
	case word == "double" && t&isLong != 0:
		return "long_double"
	case word == "char" && t&isSigned != 0:
		return "signed_char"
	case t&isLongLong != 0:
		word = "long_long"
	case t&isLong != 0:
		word = "long"
	case t&isShort != 0:
		word = "short"
	case word == "signed", word == "unsigned":
		word = "int"
	}
	if t&isUnsigned != 0 {
		return "unsigned_" + word
	}
	return word
}
