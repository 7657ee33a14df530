package csharp

import (
	"cmp"
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var conversions = &binding.Conversions{Between: between, Gives: gives, Top: "object", Unwraps: "Value", Part: "Item", Procedures: "Action Predicate"}

const (
	numbers = "sbyte byte short ushort int uint long ulong float double decimal char nint nuint"
	// What every number, string and enum is, or may be.
	ofScalars = "ValueType Enum IComparable IEquatable IConvertible IFormattable ISpanFormattable ICloneable"
	// Types to which library types convert without being their subtypes.
	views = "Span ReadOnlySpan Memory ReadOnlyMemory ArraySegment Nullable FormattableString DateTimeOffset Index"

	readOnlyList = "IReadOnlyList IReadOnlyCollection IEnumerable"
	list         = "IList ICollection " + readOnlyList
	dictionary   = "IDictionary IReadOnlyDictionary ICollection IReadOnlyCollection IEnumerable"
)

// keyword returns the one name of a type that has two.
func keyword(name string) string {
	const pairs = " String=string Int16=short Int32=int Int64=long UInt16=ushort UInt32=uint UInt64=ulong Byte=byte SByte=sbyte" +
		" Single=float Double=double Decimal=decimal Boolean=bool Char=char Object=object FromResult=Task Cast=IEnumerable OfType=IEnumerable "
	_, rest, _ := strings.Cut(pairs, " "+name+"=")
	short, _, _ := strings.Cut(rest, " ")
	return cmp.Or(short, name)
}

// passesFor returns all that a library type passes for, apart from the views. It
// fails for a type of which that is not known.
func passesFor(name string) (string, bool) {
	const wide = "float double decimal"
	switch name {
	case "sbyte":
		return "short int long " + wide, true
	case "byte":
		return "short ushort int uint long ulong " + wide, true
	case "short":
		return "int long " + wide, true
	case "char", "ushort":
		return "ushort int uint long ulong " + wide, true
	case "int":
		return "long " + wide, true
	case "uint", "long", "ulong":
		return wide, true
	case "float":
		return "double", true
	case "string", "IReadOnlyCollection", "ICollection", "IOrderedEnumerable", "IQueryable":
		return "IEnumerable", true
	case facts.List:
		return "Array " + list, true
	case "List", "IList", "Collection", "ReadOnlyCollection", "ImmutableArray", "ImmutableList":
		return list, name != "IList"
	case "IReadOnlyList":
		return readOnlyList, true
	case "HashSet":
		return "ISet IReadOnlySet ICollection IReadOnlyCollection IEnumerable", true
	case "Dictionary", "SortedDictionary", "ConcurrentDictionary":
		return dictionary, true
	case "Func", "Action", "Predicate", binding.Lambda:
		return "Delegate Expression LambdaExpression", name != binding.Lambda
	case "Type":
		return "MemberInfo ICustomAttributeProvider", true
	case "StringComparer":
		return "IEqualityComparer IComparer", true
	case "CultureInfo":
		return "IFormatProvider", true
	}
	return "", scan.Among(name, `double decimal bool object Guid DateTime DateTimeOffset TimeSpan Uri StringBuilder
		CancellationToken Regex IEnumerable Task ValueTask Span ReadOnlySpan`)
}

// family returns the library's base class that a type is named after, or "".
func family(name string) string {
	for _, base := range []string{"Exception", "Stream", "EventArgs", "Attribute", "Encoding"} {
		if strings.HasSuffix(name, base) {
			return base
		}
	}
	switch name {
	case "TextWriter", "StringWriter", "StreamWriter":
		return "TextWriter"
	case "TextReader", "StringReader", "StreamReader":
		return "TextReader"
	}
	return ""
}

func between(from, to string) binding.Fit {
	from, to = keyword(from), keyword(to)
	targets, fromIsKnown := passesFor(from)
	_, toIsKnown := passesFor(to)
	toIsKnown = toIsKnown || family(to) != ""
	switch isNumber := scan.Among(to, numbers); {
	case from == to:
		return binding.Identical
	case from == binding.Elements && (to == facts.List || scan.Among(to, "List Span ReadOnlySpan "+list)):
		return binding.Converts
	case to == "object", scan.Among(to, targets), to == family(from) && to != "":
		return binding.Converts
	case from == facts.Null:
		return nullFor(to, toIsKnown)
	case from == facts.Scalar && (isNumber || to == "string" || to == "bool"), to == facts.Scalar:
		return binding.Unsure
	case from == "int" && isNumber && to != "char": // a constant passes for any that holds it
		return binding.Differs
	case scan.Among(to, views) && from != binding.Own && from != binding.Lambda, scan.Among(to, ofScalars), to == "Delegate":
		return binding.Differs
	case from == binding.Own, isInterfaceName(from) && !isInterfaceName(to):
		return binding.Unfit
	case family(from) != "" && family(from) == family(to):
		return binding.Differs
	case (fromIsKnown || from == facts.Scalar || from == binding.Lambda) && isInterfaceName(to):
		return binding.Unfit
	case (fromIsKnown || from == facts.Scalar || from == binding.Lambda || family(from) != "") && toIsKnown:
		return binding.Unfit
	case to == "Exception", scan.Among(to, "Func Action Predicate "+facts.List):
		return binding.Unfit
	}
	return binding.Differs // another library's type may declare a conversion
}

func nullFor(to string, isKnown bool) binding.Fit {
	switch {
	case scan.Among(to, numbers+" bool Guid DateTime DateTimeOffset TimeSpan CancellationToken ValueTask"):
		return binding.Unfit
	case isKnown || isInterfaceName(to):
		return binding.Converts
	}
	return binding.Differs
}

// gives knows the members that most often supply a string, a number or a truth value.
func gives(owner, member string) string {
	owner = keyword(owner)
	targets, _ := passesFor(owner)
	isCollection := owner == "IEnumerable" || owner == "IList" || strings.HasSuffix(owner, "Dictionary") || slices.Contains(strings.Fields(targets), "IEnumerable")
	switch {
	case member == "ToString",
		owner == "string" && scan.Among(member, `Empty Format Join Concat Substring Replace Trim TrimStart TrimEnd ToLower ToUpper
			ToLowerInvariant ToUpperInvariant PadLeft PadRight Remove Insert`),
		owner == "Type" && scan.Among(member, "Name FullName Namespace"),
		family(owner) == "Exception" && member == "Message",
		owner == "Environment" && member == "NewLine",
		owner == "Path" && scan.Among(member, "Combine GetFullPath GetFileName GetDirectoryName GetExtension"):
		return "string"
	case isCollection && member == "ToArray", owner == "string" && member == "Split":
		return facts.List
	case isCollection && scan.Among(member, "ToList ToHashSet ToDictionary"):
		return strings.TrimPrefix(member, "To")
	case isCollection && (member == "Keys" || member == "Values"):
		return "ICollection"
	case isCollection && member == "AsSpan":
		return "Span"
	case isCollection && owner != "IQueryable" && scan.Among(member, `Where Select OrderBy OrderByDescending ThenBy ThenByDescending Distinct
		DistinctBy Skip Take SkipWhile TakeWhile Concat Union Except Reverse AsEnumerable`):
		return "IEnumerable"
	case member == "GetType":
		return "Type"
	case member == "GetHashCode", (isCollection || owner == "StringBuilder") && scan.Among(member, "Length Count IndexOf LastIndexOf"):
		return "int"
	case member == "Equals", isCollection && scan.Among(member, "Any All Contains ContainsKey StartsWith EndsWith"):
		return "bool"
	case owner == "TimeSpan" && (strings.HasPrefix(member, "From") || member == "Zero"),
		scan.Among(owner, "DateTime DateTimeOffset") && (strings.HasPrefix(member, "Add") || strings.HasSuffix(member, "Now")),
		scan.Among(owner, numbers+" Guid DateTime") && scan.Among(member, "Parse MinValue MaxValue NewGuid Empty"),
		scan.Among(owner, "StringComparer StringComparison BindingFlags RegexOptions") && member != "Compare",
		owner == "StringBuilder" && strings.HasPrefix(member, "Append"),
		owner == "CancellationToken" && member == "None",
		owner == "CultureInfo" && strings.HasSuffix(member, "Culture"),
		owner == "Task" && member == "CompletedTask":
		return owner
	}
	return ""
}

// numberType returns the type of a numeric literal.
func numberType(text string) string {
	text = strings.ToLower(text)
	digits := strings.TrimRight(text, "ul")
	switch isDecimal := !strings.HasPrefix(text, "0x"); {
	case len(text)-len(digits) == len("ul"):
		return "ulong"
	case strings.HasSuffix(text, "l"):
		return "long"
	case strings.HasSuffix(text, "u"):
		return "uint"
	case isDecimal && strings.HasSuffix(text, "m"):
		return "decimal"
	case isDecimal && strings.HasSuffix(text, "f"):
		return "float"
	case isDecimal && strings.ContainsAny(text, ".ed"):
		return "double"
	case len(digits) > len("999999999"): // it may be too large for an int
		return facts.Scalar
	}
	return "int"
}
