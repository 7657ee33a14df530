package python

import (
	"regexp"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var mayOverridePublic = convention.UnlessAmong(`Exception BaseException ValueError TypeError KeyError RuntimeError OSError AttributeError
	LookupError IndexError IOError ImportError SyntaxError AssertionError NotImplementedError ArithmeticError StopIteration
	Warning UserWarning DeprecationWarning PendingDeprecationWarning FutureWarning RuntimeWarning
	NamedTuple TypedDict Enum IntEnum StrEnum Flag IntFlag`, knownBases...)

// builtName is how the library's classes make the names of the methods that they look for.
var builtName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(do_|help_|complete_|visit|repr_|https?_|test|setup|teardown|pytest_|_[a-z_]+_$)|_(open|request|response)$`)
})

// mayOverride goes by what the base's module has, where that is listed. Of any other base, a
// private name is taken to be unknown to it, and so is a field that a method assigns.
func mayOverride(s convention.Declaration, base string) bool {
	name := s.ShortName()
	if strings.HasPrefix(name, "test") && strings.HasSuffix(base, "TestCase") {
		return false
	}
	root, rest, isQualified := strings.Cut(base, ".")
	if original, ok := backports[root]; ok {
		root, base = original, original+"."+rest
	}
	if !isQualified {
		return mayOverridePublic(s, base) && !isAssigned(s) || !s.Has(facts.Exported) && modules()["builtins"].has(name)
	}
	if _, isListed := modules()[root]; !isListed {
		return s.Has(facts.Exported) && !isAssigned(s)
	}
	isHook := !moduleLacks(root, name) && !strings.Contains(name, "__") || builtName().MatchString(name)
	return isHook && (!s.Has(facts.Exported) || mayOverridePublic(s, base))
}

func isAssigned(s convention.Declaration) bool {
	return s.Kind == facts.Field && s.Parent().Kind.IsCallable()
}

// knownBases are the library's types that are often extended, and that find no
// method by a prefix.
var knownBases = []convention.Base{
	{Names: "type abc.ABCMeta", Members: "mro register"},
	{
		Names:   "dict Dict OrderedDict defaultdict collections.OrderedDict collections.defaultdict collections.UserDict",
		Members: "clear copy data default_factory fromkeys get items keys move_to_end pop popitem setdefault update values",
	},
	{
		Names:   "Mapping MutableMapping collections.abc.Mapping collections.abc.MutableMapping",
		Members: "clear get items keys pop popitem setdefault update values",
	},
	{
		Names:   "list List deque MutableSequence collections.deque collections.abc.MutableSequence",
		Members: "append appendleft clear copy count extend extendleft index insert maxlen pop popleft remove reverse rotate sort",
	},
	{
		Names:   "tuple Tuple Sequence Iterable Iterator Collection collections.abc.Sequence collections.abc.Iterable collections.abc.Iterator",
		Members: "count index",
	},
	{
		Names: "set Set frozenset",
		Members: `add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
			pop remove symmetric_difference symmetric_difference_update union update`,
	},
	{
		Names:   "AbstractSet MutableSet collections.abc.Set collections.abc.MutableSet",
		Members: "add clear discard isdisjoint pop remove",
	},
	{
		Names: "str bytes",
		Members: `capitalize casefold center count decode encode endswith expandtabs find format format_map fromhex hex index isalnum
			isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip
			maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines
			startswith strip swapcase title translate upper zfill`,
	},
	{
		Names: "int float numbers.Number numbers.Real numbers.Integral",
		Members: `as_integer_ratio bit_count bit_length conjugate denominator from_bytes from_number fromhex hex imag is_integer
			numerator real to_bytes`,
	},
	{
		Names: "datetime.datetime datetime.date datetime.time",
		Members: `astimezone combine ctime date day dst fold fromisocalendar fromisoformat fromordinal fromtimestamp hour isocalendar
			isoformat isoweekday max microsecond min minute month now replace resolution second strftime strptime time timestamp
			timetuple timetz today toordinal tzinfo tzname utcfromtimestamp utcnow utcoffset utctimetuple weekday year`,
	},
	{
		Names: "unittest.TestCase unittest.IsolatedAsyncioTestCase",
		Members: `assert[A-Z]* addAsyncCleanup addClassCleanup addCleanup addTypeEqualityFunc asyncSetUp asyncTearDown countTestCases debug
			defaultTestResult doClassCleanups doCleanups enterAsyncContext enterClassContext enterContext fail failureException id
			longMessage loop_factory maxDiff run runTest setUp setUpClass shortDescription skipTest subTest tearDown tearDownClass
			setup_class setup_method teardown_class teardown_method`,
	},
}
