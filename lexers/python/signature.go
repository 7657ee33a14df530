package python

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

var signatures = &convention.Signature{
	Label: "=", LabelsFrom: "*", PositionsUntil: "/", LabelRest: "**", DefaultsLast: true,
	PassesReceiver:  convention.OnType,
	Effects:         "await yield :=",
	Comprehension:   "for",
	Reflective:      "locals",
	OwnClass:        `\b(cls\b|klass\b|type\(self\)|self\.__class__)`,
	ReadsReferences: true,
	Mismatch:        "TypeError",
	Examiners: `isinstance issubclass super hash id repr callable hasattr suppress TypeVar __name__ __qualname__ __doc__ cache_clear cache_info
		assertIs assertIsNot assertEqual assertNotEqual assertIn assertNotIn assertIsInstance assertNotIsInstance`,
	ExaminersOfFirst: "raises warns assertRaises assertRaisesRegex assertRaisesRegexp assertWarns assertWarnsRegex cast object setattr getattr dir vars __new__",
	Enrols:           enrols, ListsSubclasses: `\b__subclasses__`, Rebinds: "nonlocal",
	Copies: `\b(pickle\.|pickle import|deepcopy\(e|copy\(e)`,
	Forwarders: map[string]int{
		"raises": 1, "warns": 1, "assertRaises": 1, "assertWarns": 1, "assertRaisesRegex": 2, "assertRaisesRegexp": 2, "assertWarnsRegex": 2, "addCleanup": 0,
	},
	Constructs: constructsSubclass,
}

func enrols(class convention.Declaration) bool {
	hasMetaclass := class.Says(`metaclass|_metaclass\(`) && !class.Says(`\bABCMeta\b`)
	return hasMetaclass || strings.Contains(class.Source[class.Start:class.End], "def __init_subclass__")
}

// constructsSubclass knows which bases of the standard library make values of their subclasses:
// to copy one, for the members of an enumeration, or for each test.
func constructsSubclass(base string, isCopied bool) bool {
	const makers = `type ABCMeta EnumMeta EnumType Enum IntEnum StrEnum Flag IntFlag TestCase IsolatedAsyncioTestCase Set MutableSet AbstractSet
		UserDict UserList UserString OrderedDict defaultdict deque Counter ChainMap Path PurePath PosixPath Formatter date datetime time tzinfo`
	module, _, isQualified := strings.Cut(base, ".")
	_, isStandard := modules()[module]
	isError := strings.HasSuffix(base, "Error") || strings.HasSuffix(base, "Exception") || strings.HasSuffix(base, "Warning")
	return isCopied && isError || base == "" || isQualified && !isStandard || scan.Among(base[strings.LastIndex(base, ".")+1:], makers)
}
