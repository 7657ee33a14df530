package python

import (
	_ "embed" // for the names of the library's methods
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// libraryMethods has, a line each, the names of several words that can be called on
// something of the standard library or of pytest.
//
//go:generate sh -c "python3 -I methods.py > methods.txt"
//go:embed methods.txt
var libraryMethods string

var vocabulary = &convention.Vocabulary{
	Covers: func(module string) bool {
		const others = `__future__ _typeshed concurrent curses dis doctest email errno fcntl html http importlib linecache msvcrt
			numbers pdb pydoc runpy sched selectors socketserver termios token tokenize tty urllib webbrowser xml
			pytest _pytest typing_extensions`
		root, _, _ := strings.Cut(module, ".")
		hasAnyMethod := root == "ctypes"
		return !hasAnyMethod && (scan.Among(root, standardModules) || scan.Among(root, others))
	},
	Lacks: func(name string, isCalled bool) bool {
		isListable := name[0] >= 'a' && name[0] <= 'z' && strings.ContainsAny(strings.TrimRight(name, "_"), "_ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		// Data can bring a field of any name.
		return isCalled && isListable && !slices.Contains(strings.Fields(libraryMethods), name)
	},
}

// knownBases are the library's types that are often extended, and that find no
// method by a prefix.
var knownBases = []convention.Base{
	{
		Names: `dict Dict Mapping MutableMapping OrderedDict defaultdict collections.OrderedDict collections.defaultdict
			collections.UserDict collections.abc.Mapping collections.abc.MutableMapping`,
		Members: "clear copy data default_factory fromkeys get items keys move_to_end pop popitem setdefault update values",
	},
	{
		Names: `list List tuple Tuple deque Sequence MutableSequence Iterable Iterator Collection collections.deque
			collections.abc.Sequence collections.abc.MutableSequence collections.abc.Iterable collections.abc.Iterator`,
		Members: "append appendleft clear copy count extend extendleft index insert maxlen pop popleft remove reverse rotate sort",
	},
	{
		Names: "set Set frozenset AbstractSet MutableSet collections.abc.Set collections.abc.MutableSet",
		Members: `add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
			pop remove symmetric_difference symmetric_difference_update union update`,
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
